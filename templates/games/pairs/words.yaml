box:
  blurb: You never forget a face. But where did you see it?
  playing_time: 15 minutes
  age: Age 3+
  cards: {one: $count tile, other: $count tiles}

asides:
  cherries: Haven’t we met somewhere before?
