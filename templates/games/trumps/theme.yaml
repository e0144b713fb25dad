box_colour: "#14284b"
side_colour: "#14284b"
cover_colour: "#14284b"
rays_colour: "#1f3d70"
dark_colour: "#14284b"
heading_colour: "#c22b28"
band: games/trumps/band.svg
mascot: games/trumps/cup.svg
asides: {cup: games/trumps/cup.svg}

cards:
  person: {layout: trump}
