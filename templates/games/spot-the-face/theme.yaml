box_colour: "#e23a6e"
side_colour: "#1c2a5a"
cover_colour: "#e23a6e"
rays_colour: "#e85a86"
dark_colour: "#1c2a5a"
heading_colour: "#c42459"
band: games/spot-the-face/band.svg
mascot: games/spot-the-face/spotter.svg

cards:
  card: {layout: crowd}
