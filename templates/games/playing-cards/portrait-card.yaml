# What aces and numbers share: a portrait in a wreath, over a name. In a very large cast, two people share the card.
based_on: playing-card
parts:
  panel: {picture: games/playing-cards/art/panel.svg, only_if: person_name, tint: $cloth, lighten: 87%,
          left: centre, width: 55mm, top: centre, height: 80.9mm, low_ink: {lighten: 100%}}
  wreath: {picture: games/playing-cards/art/wreath.svg, only_if: person_name, unless: person_2_name, left: centre, width: 52mm, top: centre, height: 52mm}
  portrait: {picture: $person_picture, show: face, rim: $cloth, unless: person_2_name, left: centre, width: 35mm, top: centre, height: 35mm}
  disc: {shape: circle, only_if: person_name, unless: [person_picture, person_2_name], fill: $cloth, lighten: 75%,
         outline: $cloth, outline_width: 2mm, left: centre, width: 33mm, top: centre, height: 33mm}
  initials: {text: $person_initials, unless: [person_picture, person_2_name], font: display, size: 40pt, colour: $cloth,
             left: centre, width: 24mm, top: centre, height: 16mm}
  ribbon: {shape: ribbon, only_if: person_name, fill: cream, outline: $cloth, outline_width: 0.45mm,
           left: centre, width: 52mm, top: 68%, height: 7mm}
  name: {text: $person_name, font: display, size: 13pt, colour: $cloth, darken: 25%,
         left: centre, width: 45mm, below: ribbon, gap: -6.4mm, height: 5.4mm}

  first: {like: portrait, only_if: person_2_name, unless: [], right: 50.5%, width: 27mm, height: 27mm}
  second: {like: first, picture: $person_2_picture, rotate: 180, left: 50.5%, width: 27mm}
  first_initials: {like: initials, only_if: person_2_name, unless: person_picture, right: 53%, width: 24mm}
  second_initials: {like: initials, text: $person_2_initials, unless: person_2_picture, rotate: 180, left: 53%, width: 24mm}
  second_ribbon: {like: ribbon, only_if: person_2_name, bottom: 68%, height: 7mm}
  second_name: {like: name, text: $person_2_name, below: second_ribbon, rotate: 180}
