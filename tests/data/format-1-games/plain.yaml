format: 1
title: Frozen Cards
size: bridge
cards:
  - {name: Pictured, role: With a role, text: And *text*., picture: photos/painted.jpg, colour: teal}
  - {name: Worded, text: "No picture, but a {point}.", colour: red}
  - {layout: full-picture, picture: photos/painted.jpg, back: photos/painted.jpg}
  - {name: Turned, layout: turned.yaml, picture: photos/painted.jpg, back: danger-llamas-back}
