box_colour: "#8fd0f2"
side_colour: "#1f6a58"
cover_colour: "#8fd0f2"
dark_colour: "#1f6a58"
heading_colour: "#c2302b"
band: games/happy-families/band.svg

cards:
  person: {layout: trade}
