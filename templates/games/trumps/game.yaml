title: Trumps
players: [2, 6]
kinds: [person]
people: person
back: trumps-back
has_categories: yes

starter:
  about: A card for each person, where the best figure wins
  photos: 4 to 40
  picture: games/trumps/start.svg
  order: 20
  list_file: people.csv
  columns: [name, role, picture]
