# Names that users have typed into their files and scripts. Add to these lists; never remove or rename.
# `key=choice` is one of the values that a key or flag takes.

commands: new add preview check build calibrate wrinkles playtest models schema
flags of new: --from --title --photos --list --from=lab2024 --from=llama --from=blank
flags of add: --photos --list
flags of preview: --port --no-open
flags of check: --players --wrinkle --paper --sides --shop --strict --json
flags of build: -o --output --only --players --wrinkle --paper --sides --shop --sets --cards --changed-since --guides
  --strict --json
flags of calibrate: --paper --flip --orientation -o --output --flip=long-edge --flip=short-edge --orientation=portrait
  --orientation=landscape
flags of playtest: --games --seed --compare --players --wrinkle -o --output --json
flags of models: --from
outputs: press sheets rulebook tokens box proof images tts share mockup

deck keys: format based_on title subtitle link logo dedication blurb groups colours checks game game=danger-llamas
  game=llama players points_to_win hand own_pile own_pile=all own_pile=to-bid points_to_end wrinkles size layout back
  fonts icons cards tokens rulebook box cover print
print keys: paper sides sides=duplex sides=single sides=manual sides=fold flip flip=long-edge flip=short-edge
  orientation orientation=auto orientation=portrait orientation=landscape back_offset low_ink margin gap sheet_bleed
  card_thickness rules_card shop_extras sets tts_url shop shop=generic shop=copy-shop shop=drivethrucards shop=longpack
  shop=makeplayingcards shop=thegamecrafter delivers delivers=pdf delivers=images bleed safe_margin colour colour=cmyk
  colour=rgb ink_limit rich_black icc_profile page_order page_order=front-back page_order=back-front
  page_order=fronts-then-back crop_marks dpi image_size deck_sizes cuts_to_order box_templates token_sizes
card keys: kind name count id role text power value colour picture focus layout back for_each group counts_as crop
  cutout brighten cutout_margin
card list keys: spreadsheet columns sheet encoding header
token keys: value colour count size layout
check keys: where each exactly at_least at_most per_player plus unique
box keys: front back side lid bottom
box template keys: title holds sheet front back left right lid bottom second_bottom upside_down safe_margin crease notch
card sizes: poker bridge tarot mini square tcg
paper sizes: a4 letter a3 a5 legal tabloid sra3 12x18
colours: midnight blue red green sand orange teal pink yellow purple ink cream white black
icons: alpaca black-token blot-lord blue camel card character flask green llama orange party-llama point safety-steve
  white-token yellow
kinds of danger-llamas: llama alpaca camel blot-lord safety-steve character special
settings of danger-llamas: points_to_win hand.llamas hand.others own_pile
wrinkle steal: steal self_llama self_llama=discard self_llama=fewest-cards self_llama=fewest-points
wrinkle teams: teams penalty confer penalty=runner penalty=both confer=no confer=yes
wrinkle special-cards: special-cards slots deal per_player shuffle_llamas slots=add slots=replace deal=same deal=random
  deal=each-round shuffle_llamas=no shuffle_llamas=yes
wrinkle alpaca: alpaca
wrinkle safety-steve: safety-steve protects_from protects_from=llama protects_from=blot-lord
wrinkle blot-lord: blot-lord limit limit=players limit=none
wrinkle camel: camel reward reward=bonus reward=steal
wrinkle personalities: personalities assigned colours triggers assigned=none assigned=finish-run assigned=sit-out
  assigned=buy-drinks colours=miss-turn colours=draw-discard colours=draw-unused triggers=others triggers=anyone
kinds of llama: number llama
settings of llama: points_to_end

layout keys: format based_on background turn designed_for defaults cases parts
properties of text: left right width top bottom height below gap turn rotate hide lighten darken opacity text font size
  shrink_to colour bold italic capitals line_height hang optional shadow align valign fill gradient corners outline
  outline_width
properties of picture: left right width top bottom height below gap turn rotate hide lighten darken opacity align valign
  picture fit focus tint plate rim tile own_bleed repeat spacing corners outline outline_width
properties of shape: left right width top bottom height below gap turn rotate hide lighten darken opacity align valign
  shape sides repeat spacing fill gradient corners outline outline_width
properties of cards: left right width top bottom height below gap turn rotate hide lighten darken opacity shadow cards
  of show spread
properties of qr: left right width top bottom height below gap turn rotate hide lighten darken opacity qr
other keys of a part: color like line-height low-ink low_ink only-if only_if outline-width own-bleed shrink-to unless
fields of every card: card_number card_total deck_logo deck_subtitle deck_title initials
fields of boxes and covers: age badge_figure badge_word blurb contents contents_heading cover_text dedication link
  long_badge long_blurb long_subtitle narrow own_mascot players playing_time short_subtitle small tokens
parts of danger-llamas/back-cover: top_band foot_band
parts of danger-llamas/box-back: cards
parts of danger-llamas/box-front: subtitle corner_subtitle
parts of danger-llamas/character: window rays photo emblem roundel monogram frame panel plate name role text index icon
parts of danger-llamas/danger-llamas-back: pattern emblem small_emblem logo foot_logo
parts of danger-llamas/special: pattern stripes photo foot tape tape_stripes panel plate name text index icon
parts of default/back-cover: top_band foot_band panel
parts of default/box-back: rays cards band band_edge facts panel blurb title contents code
parts of default/box-bottom: contents dedication
parts of default/box-front: rays title subtitle high_logo mascot cards band band_edge logo badge badge_figure badge_word
  long_badge
