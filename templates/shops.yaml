# Print shop presets. Shops change their rules: compare a preset with the shop's current template before ordering.
# Of two products that fit a pile, the first is chosen. A hexagon is measured `across` its flats.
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
  website:
    start: Sign in at drivethrucards.com, with an account that can upload.
    preview: Order one set as a proof before the rest.

longpack:
  title: LongPack Games
  source: help.longpackgames.com
  bleed: 3mm
  safe_margin: 3mm
  ink_limit: 280
  page_order: fronts-then-back
  box_must_bear: the country of origin, and the publisher's and the maker's name and address

makeplayingcards:
  title: MakePlayingCards
  source: other people's reports of its templates; PrinterStudio's are the same
  delivers: images
  colour: rgb
  bleed: 0.12in
  safe_margin: 0.12in
  cuts_to_order: no
  website:
    start: Sign in at makeplayingcards.com.
    options: Choose the card stock "(S30) Standard Smooth", unless you prefer another. Leave the finish and packaging as they are.
    placing: Choose "Different images" for the fronts, and press "Help me autofill images" to put one on each card.
    same_back: Choose "Same image" for the backs.
    mixed_backs: Choose "Different images" for the backs, not "Same image". When they are uploaded, as in the next step, drag one onto each card, going by its front.
    preview: Go on to the preview.
    pay: Add all that is listed under "What to buy" to one cart, set the number of decks to {sets}, and pay.
  products:
    - name: Blank Game Cards (63 x 88mm)
      size: tcg
      pixels: [816, 1110]
      counts: &decks [18, 36, 55, 72, 90, 108, 126, 144, 162, 180, 198, 216, 234, 396, 504, 612]
      autofill: yes
    - {name: Blank Poker Cards (63.5 x 88.9mm), size: poker, pixels: [822, 1122], counts: *decks}
    - {name: Blank Bridge Cards (57 x 89mm), size: bridge, pixels: [747, 1122], counts: *decks}
    - {name: Blank Tarot Cards (70 x 121mm), size: tarot, pixels: [897, 1497], most: 160}
    - {name: Mini Card Series - Custom Cards (Blank Cards), size: mini, pixels: [597, 822], most: 252}
    - {name: Blank Square Cards (89 x 89mm), size: square, pixels: [1122, 1122], most: 156}
    - {name: Custom Blank Game Cards - Landscape (63 x 88mm), size: 88 x 63 mm, pixels: [1110, 816], counts: *decks}
    - {name: Custom Blank Game Cards - Landscape (63.5 x 88.9mm), size: 3.5 x 2.5 in, pixels: [1122, 822], counts: *decks}
    - {name: Blank Card in Bridge Size – Landscape, size: 3.5 x 2.25 in, pixels: [1122, 747], counts: *decks}
    - {name: Mini Card Series - Custom Cards (landscape), size: 2.5 x 1.75 in, pixels: [822, 597], most: 252}
    - {name: Custom Circle Game Cards Deck, shape: circle, across: 3.5in, pixels: [1122, 1122], most: 156}

