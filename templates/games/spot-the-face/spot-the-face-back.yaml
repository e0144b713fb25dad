# The title in the middle of a crowd, with no border to show a crooked cut.
designed_for: 85mm x 85mm
background: "#1c2a5a"
parts:
  crowd: {picture: games/spot-the-face/crowd.svg, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm,
          low_ink: {hide: yes}}
  disc: {shape: circle, fill: cream, outline: "#e23a6e", outline_width: 1.8mm,
         left: centre, width: 46mm, top: centre, height: 46mm, low_ink: {fill: white}}
  logo: {picture: $deck_logo, fit: contain, plate: yes, left: centre, width: 24mm, top: 31%, height: 12mm}
  title: {text: $deck_title, unless: deck_logo, font: display, size: 30pt, shrink_to: 6pt, line_height: 0.9,
          colour: "#1c2a5a", left: centre, width: 34mm, top: centre, height: 30mm}
  low_title: {like: title, only_if: deck_logo, unless: [], width: 31mm, top: 47%, height: 17mm}
