background: $cover_colour
parts:
  words: {text: Covered $cover_text, size: 20pt, left: 15mm, right: 15mm, top: 20mm, height: 30mm}
  hand: {cards: 3, spread: 20, left: 15mm, right: 15mm, top: 40%, bottom: 10%}
