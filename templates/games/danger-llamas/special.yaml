# Danger Llamas: the llama, alpaca, camel, Blot Lord and Safety Steve.
designed_for: poker
background: $colour
defaults: {colour: blue, pattern: art/patterns/rays.svg, foot_height: 28mm, tape_height: 27.7mm, stripes_height: 27.8mm,
           panel_height: 21mm, plate_foot: 19mm, name_foot: 19.7mm, text_height: 12.6mm}
cases:   # other languages need a line more
  - {only_if: deck_translated, foot_height: 32.5mm, tape_height: 32.2mm, stripes_height: 32.3mm,
     panel_height: 25.5mm, plate_foot: 23.5mm, name_foot: 24.2mm, text_height: 17.1mm}
parts:
  pattern: {picture: $pattern, fit: fill, tint: $colour, lighten: 16%, unless: hazard,
            left: 0mm, right: 0mm, top: 0mm, bottom: 12mm, low_ink: {hide: yes}}
  stripes: {picture: $pattern, fit: fill, tint: $colour, darken: 18%, only_if: hazard,
            left: 0mm, right: 0mm, top: 0mm, bottom: 12mm, low_ink: {hide: yes}}
  photo: {picture: $picture, valign: bottom, rim: cream, left: 3.5mm, right: 3.5mm, top: 4mm, bottom: $foot_height,
          low_ink: {lighten: 55%}}

  foot: {shape: rectangle, fill: $colour, darken: 28%, left: -1mm, right: -1mm, bottom: 0mm, height: $foot_height,
         outline: ink, outline_width: 0.6mm, low_ink: {fill: white, darken: 0%, outline: none}}
  tape: {shape: rectangle, fill: yellow, only_if: hazard, left: 0mm, right: 0mm, bottom: 0mm, height: $tape_height,
         low_ink: {hide: yes}}
  tape_stripes: {picture: art/patterns/hazard.svg, fit: fill, tint: ink, only_if: hazard,
                 left: 0mm, right: 0mm, bottom: 0mm, height: $stripes_height, low_ink: {hide: yes}}
  panel: {shape: rectangle, fill: cream, outline: ink, outline_width: 0.6mm, corners: 3mm,
          left: 4.5mm, right: 4.5mm, bottom: 4.5mm, height: $panel_height,
          low_ink: {fill: white, outline: $colour, outline_width: 0.8mm}}
  plate: {shape: rectangle, fill: ink, outline: cream, outline_width: 0.6mm, corners: 50%,
          left: 3.5mm, right: 3.5mm, bottom: $plate_foot, height: 10mm,
          low_ink: {fill: white, outline: ink, outline_width: 0.35mm}}
  name: {text: $name, font: display, size: 21pt, shrink_to: 8pt, colour: auto,
         left: 7mm, right: 7mm, bottom: $name_foot, height: 8.6mm}
  text: {text: "$text\n**$power**", size: 8.5pt, shrink_to: 6pt, line_height: 1.22,
         left: 6.3mm, right: 6.3mm, bottom: 5.8mm, height: $text_height}

  index: {shape: circle, only_if: icon, fill: cream, outline: ink, outline_width: 0.6mm,
          left: 3.2mm, top: 3.2mm, width: 12mm, height: 12mm,
          low_ink: {fill: white, outline: $colour, outline_width: 1.2mm}}
  icon: {picture: $icon, fit: contain, left: 4.9mm, top: 4.9mm, width: 8.6mm, height: 8.6mm}
