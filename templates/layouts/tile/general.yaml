# `general` on a circle or hexagon. The words stay inside the circle, which a hexagon holds too.
designed_for: 63.5mm x 63.5mm
background: $colour

# Each `foot` is a distance from the bottom of the card.
defaults: {colour: blue, border: 4mm, line: 0.6mm, plate_colour: ink, plate_line: cream, picture_fit: height,
           picture_foot: 32.5mm, plate_foot: 25.5mm, plate_width: 54mm, plate_height: 9mm,
           name_foot: 26.1mm, name_width: 48mm, name_height: 7.8mm, role_foot: 20.8mm, role_width: 46mm,
           text_height: 11mm, role_top: 22mm, text_top: 27mm}
cases:
  - {unless: role, text_height: 15mm}
  - {unless: text, picture_foot: 22.5mm, plate_foot: 15.5mm, plate_width: 49mm, name_foot: 16.1mm, name_width: 41mm,
     role_foot: 10.4mm, role_width: 33mm}
  - {unless: [text, role], picture_foot: 17.5mm, plate_foot: 10.5mm, plate_width: 42mm, name_foot: 11.1mm, name_width: 35mm}
  - {unless: name, picture_foot: 26mm}
  - {unless: [name, text], picture_foot: 16mm}
  - {unless: [name, text, role], picture_foot: 2mm, picture_fit: auto}
  # With no picture, the words have the whole card.
  - {unless: [picture, role], text_top: 23mm}
  - {unless: [picture, name], role_top: 14mm, text_top: 19mm}
  - {unless: [picture, name, role], text_top: 15mm}
  - {unless: [picture, text], role_top: 43mm}

parts:
  window: {shape: card, only_if: picture, fill: $colour, lighten: 80%, corners: 3mm,
           left: $border, right: $border, top: $border, bottom: $border, low_ink: {hide: yes}}
  # The words leave a wide, low window. A close-up that filled it would end at the nose.
  photo: {picture: $picture, fit: $picture_fit, rim: cream, clip: $border, corners: 3mm,
          left: 2mm, right: 2mm, top: 2.5mm, bottom: $picture_foot, low_ink: {lighten: 55%}}
  panel: {shape: rectangle, only_if: picture, fill: cream, outline: ink, outline_width: $line, clip: $border, corners: 3mm,
          left: 0mm, right: 0mm, bottom: 0mm, height: $picture_foot, low_ink: {fill: white, outline: $colour}}
  frame: {shape: card, only_if: picture, fill: none, outline: ink, outline_width: $line, corners: 3mm,
          left: $border, right: $border, top: $border, bottom: $border, low_ink: {outline: $colour}}
  plate: {shape: rectangle, only_if: [picture, name], fill: $plate_colour, outline: $plate_line, outline_width: $line,
          corners: 50%, left: centre, width: $plate_width, bottom: $plate_foot, height: $plate_height,
          low_ink: {fill: white, outline: ink, outline_width: 0.35mm}}
  name: {text: $name, only_if: picture, font: display, size: 16pt, shrink_to: 8pt,
         left: centre, width: $name_width, bottom: $name_foot, height: $name_height}
  role: {text: $role, only_if: picture, font: display, size: 10pt, shrink_to: 6pt, colour: $colour, darken: 58%,
         left: centre, width: $role_width, bottom: $role_foot, height: 4.4mm}
  text: {text: $text, only_if: picture, size: 9pt, shrink_to: 6pt, line_height: 1.15,
         left: centre, width: 35mm, bottom: 10mm, height: $text_height}

  pattern: {picture: art/plain-pattern.svg, unless: picture, fit: fill, tint: $colour, lighten: 18%,
            left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  page: {shape: card, unless: picture, fill: cream, outline: ink, outline_width: $line, corners: 3mm,
         left: $border, right: $border, top: $border, bottom: $border, low_ink: {fill: white, outline: $colour}}
  heading_plate: {like: plate, only_if: [name, text], unless: picture, width: 46mm, top: 12mm, height: 9mm}
  heading: {text: $name, only_if: text, unless: picture, font: display, size: 16pt, shrink_to: 8pt,
            left: centre, width: 38mm, top: 12.6mm, height: 7.8mm}
  lone_name: {text: $name, unless: [picture, text], font: display, size: 26pt, shrink_to: 8pt,
              left: centre, width: 45mm, top: centre, height: 22mm}
  page_role: {text: $role, unless: picture, font: display, size: 10pt, shrink_to: 6pt, colour: $colour, darken: 58%,
              left: centre, width: 38mm, top: $role_top, height: 4.6mm}
  page_text: {text: $text, unless: picture, size: 12pt, shrink_to: 6pt, line_height: 1.15,
              left: centre, width: 40mm, top: $text_top, bottom: 14.5mm}
  stud: {shape: diamond, unless: picture, fill: $colour, outline: ink, outline_width: $line,
         left: centre, width: 7mm, bottom: 7mm, height: 4.8mm}
