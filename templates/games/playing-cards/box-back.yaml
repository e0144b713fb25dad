based_on: box-back
parts:
  rays: {picture: games/playing-cards/art/pattern.svg, tint: none, lighten: 0%}
  cards: {cards: 24, show: faces, top: 5%}
  facts: {fill: "#f2bd42"}
