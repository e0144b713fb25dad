# What the box says, and what the cards are called. The rulebook, leaflet and rules card are the .md files beside this one.
names: {1: One, 2: Two, 3: Three, 4: Four, 5: Five, 6: Six, llama: Llama, number: Number}

box:
  blurb: Shed your cards, or quit while you are ahead.
  playing_time: 20 minutes
  age: Age 8+

rulebook: {notes: Your own house rules}

asides:
  llama: Ten points, and worth every one.
  five: I quit three turns ago. Wake me for the scoring.
  three: Nobody said that I couldn’t eat the points.
