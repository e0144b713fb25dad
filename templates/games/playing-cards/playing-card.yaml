# What every card of the pack has: its suit's colours, and its index in two corners.
designed_for: poker
defaults: {ink: black, cloth: blue}
cases:
  - {only_if: {suit: hearts}, ink: red, cloth: red}
  - {only_if: {suit: clubs}, cloth: "#23704c"}
  - {only_if: {suit: diamonds}, ink: red, cloth: "#b8430f"}
parts:
  index: {text: $index, font: display, size: 22pt, colour: $ink, left: 4.2mm, width: 7.6mm, top: 4.8mm, height: 7mm}
  pip: {picture: games/playing-cards/art/$suit.svg, tint: $ink, left: 5.2mm, width: 5.6mm, top: 12.2mm, height: 5.6mm}
  foot_index: {like: index, rotate: 180, right: 4.2mm, bottom: 4.8mm}
  foot_pip: {like: pip, rotate: 180, right: 5.2mm, bottom: 12.2mm}
