based_on: box-back
parts:
  rays: {picture: games/trumps/stripes.svg}
