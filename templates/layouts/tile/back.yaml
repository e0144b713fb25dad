# `back` on a circle or hexagon.
designed_for: 63.5mm x 63.5mm
background: midnight
parts:
  pattern: {picture: art/plain-pattern.svg, fit: fill, tint: midnight, lighten: 16%,
            left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  plate: {shape: card, fill: midnight, outline: yellow, outline_width: 0.8mm, corners: 5mm,
          left: 6.5mm, right: 6.5mm, top: 6.5mm, bottom: 6.5mm, low_ink: {fill: white, outline: ink, outline_width: 0.35mm}}
  title: {text: $deck_title, font: display, size: 20pt, shrink_to: 8pt, left: centre, width: 42mm, top: centre, height: 20mm}
  logo: {picture: $deck_logo, only_if: deck_logo, fit: contain, plate: yes, left: centre, width: 22mm, top: 10mm, height: 11mm}
  top_stud: {shape: diamond, unless: deck_logo, fill: yellow, left: centre, width: 4.3mm, top: 12mm, height: 6mm}
  foot_stud: {shape: diamond, fill: yellow, left: centre, width: 4.3mm, bottom: 12mm, height: 6mm}
