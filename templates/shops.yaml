# Print shop presets. Shops change their rules: compare a preset with the shop's current template before ordering.
generic:
  title: any print shop
  source: what most card printers' guidelines share
  bleed: 3mm
  safe_margin: 3mm
  ink_limit: 300
  page_order: front-back

copy-shop:
  title: the copy shop
  source: what several copy shops' guidelines share
  bleed: 3mm
  safe_margin: 3mm
  ink_limit: 300
  sheet: sra3

drivethrucards:
  title: DriveThruCards
  source: help.drivethrupartners.com
  bleed: 0.125in
  safe_margin: 0.125in
  ink_limit: 240
  rich_black: [60, 40, 40, 100]
  page_order: back-front
  cuts_to_order: no
  own_sizes: {mini: 1.625 x 2.5 in}   # second-hand, from 2017

longpack:
  title: LongPack Games
  source: help.longpackgames.com
  bleed: 3mm
  safe_margin: 3mm
  ink_limit: 280
  page_order: fronts-then-back

makeplayingcards:
  title: MakePlayingCards
  source: other people's reports of its templates; PrinterStudio's are the same
  delivers: images
  colour: rgb
  bleed: 0.12in
  safe_margin: 0.12in
  deck_sizes: [18, 36, 55, 72, 90, 108]
  deck_step: 18
  cuts_to_order: no
  autofill_size: tcg
  pixels:
    poker: [822, 1122]
    tcg: [816, 1110]
    bridge: [747, 1122]
    tarot: [897, 1497]
    mini: [597, 822]
    square: [1122, 1122]

thegamecrafter:
  title: The Game Crafter
  source: other people's reports of its templates
  delivers: images
  colour: rgb
  bleed: 0.125in
  safe_margin: 0.125in
  deck_step: 18
  deck_step_for: [poker, tcg]
  cuts_to_order: no
  booklet_size: poker
  token_sizes: [0.5in, 0.75in, 1in]
  pixels:
    poker: [825, 1125]
    tcg: [825, 1125]
    bridge: [750, 1125]
    tarot: [900, 1500]
    mini: [600, 825]
    square: [1125, 1125]
  box_templates:   # each panel's left, top, width and height
    - title: Poker Tuck Box (36 cards)
      holds: 36
      sheet: [2100px, 1800px]
      left: [37.5px, 351.1px, 165px, 1058.4px]
      front: [202.5px, 351.1px, 758.3px, 1058.4px]
      right: [960.8px, 351.1px, 165px, 1058.4px]
      back: [1125.8px, 351.1px, 758.4px, 1058.4px]
      lid: [202.5px, 186.1px, 758.3px, 165px]
      bottom: [202.5px, 1409.5px, 758.3px, 165px]
      safe_margin: 37px
      crease: 120px
      notch: 69px
    - title: Poker Tuck Box (54 cards)
      holds: 54
      sheet: [2325px, 1950px]
      left: [36.5px, 429.5px, 243px, 1058.3px]
      front: [279.5px, 429.5px, 758.3px, 1058.3px]
      right: [1037.8px, 429.5px, 243px, 1058.3px]
      back: [1280.8px, 429.5px, 758.3px, 1058.3px]
      lid: [279.5px, 186.5px, 758.3px, 243px]
      bottom: [279.5px, 1487.8px, 758.3px, 243px]
      safe_margin: 37px
      crease: 120px
      notch: 69px
    - title: Poker Tuck Box (72 cards)
      holds: 72
      sheet: [2550px, 1950px]
      left: [37.5px, 512.5px, 324px, 1058.4px]
      front: [361.5px, 512.5px, 758.3px, 1058.4px]
      right: [1119.8px, 512.5px, 324px, 1058.4px]
      back: [1443.8px, 512.5px, 758.4px, 1058.4px]
      lid: [361.5px, 188.5px, 758.3px, 324px]
      bottom: [361.5px, 1570.9px, 758.3px, 324px]
      second_bottom: [1443.8px, 1570.9px, 758.4px, 324px]
      safe_margin: 37px
      crease: 120px
      notch: 69px
    - title: Poker Tuck Box (90 cards)
      holds: 90
      sheet: [2775px, 2100px]
      left: [36.7px, 595.8px, 405px, 1058.4px]
      front: [441.7px, 595.8px, 758.3px, 1058.4px]
      right: [1200px, 595.8px, 405px, 1058.4px]
      back: [1605px, 595.8px, 758.3px, 1058.4px]
      lid: [441.7px, 190.8px, 758.3px, 405px]
      bottom: [441.7px, 1654.2px, 758.3px, 405px]
      second_bottom: [1605px, 1654.2px, 758.3px, 405px]
      safe_margin: 37px
      crease: 120px
      notch: 69px
    - title: Poker Tuck Box (108 cards)
      holds: 108
      sheet: [3075px, 2250px]
      left: [75px, 670.8px, 480px, 1058.4px]
      front: [555px, 670.8px, 758.3px, 1058.4px]
      right: [1313.3px, 670.8px, 480px, 1058.4px]
      back: [1793.3px, 670.8px, 758.4px, 1058.4px]
      lid: [555px, 190.8px, 758.3px, 480px]
      bottom: [555px, 1729.2px, 758.3px, 480px]
      second_bottom: [1793.3px, 1729.2px, 758.4px, 480px]
      safe_margin: 37px
      crease: 120px
      notch: 69px
