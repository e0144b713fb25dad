# What `back: my-picture.png` uses. As a card's `layout`, see full-picture.
background: white
parts:
  picture: {picture: $back, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm}
