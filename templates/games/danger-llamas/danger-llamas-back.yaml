# The same upside down, and with no border to show a crooked cut.
designed_for: poker
background: "#261a3a"
parts:
  pattern: {picture: art/back-pattern.svg, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  emblem: {picture: art/back-emblem.svg, unless: deck_logo, fit: contain, left: centre, width: 50mm, top: centre, height: 50mm,
           low_ink: {lighten: 70%}}
  small_emblem: {like: emblem, only_if: deck_logo, unless: [], width: 34mm, height: 34mm}
  logo: {picture: $deck_logo, only_if: deck_logo, fit: contain, plate: yes, left: 6mm, right: 6mm, top: 6mm, height: 19mm}
  foot_logo: {like: logo, rotate: 180, bottom: 6mm, height: 19mm}
