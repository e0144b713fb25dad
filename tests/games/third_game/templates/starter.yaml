title: Top Hump
game: high-card
target: 4
wrinkles: [lowball]
cards:
  - {kind: rank, for_each: {value: [1, 2, 3, 4, 5]}}
