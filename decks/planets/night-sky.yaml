background: "#141a42"
parts:
  # Reaching past the edge scales the picture over the bleed; stopping at 0mm would mirror it there.
  stars: {picture: art/stars.svg, fit: fill, left: -4mm, right: -4mm, top: -4mm, bottom: -4mm}
  subject: {picture: art/sun.svg, left: 6mm, right: 6mm, top: centre, height: 60mm}
