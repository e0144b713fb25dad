# `picture-back` on a token, whose colour shows through the picture.
based_on: picture-back
background: $colour
defaults: {colour: white}
