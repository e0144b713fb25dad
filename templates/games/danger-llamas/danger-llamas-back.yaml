# The same upside down, and with no border to show a crooked cut.
designed_for: poker
background: "#261a3a"
parts:
  pattern: {picture: art/back-pattern.svg, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  emblem: {picture: art/back-emblem.svg, fit: contain, left: centre, width: 50mm, top: centre, height: 50mm,
           low_ink: {lighten: 70%}}
