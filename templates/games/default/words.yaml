# The words that deckgen prints round every deck. A game's words change only what they name.
# $name is filled in. Where there are `one` and `other`, a number such as `2:` may have a form of its own too.
# English only: Babel knows the other languages' lists.
lists:
  comma: "$start, $next"
  and: $start and $last
  or: $start or $last
players:
  exactly: {one: $count player, other: $count players}
  range: $fewest to $most players
  listed: $counts players

box:
  blurb: ""
  playing_time: ""
  age: ""
  contents: "Contents:"
  cards: {one: $count card, other: $count cards}
  tokens: {one: $count token, other: $count tokens}
  tokens_worth: {one: $count token worth $value, other: $count tokens worth $value}
  own_box: $tokens (own box)
  rules_card: rules card
  leaflet: rules leaflet
  booklet: rule booklet
  token_subtitle: Tokens
  # Translators: under a large figure, in a small disc.
  badge:
    players: {one: player, other: players}
    cards: {one: card, other: cards}
    tokens: {one: token, other: tokens}

box_sheet:
  card_box: Card box
  token_box: Token box
  piece: $box, piece $number of 2
  glue_a: glue A
  glue_b: glue B
  # Translators: this and "fold" label two kinds of line, in at most 9 letters.
  cut: cut
  fold: fold
  steps: |
    It is $size inside. Print it on one side of thin card (200 to 300 gsm), and check the ruler.
    **1. Score** the folds that the small drawing shows, with a blunt knife. Lay a ruler between the blue marks.
    **2. Cut** along the inner edge of the solid line, thumb notch too. Any colour outside it is spare.
    **3. Fold** each one away from you, so that the pictures face out.
    **4. Join.** $join
    **5. Close the bottom.** Fold in its two small flaps, then glue tab B inside the box.
    **6. Fill it** when the glue is dry, fold in the top flaps and tuck in the lid.
  join_one_piece: Glue tab A behind the far edge of the back, to make a tube.
  join_two_pieces: Glue each tab A behind the free edge of the other piece, both the same way up, to make a tube.

# Translators: one line along the edge of a sheet. $side is fronts, backs or folded.
sheets:
  ruler: "$length mm: print at 100% (actual size).  $caption"
  cards: Sheet $number of $count, $side
  tokens: Token sheet $number of $count, $side
  board: Part $number of $count. Cut on the marks. Glue each part over the edge that shows its number, up to the dashes.
  fronts: fronts
  backs: backs
  folded: fold on the dashes, glue, then cut

leaflet:
  steps: Print at 100% (actual size). Cut on the solid lines. $fold
  # Translators: the singular is for one row of panels, and the plural for three or more.
  fold:   # by the number of rows
    one: "Fold between the blue marks: in a zigzag, the first panel on top."
    2: "Fold between the blue marks: the lower row behind the upper, then in a zigzag, the first panel on top."
    other: "Fold between the blue marks: the rows in a zigzag, then in a zigzag, the first panel on top."

rulebook:
  # Translators: four first names with commas between them, for an example in a deck that has no people.
  people: Ana, Ben, Cleo, Dev
  tip: Tip
  example: Example
  warning: Warning
  notes: Notes
  signatures: Signed by the players
  sketches: Cards that we should add
  # Translators: the same as the heading "Score sheet" in a rulebook.
  score_sheet: Score sheet
  score_row: Round
  name: Name
  team: Team $letter
  # Translators: the letters that name the teams, in order.
  team_letters: ABCDEFGHIJKL
  # Translators: in the middle of the ring of L.L.A.M.A. cards.
  cycle: "The same,\nor one step on"

# Translators: drawn animals, named on cards where people's names would be.
figures:
  fox: Fox
  panda: Panda
  frog: Frog
  lion: Lion
  elephant: Elephant
  owl: Owl
  pig: Pig
  cat: Cat
  rabbit: Rabbit
  bear: Bear
  penguin: Penguin
  cow: Cow
  koala: Koala
  dog: Dog
  chick: Chick
  zebra: Zebra
  deer: Deer
  walrus: Walrus
  crab: Crab
  octopus: Octopus
  whale: Whale
  bee: Bee
  ladybird: Ladybird
  turtle: Turtle
  butterfly: Butterfly
