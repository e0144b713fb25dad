# A card's faces, scattered as large as they fit.
background: "#fffaf0"
defaults: {smallest_face: 12mm}
parts:
  confetti: {picture: games/spot-the-face/confetti.svg, fit: fill, lighten: 62%,
             left: 0mm, right: 0mm, top: 0mm, bottom: 0mm, low_ink: {hide: yes}}
  faces: {people: scattered, shrink_to: $smallest_face, spacing: 1.1mm, left: 4mm, right: 4mm, top: 4mm, bottom: 4mm}
