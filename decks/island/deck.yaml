# A whole box from one file: cards in two sizes, hexagonal tiles, a board and tokens.
#
#   deckgen build decks/island/deck.yaml

title: Kraken Island
subtitle: Dig up the gold before the tide turns
blurb: Lay the tiles face down on the board. On your turn, draw a card, then turn over a tile. The first to 5 gold wins.

piles:   # what a pile leaves out is the deck's: here, poker cards in the built-in design
  gear: {size: mini}
  land: {shape: hexagon, size: 50mm}
  board: {size: 400mm x 300mm, back: none}

cards:
  - {name: Fair Wind, count: 4, colour: teal, picture: art/wind.svg, text: Turn over **two tiles** this turn.}
  - {name: Storm, count: 3, colour: blue, picture: art/storm.svg, text: "Shelter from the rain, and **miss this turn**."}
  - {name: Kraken, count: 2, colour: purple, picture: art/kraken.svg, text: Whoever has most gold **loses 1**.}

  - {pile: gear, name: Spade, count: 3, colour: orange, picture: art/spade.svg, text: Dig on a beach for **1 gold**.}
  - {pile: gear, name: Compass, count: 3, colour: orange, picture: art/compass.svg, text: Ignore one **storm**.}
  - {pile: gear, name: Map, count: 2, colour: orange, picture: art/map.svg, text: Peek at **three tiles**.}

  - {pile: land, name: Beach, count: 5, colour: yellow, picture: art/beach.svg}
  - {pile: land, name: Forest, role: Take gear, count: 4, colour: green, picture: art/forest.svg}
  - {pile: land, name: Peaks, count: 3, colour: blue, picture: art/peaks.svg}
  - {pile: land, name: Volcano, role: Lose 1 gold, count: 2, colour: red, picture: art/volcano.svg}
  - {pile: land, name: Treasure, role: Take 2 gold, count: 5, colour: purple, picture: art/treasure.svg}

  - {pile: board, name: Kraken Island, colour: blue, picture: art/sea.svg}

tokens:
  - {value: 1, colour: yellow, count: 14}
