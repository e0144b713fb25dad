# For decks with no game: the deck's title on a pattern.
designed_for: poker
background: midnight
parts:
  pattern: {picture: art/plain-pattern.svg, fit: fill, tint: midnight, lighten: 16%,
            left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  plate: {shape: rectangle, fill: midnight, outline: yellow, outline_width: 0.8mm, corners: 7mm,
          left: 8mm, right: 8mm, top: centre, height: 34mm, low_ink: {fill: white, outline: ink, outline_width: 0.35mm}}
  title: {text: $deck_title, font: display, size: 22pt, shrink_to: 8pt, left: 11mm, right: 11mm, top: centre, height: 28mm}
  logo: {picture: $deck_logo, only_if: deck_logo, fit: contain, plate: yes, left: 8mm, right: 8mm, top: 6mm, height: 18mm}
  top_stud: {shape: diamond, unless: deck_logo, fill: yellow, left: centre, width: 5mm, top: 19%, height: 7mm}
  foot_stud: {shape: diamond, fill: yellow, left: centre, width: 5mm, bottom: 19%, height: 7mm}
