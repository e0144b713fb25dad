title: Pairs
players: [1, 6]
kinds: [person]
people: person
back: pairs-back
matching: 2

starter:
  about: Turn over two tiles to find the same face
  photos: 4 to 36
  picture: games/pairs/start.svg
  order: 30
  list_file: people.csv
  columns: [name, picture]
