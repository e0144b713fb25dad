title: Happy families
players: [2, 6]
kinds: [person]
people: person
keeps_score: no
back: street-back

starter:
  about: Ask for cards to collect families of four
  photos: 8 to 48
  picture: games/happy-families/start.svg
  order: 50
  list_file: people.csv
  columns: [name, picture, group]
