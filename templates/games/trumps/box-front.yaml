# The title over everybody's face, with the cup at their feet.
designed_for: 65mm x 90.4mm
background: $box_colour
defaults: {faces_top: 21mm}
cases: [{only_if: deck_subtitle, faces_top: 27mm}]
parts:
  rays: {picture: games/trumps/harlequin.svg, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  ribbon: {shape: ribbon, fill: "#ffc933", outline: ink, outline_width: 0.5mm, left: 2mm, right: 2mm, top: 5mm, height: 14mm}
  title: {text: $deck_title, font: display, size: 28pt, shrink_to: 8pt, line_height: 0.88, left: 7.5mm, right: 7.5mm, top: 5.5mm,
          height: 13mm}
  subtitle: {text: $deck_subtitle, font: display, size: 10pt, line_height: 0.95, fill: cream, outline: ink, outline_width: 0.4mm,
             corners: 2.5mm, left: 5mm, right: 5mm, top: 19.8mm, height: 6.4mm}
  cards: {cards: 24, of: person, show: faces, left: 3mm, right: 3mm, top: $faces_top, bottom: 21mm}
  band: {picture: $band, tile: 170%, left: 0mm, right: 0mm, bottom: 0mm, height: 6.6%, low_ink: {lighten: 80%}}
  band_edge: {shape: rectangle, left: 0mm, right: 0mm, bottom: 6.5%, height: 0.6%, low_ink: {height: 0.25%}}
  mascot: {picture: $mascot, fit: contain, valign: bottom, left: centre, width: 15mm, bottom: 6.4mm, height: 14.6mm,
           low_ink: {lighten: 50%}}
  logo: {picture: $deck_logo, fit: contain, plate: yes, left: 3mm, width: 20mm, bottom: 8mm, height: 11.5mm}
  facts: {text: "$players\n$playing_time\n$age", font: display, size: 8pt, line_height: 1.05, fill: cream, outline: ink,
          outline_width: 0.4mm, corners: 2mm, optional: yes, right: 3.5mm, width: 21mm, bottom: 8mm, height: 11.5mm}
