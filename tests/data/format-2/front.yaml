background: $box_colour
parts:
  words: {text: Boxed $deck_title, size: 14pt, left: 8mm, right: 8mm, top: 14mm, height: 12mm}
  people: {cards: 3, of: character, show: faces, left: 6mm, right: 6mm, top: 40%, bottom: 10%}
