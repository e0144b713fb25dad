based_on: back-cover
parts:
  top_band: {tile: 16mm, height: 100%}
  foot_band: {hide: yes}
