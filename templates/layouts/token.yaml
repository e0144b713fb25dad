# A round token. The corners of the square are cut away.
designed_for: 19mm x 19mm
background: $colour
defaults: {colour: white}
parts:
  ring: {picture: art/token-ring.svg, fit: contain, left: 1%, right: 1%, top: 1%, bottom: 1%, low_ink: {lighten: 55%}}
  picture: {picture: $picture, fit: fill, corners: 50%, left: 18%, right: 18%, top: 18%, bottom: 18%}
  value: {text: $value, font: display, size: 26pt, shrink_to: 6pt, left: 25%, right: 25%, top: 28%, bottom: 28%}
