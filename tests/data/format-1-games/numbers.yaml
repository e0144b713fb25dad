format: 1
title: Frozen Numbers
game: llama
players: 2
points_to_end: 30
cards:
  - {kind: number, value: 1, count: 2}
  - {kind: number, value: 2, count: 2, picture: photos/painted.jpg}
  - {kind: number, value: 3, count: 2}
  - {kind: number, value: 4, count: 2}
  - {kind: number, value: 5, count: 2}
  - {kind: number, value: 6, count: 2}
  - {kind: llama, count: 2}
tokens:
  - {value: 1, colour: white, count: 50, size: 19mm}
  - {value: 10, colour: black, count: 20, size: 25mm}
