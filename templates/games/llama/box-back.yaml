based_on: box-back
defaults: {cast: fan}
cases: [{only_if: own_faces, cast: faces}]
parts:
  cards: {show: $cast}
