based_on: night-sky.yaml   # keeps its background and stars
parts:
  subject: {picture: $picture, top: 6mm, height: 52mm}
  panel: {shape: rectangle, fill: "#232c63", corners: 4mm, left: 5mm, right: 5mm, top: 66mm, bottom: 5mm}
  plate: {shape: ribbon, fill: $colour, left: 9mm, right: 9mm, top: 60mm, height: 12mm}
  name: {text: $name, font: display, size: 24pt, colour: auto, left: 14mm, right: 14mm, top: 60.5mm, height: 11mm}
  labels: {text: "Diameter\nYear\nGravity", align: left, size: 10pt, line_height: 1.9, colour: white,
           left: 11mm, width: 20mm, top: 75mm, height: 21mm}
  figures: {text: "$diameter\n$year\n$gravity", align: right, size: 10pt, line_height: 1.9, bold: yes, colour: $colour,
            right: 11mm, width: 27mm, top: 75mm, height: 21mm}
  rule: {shape: rectangle, fill: "#4a569e", left: 11mm, right: 11mm, top: 97.5mm, height: 0.3mm}
  text: {text: $text, size: 9.5pt, colour: auto, left: 9mm, right: 9mm, top: 99.5mm, bottom: 7.5mm}
