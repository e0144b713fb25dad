# A number card: its pips in the usual places, or in two rows round a portrait.
based_on: portrait-card
defaults: {between: 25mm}
cases:   # `between` is the place of a pip between two pairs
  - {only_if: {rank: 10}, between: 20.5mm}
  - {only_if: {rank: 2}, above: 1, under: 1}
  - {only_if: {rank: 3}, above: 2, under: 1}
  - {only_if: {rank: 4}, above: 2, under: 2}
  - {only_if: {rank: 5}, above: 3, under: 2}
  - {only_if: {rank: 6}, above: 3, under: 3}
  - {only_if: {rank: 7}, above: 4, under: 3}
  - {only_if: {rank: 8}, above: 4, under: 4}
  - {only_if: {rank: 9}, above: 5, under: 4}
  - {only_if: {rank: 10}, above: 5, under: 5}
parts:
  index: {text: $rank}
  foot_index: {text: $rank}

  # Pips stand alone or in pairs, and those in the lower half are upside down.
  top: {picture: games/playing-cards/art/$suit.svg, tint: $ink, only_if: {rank: [2, 3]}, unless: person_name,
        left: centre, width: 37mm, top: 11.5mm, height: 12mm}
  foot: {like: top, rotate: 180, bottom: 11.5mm}
  middle: {like: top, only_if: {rank: [3, 5, 9]}, top: centre}
  upper: {like: top, only_if: {rank: [7, 8, 10]}, top: $between}
  lower: {like: top, only_if: {rank: [8, 10]}, rotate: 180, bottom: $between}
  top_pair: {like: top, only_if: {rank: [4, 5, 6, 7, 8, 9, 10]}, repeat: 2, spacing: 13mm}
  foot_pair: {like: top_pair, rotate: 180, bottom: 11.5mm}
  middle_pair: {like: top_pair, only_if: {rank: [6, 7, 8]}, top: centre}
  upper_pair: {like: top_pair, only_if: {rank: [9, 10]}, top: 29.5mm}
  lower_pair: {like: upper_pair, rotate: 180, bottom: 29.5mm}

  top_row: {picture: games/playing-cards/art/$suit.svg, tint: $ink, only_if: person_name, repeat: $above, spacing: 0.6mm,
            left: centre, width: 36mm, below: panel, gap: -75.6mm, height: 8.4mm}
  foot_row: {like: top_row, repeat: $under, rotate: 180, gap: -13.2mm}
