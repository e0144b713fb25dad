# One house, with the title on its roof and everybody at its windows.
designed_for: 65mm x 90.4mm
background: $box_colour
defaults: {faces_top: 32mm}
cases: [{only_if: deck_subtitle, faces_top: 37.5mm}]
parts:
  sky: {picture: games/happy-families/art/sky.svg, fit: fill, focus: 50% 0%, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  wall: {shape: rectangle, fill: cream, outline: ink, outline_width: 0.5mm, left: centre, width: 56mm, top: 26mm, bottom: 5%}
  roof: {picture: games/happy-families/art/roof.svg, tint: "#d23430", left: centre, width: 62mm, top: 9mm, height: 21.4mm, low_ink: {lighten: 60%}}
  tiles: {like: roof, picture: games/happy-families/art/roof-tiles.svg, darken: 22%}
  roof_edge: {like: roof, picture: games/happy-families/art/roof-edge.svg, tint: none, low_ink: {lighten: 0%}}
  title: {text: $deck_title, font: display, size: 26pt, shrink_to: 8pt, line_height: 0.88, colour: cream, outline: ink, shadow: ink,
          left: centre, width: 50mm, top: 14.8mm, height: 13.6mm}
  subtitle: {text: $deck_subtitle, font: display, size: 10pt, line_height: 0.95, colour: $side_colour,
             left: centre, width: 52mm, top: 31mm, height: 6.2mm}
  cards: {cards: 24, show: faces, left: centre, width: 52mm, top: $faces_top, bottom: 14.5%}
  facts: {text: $players  ·  $playing_time  ·  $age, font: display, size: 8pt, colour: $side_colour, optional: yes,
          left: centre, width: 53mm, bottom: 8.4%, height: 4.6mm}
  band: {picture: $band, tile: 170%, left: 0mm, right: 0mm, bottom: 0mm, height: 6.6%, low_ink: {lighten: 80%}}
  band_edge: {shape: rectangle, left: 0mm, right: 0mm, bottom: 6.5%, height: 0.6%, low_ink: {height: 0.25%}}
  logo: {picture: $deck_logo, fit: contain, plate: yes, left: centre, width: 25mm, top: 3mm, height: 9.5mm}
