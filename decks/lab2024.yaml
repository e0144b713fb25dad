# Danger Llamas, an end-of-year present.
#
#   deckgen check decks/lab2024.yaml    looks for mistakes and shows the deal
#   deckgen build decks/lab2024.yaml    makes the files to print, in output/lab2024/
#
# Lines that start with # are comments. Indent with spaces, as below, never with tabs.

format: 1
title: Danger Llamas
subtitle: Lab 2024
# logo: logo.png                    # on the backs, the box and the rulebook's cover
# dedication: For everyone who survived the freezer failure.
# blurb: Bluff your colleagues.     # on the back of the box
# link: https://example.org/rules   # adds a QR code to the box and the rulebook

# A person's role or group can pick their colour, if they have none of their own:
# groups: {PI: green, Postdoc: yellow, Student: orange, Technician: blue}

game: danger-llamas
players: 3-6
points_to_win: 2

# Wrinkles are optional rules; `deckgen wrinkles` explains them all. The reminders
# on the cards and the rulebook follow what you choose here.
wrinkles:
  - steal
  - safety-steve: {protects_from: [llama, blot-lord]}
  - blot-lord

size: poker

print:
  paper: a4        # for the home-printer sheets; or letter
  sides: duplex    # or single, manual, fold
  shop: generic    # whose rules the press PDF follows

cards:
  # These five kinds bring their own name, picture and reminder text.
  - {kind: llama, count: 6}
  - {kind: alpaca, count: 6}
  - {kind: camel, count: 6}
  - {kind: blot-lord, count: 6}
  - {kind: safety-steve, count: 6}
  # Give one a name or picture of yours, and the rulebook and box follow:
  #   {kind: safety-steve, count: 6, name: Safety Gudrun, picture: photos/gudrun.jpg}
  # Or make one up. It counts as safe, llama or neutral, and each player is dealt one:
  # - {kind: special, name: Auditor, count: 6, counts_as: safe, power: Turn one more card.}

  # The 24 characters, six to a colour. To put a colleague on a card, change the
  # name and point `picture` at a photo, such as photos/sam.jpg beside this file.
  # Then `deckgen add decks/lab2024.yaml` finds the faces and frames them.
  # In `text`, **bold**, *italic* and icons such as {llama} work. Put "quotes"
  # round any text that holds a colon or a #, or starts with * or {.

  # Green: the professors
  - kind: character
    name: The Funding Magician
    role: Professor
    colour: green
    picture: art/characters/funding-magician.svg
    text: Turns **coffee** into funding. Works 9% of the time.
  - kind: character
    name: Reviewer Two
    role: Anonymous expert
    colour: green
    picture: art/characters/reviewer-two.svg
    text: Loved it. Just needs three more years of experiments.
  - kind: character
    name: The Emeritus
    role: Retired, in theory
    colour: green
    picture: art/characters/emeritus.svg
    text: Did your experiment in 1974. It didn't work then, either.
  - kind: character
    name: The Frequent Flyer
    role: Head of lab
    colour: green
    picture: art/characters/frequent-flyer.svg
    text: Last seen at the bench in a press photo.
  - kind: character
    name: The Big Thinker
    role: Theorist
    colour: green
    picture: art/characters/big-thinker.svg
    text: First, assume a spherical llama.
  - kind: character
    name: The Empire Builder
    role: Head of department
    colour: green
    picture: art/characters/empire-builder.svg
    text: Is only measuring your bench out of curiosity.

  # Yellow: the postdocs
  - kind: character
    name: The Pipette Thief
    role: Postdoc
    colour: yellow
    picture: art/characters/pipette-thief.svg
    text: Has no idea why they all have your name on.
  - kind: character
    name: The Night Owl
    role: Postdoc
    colour: yellow
    picture: art/characters/night-owl.svg
    text: Chose a 14-hour time point. Chooses it every time.
  - kind: character
    name: The Cell Whisperer
    role: Research fellow
    colour: yellow
    picture: art/characters/cell-whisperer.svg
    text: Can't make the wedding. The cells need feeding.
  - kind: character
    name: The Data Wrangler
    role: Bioinformatician
    colour: yellow
    picture: art/characters/data-wrangler.svg
    text: It ran yesterday, and *nothing* has changed.
  - kind: character
    name: The Cave Dweller
    role: Microscopist
    colour: yellow
    picture: art/characters/cave-dweller.svg
    text: Has heard good things about daylight.
  - kind: character
    name: The Field Hero
    role: Ecologist
    colour: yellow
    picture: art/characters/field-hero.svg
    text: Six months. Two continents. *n* = 1.

  # Orange: the students
  - kind: character
    name: The Thesis Hermit
    role: Final-year student
    colour: orange
    picture: art/characters/thesis-hermit.svg
    text: Nearly finished, for the third year running.
  - kind: character
    name: The Keen Bean
    role: First-year student
    colour: orange
    picture: art/characters/keen-bean.svg
    text: Expects to have it all wrapped up by Easter.
  - kind: character
    name: The Seminar Grazer
    role: PhD student
    colour: orange
    picture: art/characters/seminar-grazer.svg
    text: Has broad research interests, wherever there is pizza.
  - kind: character
    name: The P-Hacker
    role: PhD student
    colour: orange
    picture: art/characters/p-hacker.svg
    text: Is trending towards approaching significance.
  - kind: character
    name: The Poster Child
    role: Master's student
    colour: orange
    picture: art/characters/poster-child.svg
    text: Fitted it all in. Bring a magnifying glass.
  - kind: character
    name: The Happy Accident
    role: Summer student
    colour: orange
    picture: art/characters/happy-accident.svg
    text: "Quick question: is it *meant* to be smoking?"

  # Blue: the people who keep the lab running
  - kind: character
    name: The Label Maker
    role: Lab manager
    colour: blue
    picture: art/characters/label-maker.svg
    text: Has labelled the label maker. You are next.
  - kind: character
    name: The Freezer Diver
    role: Technician
    colour: blue
    picture: art/characters/freezer-diver.svg
    text: Found your sample, and a postdoc from 2009.
  - kind: character
    name: The Machine Medic
    role: Engineer
    colour: blue
    picture: art/characters/machine-medic.svg
    text: It works whenever she is looking at it.
  - kind: character
    name: The Gatekeeper
    role: Administrator
    colour: blue
    picture: art/characters/gatekeeper.svg
    text: Your form to request the form is out of date.
  - kind: character
    name: The Buffer Baker
    role: Senior technician
    colour: blue
    picture: art/characters/buffer-baker.svg
    text: Follows the protocol exactly. Not the written one.
  - kind: character
    name: The Stats Oracle
    role: Statistician
    colour: blue
    picture: art/characters/stats-oracle.svg
    text: Can tell you what your experiment died of.
