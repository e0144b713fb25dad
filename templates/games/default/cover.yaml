# The title on a sign, the theme's figures on a stage, and under it some cards and the template's own lines.
designed_for: 148mm x 210mm
background: $cover_colour
defaults: {floor: 32.5%, band_top: 67.4%, logo_top: 62%, cast: fan}
cases: [{only_if: own_faces, cast: faces}]   # a fan would pick seven colleagues out of the rest
parts:
  rays: {picture: art/patterns/rays.svg, fit: fill, tint: $rays_colour, left: 0mm, right: 0mm, top: 0mm, bottom: 6%,
         low_ink: {hide: yes}}
  left_figure: {picture: $left_figure, fit: contain, valign: bottom, left: 0.3%, width: 39.2%, bottom: $floor,
                height: 58.4mm, low_ink: {lighten: 60%}}
  right_figure: {like: left_figure, picture: $right_figure, right: 0.3%, width: 39.2%}
  mascot: {like: left_figure, picture: $mascot, left: 23%, width: 58%, height: 85.8mm}
  stage_cards: {cards: 5, unless: mascot, spread: 8, left: 6mm, right: 6mm, top: 31%, bottom: 36%}
  ground: {shape: rectangle, fill: $dark_colour, left: 0mm, right: 0mm, bottom: 0mm, height: $floor, low_ink: {hide: yes}}
  band: {picture: $band, tile: 170%, left: 0mm, right: 0mm, top: $band_top, height: 6mm, low_ink: {lighten: 80%}}
  cards: {cards: 7, only_if: mascot, of: character, show: $cast, spread: 5, left: 10mm, right: 10mm, top: 71.8%, height: 18%}
  logo: {picture: $deck_logo, unless: own_mascot, fit: contain, plate: yes,
         left: 28%, right: 28%, top: $logo_top, height: 9.3%}
  high_logo: {like: logo, only_if: own_mascot, unless: [], top: 27.3%, height: 8.5%}
  sign_shadow: {shape: rectangle, fill: $dark_colour, corners: 6mm, rotate: -2,
                left: 12.4mm, right: 9.6mm, top: 6.75%, height: 16.5%, low_ink: {hide: yes}}
  sign: {shape: rectangle, fill: cream, outline: ink, outline_width: 1.1mm, corners: 6mm, rotate: -2,
         left: 11mm, right: 11mm, top: 5.8%, height: 16.5%}
  title: {text: $deck_title, font: display, size: 62pt, line_height: 0.95, rotate: -2,
          left: 15.5mm, right: 15.5mm, top: 7.9%, height: 12.3%}
  subtitle: {text: $deck_subtitle, font: display, size: 17pt, rotate: -2, fill: yellow, outline: ink, outline_width: 0.8mm,
             corners: 50%, left: 19mm, right: 19mm, top: 21%, height: 9.5mm}
  lines: {text: $cover_text, only_if: mascot, font: display, size: 13pt, shrink_to: 8pt, line_height: 1.15, colour: cream,
          left: 9mm, right: 9mm, top: 90%, bottom: 8mm}
  tall_lines: {like: lines, only_if: [], unless: mascot, top: 72.5%}
