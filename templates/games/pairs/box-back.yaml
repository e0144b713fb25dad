# A few tiles, over the blurb, the contents and the deck's link.
designed_for: 65mm x 65mm
background: $box_colour
defaults: {panel_height: 17mm, blurb_foot: 13.4mm, blurb_height: 8.5mm, facts_height: 6.4mm,
           cards_foot: 23.5mm, text_right: 5.5mm}
cases:
  - {only_if: long_blurb, panel_height: 25mm, blurb_height: 16.5mm, cards_foot: 31.5mm}
  - {only_if: link, text_right: 28mm, panel_height: 25mm, blurb_foot: 17.4mm, blurb_height: 12.5mm, facts_height: 10.4mm,
     cards_foot: 31.5mm}
parts:
  cloth: {picture: games/pairs/gingham.svg, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  cards: {cards: 4, shadow: $side_colour, left: 3mm, right: 3mm, top: 9.5mm, bottom: $cards_foot}
  band: {picture: $band, tile: 170%, left: 0mm, right: 0mm, bottom: 0mm, height: 6.6%, low_ink: {lighten: 80%}}
  band_edge: {shape: rectangle, left: 0mm, right: 0mm, bottom: 6.5%, height: 0.6%, low_ink: {height: 0.25%}}
  panel: {shape: rectangle, fill: cream, outline: ink, outline_width: 0.5mm, corners: 2.5mm,
          left: 4mm, right: 4mm, bottom: 5.8mm, height: $panel_height}
  blurb: {text: $blurb, font: display, size: 11pt, left: 5.5mm, right: $text_right, bottom: $blurb_foot, height: $blurb_height}
  facts: {text: "**$contents_heading** $contents", size: 7pt, line_height: 1.15, optional: yes,
          left: 5.5mm, right: $text_right, bottom: 6.8mm, height: $facts_height}
  code: {qr: $link, right: 5mm, bottom: 7mm, width: 22.6mm, height: 22.6mm}
