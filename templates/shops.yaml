# Print shop presets. Shops change their rules: compare a preset with the shop's current template before ordering.
generic:
  title: any print shop
  source: what most card printers' guidelines share
  bleed: 3mm
  safe_margin: 3mm
  ink_limit: 300
  page_order: front-back

drivethrucards:
  title: DriveThruCards
  source: help.drivethrupartners.com
  bleed: 0.125in
  safe_margin: 0.125in
  ink_limit: 240
  rich_black: [60, 40, 40, 100]
  page_order: back-front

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
  pixels:
    poker: [825, 1125]
    tcg: [825, 1125]
    bridge: [750, 1125]
    tarot: [900, 1500]
    mini: [600, 825]
    square: [1125, 1125]
