# `general` on a counter. Dark type can be smaller than light, and the name is nearer the middle, where there is most room.
based_on: general
defaults: {border: 3.5mm, line: 0.9mm, plate_colour: cream, plate_line: none}
cases:
  - {unless: [text, role], only_if: name, picture_foot: 24.5mm, name_foot: 12mm, name_width: 34mm, name_height: 11mm,
     plate_height: 0mm}
  - {unless: [picture, role], only_if: name, text_top: 29mm}
parts:
  heading_plate: {hide: yes}
  heading: {size: 26pt, top: 16mm, height: 12mm}
  page_text: {size: 20pt}
  name: {size: 22pt}
  lone_name: {size: 90pt, width: 40mm, height: 30mm}
  stud: {hide: yes}