thegamecrafter:
  title: The Game Crafter
  source: other people's reports of its templates
  delivers: images
  colour: rgb
  bleed: 0.125in
  safe_margin: 0.125in
  cuts_to_order: no
  website:
    start: Sign in at thegamecrafter.com, and create one game. Each product below goes into it, with "Add Custom Component".
    options: Leave any choice of stock or finish as it is.
    front: '"Face"'
    back: '"Back"'
    box: '"Outside"'
    preview: Open each product's "Proof" screen, and the 3D viewer for any box.
    pay: The shop advises buying a single copy first. For the whole order, add the game to your cart, set its quantity to {sets}, and pay.
  products:
    - {name: Poker Deck, size: poker, pixels: [825, 1125], step: 18}
    - {name: Euro Poker Deck, size: tcg, pixels: [825, 1125], step: 18}
    - {name: Bridge Deck, size: bridge, pixels: [750, 1125]}
    - {name: Tarot Deck, size: tarot, pixels: [900, 1500]}
    - {name: Mini Deck, size: mini, pixels: [600, 825]}
    - {name: Square Deck, size: square, pixels: [1125, 1125]}
    - {name: Small Square Deck, size: 2.5 x 2.5 in, pixels: [825, 825]}
    - {name: Circle Deck, shape: circle, across: 3.5in, pixels: [1125, 1125]}
    - {name: Hex Deck, shape: hexagon, across: 3.25in, pixels: [1200, 1050]}
    - {name: Mini Circle Tile Set, kind: tiles, shape: circle, across: 1.25in, pixels: [450, 450]}
    - {name: Small Hex Tile Set, kind: tiles, shape: hexagon, across: 44mm, pixels: [675, 600]}
    - {name: Medium Hex Tile Set, kind: tiles, shape: hexagon, across: 55.8mm, pixels: [825, 750]}
    - {name: Large Hex Tile Set, kind: tiles, shape: hexagon, across: 3.25in, pixels: [1200, 1050]}
    - {name: Small Square Tile Set, kind: tiles, size: 2 x 2 in, pixels: [675, 675]}
    - {name: Medium Square Tile Set, kind: tiles, size: 2.5 x 2.5 in, pixels: [825, 825]}
    - {name: Large Square Tile Set, kind: tiles, size: square, pixels: [1125, 1125]}
    - {name: Square Board Set, kind: tiles, size: 8 x 8 in, pixels: [2475, 2475]}
    - {name: Large Square Board Set, kind: tiles, size: 10 x 10 in, pixels: [3075, 3075]}
    - {name: Quad-Fold Game Board, kind: tiles, size: 18 x 18 in, pixels: [5475, 5475], one_sided: yes}
    - {name: Small Circle Chit Set, kind: tokens, shape: circle, across: 0.5in, pixels: [225, 225]}
    - {name: Medium Circle Chit Set, kind: tokens, shape: circle, across: 0.75in, pixels: [300, 300]}
    - {name: Large Circle Chit Set, kind: tokens, shape: circle, across: 1in, pixels: [375, 375]}
    - {name: Small Square Chit Set, kind: tokens, size: 0.5 x 0.5 in, pixels: [225, 225]}
    - {name: Medium Square Chit Set, kind: tokens, size: 0.75 x 0.75 in, pixels: [300, 300]}
    - {name: Large Square Chit Set, kind: tokens, size: 1 x 1 in, pixels: [375, 375]}
    - {name: Small Booklet, kind: booklet, size: poker, pixels: [825, 1125]}
    - {name: Tarot Booklet, kind: booklet, size: tarot, pixels: [900, 1500]}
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
    - title: Bridge Tuck Box (54 cards)
      holds: 54
      sheet: [2175px, 1800px]
      left: [54.7px, 447.9px, 243px, 1058.3px]
      front: [297.7px, 447.9px, 683.3px, 1058.3px]
      right: [981px, 447.9px, 243px, 1058.3px]
      back: [1224px, 447.9px, 683.3px, 1058.3px]
      lid: [297.7px, 204.9px, 683.3px, 243px]
      bottom: [297.7px, 1506.2px, 683.3px, 243px]
      second_bottom: [1224px, 1506.2px, 683.3px, 243px]
      safe_margin: 37px
      crease: 120px
      notch: 69px
    - title: Bridge Tuck Box (108 cards)
      holds: 108
      sheet: [2925px, 2250px]
      left: [65.2px, 670.8px, 486px, 1058.4px]
      front: [551.2px, 670.8px, 683.3px, 1058.4px]
      right: [1234.5px, 670.8px, 486px, 1058.4px]
      back: [1720.5px, 670.8px, 683.3px, 1058.4px]
      lid: [551.2px, 184.8px, 683.3px, 486px]
      bottom: [551.2px, 1729.2px, 683.3px, 486px]
      second_bottom: [1720.5px, 1729.2px, 683.3px, 486px]
      safe_margin: 37px
      crease: 120px
      notch: 69px
    - title: Tarot Tuck Box (40 cards)
      holds: 40
      sheet: [2325px, 2025px]
      left: [74.2px, 372.9px, 180px, 1433.3px]
      front: [254.2px, 372.9px, 833.3px, 1433.3px]
      right: [1087.5px, 372.9px, 180px, 1433.3px]
      back: [1267.5px, 372.9px, 833.3px, 1433.3px]
      lid: [254.2px, 192.9px, 833.3px, 180px]
      bottom: [254.2px, 1806.2px, 833.3px, 180px]
      second_bottom: [1267.5px, 1806.2px, 833.3px, 180px]
      safe_margin: 37px
      crease: 120px
      notch: 69px
    - title: Tarot Tuck Box (90 cards)
      holds: 90
      sheet: [3000px, 2475px]
      left: [74.2px, 595.8px, 405px, 1433.4px]
      front: [479.2px, 595.8px, 833.3px, 1433.4px]
      right: [1312.5px, 595.8px, 405px, 1433.4px]
      back: [1717.5px, 595.8px, 833.3px, 1433.4px]
      lid: [479.2px, 190.8px, 833.3px, 405px]
      bottom: [479.2px, 2029.2px, 833.3px, 405px]
      second_bottom: [1717.5px, 2029.2px, 833.3px, 405px]
      safe_margin: 37px
      crease: 120px
      notch: 69px
    - title: Square Tuck Box (48 cards)
      holds: 48
      sheet: [2850px, 1800px]
      left: [57.7px, 409px, 216px, 1133.3px]
      front: [273.7px, 409px, 1058.3px, 1133.3px]
      right: [1332px, 409px, 216px, 1133.3px]
      back: [1548px, 409px, 1058.3px, 1133.3px]
      lid: [273.7px, 193px, 1058.3px, 216px]
      bottom: [273.7px, 1542.3px, 1058.3px, 216px]
      second_bottom: [1548px, 1542.3px, 1058.3px, 216px]
      safe_margin: 37px
      crease: 120px
      notch: 69px
    - title: Square Tuck Box (96 cards)
      holds: 96
      sheet: [3525px, 2250px]
      left: [71.2px, 633.8px, 432px, 1133.3px]
      front: [503.2px, 633.8px, 1058.3px, 1133.3px]
      right: [1561.5px, 633.8px, 432px, 1133.3px]
      back: [1993.5px, 633.8px, 1058.3px, 1133.3px]
      lid: [503.2px, 201.8px, 1058.3px, 432px]
      bottom: [503.2px, 1767.1px, 1058.3px, 432px]
      second_bottom: [1993.5px, 1767.1px, 1058.3px, 432px]
      safe_margin: 37px
      crease: 120px
      notch: 69px
