# For decks with no game. The name, picture, role and text are each optional.
designed_for: poker
background: $colour
defaults: {colour: blue}
parts:
  panel: {shape: rectangle, left: 4.5mm, right: 4.5mm, top: 4.5mm, bottom: 4.5mm, corners: 3mm, fill: cream}
  picture: {picture: $picture, only_if: picture, left: 6mm, right: 6mm, top: 6mm, bottom: 38mm, corners: 2mm}
  name: {text: $name, font: display, left: 7mm, right: 7mm, bottom: 27mm, height: 10mm, size: 15pt, shrink_to: 8pt}
  role: {text: $role, left: 7mm, right: 7mm, bottom: 22mm, height: 5mm, size: 8pt}
  text: {text: $text, left: 7mm, right: 7mm, bottom: 7mm, height: 15mm, size: 9pt, shrink_to: 7pt}
