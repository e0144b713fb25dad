# The title on a crowned plaque, over a hand of the pack's own cards.
designed_for: 65mm x 90.4mm
background: $box_colour
parts:
  pattern: {picture: games/playing-cards/art/pattern.svg, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  cards: {cards: 3, of: king, spread: 15, shadow: ink, left: 2mm, right: 2mm, top: 42%, bottom: 13%}
  facts: {text: $players  ·  $playing_time  ·  $age, font: display, size: 8pt, fill: cream, outline: ink, corners: 50%,
          optional: yes, left: 5mm, right: 5mm, bottom: 8%, height: 4.4mm}
  plaque: {shape: rectangle, fill: $side_colour, outline: "#f2bd42", outline_width: 0.9mm, corners: 4mm,
           left: 5mm, right: 5mm, top: 14%, height: 23%}
  crown: {picture: games/playing-cards/art/crown.svg, unless: deck_logo, valign: bottom, left: centre, width: 24mm, top: 3.4%, height: 13%}
  logo: {picture: $deck_logo, fit: contain, plate: yes, valign: bottom, left: 14mm, right: 14mm, top: 3.4%, height: 12.6%}
  title: {text: $deck_title, font: display, size: 26pt, shrink_to: 8pt, line_height: 0.92, colour: cream,
          left: 8mm, right: 8mm, top: 17.4%, height: 15.6%}
  subtitle: {text: $deck_subtitle, font: display, size: 10pt, line_height: 1, valign: top, fill: "#f2bd42", outline: ink, corners: 2.5mm,
             left: 8mm, right: 8mm, top: 34%, height: 9%}
  band: {picture: $band, tile: 170%, left: 0mm, right: 0mm, bottom: 0mm, height: 6.6%, low_ink: {lighten: 80%}}
  band_edge: {shape: rectangle, left: 0mm, right: 0mm, bottom: 6.5%, height: 0.6%, low_ink: {height: 0.25%}}
