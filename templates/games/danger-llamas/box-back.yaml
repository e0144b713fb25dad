based_on: box-back
parts:
  cards: {cards: 24, of: character, show: faces}
