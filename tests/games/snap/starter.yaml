#   deckgen build templates/games/snap/starter.yaml
format: 1
title: Our snap
game: snap

cards:
  - {kind: face, name: Sample one, count: 2, picture: art/characters/gatekeeper.svg}
  - {kind: wild}
  - kind: face
    name: Sample two
    count: 2
    picture: art/characters/label-maker.svg
  - {kind: face, name: Sample three, count: 2, picture: art/characters/stats-oracle.svg}

checks:
  - per_player: 2
