designed_for: poker
background: midnight
parts:
  title: {text: $deck_title, font: display, left: 8mm, right: 8mm, top: 30%, bottom: 30%, size: 20pt, shrink_to: 8pt}
