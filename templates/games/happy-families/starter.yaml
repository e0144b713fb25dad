# Happy families: collect sets of four by asking for them.
#
#   deckgen build templates/games/happy-families/starter.yaml    makes the files to print, in output/starter/
#
# People with the same Group in the list are a family of that name. The others are the Bakers, the Pirates and
# so on, unless their first member has a Set name. People are in several families, to make up eight.

format: 1
title: Happy Families
subtitle: Is anybody home?

game: happy-families
players: 2-6

size: poker

print:
  paper: a4        # for the home-printer sheets; or letter
  sides: duplex    # or single, manual, fold

checks:
  - {each: set, exactly: 4}   # every family has four
  - {per_player: 5}           # enough to deal, with some left to draw

cards:
