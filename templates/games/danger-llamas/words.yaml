# What the cards and the box say. The rulebook, leaflet and rules card are the .md files beside this one.
names: {llama: Danger Llama, alpaca: Alpaca, camel: Camel, blot-lord: Blot Lord, safety-steve: Safety Steve}
# As the rulebook's sentences have them.
nouns: {llama: llama, alpaca: alpaca, camel: camel, blot-lord: Blot Lord, safety-steve: Safety Steve, character: character}
plurals: {llama: llamas, alpaca: alpacas, camel: camels, blot-lord: Blot Lords, safety-steve: Safety Steves,
          character: characters}
with_article: {llama: a llama, alpaca: an alpaca, camel: a camel, blot-lord: a Blot Lord, safety-steve: a Safety Steve,
               character: a character}
brief: {safety-steve: Steve}
# Translators: list the forms that your sentences need, under names of your choosing; all six lists need the same names.
# Translators: with "to: dem $noun" here, a sentence can say $to_llama. "renamed" is for a card with the user's own name.
forms:
  llama: &forms "the: the $noun; all: all the $plural"
  alpaca: *forms
  camel: *forms
  blot-lord: *forms
  steve: *forms
  renamed: *forms
# The same for a card that the deck has renamed or made up.
# Translators: $name is the user's own, such as Dave, and cannot be inflected.
renamed:
  # Translators: words to drop from the start of such a name inside a sentence, with spaces between them.
  articles: the
  noun: $name card
  plural: $name cards
  with_article: any $name card
  # Translators: the $name of a kind whose cards have several names.
  several: {llama: Danger, alpaca: Decoy, camel: Bonus, blot-lord: Villain, safety-steve: Safety}
# Translators: a colour of character cards, as a label on its own.
colours: {green: green, yellow: yellow, orange: orange, blue: blue, purple: purple, red: red, teal: teal,
          pink: pink, sand: sand, midnight: midnight, ink: ink, cream: cream, white: white, black: black}

# The rule on each special card. Which is printed depends on the wrinkles.
# Translators: the card itself speaks, in at most three short lines. $icon is a space and a picture, or nothing.
reminders:
  llama:
    plain: $ending and $loss. Also some dignity.
    steal: $ending and $loss, to whichever rival laid me.
    ending: "**Your run fails**"
    ending_unless_blocked: Unless {safety-steve} blocks me, **your run fails**
    loss: you lose a random card
    loss_to_both: both partners lose a card
  alpaca:
    off: "**I count as $a_llama**$icon in every way. Nobody can tell us apart anyway."
    on: "**Not $a_llama.** No harm done, but I don't count toward your bid. Keep going."
  camel:
    off: "**Safe.** I count toward your bid. Just passing through."
    bonus: "**Safe.** Make your bid to keep me. Laid $a_camel yourself? Also take one unused card."
    steal: "**Safe.** Make your bid to keep me. Laid $a_camel yourself? Steal one rival card too."
  blot-lord:
    off: "**Safe.** I count toward your bid. Even villains get a day off."
    on: I count toward your bid, but **cost you a card**, win or lose. Mwahaha.
    blockable: I count toward your bid, but **cost you a card**, win or lose, unless {safety-steve} blocks me. Ha!
  safety-steve:
    off: "**Safe.** I count toward your bid. I have the paperwork to prove it."
    idle: "**Safe.** I count toward your bid. No $blot_lords about, so I am on my tea break."
    llama: "**Safe.** I count toward your bid, and block the next {llama} you turn. Just the one."
    blot-lord: "**Safe.** I count toward your bid, and block the next {blot-lord}. $llamas? Not my job."
    both: "**Safe.** I count toward your bid, and block the next {llama} or {blot-lord} you turn. Just the one."
  special:
    safe: "**Safe.** I count toward your bid."
    neutral: No harm done, but I don't count toward your bid.
    llama: I end your run, just like {llama}.

# On characters, with the personalities wrinkle.
# Translators: on a character's card, so very short. $effect is one of the clauses here, or two with a semicolon.
actions:
  anyone: "When turned: $effect."
  others: "In another's pile: $effect."
  both: $colour; $player
  colour:
    miss-turn: runner misses next round
    draw-discard: runner takes a discard
    draw-unused: runner takes an unused card
  player:
    finish-run: whoever plays as me takes over the run
    sit-out: whoever plays as me sits out next round
    buy-drinks: whoever plays as me buys the drinks
  player_short: {finish-run: my player takes over, sit-out: my player sits one out, buy-drinks: my player buys drinks}

box:
  blurb: "Bluff your colleagues.\nMind the spit."
  playing_time: 15–45 minutes
  age: Age 10+

# By the deck's `made_for`. A new deck starts with the subtitle and the blurb.
made_for:
  lab: {place: lab, people: colleagues, wait: a long incubation, subtitle: Lab $year}
  office: {place: office, people: colleagues, wait: a long lunch, subtitle: Office $year}
  family: {place: house, people: relatives, wait: a wet afternoon, subtitle: Family $year,
           blurb: "Bluff your family.\nMind the spit."}
  friends: {place: room, people: friends, wait: a long evening, subtitle: $year edition,
            blurb: "Bluff your friends.\nMind the spit."}

# The rulebook's sentences that hold those words.
audience:
  welcome: There’s a llama in the $place
  trouble: There’s trouble in the $place
  habits: The odds matter less than your $people’ habits.
  resemblance: "Any resemblance to your $people is statistically significant:"
  rummy: $Place Rummy
  rummy_wait: Save it for $wait.

# Translators: score_row heads a column of whole games.
rulebook: {notes: Your own house rules, score_row: Game}

# Translators: in a speech bubble, said by that card.
asides:
  safety-steve: I have risk-assessed this page. You may turn it.
  alpaca: Not a llama. Look at the ears.
  blot-lord: Your bands will smear. All of them. Mwahaha.
  camel: I could win whenever I liked. I simply choose not to.
  llama: Go on. Pick my pile.
