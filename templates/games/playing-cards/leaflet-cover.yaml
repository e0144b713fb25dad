# The cover at the size of a card.
based_on: cover
parts:
  title: {optional: yes}
  subtitle: {optional: yes}
  lines: {size: 21pt, bottom: 6mm}
