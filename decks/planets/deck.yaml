# A deck with no game: its own layout and back, a spreadsheet of cards, and another card size.
#
#   deckgen build decks/planets/deck.yaml

title: Planet Trumps
subtitle: Pick a number; the higher one wins
size: tarot
layout: planet.yaml
back: night-sky.yaml
cards:
  - spreadsheet: planets.csv   # each column is a $field in the layout
