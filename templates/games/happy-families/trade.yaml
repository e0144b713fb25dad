# One of a family in its trade's costume, with the other three below.
designed_for: poker
background: $colour
defaults: {colour: teal, costume: baker}
cases:   # colours come round again after 16 sets, so the costumes then move on by one
  - {only_if: {set: [1, 9, 24, 32]}, costume: baker}
  - {only_if: {set: [2, 10, 17, 25]}, costume: pirate}
  - {only_if: {set: [3, 11, 18, 26]}, costume: wizard}
  - {only_if: {set: [4, 12, 19, 27]}, costume: gardener}
  - {only_if: {set: [5, 13, 20, 28]}, costume: sailor}
  - {only_if: {set: [6, 14, 21, 29]}, costume: astronaut}
  - {only_if: {set: [7, 15, 22, 30]}, costume: knight}
  - {only_if: {set: [8, 16, 23, 31]}, costume: detective}
parts:
  panel: {shape: rectangle, fill: cream, outline: ink, outline_width: 0.5mm, corners: 3mm, left: 12.4mm, right: 3.5mm, top: 3.5mm, bottom: 3.5mm}
  backdrop: {shape: rectangle, fill: $colour, lighten: 72%, corners: 2.6mm, left: 12.8mm, right: 3.9mm, top: 3.9mm, height: 57mm, low_ink: {hide: yes}}
  scene: {picture: "games/happy-families/art/costumes/$costume.svg#scene", fit: contain, tint: $colour, lighten: 45%,
          left: 12.45mm, width: 47.5mm, top: 1mm, height: 58.8mm, low_ink: {hide: yes}}

  photo: {picture: $person_picture, show: head, corners: 21mm, left: 13.45mm, width: 45.5mm, top: 8.8mm, height: 45.5mm}
  blank_head: {shape: ellipse, unless: picture, fill: cream, outline: ink, outline_width: 0.5mm, left: 23.7mm, width: 25mm, top: 17mm, height: 32mm}
  initials: {text: $person_initials, unless: picture, font: display, size: 32pt, colour: $colour, darken: 45%,
             left: 27.2mm, width: 18mm, top: 27mm, height: 12mm}
  # The cloth takes the family's colour, and the rest of the outfit is drawn over it.
  cloth: {picture: "games/happy-families/art/costumes/$costume.svg#cloth", fit: contain, tint: $colour,
          left: 12.45mm, width: 47.5mm, top: 1mm, height: 58.8mm}
  outfit: {like: cloth, picture: "games/happy-families/art/costumes/$costume.svg#outfit", tint: none}

  plate: {shape: rectangle, fill: white, outline: ink, outline_width: 0.5mm, left: 12.4mm, right: 3.5mm, top: 57.6mm, height: 11mm}
  name: {text: $name, font: display, size: 17pt, line_height: 0.85, left: 13.6mm, right: 4.7mm, top: 58.1mm, height: 5.9mm}
  family: {text: $set_title $set_part, only_if: set_title, font: display, size: 12pt, line_height: 0.85, colour: $colour, darken: 50%,
           left: 13.6mm, right: 4.7mm, top: 63.8mm, height: 4.5mm}
  bakers: {like: family, text: The Bakers, only_if: {set: 1}, unless: set_title}
  pirates: {like: family, text: The Pirates, only_if: {set: 2}, unless: set_title}
  wizards: {like: family, text: The Wizards, only_if: {set: 3}, unless: set_title}
  gardeners: {like: family, text: The Gardeners, only_if: {set: 4}, unless: set_title}
  sailors: {like: family, text: The Sailors, only_if: {set: 5}, unless: set_title}
  astronauts: {like: family, text: The Astronauts, only_if: {set: 6}, unless: set_title}
  knights: {like: family, text: The Knights, only_if: {set: 7}, unless: set_title}
  detectives: {like: family, text: The Detectives, only_if: {set: 8}, unless: set_title}
  cooks: {like: family, text: The Cooks, only_if: {set: 9}, unless: set_title}
  smugglers: {like: family, text: The Smugglers, only_if: {set: 10}, unless: set_title}
  magicians: {like: family, text: The Magicians, only_if: {set: 11}, unless: set_title}
  farmers: {like: family, text: The Farmers, only_if: {set: 12}, unless: set_title}
  skippers: {like: family, text: The Skippers, only_if: {set: 13}, unless: set_title}
  moonwalkers: {like: family, text: The Moonwalkers, only_if: {set: 14}, unless: set_title}
  guards: {like: family, text: The Guards, only_if: {set: 15}, unless: set_title}
  spies: {like: family, text: The Spies, only_if: {set: 16}, unless: set_title}
  numbered: {like: family, text: Family $set, only_if: {set_title: ""},
             unless: {set: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]}}

  second_face: {picture: $person_2_picture, show: face, rim: $colour, left: 14.4mm, width: 5.2mm, top: 69.2mm, height: 5.2mm}
  second_disc: {shape: circle, fill: $colour, unless: person_2_picture, left: 14.6mm, width: 4.8mm, top: 69.4mm, height: 4.8mm}
  second_name: {text: $person_2_name, font: display, size: 12pt, line_height: 0.85, align: left, left: 21mm, right: 4.7mm, top: 69.2mm, height: 5.2mm}
  third_face: {like: second_face, picture: $person_3_picture, top: 74.4mm}
  third_disc: {like: second_disc, unless: person_3_picture, top: 74.6mm}
  third_name: {like: second_name, text: $person_3_name, top: 74.4mm}
  fourth_face: {like: second_face, picture: $person_4_picture, top: 79.6mm}
  fourth_disc: {like: second_disc, unless: person_4_picture, top: 79.8mm}
  fourth_name: {like: second_name, text: $person_4_name, top: 79.6mm}

  # The left edge is all that shows in a fanned hand.
  badge: {shape: circle, fill: white, outline: ink, outline_width: 0.5mm, left: 3mm, width: 12.4mm, top: 3mm, height: 12.4mm}
  badge_cloth: {picture: "games/happy-families/art/costumes/$costume.svg#badge-cloth", fit: contain, tint: $colour,
                left: 4mm, width: 10.4mm, top: 4mm, height: 9.8mm}
  badge_hat: {like: badge_cloth, picture: "games/happy-families/art/costumes/$costume.svg#badge", tint: none}
  edge_name: {text: $name, font: display, size: 15pt, turn: 90, align: left, left: 4.4mm, width: 7mm, top: 17mm, bottom: 5mm}
