# Some of the cards, over the players, time and age, and then the blurb, the contents and the deck's link.
designed_for: 65mm x 90.4mm
background: $box_colour
defaults: {panel_height: 22mm, facts_foot: 32.4mm, cards_foot: 38mm, text_right: 6.2mm, text_align: centre,
           blurb_foot: 19mm, blurb_height: 9.8mm, contents_height: 7.4mm, code_side: 24mm}
cases:
  - {only_if: link, panel_height: 27mm, facts_foot: 37.4mm, cards_foot: 43mm, text_right: 30.5mm, text_align: left,
     blurb_foot: 21.4mm, blurb_height: 12.6mm, contents_height: 9.8mm}
  - {only_if: long_blurb, panel_height: 29mm, facts_foot: 39.4mm, cards_foot: 45mm, blurb_height: 17mm}
  - {only_if: [link, long_blurb], panel_height: 36mm, facts_foot: 46.4mm, cards_foot: 52mm, blurb_height: 22mm}
  # A smaller code would not scan.
  - {only_if: [link, small], panel_height: 33mm, facts_foot: 43.4mm, cards_foot: 49mm, text_right: 35.5mm,
     blurb_foot: 26mm, blurb_height: 14.4mm, contents_height: 14.6mm, code_side: 29.5mm}
parts:
  rays: {picture: art/patterns/rays.svg, fit: fill, tint: $box_colour, lighten: 11%,
         left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  cards: {cards: 5, shadow: $side_colour, left: 2.5mm, right: 2.5mm, top: 12%, bottom: $cards_foot}
  band: {picture: $band, tile: 170%, left: 0mm, right: 0mm, bottom: 0mm, height: 6.6%, low_ink: {lighten: 80%}}
  band_edge: {shape: rectangle, left: 0mm, right: 0mm, bottom: 6.5%, height: 0.6%, low_ink: {height: 0.25%}}
  facts: {text: $players  ·  $playing_time  ·  $age, only_if: playing_time, font: display, size: 8pt, fill: yellow,
          outline: ink, corners: 50%, optional: yes, left: 5mm, right: 5mm, bottom: $facts_foot, height: 4.4mm}
  panel: {shape: rectangle, fill: cream, outline: ink, outline_width: 0.5mm, corners: 2.5mm,
          left: 4mm, right: 4mm, bottom: 9.2mm, height: $panel_height}
  blurb: {text: $blurb, font: display, size: 13pt, align: $text_align,
          left: 6.2mm, right: $text_right, bottom: $blurb_foot, height: $blurb_height}
  title: {like: blurb, text: $deck_title, unless: blurb, optional: yes}
  contents: {text: "**$contents_heading** $contents", size: 8pt, line_height: 1.2, align: $text_align, optional: yes,
             left: 6.2mm, right: $text_right, bottom: 11mm, height: $contents_height}
  code: {qr: $link, right: 5.5mm, bottom: 10.7mm, width: $code_side, height: $code_side}
