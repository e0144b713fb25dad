title: L.L.A.M.A.
players: [2, 6]
kinds: [number, llama, person]
people: person
back: llama-back
shipped_decks: [llama.yaml]

starter:
  about: Shed your cards or quit, with people on the numbers
  photos: 0 to 48
  picture: art/numbers/llama.svg
  order: 60
  list_file: people.csv
