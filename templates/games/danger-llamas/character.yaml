# Danger Llamas: a lab member. Only the name is needed; the picture takes whatever room the words leave.
designed_for: poker
background: $colour

# Each `foot` is a distance from the bottom of the card.
defaults: {colour: blue, picture_foot: 31.5mm, plate_foot: 22.5mm, name_foot: 23.1mm, role_foot: 17.6mm,
           panel_height: 22mm, text_height: 11.6mm}
cases:
  - {unless: role, text_height: 16mm}
  - {unless: text, picture_foot: 20.5mm, plate_foot: 11.5mm, name_foot: 12.1mm, role_foot: 6.1mm, panel_height: 11mm}
  - {unless: [text, role], picture_foot: 14.2mm, plate_foot: 5.2mm, name_foot: 5.8mm, panel_height: 0mm}
  - only_if: power
    picture_foot: 43.5mm
    plate_foot: 34.5mm
    name_foot: 35.1mm
    role_foot: 29.6mm
    panel_height: 34mm
    text_height: 23.6mm
  - only_if: action
    picture_foot: 43.5mm
    plate_foot: 34.5mm
    name_foot: 35.1mm
    role_foot: 29.6mm
    panel_height: 34mm
    text_height: 23.6mm

parts:
  window: {shape: rectangle, fill: $colour, lighten: 72%, corners: 3mm,
           left: 4.5mm, right: 4.5mm, top: 4.5mm, bottom: $picture_foot, low_ink: {hide: yes}}
  rays: {picture: art/patterns/rays.svg, fit: fill, tint: $colour, lighten: 84%, corners: 3mm,
         left: 4.5mm, right: 4.5mm, top: 4.5mm, bottom: $picture_foot, low_ink: {hide: yes}}
  photo: {picture: $picture, valign: bottom, rim: cream, corners: 3mm,
          left: 4.5mm, right: 4.5mm, top: 4.5mm, bottom: $picture_foot, low_ink: {lighten: 55%}}
  emblem: {picture: art/emblem.svg, unless: picture, valign: bottom,
           left: 4.5mm, right: 4.5mm, top: 20mm, bottom: $picture_foot, low_ink: {lighten: 55%}}
  roundel: {shape: circle, unless: picture, fill: $colour, outline: ink, outline_width: 0.6mm,
            right: 6.5mm, top: 6.5mm, width: 16mm, height: 16mm}
  monogram: {text: $initials, unless: picture, font: display, size: 28pt, colour: auto,
             right: 8.5mm, top: 9.5mm, width: 12mm, height: 10mm}
  frame: {shape: rectangle, fill: none, outline: ink, outline_width: 0.6mm, corners: 3mm,
          left: 4.5mm, right: 4.5mm, top: 4.5mm, bottom: $picture_foot, low_ink: {outline: $colour, outline_width: 1.2mm}}

  panel: {shape: rectangle, fill: cream, outline: ink, outline_width: 0.6mm, corners: 3mm,
          left: 4.5mm, right: 4.5mm, bottom: 4.5mm, height: $panel_height,
          low_ink: {fill: white, outline: $colour, outline_width: 0.8mm}}
  plate: {shape: rectangle, fill: ink, outline: cream, outline_width: 0.6mm, corners: 50%,
          left: 3.2mm, right: 3.2mm, bottom: $plate_foot, height: 10mm,
          low_ink: {fill: white, outline: ink, outline_width: 0.35mm}}
  name: {text: $name, font: display, size: 16pt, shrink_to: 8pt, colour: auto,
         left: 6mm, right: 6mm, bottom: $name_foot, height: 8.8mm}
  role: {text: $role, font: display, size: 10pt, shrink_to: 6pt, colour: $colour, darken: 58%,
         left: 6.3mm, right: 6.3mm, bottom: $role_foot, height: 4.4mm}
  text: {text: "$text\n**$power**\n**$action**", size: 8.5pt, shrink_to: 6pt, line_height: 1.22,
         left: 6.3mm, right: 6.3mm, bottom: 5.8mm, height: $text_height}

  index: {shape: circle, only_if: icon, fill: cream, outline: ink, outline_width: 0.6mm,
          left: 3.2mm, top: 3.2mm, width: 11mm, height: 11mm, low_ink: {fill: white, outline_width: 0.35mm}}
  icon: {picture: $icon, fit: contain, left: 5mm, top: 5mm, width: 7.4mm, height: 7.4mm}
