# A standard pack: 52 cards from one entry, with checks that none is missing.
#
#   deckgen build decks/playing-cards/deck.yaml

title: Playing Cards
subtitle: The standard pack
players: 2-7
layout: card.yaml
back: art/back.svg
colours: {bronze: "#a56d12"}
cards:
  - for_each:
      suit: [spades, hearts, clubs, diamonds]
      rank: [A, K, Q, J, 10, 9, 8, 7, 6, 5, 4, 3, 2]
    name: $rank of $suit
checks:
  - {each: suit, exactly: 13}
  - {each: rank, exactly: 4}
  - {unique: name}
  - {per_player: 7, plus: 1}   # a hand of rummy, and the card turned up
