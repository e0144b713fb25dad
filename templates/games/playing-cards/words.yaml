# What the box and the cards' corners say. The rulebook, leaflet and rules card are the .md files beside this one.
names: {king: King, queen: Queen, jack: Jack, ace: Ace, joker: Joker}

# Translators: the corner of a playing card, as packs in your language have it: one or two letters, and one word for the joker.
cards:
  king: {index: K}
  queen: {index: Q}
  jack: {index: J}
  ace: {index: A}
  joker: {index: Joker}

box:
  blurb: A full pack, and a court you may recognise.
  playing_time: 15 minutes
  age: Age 6+

rulebook: {notes: Your own house rules}
