title: Spot the Face
players: [2, 6]
kinds: [person, card]
people: person
back: spot-the-face-back
faces_in_common: 1

starter:
  about: Any two cards share one face. Be first to see it
  photos: 4 to 91
  picture: games/spot-the-face/start.svg
  order: 10
  list_file: people.csv
  columns: [name, picture]
