box_colour: "#6d1428"
side_colour: "#173568"
cover_colour: "#6d1428"
dark_colour: "#173568"
heading_colour: "#8e1b33"
left_figure: games/playing-cards/art/crown.svg
mascot: games/playing-cards/art/juggling.svg
band: games/playing-cards/band.svg

# The fields that each card has unless the deck gives them. What a corner says is in words.yaml.
cards:
  person: {colour: "#f2bd42"}
  king: {layout: court-card, rank: K}
  queen: {layout: court-card, rank: Q}
  jack: {layout: court-card, rank: J}
  ace: {layout: ace-card, rank: A}
  joker: {layout: joker-card}
  number: {layout: pip-card}
