box_colour: green
heading_colour: green
mascot: art/camel.svg
cards:
  rank: {layout: number, colour: orange}
