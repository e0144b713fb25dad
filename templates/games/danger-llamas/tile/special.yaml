# `special` on a circle or hexagon.
based_on: character
cases:
  - {only_if: power, unless: role, text_height: 17.5mm}
parts:
  window: {lighten: 35%}
  photo: {valign: bottom, top: 4.5mm}
