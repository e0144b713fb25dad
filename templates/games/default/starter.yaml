# A deck of your own, with no game rules to check.
#
#   deckgen check templates/games/default/starter.yaml    looks for mistakes
#   deckgen build templates/games/default/starter.yaml    makes the files to print, in output/starter/
#
# Lines that start with # are comments. Indent with spaces, as below, never with tabs.

format: 1
title: My cards
# subtitle: First edition

size: poker        # or bridge, tarot, mini, square, tcg, or 70mm x 120mm
# back: back.png   # your own picture for the backs, or none

print:
  paper: a4        # for the home-printer sheets; or letter
  sides: duplex    # or single, manual, fold

cards:
  - {name: First card, text: "Change this text, and add a row for each card.", colour: blue, count: 1}
  - {name: Second card, text: There are **two** copies of this one., colour: green, count: 2}
