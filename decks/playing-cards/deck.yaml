# A standard pack of 52 cards and two jokers, with your people as its kings, queens and jacks.
#
#   deckgen build decks/playing-cards/deck.yaml    makes the files to print, in output/playing-cards/
#
# To choose somebody's card, write its name, such as Queen of hearts, under Card in the list of people.

format: 1
title: Playing Cards
subtitle: A right royal pack

game: playing-cards
players: 2-7

size: poker        # or bridge, which is narrower

print:
  paper: a4        # for the home-printer sheets; or letter
  sides: duplex    # or single, manual, fold

# Each suit must have each of the 13 ranks once. Change these for a shorter pack.
checks:
  - {each: [suit, rank], exactly: 1}
  - {each: suit, exactly: 13}
  - {each: rank, exactly: 4}

cards:
  - {kind: king, name: King of $suit, for_each: {suit: [spades, hearts, clubs, diamonds]}}
  - {kind: queen, name: Queen of $suit, for_each: {suit: [spades, hearts, clubs, diamonds]}}
  - {kind: jack, name: Jack of $suit, for_each: {suit: [spades, hearts, clubs, diamonds]}}
  - {kind: ace, name: Ace of $suit, for_each: {suit: [spades, hearts, clubs, diamonds]}}
  - {kind: joker, name: Joker in $costume, for_each: {costume: [red, black]}}
  - kind: number
    name: $rank of $suit
    for_each:
      rank: [10, 9, 8, 7, 6, 5, 4, 3, 2]
      suit: [spades, hearts, clubs, diamonds]
