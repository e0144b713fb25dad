# Spot the Face: any two cards share exactly one face. Your people are in people.csv.
#
#   deckgen preview templates/games/spot-the-face/starter.yaml    shows the cards, and lets you change them
#   deckgen build templates/games/spot-the-face/starter.yaml      makes the files to print, in output/starter/
#
# Lines that start with # are comments. Indent with spaces, as below, never with tabs.

format: 1
title: Spot the Face
# subtitle: The family edition
# dedication: For Gran, who never forgets a face
# logo: logo.png
game: spot-the-face

shape: circle      # hexagon and rectangle are quicker to cut
size: 3.5in        # for a rectangle, write square, or both sides: 80mm x 80mm

# Drawn animals fill up the pack. For an easier game with fewer of them, and fewer cards:
# people: {fill_up_to: [7, 13, 21, 31]}

print:
  paper: a4        # for the home-printer sheets; or letter
  sides: duplex    # or single, manual, fold

cards:
  - {kind: card, smallest_face: 12mm}   # deckgen makes the whole pack from this one
