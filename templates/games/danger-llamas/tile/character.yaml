# `character` on a circle or hexagon.
based_on: general
defaults: {picture: art/emblem.svg}
cases:
  - {only_if: power, picture_foot: 35mm, plate_foot: 28mm, plate_width: 55mm, name_foot: 28.6mm, name_width: 48mm,
     role_foot: 23.5mm, role_width: 46mm, text_height: 13.5mm}
  - {only_if: action, picture_foot: 35mm, plate_foot: 28mm, plate_width: 55mm, name_foot: 28.6mm, name_width: 48mm,
     role_foot: 23.5mm, role_width: 46mm, text_height: 13.5mm}
parts:
  text: {text: "$text\n**$power**\n**$action**", size: 8.5pt}
  index: {shape: circle, only_if: icon, fill: cream, outline: ink, outline_width: 0.6mm,
          left: 13%, top: 12mm, width: 11mm, height: 11mm, low_ink: {fill: white, outline_width: 0.35mm}}
  icon: {picture: $icon, fit: contain, left: 13%, top: 13.8mm, width: 11mm, height: 7.4mm}
