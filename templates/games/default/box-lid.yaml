# The title again, over the subtitle if the box is deep enough. The flaps take this background too.
background: $side_colour
defaults: {title_depth: 72%, title_valign: middle}
cases: [{only_if: deck_subtitle, unless: narrow, title_depth: 45%, title_valign: bottom}]
parts:
  title: {text: $deck_title, font: display, size: 26pt, line_height: 0.95, valign: $title_valign, colour: cream,
          optional: yes, left: 4mm, right: 4mm, top: 14%, height: $title_depth}
  subtitle: {like: title, text: $deck_subtitle, unless: narrow, size: 12pt, valign: top, colour: yellow,
             top: 62%, height: 25%}
