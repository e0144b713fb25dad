based_on: box-back
parts:
  cards: {of: character, show: faces}
