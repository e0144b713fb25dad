names: {card: Card}

box:
  blurb: Any two cards share exactly one face. Be the first to name it!
  playing_time: 10 minutes
  age: Age 4+
