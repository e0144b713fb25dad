# For cards designed elsewhere: the picture is the whole face.
background: white
parts:
  picture: {picture: $picture, fit: fill, left: 0mm, right: 0mm, top: 0mm, bottom: 0mm}
