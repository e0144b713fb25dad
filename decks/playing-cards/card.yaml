designed_for: poker
defaults: {ink: black, between: 25mm}
cases:   # look-up tables; `between` is the place of a pip between two pairs
  - {only_if: {suit: [hearts, diamonds]}, ink: red}
  - {only_if: {rank: 10}, between: 20.5mm}
  - {only_if: {rank: J}, court: jack}
  - {only_if: {rank: Q}, court: queen}
  - {only_if: {rank: K}, court: king}

parts:
  index: {text: $rank, font: display, size: 22pt, colour: $ink, left: 3mm, width: 8.6mm, top: 4.5mm, height: 7mm}
  index_pip: {picture: art/$suit.svg, tint: $ink, left: 4.7mm, width: 5.2mm, top: 11.8mm, height: 5.2mm}
  foot_index: {like: index, rotate: 180, right: 3mm, bottom: 4.5mm}
  foot_index_pip: {like: index_pip, rotate: 180, right: 4.7mm, bottom: 11.8mm}

  # Pips stand alone or in pairs, and those in the lower half are upside down.
  top: {picture: art/$suit.svg, tint: $ink, only_if: {rank: [2, 3]}, left: centre, width: 37mm, top: 11.5mm, height: 12mm}
  foot: {like: top, rotate: 180, bottom: 11.5mm}
  middle: {like: top, only_if: {rank: [3, 5, 9]}, top: centre}
  upper: {like: top, only_if: {rank: [7, 8, 10]}, top: $between}
  lower: {like: top, only_if: {rank: [8, 10]}, rotate: 180, bottom: $between}
  top_pair: {like: top, only_if: {rank: [4, 5, 6, 7, 8, 9, 10]}, repeat: 2, spacing: 13mm}
  foot_pair: {like: top_pair, rotate: 180, bottom: 11.5mm}
  middle_pair: {like: top_pair, only_if: {rank: [6, 7, 8]}, top: centre}
  upper_pair: {like: top_pair, only_if: {rank: [9, 10]}, top: 29.5mm}
  lower_pair: {like: upper_pair, rotate: 180, bottom: 29.5mm}

  wreath: {picture: art/wreath.svg, only_if: {rank: A}, left: centre, width: 50mm, top: centre, height: 54mm}
  ace: {like: top, only_if: {rank: A}, top: centre, height: 23mm}
  maker: {text: $deck_title, only_if: {rank: A, suit: spades}, font: display, size: 9pt, capitals: yes, colour: bronze,
          left: 13mm, right: 13mm, below: wreath, height: 5mm}

  portrait: {picture: "art/$court-of-$suit.svg", only_if: court, corners: 2mm, outline: $ink, outline_width: 0.4mm,
             left: centre, width: 39mm, top: centre, height: 68.25mm}
  portrait_pip: {like: index_pip, only_if: court, left: 13.8mm, width: 8mm, top: 12.3mm, height: 8mm}
  foot_portrait_pip: {like: portrait_pip, rotate: 180, right: 13.8mm, bottom: 12.3mm}
