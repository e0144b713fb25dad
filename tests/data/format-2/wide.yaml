turn: 90
background: timber
parts:
  name: {text: "$name {stone}", size: 18pt, left: 6mm, right: 6mm, top: centre, height: 12mm}
