# The leaflet's first panel: the cover at the size of a card, with no room for the fan.
based_on: cover
defaults: {floor: 26%, band_top: 73.9%, logo_top: 68.3%, subtitle_height: 9.5mm, high_logo_top: 27.3%}
cases: [{only_if: long_subtitle, subtitle_height: 19mm, high_logo_top: 31.5%}]
parts:
  cards: {hide: yes}
  stage_cards: {bottom: 30%}
  high_logo: {top: $high_logo_top}
  title: {optional: yes}
  subtitle: {size: 19pt, height: $subtitle_height, optional: yes}
  lines: {size: 22.5pt, top: 78%, bottom: 6mm}
  tall_lines: {top: 78%}
