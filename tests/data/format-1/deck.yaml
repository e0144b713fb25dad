format: 1
based_on: base.yaml
subtitle: Format one
link: https://example.org/rules
players: 3
points_to_win: 3
hand: {llamas: 1, others: 3}
own_pile: to-bid
wrinkles:
  - steal
  - safety-steve: {protects_from: [llama]}
  - special-cards: {slots: add, deal: same}
size: 70mm x 100mm
back: back.svg
icons: {spot: back.svg}
cards:
  - {kind: llama, count: 3}
  - {kind: safety-steve, count: 3}
  - {kind: camel, count: 6}
  - {kind: character, id: first, name: No, role: 007, price: 1.10, layout: card.yaml, color: green}
  - kind: character
    name: Tea Lover
    role: Professor
    price: 2
    picture: back.svg
    focus: 50% 30%
    layout: card.yaml
  - spreadsheet: team.csv
    kind: character
    columns: {name: Who, count: Copies}
tokens:
  - {value: 1, colour: white, count: 5, size: 19mm}
print: {shop: generic, margin: 5mm}
