# A token. Its shape is cut from the square.
designed_for: 19mm x 19mm
background: $colour
defaults: {colour: white}
parts:
  ring: {picture: art/token-ring.svg, only_if: {card_shape: circle}, fit: contain, left: 1%, right: 1%, top: 1%, bottom: 1%,
         low_ink: {lighten: 55%}}
  rim: {shape: card, unless: {card_shape: circle}, outline: ink, outline_width: 1.5mm, corners: 1.5mm,
        left: 2mm, right: 2mm, top: 2mm, bottom: 2mm, low_ink: {outline: $colour}}
  inlay: {like: rim, outline: cream, outline_width: 1.1mm, low_ink: {hide: yes}}
  picture: {picture: $picture, fit: fill, corners: 50%, left: 18%, right: 18%, top: 18%, bottom: 18%}
  value: {text: $value, font: display, size: 26pt, shrink_to: 6pt, left: 25%, right: 25%, top: 28%, bottom: 28%}
