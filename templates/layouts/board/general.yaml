# `general` on a board: the picture is for playing on, so the words keep to the edges.
designed_for: 300mm x 300mm
background: $colour
defaults: {colour: blue, picture_foot: 10mm}
cases:
  - {only_if: role, picture_foot: 24mm}
  - {only_if: text, picture_foot: 40mm, role_foot: 29mm}
  - {unless: text, role_foot: 12.5mm}
  - {unless: picture, picture_foot: 10mm}

parts:
  pattern: {picture: art/plain-pattern.svg, tile: 90mm, tint: $colour, lighten: 18%,
            left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  panel: {shape: rectangle, fill: cream, corners: 5mm, left: 10mm, right: 10mm, top: 10mm, bottom: 10mm, low_ink: {hide: yes}}
  window: {like: panel, only_if: picture, fill: $colour, lighten: 80%, bottom: $picture_foot}
  photo: {picture: $picture, corners: 5mm, left: 10mm, right: 10mm, top: 10mm, bottom: $picture_foot, low_ink: {lighten: 55%}}
  frame: {like: panel, fill: none, outline: ink, outline_width: 1mm, low_ink: {hide: no, outline: $colour}}
  name: {text: $name, font: display, size: 30pt, shrink_to: 12pt, fill: ink, outline: cream, outline_width: 0.8mm, corners: 50%,
         left: 25mm, right: 25mm, top: 7mm, height: 12mm}
  role: {text: $role, font: display, size: 20pt, shrink_to: 10pt, left: 18mm, right: 18mm, bottom: $role_foot, height: 9mm}
  text: {text: $text, size: 16pt, shrink_to: 9pt, left: 18mm, right: 18mm, bottom: 13mm, height: 16mm}
