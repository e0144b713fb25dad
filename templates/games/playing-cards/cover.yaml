# As the front of the box, with the template's own lines at the foot.
designed_for: 148mm x 210mm
background: $cover_colour
parts:
  pattern: {picture: games/playing-cards/art/pattern.svg, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  cards: {cards: 3, of: queen, spread: 15, shadow: ink, left: 8mm, right: 8mm, top: 38%, bottom: 19%}
  plaque: {shape: rectangle, fill: $dark_colour, outline: "#f2bd42", outline_width: 1.8mm, corners: 8mm,
           left: 14mm, right: 14mm, top: 14%, height: 19%}
  crown: {picture: games/playing-cards/art/crown.svg, unless: deck_logo, valign: bottom, left: centre, width: 52mm, top: 4%, height: 12%}
  logo: {picture: $deck_logo, fit: contain, plate: yes, valign: bottom, left: 28%, right: 28%, top: 4.5%, height: 11%}
  title: {text: $deck_title, font: display, size: 54pt, line_height: 0.92, colour: cream,
          left: 20mm, right: 20mm, top: 17%, height: 12.6%}
  subtitle: {text: $deck_subtitle, font: display, size: 19pt, valign: top, fill: "#f2bd42", outline: ink, outline_width: 0.7mm,
             corners: 5mm, left: 19mm, right: 19mm, top: 30.6%, height: 7%}
  ground: {shape: rectangle, fill: $dark_colour, left: 0mm, right: 0mm, bottom: 0mm, height: 14.5%, low_ink: {hide: yes}}
  band: {picture: $band, tile: 170%, left: 0mm, right: 0mm, bottom: 14%, height: 7mm, low_ink: {lighten: 80%}}
  lines: {text: $cover_text, font: display, size: 15pt, shrink_to: 8pt, line_height: 1.1, colour: cream,
          left: 9mm, right: 9mm, top: 87%, bottom: 7mm}
