# An ace: one great pip, in the wreath or over the portrait. It bears the pack's title.
based_on: portrait-card
parts:
  panel: {picture: games/playing-cards/art/ace-of-$suit.svg, only_if: [], tint: none, lighten: 0%, low_ink: {lighten: 70%}}
  wreath: {only_if: [], width: 48.6mm, height: 48.6mm}
  ribbon: {width: 49mm}
  name: {width: 42mm}
  great_pip: {picture: games/playing-cards/art/$suit.svg, tint: $ink, unless: person_name, left: centre, width: 24mm, top: centre, height: 24mm}
  high_pip: {like: great_pip, only_if: person_name, unless: [], below: panel, gap: -73.6mm, height: 11mm}
  crown: {picture: games/playing-cards/art/crown.svg, unless: person_name, left: centre, width: 12.5mm, below: panel, gap: -72.4mm, height: 8mm}
  title: {text: $deck_title, font: display, size: 11pt, line_height: 0.95, colour: cream, optional: yes,
          left: 16.5mm, right: 16.5mm, below: panel, gap: -13.4mm, height: 9.6mm, low_ink: {colour: ink}}
