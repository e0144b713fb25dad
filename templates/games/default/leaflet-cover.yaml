# The leaflet's first panel: the cover at the size of a card, with no room for the fan.
based_on: cover
defaults: {floor: 26%, band_top: 73.9%, logo_top: 68.3%}
parts:
  cards: {hide: yes}
  stage_cards: {bottom: 30%}
  title: {optional: yes}
  subtitle: {size: 19pt, optional: yes}
  lines: {size: 22.5pt, top: 78%, bottom: 6mm}
  tall_lines: {top: 78%}
