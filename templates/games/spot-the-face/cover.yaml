based_on: cover
parts:
  rays: {picture: games/spot-the-face/dots.svg, tile: 14%}
  cards: {show: faces}
