# Two streets, one for each way up, with the title or the logo between them.
designed_for: poker
background: "#1f6a58"
parts:
  pattern: {picture: games/happy-families/art/pattern.svg, fit: fill, focus: 50% 50%, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  sign: {shape: rectangle, unless: deck_logo, fill: cream, outline: ink, outline_width: 0.5mm, corners: 3.5mm,
         left: centre, width: 50mm, top: centre, height: 15.6mm}
  title: {text: $deck_title, unless: deck_logo, font: display, size: 18pt, colour: "#c2302b",
          left: centre, width: 45mm, top: centre, height: 13mm}
  logo: {picture: $deck_logo, fit: contain, plate: yes, left: centre, width: 48mm, top: centre, height: 17mm}
