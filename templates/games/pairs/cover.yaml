based_on: cover
parts:
  rays: {picture: games/pairs/gingham.svg, tint: none}
  left_figure: {picture: games/pairs/doily.svg, tint: cream, left: centre, width: 100mm, bottom: 26%, height: 100mm}
  mascot: {tint: none, left: centre, width: 66mm, bottom: 34.5%, height: 66mm}
  cards: {of: person, show: faces}
  logo: {left: 4%, width: 24%}
