# The llama's head leaves the right-hand corner free, so a short subtitle goes there and the llama stands taller.
based_on: box-front
cases: [{only_if: short_subtitle, unless: own_mascot, corner: yes}]
parts:
  subtitle: {unless: corner}
  corner_subtitle: {like: subtitle, only_if: corner, unless: [], right: 5.5mm, width: 19mm, gap: 1.5mm, height: 4.4mm}
