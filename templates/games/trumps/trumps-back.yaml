# With no border to show a crooked cut.
designed_for: poker
background: "#14284b"
parts:
  pattern: {picture: games/trumps/harlequin.svg, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  medal: {picture: games/trumps/medal.svg, unless: deck_logo, fit: contain, left: centre, width: 53mm, top: 10mm, height: 53mm,
          low_ink: {lighten: 70%}}
  small_medal: {like: medal, only_if: deck_logo, unless: [], top: 23.5mm, height: 40mm}
  logo: {picture: $deck_logo, fit: contain, plate: yes, left: 8mm, right: 8mm, top: 6mm, height: 16mm}
  ribbon: {shape: ribbon, fill: "#ffc933", outline: ink, outline_width: 0.5mm, left: 4mm, right: 4mm, top: 64.5mm, height: 12mm}
  title: {text: $deck_title, font: display, size: 19pt, line_height: 0.95, left: 9.5mm, right: 9.5mm, top: 65mm, height: 11mm}
