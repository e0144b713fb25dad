# L.L.A.M.A.: the cards from 1 to 6. The built-in pictures hold the numeral; with your own, it gets a badge.
designed_for: poker
background: $colour
defaults: {colour: blue}
parts:
  rays: {picture: art/patterns/rays.svg, fit: fill, tint: $colour, lighten: 14%,
         left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  art: {picture: $picture, unless: own_picture, fit: contain, left: 4mm, right: 4mm, top: 7mm, bottom: 7mm,
        low_ink: {lighten: 55%}}
  photo: {picture: $picture, only_if: own_picture, corners: 3mm, outline: ink, outline_width: 0.6mm,
          left: 6mm, right: 6mm, top: 6mm, bottom: 22mm, low_ink: {lighten: 55%}}
  badge: {shape: circle, only_if: own_picture, fill: cream, outline: ink, outline_width: 0.6mm,
          left: centre, width: 27mm, bottom: 5mm, height: 27mm}
  numeral: {text: $value, only_if: own_picture, font: display, size: 72pt, left: centre, width: 20mm, bottom: 8.5mm, height: 20mm}

  index: {shape: circle, fill: cream, outline: ink, outline_width: 0.6mm, left: 3.5mm, top: 3.5mm, width: 11.5mm, height: 11.5mm,
          low_ink: {fill: white, outline: $colour, outline_width: 1.2mm}}
  value: {text: $value, font: display, size: 28pt, left: 5.75mm, top: 5.75mm, width: 7mm, height: 7mm}
  foot_index: {shape: circle, fill: cream, outline: ink, outline_width: 0.6mm,
               right: 3.5mm, bottom: 3.5mm, width: 11.5mm, height: 11.5mm,
               low_ink: {fill: white, outline: $colour, outline_width: 1.2mm}}
  foot_value: {text: $value, font: display, size: 28pt, rotate: 180, right: 5.75mm, bottom: 5.75mm, width: 7mm, height: 7mm}
  underline: {shape: rectangle, only_if: underline, corners: 50%, left: 7.25mm, top: 12.85mm, width: 4mm, height: 0.7mm,
              low_ink: {fill: ink}}
  foot_underline: {shape: rectangle, only_if: underline, corners: 50%, right: 7.25mm, bottom: 12.85mm, width: 4mm,
                   height: 0.7mm, low_ink: {fill: ink}}
