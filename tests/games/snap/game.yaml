title: Snap
players: [2, 3]
kinds: [face, wild]
people: face

starter:
  about: Shout when two faces match
  picture: art/emblem.svg
  fill_up: yes
  list_entry: |
    - spreadsheet: cards.csv
      kind: face
      count: 2
