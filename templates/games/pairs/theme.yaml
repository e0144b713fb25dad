box_colour: "#2f9e92"
side_colour: "#b3243f"
cover_colour: "#5cbfae"
rays_colour: "#8fd6c4"
dark_colour: "#14605b"
heading_colour: "#c42a44"
band: games/pairs/band.svg
mascot: games/pairs/cherries.svg
asides: {cherries: games/pairs/cherries.svg}

cards:
  person: {layout: pairs-tile}
