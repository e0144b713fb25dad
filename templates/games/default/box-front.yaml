# The title over the theme's mascot or, without one, over what the box holds.
designed_for: 65mm x 90.4mm
background: $box_colour
defaults: {subtitle_height: 7mm}
cases: [{only_if: long_subtitle, subtitle_height: 14mm}]
parts:
  rays: {picture: art/patterns/rays.svg, fit: fill, tint: $box_colour, lighten: 11%,
         left: 0mm, right: 0mm, top: 0mm, bottom: -20%, low_ink: {hide: yes}}
  title: {text: $deck_title, font: display, size: 46pt, shrink_to: 8pt, line_height: 0.88, valign: top, rotate: -3,
          colour: cream, outline: ink, shadow: ink, left: 4mm, right: 4mm, top: 4.5mm, height: 27%,
          low_ink: {colour: white}}
  subtitle: {text: $deck_subtitle, font: display, size: 11pt, line_height: 1.05, valign: top, rotate: -3,
             fill: yellow, outline: ink, outline_width: 0.5mm, corners: 3mm,
             left: 7mm, right: 7mm, below: title, gap: 2mm, height: $subtitle_height}
  # Below, the logo would cover a colleague's chin.
  high_logo: {picture: $deck_logo, only_if: own_mascot, fit: contain, plate: yes,
              left: 14mm, right: 14mm, below: subtitle, gap: 2.5mm, height: 10mm}
  mascot: {picture: $mascot, fit: contain, valign: bottom, left: 2mm, right: 2mm, below: high_logo, bottom: 6.8%,
           low_ink: {lighten: 50%}}
  cards: {cards: 3, unless: mascot, shadow: $side_colour, left: 2mm, right: 2mm, below: subtitle, gap: 1mm, bottom: 14%}
  band: {picture: $band, tile: 170%, left: 0mm, right: 0mm, bottom: 0mm, height: 6.6%, low_ink: {lighten: 80%}}
  band_edge: {shape: rectangle, left: 0mm, right: 0mm, bottom: 6.5%, height: 0.6%, low_ink: {height: 0.25%}}
  logo: {picture: $deck_logo, unless: own_mascot, fit: contain, plate: yes, align: left, valign: bottom,
         left: 3mm, width: 34mm, bottom: 8.4mm, height: 14mm}
  badge: {shape: circle, unless: long_badge, fill: cream, outline: ink, outline_width: 0.5mm,
          right: 2.6mm, bottom: 8.4mm, width: 16mm, height: 16mm}
  badge_figure: {text: $badge_figure, unless: long_badge, font: display, size: 18pt,
                 right: 4.8mm, bottom: 15.2mm, width: 11.6mm, height: 6mm}
  badge_word: {like: badge_figure, text: $badge_word, size: 8pt, right: 4.2mm, width: 12.8mm, bottom: 11.5mm, height: 3.7mm}
  long_badge: {text: "$badge_figure\n$badge_word", only_if: long_badge, font: display, size: 10pt, align: centre,
               valign: bottom, fill: cream, outline: ink, outline_width: 0.5mm, corners: 2.5mm,
               right: 5mm, bottom: 10.5%, width: 20mm, height: 14mm}
