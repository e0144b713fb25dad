# A king, queen or jack. The costume is drawn over the heads. All is measured from the belt, so it holds together at any size.
based_on: playing-card
cases:   # who wears the costume in a pack with no people
  - {only_if: {kind: king, suit: [spades, diamonds]}, animal: lion}
  - {only_if: {kind: king, suit: [hearts, clubs]}, animal: bear}
  - {only_if: {kind: queen, suit: [spades, diamonds]}, animal: panda}
  - {only_if: {kind: queen, suit: [hearts, clubs]}, animal: fox}
  - {only_if: {kind: jack, suit: [spades, diamonds]}, animal: dog}
  - {only_if: {kind: jack, suit: [hearts, clubs]}, animal: pig}
parts:
  behind: {picture: games/playing-cards/art/behind-$suit.svg, fit: contain, left: centre, width: 55mm, top: centre, height: 80.9mm,
           low_ink: {lighten: 50%}}
  belt: {shape: rectangle, fill: "#f2bd42", outline: ink, outline_width: 0.4mm, corners: 1.5mm,
         left: centre, width: 54.4mm, top: centre, height: 10.6mm}

  head: {picture: $person_picture, show: head, corners: 16mm, left: centre, width: 34mm, below: belt, gap: -45.2mm, height: 34mm}
  foot: {like: head, unless: person_2_name, rotate: 180, gap: 0.2mm}
  second_foot: {like: foot, picture: $person_2_picture, unless: []}
  blank_head: {shape: ellipse, only_if: person_name, unless: person_picture, fill: cream, outline: ink, outline_width: 0.4mm,
               left: centre, width: 22mm, below: belt, gap: -39mm, height: 25.4mm}
  blank_foot: {like: blank_head, unless: [person_picture, person_2_name], gap: 2.6mm}
  second_blank_foot: {like: blank_foot, only_if: person_2_name, unless: person_2_picture}
  initials: {text: $person_initials, unless: person_picture, font: display, size: 26pt, colour: $cloth,
             left: centre, width: 15mm, below: belt, gap: -30mm, height: 9.6mm}
  foot_initials: {like: initials, unless: [person_picture, person_2_name], rotate: 180, gap: 9.4mm}
  second_initials: {like: foot_initials, text: $person_2_initials, unless: person_2_picture}
  animal: {picture: art/figures/$animal.svg, unless: person_name, left: centre, width: 31mm, below: belt, gap: -42mm, height: 31mm}
  foot_animal: {like: animal, rotate: 180, gap: 0mm}
  costume: {like: behind, picture: games/playing-cards/art/$kind-of-$suit.svg}
  buckle: {like: belt}   # again, over the hems

  jewels: {shape: diamond, only_if: person_name, fill: $cloth, repeat: 2, spacing: 44.6mm,
           left: centre, width: 53mm, top: centre, height: 4.2mm}
  plate: {shape: rectangle, only_if: person_name, fill: cream, outline: ink, outline_width: 0.3mm, corners: 50%,
          left: centre, width: 46mm, below: belt, gap: -10.8mm, height: 5.3mm}
  foot_plate: {like: plate, gap: -5.5mm}
  name: {text: $person_name, font: display, size: 12pt, colour: $cloth, darken: 25%,
         left: centre, width: 43mm, below: belt, gap: -10.4mm, height: 4.5mm}
  foot_name: {like: name, unless: person_2_name, rotate: 180, gap: -5.1mm}
  second_name: {like: foot_name, text: $person_2_name, unless: []}
  studs: {picture: games/playing-cards/art/$suit.svg, unless: person_name, tint: $cloth, repeat: 9, spacing: 2mm,
          left: centre, width: 49mm, below: belt, gap: -9.9mm, height: 3.7mm}
  foot_studs: {like: studs, rotate: 180, gap: -4.6mm}
