background: $side_colour
parts:
  contents: {text: $contents, size: 8pt, bold: yes, colour: cream, optional: yes,
             left: 4mm, right: 4mm, top: 1.5mm, bottom: 1.5mm}
