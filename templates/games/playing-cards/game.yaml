title: Playing cards
players: [1, 10]
kinds: [person, king, queen, jack, ace, joker, number]
people: person
keeps_score: no
back: royal-back
shipped_decks: [playing-cards/deck.yaml]

starter:
  about: A full pack, with your people as kings, queens and jacks
  photos: 4 to 54
  picture: games/playing-cards/start.svg
  order: 40
  list_file: people.csv
  columns: [name, picture, card]
