# L.L.A.M.A.: the cards from 1 to 6. The built-in pictures hold the numeral; with your own, it gets a badge.
designed_for: poker
background: $colour
defaults: {colour: blue}
parts:
  rays: {picture: art/patterns/rays.svg, fit: fill, tint: $colour, lighten: 14%,
         left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  art: {picture: $picture, unless: [own_picture, person_name], fit: contain, left: 4mm, right: 4mm, top: 7mm, bottom: 7mm,
        low_ink: {lighten: 55%}}
  photo: {picture: $picture, only_if: own_picture, unless: person_name, corners: 3mm, outline: ink, outline_width: 0.6mm,
          left: 6mm, right: 6mm, top: 6mm, bottom: 22mm, low_ink: {lighten: 55%}}
  badge: {shape: circle, only_if: own_picture, unless: person_name, fill: cream, outline: ink, outline_width: 0.6mm,
          left: centre, width: 27mm, bottom: 5mm, height: 27mm}
  numeral: {text: $value, only_if: own_picture, unless: person_name,
            font: display, size: 72pt, left: centre, width: 20mm, bottom: 8.5mm, height: 20mm}

  # A person looks over a woven blanket, and the drawing stands in front of it.
  person_photo: {picture: $person_picture, only_if: person_name, unless: person_2_name, valign: bottom, rim: cream,
                 left: 7mm, right: 7mm, top: 4mm, height: 48mm, low_ink: {lighten: 55%}}
  person_disc: {shape: circle, only_if: person_name, unless: [person_picture, person_2_name], fill: cream, outline: ink,
                outline_width: 0.6mm, left: centre, width: 36mm, top: 11mm, height: 36mm}
  person_initials: {text: $person_initials, only_if: person_name, unless: [person_picture, person_2_name], font: display,
                    size: 54pt, left: centre, width: 28mm, top: 19mm, height: 20mm}
  person_face: {picture: $person_picture, only_if: person_2_name, show: face, rim: cream,
                left: 3.5mm, width: 28mm, top: 18mm, height: 28mm, low_ink: {lighten: 55%}}
  person_2_face: {like: person_face, picture: $person_2_picture, right: 3.5mm, width: 28mm}
  person_ground: {shape: rectangle, only_if: person_name, fill: $colour, left: 0mm, right: 0mm, top: 52mm, bottom: 0mm,
                  low_ink: {hide: yes}}
  person_blanket: {picture: art/numbers/blanket.svg, only_if: person_name, tile: 100%,
                   left: 0mm, right: 0mm, top: 50.5mm, height: 7.5mm, low_ink: {lighten: 55%}}
  person_art: {picture: $picture, only_if: person_name, unless: own_picture, fit: contain,
               left: 2.5mm, width: 26mm, bottom: 2.5mm, height: 34mm, low_ink: {lighten: 55%}}
  person_numeral: {text: $value, only_if: [person_name, own_picture], font: display, size: 80pt, colour: cream,
                   outline: ink, outline_width: 0.6mm, left: 5mm, width: 22mm, bottom: 4.5mm, height: 22mm}
  person_plate: {shape: rectangle, only_if: person_name, fill: cream, outline: ink, outline_width: 0.6mm, corners: 3mm,
                 rotate: -3, left: 29.5mm, right: 3.5mm, top: 60mm, height: 12mm}
  person_name: {text: "$person_name\n$person_2_name", only_if: person_name, font: display, size: 15pt, shrink_to: 6pt,
                line_height: 0.95, rotate: -3, left: 31mm, right: 5mm, top: 61mm, height: 10mm}

  index: {shape: circle, fill: cream, outline: ink, outline_width: 0.6mm, left: 3.5mm, top: 3.5mm, width: 11.5mm, height: 11.5mm,
          low_ink: {fill: white, outline: $colour, outline_width: 1.2mm}}
  value: {text: $value, font: display, size: 28pt, left: 5.75mm, top: 5.75mm, width: 7mm, height: 7mm}
  foot_index: {shape: circle, fill: cream, outline: ink, outline_width: 0.6mm,
               right: 3.5mm, bottom: 3.5mm, width: 11.5mm, height: 11.5mm,
               low_ink: {fill: white, outline: $colour, outline_width: 1.2mm}}
  foot_value: {text: $value, font: display, size: 28pt, rotate: 180, right: 5.75mm, bottom: 5.75mm, width: 7mm, height: 7mm}
  underline: {shape: rectangle, only_if: underline, corners: 50%, left: 7.25mm, top: 12.85mm, width: 4mm, height: 0.7mm,
              low_ink: {fill: ink}}
  foot_underline: {shape: rectangle, only_if: underline, corners: 50%, right: 7.25mm, bottom: 12.85mm, width: 4mm,
                   height: 0.7mm, low_ink: {fill: ink}}
