# The frame round the rulebook's last page. The template's `::: back` is set on the panel.
designed_for: 148mm x 210mm
background: $dark_colour
parts:
  top_band: {picture: $band, tile: 170%, left: 0mm, right: 0mm, top: 0mm, height: 5mm, low_ink: {hide: yes}}
  foot_band: {like: top_band, rotate: 180, bottom: 0mm, height: 5mm}
  panel: {shape: rectangle, fill: white, outline: ink, outline_width: 0.6mm, corners: 5mm,
          left: 7.5mm, right: 7.5mm, top: 7.5mm, bottom: 7.5mm}
