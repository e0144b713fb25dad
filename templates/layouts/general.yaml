# For decks with no game. The name, picture, role and text are each optional, and the rest share out the room.
designed_for: poker
background: $colour

# Each `foot` is a distance from the bottom of the card.
defaults: {colour: blue, picture_foot: 37.5mm, plate_foot: 28.5mm, name_foot: 29.1mm, role_foot: 23.4mm,
           panel_height: 28mm, text_height: 17mm, role_top: 16.5mm, text_top: 22mm}
cases:
  - {unless: role, text_height: 21.6mm}
  - {unless: text, picture_foot: 20.5mm, plate_foot: 11.5mm, name_foot: 12.1mm, role_foot: 6.1mm, panel_height: 11mm}
  - {unless: [text, role], picture_foot: 14.2mm, plate_foot: 5.2mm, name_foot: 5.8mm, panel_height: 0mm}
  - {unless: name, picture_foot: 34.5mm}
  - {unless: [name, text], picture_foot: 17.5mm, role_foot: 7.8mm}
  - {unless: [name, text, role], picture_foot: 4.5mm}
  # With no picture, the words have the whole card.
  - {unless: [picture, role], text_top: 17mm}
  - {unless: [picture, name], role_top: 11mm}
  - {unless: [picture, name, role], text_top: 11mm}
  - {unless: [picture, text], role_top: 70%}

parts:
  window: {shape: rectangle, only_if: picture, fill: $colour, lighten: 80%, corners: 3mm,
           left: 4.5mm, right: 4.5mm, top: 4.5mm, bottom: $picture_foot, low_ink: {hide: yes}}
  photo: {picture: $picture, rim: cream, corners: 3mm, left: 4.5mm, right: 4.5mm, top: 4.5mm, bottom: $picture_foot,
          low_ink: {lighten: 55%}}
  frame: {shape: rectangle, only_if: picture, fill: none, outline: ink, outline_width: 0.6mm, corners: 3mm,
          left: 4.5mm, right: 4.5mm, top: 4.5mm, bottom: $picture_foot, low_ink: {outline: $colour}}
  panel: {shape: rectangle, only_if: picture, fill: cream, outline: ink, outline_width: 0.6mm, corners: 3mm,
          left: 4.5mm, right: 4.5mm, bottom: 4.5mm, height: $panel_height, low_ink: {fill: white, outline: $colour}}
  plate: {shape: rectangle, only_if: [picture, name], fill: ink, outline: cream, outline_width: 0.6mm, corners: 50%,
          left: 3.2mm, right: 3.2mm, bottom: $plate_foot, height: 10mm,
          low_ink: {fill: white, outline: ink, outline_width: 0.35mm}}
  name: {text: $name, only_if: picture, font: display, size: 16pt, shrink_to: 8pt,
         left: 6mm, right: 6mm, bottom: $name_foot, height: 8.8mm}
  role: {text: $role, only_if: picture, font: display, size: 10pt, shrink_to: 6pt, colour: $colour, darken: 58%,
         left: 6.3mm, right: 6.3mm, bottom: $role_foot, height: 4.6mm}
  text: {text: $text, only_if: picture, size: 9pt, shrink_to: 6pt, left: 6.5mm, right: 6.5mm, bottom: 6mm, height: $text_height}

  pattern: {picture: art/plain-pattern.svg, unless: picture, fit: fill, tint: $colour, lighten: 18%,
            left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  page: {shape: rectangle, unless: picture, fill: cream, outline: ink, outline_width: 0.6mm, corners: 3mm,
         left: 5.5mm, right: 5.5mm, top: 8mm, bottom: 8mm, low_ink: {fill: white, outline: $colour}}
  heading_plate: {shape: rectangle, only_if: [name, text], unless: picture, fill: ink, outline: cream, outline_width: 0.6mm,
                  corners: 50%, left: 3.2mm, right: 3.2mm, top: 5.2mm, height: 10mm,
                  low_ink: {fill: white, outline: ink, outline_width: 0.35mm}}
  heading: {text: $name, only_if: text, unless: picture, font: display, size: 16pt, shrink_to: 8pt,
            left: 6mm, right: 6mm, top: 5.8mm, height: 8.8mm}
  lone_name: {text: $name, unless: [picture, text], font: display, size: 26pt, shrink_to: 8pt,
              left: 8mm, right: 8mm, top: 31%, bottom: 31%}
  page_role: {text: $role, unless: picture, font: display, size: 10pt, shrink_to: 6pt, colour: $colour, darken: 58%,
              left: 8mm, right: 8mm, top: $role_top, height: 5mm}
  page_text: {text: $text, unless: picture, size: 13pt, shrink_to: 7pt, left: 8.5mm, right: 8.5mm, top: $text_top, bottom: 11mm}
  stud: {shape: diamond, unless: picture, fill: $colour, outline: ink, outline_width: 0.6mm,
         left: centre, width: 7mm, bottom: 5.6mm, height: 4.8mm}
