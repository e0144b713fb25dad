background: $side_colour
parts:
  contents: {text: $contents, unless: [dedication, markings], size: 8pt, bold: yes, colour: cream, optional: yes,
             left: 4mm, right: 4mm, top: 1.5mm, bottom: 1.5mm}
  dedication: {text: $dedication, unless: markings, font: display, size: 11pt, shrink_to: 6pt, colour: yellow,
               left: 4mm, right: 4mm, top: 10%, bottom: 10%}
  label: {shape: rectangle, only_if: markings, fill: cream, left: 2mm, right: 2mm, top: 1.5mm, bottom: 1.5mm}
  markings: {text: "$dedication\n$markings", only_if: markings, size: 7pt, shrink_to: 5pt, colour: black,
             left: 3mm, right: 3mm, top: 2mm, bottom: 2mm}
