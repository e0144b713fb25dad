# The same either way up, unless there is a logo.
designed_for: poker
background: "#6d1428"
parts:
  pattern: {picture: games/playing-cards/art/pattern.svg, fit: fill, focus: 50% 50%, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  rosette: {picture: games/playing-cards/art/rosette.svg, left: centre, width: 42mm, top: centre, height: 42mm, low_ink: {lighten: 70%}}
  crowns: {like: rosette, picture: games/playing-cards/art/four-crowns.svg, unless: deck_logo, width: 28mm, height: 28mm}
  logo: {picture: $deck_logo, fit: contain, plate: yes, left: centre, width: 23mm, top: centre, height: 19mm}
  ribbon: {shape: ribbon, fill: cream, outline: "#f2bd42", outline_width: 0.7mm, left: centre, width: 48mm, top: 12%, height: 9mm}
  foot_ribbon: {like: ribbon, bottom: 12%}
  title: {text: $deck_title, font: display, size: 14pt, colour: "#6d1428",
          left: centre, width: 40mm, below: ribbon, gap: -8.35mm, height: 7mm}
  foot_title: {like: title, rotate: 180, below: foot_ribbon}