parts of default/box-lid: title subtitle
parts of default/box-side: title subtitle band band_edge
parts of default/cover: rays left_figure right_figure mascot stage_cards ground band cards logo high_logo sign_shadow
  sign title subtitle lines tall_lines
parts of default/leaflet-cover: cards stage_cards high_logo title subtitle lines tall_lines
parts of llama/llama-back: pattern emblem
parts of llama/number: rays art photo badge numeral index value foot_index foot_value underline foot_underline
parts of llama/party-llama: index value icon foot_index foot_value foot_icon
parts of layouts/back: pattern plate title logo top_stud foot_stud
parts of layouts/full-picture: picture
parts of layouts/general: window photo frame panel plate name role text pattern page heading_plate heading lone_name
  page_role page_text stud
parts of layouts/picture-back: picture
parts of layouts/token: ring picture value

theme keys: box_colour side_colour cover_colour rays_colour dark_colour heading_colour band mascot left_figure
  right_figure asides cards
words of danger-llamas: names.llama names.alpaca names.camel names.blot-lord names.safety-steve nouns.llama nouns.alpaca
  nouns.camel nouns.blot-lord nouns.safety-steve nouns.character plurals.llama plurals.alpaca plurals.camel
  plurals.blot-lord plurals.safety-steve plurals.character with_article.llama with_article.alpaca with_article.camel
  with_article.blot-lord with_article.safety-steve with_article.character brief.safety-steve renamed.noun renamed.plural
  renamed.with_article renamed.several.llama renamed.several.alpaca renamed.several.camel renamed.several.blot-lord
  renamed.several.safety-steve colours.green colours.yellow colours.orange colours.blue reminders.llama.plain
  reminders.llama.steal reminders.llama.ending reminders.llama.ending_unless_blocked reminders.llama.loss
  reminders.llama.loss_to_both reminders.alpaca.off reminders.alpaca.on reminders.camel.off reminders.camel.bonus
  reminders.camel.steal reminders.blot-lord.off reminders.blot-lord.on reminders.blot-lord.blockable
  reminders.safety-steve.off reminders.safety-steve.idle reminders.safety-steve.llama reminders.safety-steve.blot-lord
  reminders.safety-steve.both reminders.special.safe reminders.special.neutral reminders.special.llama actions.anyone
  actions.others actions.both actions.colour.miss-turn actions.colour.draw-discard actions.colour.draw-unused
  actions.player.finish-run actions.player.sit-out actions.player.buy-drinks actions.player_short.finish-run
  actions.player_short.sit-out actions.player_short.buy-drinks box.blurb box.playing_time box.age rulebook.notes
  rulebook.score_row asides.safety-steve asides.alpaca asides.blot-lord asides.camel asides.llama
templates of danger-llamas: chapters/back.md chapters/base-game.md chapters/contents.md chapters/example.md
  chapters/house-rules.md chapters/more-wrinkles.md chapters/other-games.md chapters/phrases.md chapters/set-up.md
  leaflet.md rulebook.md rules-card.md
words of default: lists.comma lists.and lists.or players.exactly.one players.exactly.other players.range players.listed
  box.blurb box.playing_time box.age box.contents box.cards.one box.cards.other box.tokens.one box.tokens.other
  box.tokens_worth.one box.tokens_worth.other box.own_box box.rules_card box.leaflet box.booklet box.token_subtitle
  box.badge.players.one box.badge.players.other box.badge.cards.one box.badge.cards.other box.badge.tokens.one
  box.badge.tokens.other box_sheet.card_box box_sheet.token_box box_sheet.piece box_sheet.glue_a box_sheet.glue_b
  box_sheet.cut box_sheet.fold box_sheet.steps box_sheet.join_one_piece box_sheet.join_two_pieces sheets.ruler
  sheets.cards sheets.tokens sheets.fronts sheets.backs sheets.folded leaflet.steps leaflet.fold.one leaflet.fold.2
  leaflet.fold.other rulebook.tip rulebook.example rulebook.warning rulebook.notes rulebook.signatures rulebook.sketches
  rulebook.score_sheet rulebook.score_row rulebook.name rulebook.team rulebook.team_letters rulebook.cycle
words of llama: names.1 names.2 names.3 names.4 names.5 names.6 names.llama names.number box.blurb box.playing_time
  box.age rulebook.notes asides.llama asides.five asides.three
templates of llama: leaflet.md rulebook.md rules-card.md
blocks of danger-llamas: cover dedication welcome contents set_up how_to_play example house_rules powers extra strategy
  more_wrinkles other_games cast credits back
blocks of llama: cover dedication welcome contents set_up how_to_play scoring example extra strategy score_sheet credits
  back

rulebook variables: blurb card_count cards deals dedication game link players pocket points subtitle title tokens
  wrinkles
rulebook filters: abs capitalize count d default dictsort first float groupby int items last length list lower map max
  min reject rejectattr reverse select selectattr sort string title truncate unique upper wordcount batch center indent
  join replace round slice trim format sum
rulebook containers: note tip example warning beside small dedication cover back page
