based_on: cover
parts:
  rays: {picture: games/trumps/harlequin.svg, tint: none}
  sign: {fill: "#ffc933"}
  subtitle: {fill: cream}
  cards: {of: person, show: faces}
