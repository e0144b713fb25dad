# Danger Llamas: the llama, alpaca, camel, Blot Lord and Safety Steve.
designed_for: poker
background: $colour
defaults: {colour: blue, pattern: art/patterns/rays.svg}
parts:
  pattern: {picture: $pattern, fit: fill, tint: $colour, lighten: 16%, unless: hazard,
            left: 0mm, right: 0mm, top: 0mm, bottom: 12mm, low_ink: {hide: yes}}
  stripes: {picture: $pattern, fit: fill, tint: $colour, darken: 18%, only_if: hazard,
            left: 0mm, right: 0mm, top: 0mm, bottom: 12mm, low_ink: {hide: yes}}
  photo: {picture: $picture, valign: bottom, rim: cream, left: 3.5mm, right: 3.5mm, top: 4mm, bottom: 28mm,
          low_ink: {lighten: 55%}}

  foot: {shape: rectangle, fill: $colour, darken: 28%, left: -1mm, right: -1mm, bottom: 0mm, height: 28mm,
         outline: ink, outline_width: 0.6mm, low_ink: {fill: white, darken: 0%, outline: none}}
  tape: {shape: rectangle, fill: yellow, only_if: hazard, left: 0mm, right: 0mm, bottom: 0mm, height: 27.7mm,
         low_ink: {hide: yes}}
  tape_stripes: {picture: art/patterns/hazard.svg, fit: fill, tint: ink, only_if: hazard,
                 left: 0mm, right: 0mm, bottom: 0mm, height: 27.8mm, low_ink: {hide: yes}}
  panel: {shape: rectangle, fill: cream, outline: ink, outline_width: 0.6mm, corners: 3mm,
          left: 4.5mm, right: 4.5mm, bottom: 4.5mm, height: 21mm,
          low_ink: {fill: white, outline: $colour, outline_width: 0.8mm}}
  plate: {shape: rectangle, fill: ink, outline: cream, outline_width: 0.6mm, corners: 50%,
          left: 3.5mm, right: 3.5mm, bottom: 19mm, height: 10mm,
          low_ink: {fill: white, outline: ink, outline_width: 0.35mm}}
  name: {text: $name, font: display, size: 21pt, shrink_to: 8pt, colour: auto,
         left: 7mm, right: 7mm, bottom: 19.7mm, height: 8.6mm}
  text: {text: "$text\n**$power**", size: 8.5pt, shrink_to: 6pt, line_height: 1.22,
         left: 6.3mm, right: 6.3mm, bottom: 5.8mm, height: 12.6mm}

  index: {shape: circle, only_if: icon, fill: cream, outline: ink, outline_width: 0.6mm,
          left: 3.2mm, top: 3.2mm, width: 12mm, height: 12mm,
          low_ink: {fill: white, outline: $colour, outline_width: 1.2mm}}
  icon: {picture: $icon, fit: contain, left: 4.9mm, top: 4.9mm, width: 8.6mm, height: 8.6mm}
