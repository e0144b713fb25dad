format: 1
designed_for: poker
background: $colour
defaults: {price_top: 82%}
cases: [{unless: role, price_top: 74%}]
parts:
  photo: {picture: $picture, left: 6mm, right: 6mm, top: 6mm, height: 54%, fit: fill, corners: 3mm}
  name: {text: $name, left: 6mm, right: 6mm, top: 63%, height: 10%, size: 16pt, shrink_to: 9pt, colour: auto}
  role: {text: $role, only_if: role, left: 6mm, right: 6mm, top: 73%, height: 6%, size: 9pt}
  price: {text: "Costs $$$price {spot}", font: display, left: centre, width: 4cm, top: $price_top, height: 0.25in}
  band: {shape: rectangle, unless: role, left: 0mm, right: 0mm, bottom: 0mm, height: 8%, fill: black, low_ink: {fill: none}}
