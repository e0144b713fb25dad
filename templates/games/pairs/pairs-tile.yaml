# Pairs: a round portrait on a doily, over the name. Each edition has its own ground and hat, so that none is taken for another.
designed_for: 70mm x 70mm
background: $colour
defaults: {colour: yellow, doily: cream, hat: 16mm, disc: 50mm, disc_top: 7.2mm}
cases:
  - {only_if: {edition: royal}, doily: "#8e5bc4"}
  - {only_if: {edition: party}, doily: "#d42f48"}
  - {only_if: {picture_framed: cutout}, hat: 22mm}   # on any other face, a hat this large could hide the eyes
  - {only_if: [edition, picture], unless: picture_framed, disc: 41mm, disc_top: 15.5mm}   # they could be anywhere, so it goes below
parts:
  ground: {picture: games/pairs/$edition.svg, only_if: edition, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm,
           low_ink: {lighten: 75%}}
  doily: {picture: games/pairs/doily.svg, fit: contain, tint: $doily, left: centre, width: 59mm, top: 2.7mm, height: 59mm,
          low_ink: {lighten: 60%}}
  disc: {shape: circle, unless: picture, fill: $colour, outline: ink, outline_width: 0.7mm, left: centre, width: 49mm, top: 7.7mm, height: 49mm}
  inner_disc: {shape: circle, unless: picture, fill: $colour, lighten: 75%, left: centre, width: 43.5mm, top: 10.45mm, height: 43.5mm}
  monogram: {text: $initials, unless: picture, font: display, size: 64pt, colour: ink,
             left: centre, width: 33mm, top: 18.2mm, height: 28mm}
  photo: {picture: $picture, show: face, left: centre, width: $disc, top: $disc_top, height: $disc, low_ink: {lighten: 40%}}
  hat: {picture: "games/pairs/${edition}-hat.svg", only_if: edition, fit: contain, left: centre, width: 36mm, top: 2.8mm, height: $hat}
  plate: {shape: rectangle, fill: cream, outline: ink, outline_width: 0.6mm, corners: 50%,
          left: 6mm, right: 6mm, bottom: 4.8mm, height: 9.6mm}
  name: {text: $name, font: display, size: 18pt, shrink_to: 7pt, line_height: 0.95,
         left: 9.5mm, right: 9.5mm, bottom: 5.3mm, height: 8.6mm}
