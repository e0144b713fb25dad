# Trumps: a card for each person, with their figures.
#
#   deckgen preview templates/games/trumps/starter.yaml    names the categories, and takes the figures
#   deckgen build templates/games/trumps/starter.yaml      makes the files to print, in output/starter/

format: 1
title: Our Champions
# subtitle: The family edition
# logo: logo.png
# dedication: For the best team in the world
game: trumps
# players: 2-6   # otherwise, as many as can be dealt five cards each

# Each column of numbers in the list is a category. Say here whether `higher` or `lower` wins, or `no` to leave it out.
categories:
  Dance moves: higher
  Snacks a day: higher
  Minutes late: lower
  Bad jokes known: higher
  Alarms to wake up: lower
# missing_figures: make-up   # makes up any that you have not typed

print:
  paper: a4        # for the home-printer sheets; or letter
  sides: duplex    # or single, manual, fold

cards:
  - {kind: person, name: Fox, picture: art/figures/fox.svg,
     Dance moves: 14, Snacks a day: 3, Minutes late: 25, Bad jokes known: 40, Alarms to wake up: 1}
  - {kind: person, name: Panda, picture: art/figures/panda.svg,
     Dance moves: 2, Snacks a day: 12, Minutes late: 10, Bad jokes known: 8, Alarms to wake up: 7}
  - {kind: person, name: Frog, picture: art/figures/frog.svg,
     Dance moves: 30, Snacks a day: 5, Minutes late: 40, Bad jokes known: 15, Alarms to wake up: 3}
  - {kind: person, name: Lion, picture: art/figures/lion.svg,
     Dance moves: 7, Snacks a day: 2, Minutes late: 0, Bad jokes known: 99, Alarms to wake up: 5}
