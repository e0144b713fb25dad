# Like the spine of a book, it reads downwards.
background: $side_colour
defaults: {title_depth: 72%, title_valign: middle}
cases: [{only_if: deck_subtitle, unless: narrow, title_depth: 45%, title_valign: bottom}]
parts:
  title: {text: $deck_title, font: display, size: 26pt, line_height: 0.95, valign: $title_valign, colour: cream,
          optional: yes, turn: 90, top: 4.5%, bottom: 11%, right: 14%, width: $title_depth}
  subtitle: {like: title, text: $deck_subtitle, unless: narrow, size: 12pt, valign: top, colour: yellow,
             right: 62%, width: 25%}
  band: {picture: $band, tile: 170%, left: 0mm, right: 0mm, bottom: 0mm, height: 6.6%, low_ink: {lighten: 80%}}
  band_edge: {shape: rectangle, left: 0mm, right: 0mm, bottom: 6.5%, height: 0.6%, low_ink: {height: 0.25%}}
