based_on: box-back
parts:
  rays: {picture: games/happy-families/art/sky.svg, tint: none, lighten: 0%, focus: 50% 0%}
