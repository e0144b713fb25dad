# The title on a label, over everybody's face on a picnic cloth.
designed_for: 65mm x 65mm
background: $box_colour
defaults: {faces_top: 15.5mm}
cases: [{only_if: deck_subtitle, faces_top: 19.5mm}]
parts:
  cloth: {picture: games/pairs/gingham.svg, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  mat: {shape: rectangle, fill: cream, outline: ink, outline_width: 0.5mm, corners: 4mm, left: 3mm, right: 3mm, top: 10mm, bottom: 8.5mm}
  title: {text: $deck_title, font: display, size: 22pt, shrink_to: 8pt, line_height: 0.9, colour: cream,
          fill: "#d42f48", outline: ink, outline_width: 0.6mm, corners: 4mm, left: 14mm, right: 14mm, top: 4mm, height: 11mm,
          low_ink: {fill: white, colour: ink}}
  subtitle: {text: $deck_subtitle, font: display, size: 9pt, line_height: 0.95, left: 6mm, right: 6mm, top: 15mm, height: 4.5mm}
  mascot: {picture: $mascot, fit: contain, rotate: -10, left: 1.5mm, width: 11mm, top: 3mm, height: 12mm, low_ink: {lighten: 50%}}
  twin: {like: mascot, unless: deck_logo, rotate: 10, right: 1.5mm, width: 11mm}
  logo: {picture: $deck_logo, fit: contain, plate: yes, right: 2mm, width: 10.5mm, top: 4mm, height: 10mm}
  cards: {cards: 24, of: person, show: faces, left: 4.5mm, right: 4.5mm, top: $faces_top, bottom: 11mm}
  band: {picture: $band, tile: 170%, left: 0mm, right: 0mm, bottom: 0mm, height: 6.6%, low_ink: {lighten: 80%}}
  band_edge: {shape: rectangle, left: 0mm, right: 0mm, bottom: 6.5%, height: 0.6%, low_ink: {height: 0.25%}}
  facts: {text: $players  ·  $playing_time  ·  $age, font: display, size: 8pt, fill: yellow, outline: ink, corners: 50%,
          optional: yes, left: 5mm, right: 5mm, bottom: 6mm, height: 4.4mm}
