# Everybody's face, and the fox who is looking for them.
based_on: box-front
designed_for: 90mm x 90mm
parts:
  rays: {picture: games/spot-the-face/dots.svg, tile: 20%, bottom: 0mm}
  title: {size: 38pt, height: 15%, top: 4mm, valign: middle}
  subtitle: {gap: 0mm, size: 10pt}
  mascot: {hide: yes}
  cards: {cards: 2, show: faces, unless: [], spread: 45, left: 4mm, right: 4mm, gap: 1.5mm, bottom: 21%}
  logo: {unless: [], align: right, right: 3mm, width: 18mm, bottom: 7.5mm, height: 10.5mm}
  badge: {hide: yes}
  badge_figure: {hide: yes}
  badge_word: {hide: yes}
  long_badge: {hide: yes}
  facts: {text: $players  ·  $playing_time  ·  $age, unless: deck_logo, font: display, size: 10pt, fill: cream, outline: ink,
          outline_width: 0.5mm, corners: 3mm, optional: yes, left: 19mm, right: 3.5mm, bottom: 9mm, height: 7mm}
  short_facts: {like: facts, only_if: deck_logo, unless: [], size: 8pt, right: 22mm}
  fox: {picture: $mascot, fit: contain, valign: bottom, left: 1.5mm, width: 17mm, bottom: 7%, height: 17mm,
        low_ink: {lighten: 50%}}
