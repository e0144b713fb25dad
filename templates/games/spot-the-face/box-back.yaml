based_on: box-back
parts:
  rays: {picture: games/spot-the-face/dots.svg, tile: 20%}
  cards: {cards: 2, spread: 45}
