# A joker. Its `costume` is red or black, and is drawn over the head. All is measured from the stage.
designed_for: poker
defaults: {costume: red, ink: red, pale: "#fadfd9", animal: chick}
cases: [{only_if: {costume: black}, ink: black, pale: "#e6ddf0", animal: penguin}]
parts:
  stage: {shape: rectangle, fill: $pale, outline: $ink, outline_width: 0.4mm, corners: 3mm,
          left: centre, width: 42mm, top: centre, height: 79.6mm}
  index: {text: $index, font: display, size: 15pt, capitals: yes, colour: $ink, align: right, turn: 270,
          left: 4.2mm, width: 5.6mm, top: 5mm, height: 22mm}
  foot_index: {like: index, turn: 90, right: 4.2mm, bottom: 5mm}
  juggling: {picture: games/playing-cards/art/juggling.svg, left: centre, width: 39mm, below: stage, gap: -78mm, height: 19mm}
  lining: {shape: rectangle, fill: ink, left: centre, width: 19mm, below: stage, gap: -27mm, height: 8mm}
  head: {picture: $person_picture, show: head, corners: 15mm, left: centre, width: 30mm, below: stage, gap: -51.8mm, height: 30mm}
  blank_head: {shape: ellipse, only_if: person_name, unless: person_picture, fill: cream, outline: ink, outline_width: 0.4mm,
               left: centre, width: 21mm, below: stage, gap: -47mm, height: 25mm}
  initials: {text: $person_initials, unless: person_picture, font: display, size: 28pt, colour: $ink,
             left: centre, width: 16mm, below: stage, gap: -38mm, height: 10.6mm}
  animal: {picture: art/figures/$animal.svg, unless: person_name, left: centre, width: 31mm, below: stage, gap: -49.6mm, height: 31mm}
  costume: {picture: games/playing-cards/art/$costume-joker.svg, fit: contain, left: centre, width: 48.9mm, below: stage, gap: -60.8mm, height: 60.8mm,
            low_ink: {lighten: 50%}}
  plate: {shape: rectangle, only_if: person_name, fill: cream, outline: ink, outline_width: 0.4mm, corners: 50%,
          left: centre, width: 39mm, below: stage, gap: -9.6mm, height: 7.4mm}
  name: {text: $person_name, font: display, size: 13pt, left: centre, width: 35mm, below: stage, gap: -8.9mm, height: 6mm}
