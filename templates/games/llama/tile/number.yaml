# `number` on a circle or hexagon, with an index at each side.
based_on: number
designed_for: 63.5mm x 63.5mm
parts:
  art: {left: centre, width: 35mm, top: 7mm, bottom: 7mm}
  photo: {corners: 50%, left: centre, width: 42mm, top: 5mm, height: 42mm}
  badge: {width: 18mm, bottom: 4mm, height: 18mm}
  numeral: {size: 46pt, width: 13mm, bottom: 6.5mm, height: 13mm}
  person_photo: {left: centre, width: 34mm, top: 5mm, height: 33mm}
  person_disc: {width: 26mm, top: 7mm, height: 26mm}
  person_initials: {size: 40pt, width: 20mm, top: 13mm, height: 14mm}
  person_face: {right: 50%, width: 21mm, top: 9mm, height: 21mm}
  person_2_face: {left: 50%, width: 21mm, top: 9mm, height: 21mm}
  person_ground: {top: 38mm}
  person_blanket: {top: 36.5mm, height: 6mm}
  person_art: {right: 53%, width: 17mm, bottom: 6mm, height: 22mm}
  person_numeral: {size: 50pt, right: 54%, width: 14mm, bottom: 7mm, height: 13mm}
  person_plate: {left: 48%, width: 22mm, top: 43.5mm, height: 9mm}
  person_name: {size: 12pt, left: 49.5%, width: 20mm, top: 44mm, height: 8mm}
  index: {left: 4.2mm, width: 11.5mm, top: centre, height: 11.5mm}
  value: {left: 6.45mm, width: 7mm, top: centre, height: 7mm}
  foot_index: {right: 4.2mm, width: 11.5mm, top: centre, height: 11.5mm}
  foot_value: {right: 6.45mm, width: 7mm, top: centre, height: 7mm}
  underline: {left: 7.95mm, top: 35.35mm}
  foot_underline: {right: 7.95mm, bottom: 35.35mm}
