background: $side_colour
parts:
  contents: {text: $contents, unless: dedication, size: 8pt, bold: yes, colour: cream, optional: yes,
             left: 4mm, right: 4mm, top: 1.5mm, bottom: 1.5mm}
  dedication: {text: $dedication, font: display, size: 11pt, shrink_to: 6pt, colour: yellow,
               left: 4mm, right: 4mm, top: 10%, bottom: 10%}
