# What the box says. The rules are the .md files beside this one.
box:
  blurb: Ask nicely, and bring every family home.
  playing_time: 15 minutes
  age: Age 4+

rulebook: {notes: Your own house rules}
