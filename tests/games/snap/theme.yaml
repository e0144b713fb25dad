cards:
  face: {colour: teal}
  wild: {colour: red, picture: art/emblem.svg}
