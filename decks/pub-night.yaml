# The lab deck, set up for a crowd: up to twelve people, in pairs, with surprises in every hand.
#
#   deckgen check decks/pub-night.yaml                 shows the deal for each size of table
#   deckgen playtest decks/pub-night.yaml --compare    shows what each wrinkle does to the game
#   deckgen build decks/pub-night.yaml                 makes the files to print, in output/pub-night/

format: 1
based_on: lab2024.yaml   # the cards, and anything else not set here, come from this deck
subtitle: Pub night

players: 4-12            # teams need an even number: 4, 6, 8, 10 or 12

# This list takes the place of the lab deck's.
wrinkles:
  - teams                # partners sit opposite and share their points
  - steal
  - safety-steve
  - camel
  # Six Steves and six camels will not stretch to one of each for twelve people, so they
  # are shuffled together and everybody gets one. It replaces a plain card, because the
  # deck has only 30 of those and twelve hands of three would take 36.
  - special-cards: {deal: random, slots: replace}
