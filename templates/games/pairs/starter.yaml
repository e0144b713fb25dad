# Pairs: square tiles, with one pair or more for each person.
#
#   deckgen preview templates/games/pairs/starter.yaml    shows the tiles, and changes them
#   deckgen build templates/games/pairs/starter.yaml      makes the files to print, in output/starter/

format: 1
title: Perfect Pairs
# subtitle: The family edition
# logo: logo.png   # goes four times on each back, so that no way up is different
# dedication: For the faces that we never forget
game: pairs
players: 1-6
size: square       # 3.5 in, which most shops sell; at home, 60mm x 60mm takes half the paper

print:
  paper: a4        # for the home-printer sheets; or letter
  sides: duplex    # or single, manual, fold

cards:
  - {kind: person, name: Fox, picture: art/figures/fox.svg}
  - {kind: person, name: Panda, picture: art/figures/panda.svg}
  - {kind: person, name: Frog, picture: art/figures/frog.svg}
  - {kind: person, name: Lion, picture: art/figures/lion.svg}
