designed_for: 19mm x 19mm
background: $colour
defaults: {colour: white}
parts:
  value: {text: $value, font: display, left: 20%, right: 20%, top: 20%, bottom: 20%, size: 20pt, shrink_to: 6pt}
