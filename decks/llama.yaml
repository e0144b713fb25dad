# L.L.A.M.A., the shedding game by Reiner Knizia, published by AMIGO.
# This edition is unofficial and for personal use; its art and wording are our own.
#
#   deckgen build decks/llama.yaml    makes the files to print, in output/llama/

format: 1
title: L.L.A.M.A.
subtitle: Play, draw or quit

game: llama
players: 2-6
points_to_end: 40   # the game ends after the round in which somebody reaches this

size: poker

print:
  paper: a4        # for the home-printer sheets; or letter
  sides: duplex    # or single, manual, fold

# Each card brings its own colour and picture. Add `picture: my-photo.jpg` to swap one.
cards:
  - {kind: number, value: 1, count: 8}
  - {kind: number, value: 2, count: 8}
  - {kind: number, value: 3, count: 8}
  - {kind: number, value: 4, count: 8}
  - {kind: number, value: 5, count: 8}
  - {kind: number, value: 6, count: 8}
  - {kind: llama, count: 8}

# Penalty points are taken as tokens.
tokens:
  - {value: 1, colour: white, count: 50, size: 19mm}
  - {value: 10, colour: black, count: 20, size: 25mm}
