"""The errors, warnings and notes about a Danger Llamas deck, and the fixes offered for them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from deckgen.base.problems import Fix, Place, Problem, listed, nearest, player_counts, plural, removal, suggest
from deckgen.games.danger_llamas.cards import is_repeated
from deckgen.games.danger_llamas.deal import (
    DANGER,
    FEWEST_IN_TEAMS,
    FEWEST_PLAYERS,
    PERSONALITIES,
    PLAIN,
    POOL,
    SLOTS,
    Deal,
    Inventory,
    Shortage,
    cards_in_words,
    character_name,
    deals,
    inventory_of,
    most_players,
    plan_deal,
    shortage_noun,
    table_sizes,
)
from deckgen.games.danger_llamas.rules import (
    ALPACA,
    BLOT_LORD,
    CAMEL,
    CHARACTER,
    COLOURS,
    COUNTS_AS,
    GROUP_SIZE,
    LLAMA,
    NOUNS,
    REPEAT,
    SPECIAL,
    SPECIAL_CARDS,
    STANDARD_COUNTS,
    STEVE,
    WRINKLES,
    counts_as,
    house_rules,
    kind_of,
)
from deckgen.games.game import play_with_at_most, rules_after, set_players
from deckgen.model.deck import Card, Deck, OptionValue, Rules


def check(deck: Deck) -> list[Problem]:
    own = list(own_card_problems(deck))
    if not deck.is_complete or any(problem.severity == "error" for problem in own):
        return [*own, *duplicate_characters(deck)]
    inventory, planned = inventory_of(deck), deals(deck)
    return [
        *own,
        *seating_errors(deck),
        *shortage_errors(deck, inventory, planned),
        *colour_errors(deck, inventory),
        *duplicate_characters(deck),
        *hand_warnings(deck, inventory),
        *idle_personalities(deck, inventory),
        *deal_warnings(deck, inventory, planned),
        *nonstandard_deck(deck, inventory),
    ]


_CODES = {
    DANGER: "not-enough-llamas",
    PLAIN: "not-enough-plain",
    PERSONALITIES: "not-enough-personalities",
    SLOTS: "too-many-replacements",
}


def seating_errors(deck: Deck) -> Iterator[Problem]:
    rules = deck.rules
    if too_few := [players for players in rules.players if players < FEWEST_PLAYERS]:
        message = f"Danger Llamas needs at least {FEWEST_PLAYERS} players, so it cannot be played with "
        fix = set_players(range(FEWEST_PLAYERS, max(rules.players.stop, FEWEST_PLAYERS + 1)))
        yield Problem("error", "players-range", message + player_counts(too_few), deck.place_of("players"), fixes=[fix])

    if "teams" in rules.wrinkles and rules.players and not table_sizes(rules):
        most = rules.players[-1]
        evens = [count for count in (most - 1, most + 1) if count >= FEWEST_IN_TEAMS] or [FEWEST_IN_TEAMS]
        fixes = [set_players(range(count, count + 1)) for count in evens]
        message = f"teams need an even number of players, {FEWEST_IN_TEAMS} or more, and the deck is for "
        message += player_counts(rules.players)
        place = rules.wrinkles["teams"].place
        yield Problem("error", "teams-uneven", message, place, fixes=[*fixes, drop_wrinkle("teams")])


def shortage_errors(deck: Deck, inventory: Inventory, deals: Sequence[Deal]) -> Iterator[Problem]:
    for shortage in deals[-1].shortages if deals else ():
        failing = [deal.players for deal in deals if any(short.of == shortage.of for short in deal.shortages)]
        yield Problem(
            "error",
            _CODES.get(shortage.of, "not-enough-special"),
            _shortage_message(shortage, failing, deals[-1], inventory),
            _shortage_place(shortage, deck),
            subject=shortage.of,
            fixes=shortage_fixes(shortage, inventory, deck.rules),
        )


def colour_errors(deck: Deck, inventory: Inventory) -> Iterator[Problem]:
    actions, colours = house_rules(deck.rules).colour_actions, inventory.colours
    for colour in actions:
        if colour not in colours:
            kept = {other: action for other, action in actions.items() if other != colour}
            fix = replace(
                set_option(deck.rules, "personalities", "colours", kept), text=f"take {colour} out of the wrinkle"
            )
            near = nearest(colour, colours)
            message = f'personalities gives an action to the colour "{colour}", but no character has that colour'
            if colours:
                message += f' (did you mean "{near}"?)' if near else f" (they are {listed(list(colours)[:8])})"
            place = deck.rules.wrinkles["personalities"].place
            yield Problem(
                "error", "unknown-colour", message, place, "give a character that colour", subject=colour, fixes=[fix]
            )


def _shortage_message(shortage: Shortage, failing: Sequence[int], deal: Deal, inventory: Inventory) -> str:
    of, needed, held = shortage
    house = deal.house
    if of == SLOTS:
        return (
            f"each hand has {plural(held, 'plain card')} to replace, too few for its {needed} special cards "
            f"({player_counts(failing)})"
        )
    if of in NOUNS and house.blind_specials:
        return f"these rules need at least 1 {inventory.noun(of)} for {player_counts(failing)}, and the deck has 0"

    who = "they" if len(failing) == 1 else f"{deal.players} players"
    start = f"not enough {shortage_noun(of, inventory)}s for {player_counts(failing)}: {who} need {needed}, and "
    if of == POOL:
        limited = deal.box.get(BLOT_LORD) and BLOT_LORD in deal.pool
        note = f"; {inventory.noun(BLOT_LORD)}s are limited to one for each player" if limited else ""
        pool = f" ({cards_in_words(deal.pool, inventory)}{note})" if held else ""
        return f"{start}the deck can deal {held}{pool}"
    message = start + f"the deck has {held}"
    counted_in = {DANGER: deal.danger, PLAIN: deal.plain}.get(of, {})
    if len(counted_in) > 1 or (of == DANGER and ALPACA in counted_in):
        message += f" (counting {cards_in_words(counted_in, inventory)})"
    elif of == DANGER and inventory.counts[ALPACA]:
        message += f" (with their own wrinkle on, {inventory.noun(ALPACA)}s cannot stand in)"
    return message


def _shortage_place(shortage: Shortage, deck: Deck) -> Place:
    """The wrinkle that asks for the cards; for the cards of the base game, the number of players."""
    wrinkle = SPECIAL_CARDS if shortage.of in (POOL, SLOTS) else shortage.of
    if wrinkle in deck.rules.wrinkles:
        return deck.rules.wrinkles[wrinkle].place
    own = (card.place for card in deck.cards if kind_of(card) == shortage.of)
    return next(own, deck.place_of("players", "hand", "cards"))


HAND_FOR_BLOT_LORDS = 5
LONG_GAME_POINTS, LONG_GAME_LLAMAS, LONG_GAME_OTHERS = 4, 2, 4


def hand_warnings(deck: Deck, inventory: Inventory) -> Iterator[Problem]:
    rules, house = deck.rules, house_rules(deck.rules)

    def offer(*fixes: Fix) -> list[Fix]:
        return workable_fixes(fixes, inventory, rules) or list(fixes[:1])

    if BLOT_LORD in house.specials and house.plain_each >= 0 and house.hand_size < HAND_FOR_BLOT_LORDS:
        fixes = [set_hand(house.llamas, house.others + HAND_FOR_BLOT_LORDS - house.hand_size)]
        if house.replace and house.hand_size + house.specials_each >= HAND_FOR_BLOT_LORDS:
            fixes.insert(0, set_option(rules, SPECIAL_CARDS, "slots", "add"))
        message = (
            f"hands of {house.hand_size} cards are small for the {inventory.noun(BLOT_LORD)}, which makes a failed run "
            f"cost two, and suits hands of {HAND_FOR_BLOT_LORDS} or more"
        )
        yield Problem("warning", "small-hand", message, rules.wrinkles[BLOT_LORD].place, fixes=offer(*fixes))

    if house.shuffle_llamas and house.deal != "each-round":
        message = f"the {inventory.noun(LLAMA)}s are shuffled only once, so a player may have none, or nothing else, "
        message += "for the whole game"
        fixes = offer(
            set_option(rules, SPECIAL_CARDS, "deal", "each-round"),
            set_option(rules, SPECIAL_CARDS, "shuffle_llamas", "no"),
        )
        yield Problem("warning", "shuffled-llamas", message, rules.wrinkles[SPECIAL_CARDS].place, fixes=fixes)

    if (house.assigned or house.colour_actions) and house.plain_each == 0:
        message = "special cards replace every character in the hand, so personalities have nobody to act through"
        fixes = offer(set_option(rules, SPECIAL_CARDS, "slots", "add"), set_hand(house.llamas, house.others + 1))
        yield Problem("warning", "no-characters-dealt", message, rules.wrinkles["personalities"].place, fixes=fixes)

    if house.points_to_win >= LONG_GAME_POINTS and (house.llamas < LONG_GAME_LLAMAS or house.others < LONG_GAME_OTHERS):
        message = f"in a game to {house.points_to_win} points, players may run out of cards before anybody gets there"
        fixes = offer(
            set_hand(max(house.llamas, LONG_GAME_LLAMAS), max(house.others, LONG_GAME_OTHERS)),
            Fix(f"play to {LONG_GAME_POINTS - 1} points", options={"points_to_win": LONG_GAME_POINTS - 1}),
        )
        yield Problem("note", "long-game", message, deck.place_of("points_to_win"), fixes=fixes)


def deal_warnings(deck: Deck, inventory: Inventory, deals: Sequence[Deal]) -> Iterator[Problem]:
    rules, house = deck.rules, house_rules(deck.rules)
    playable = [deal for deal in deals if not deal.shortages]
    lords = inventory.counts[BLOT_LORD]

    outnumbered = [deal.players for deal in deals if BLOT_LORD in deal.pool and lords > deal.players]
    if outnumbered and house.limit_blot_lords:
        message = (
            f"with {player_counts(outnumbered)}, some of the {inventory.counted(lords, BLOT_LORD)} stay in the box: "
            "a blind deal takes one for each player at most"
        )
        fix = set_option(rules, BLOT_LORD, "limit", "none")
        fix = replace(fix, text=f"to shuffle them all in, {fix.text}")
        yield Problem("note", "blot-lords-left-out", message, rules.wrinkles[BLOT_LORD].place, fixes=[fix])
    elif outnumbered:
        message = f"the blind deal holds {inventory.counted(lords, BLOT_LORD)}, which is more than one each for "
        fix = set_option(rules, BLOT_LORD, "limit", "players")
        place = rules.wrinkles[BLOT_LORD].place
        yield Problem("warning", "too-many-blot-lords", message + player_counts(outnumbered), place, fixes=[fix])

    if house.camel_reward == "bonus" and (bare := [deal.players for deal in playable if not deal.unused]):
        message = f"with {player_counts(bare)} every plain card is dealt, so "
        message += f"{inventory.any(CAMEL)} has no bonus card to give"
        missing = deals[-1].players * house.plain_each - sum(deals[-1].plain.values()) + 1
        fixes = [more_characters(missing, inventory, rules), set_option(rules, CAMEL, "reward", "steal")]
        yield Problem("warning", "no-bonus-cards", message, rules.wrinkles[CAMEL].place, fixes=fixes)

    if LLAMA in house.steve_blocks and (safe := [deal.players for deal in deals if _steves_match_llamas(deal)]):
        message = f"with {player_counts(safe)} there can be {inventory.any(STEVE)} to cancel every "
        message += f"{inventory.noun(LLAMA)} dealt"
        steves_each = house.per_player if house.blind_specials else 1
        fixes = workable_fixes([set_hand(steves_each + 1, house.others)], inventory, rules)
        fixes = [
            replace(fix, text=f"the game works as it is; for more danger, {fix.text} in the deck file") for fix in fixes
        ]
        advice = "see how much it matters with deckgen playtest --compare"
        yield Problem("note", "steve-cancels-llamas", message, rules.wrinkles[STEVE].place, advice, fixes=fixes)


def idle_personalities(deck: Deck, inventory: Inventory) -> Iterator[Problem]:
    rules, house = deck.rules, house_rules(deck.rules)
    has_powers = any(card.kind == CHARACTER and card.count and card.get("power") for card in deck.cards)
    if "personalities" in rules.wrinkles and not (house.assigned or house.colour_actions or has_powers):
        message = "personalities is on, but does nothing yet: no character has a part to play, an action or a power"
        fixes = workable_fixes([set_option(rules, "personalities", "assigned", "finish-run")], inventory, rules)
        advice = "give a colour an action, or a character a power"
        yield Problem("note", "idle-personalities", message, rules.wrinkles["personalities"].place, advice, fixes=fixes)


def duplicate_characters(deck: Deck) -> Iterator[Problem]:
    by_name: defaultdict[tuple[str, str], list[Card]] = defaultdict(list)
    for card in deck.cards:
        if card.kind == CHARACTER and card.count:  # an import tells namesakes apart
            by_name[character_name(card), card.get("import_id")].append(card)
    for (name, _), cards in by_name.items():
        copies = sum(card.count for card in cards)
        if len(cards) > 1 or (copies > 1 and not is_repeated(cards[0], deck.rules)):
            card = cards[1] if len(cards) > 1 else cards[0]
            message = f"the character {card.label} is in the deck {copies} times, and each is meant to be different"
            advice = "set its count to 1"
            has_copies = card.count > 1 and not is_repeated(card, deck.rules)
            fix = Fix(label="print one copy", fields={"count": "1"}) if has_copies else removal(card.identity)
            if len(cards) > 1:
                advice = f"remove this one, or rename it if it is somebody else; the first is at {cards[0].place}"
            yield Problem(
                "warning", "duplicate-character", message, card.place, advice, card.identity, subject=name, fixes=[fix]
            )


def nonstandard_deck(deck: Deck, inventory: Inventory) -> Iterator[Problem]:
    differences = [
        f"{inventory.counted(inventory.counts[kind], kind)} (usually {usual})"
        for kind, usual in STANDARD_COUNTS.items()
        if inventory.counts[kind] != usual
    ]
    differences += [inventory.counted(inventory.counts[kind], kind) for kind in deck.rules.own_cards]
    colours = inventory.colours
    if colours and colours != dict.fromkeys(COLOURS, GROUP_SIZE):
        split = listed(f"{count} {colour}" for colour, count in colours.items())
        split = f"{split} characters" if len(colours) <= 8 else f"characters in {len(colours)} colours"
        differences.append(f"{split} (usually {GROUP_SIZE} each of {listed(COLOURS)})")
    if differences:
        message = f"this differs from the standard deck: it has {'; '.join(differences)}"
        advice = "nothing needs changing if that is what you meant"
        yield Problem("note", "nonstandard-deck", message, deck.place_of("cards"), advice)


def _steves_match_llamas(deal: Deal) -> bool:
    if any(shortage.of == STEVE for shortage in deal.shortages):
        return False
    steves = deal.players if deal.one_each else min(deal.pool.get(STEVE, 0), deal.players * deal.from_pool)
    return steves >= deal.players * deal.house.llamas


def own_card_problems(deck: Deck) -> Iterator[Problem]:
    first: dict[str, Card] = {}
    for card in deck.cards:
        typed = card.values.get("counts_as")
        if card.kind != SPECIAL:
            if typed and "counts_as" not in card.layout.fields:
                message = f"only a special card of your own has a counts_as, so that of {card.label} does nothing"
                yield Problem("warning", "unused-field", message, typed.place, 'remove it, or write "kind: special"')
        elif not card.name:
            yield Problem("error", "missing-name", "this special card has no name", card.place, "give it one")
        elif typed and typed.text.strip().lower() not in COUNTS_AS:
            message = f'a card counts as {listed(COUNTS_AS, "or")}, and not as "{typed.text[:40]}"'
            yield Problem("error", "bad-choice", message, typed.place, suggest(typed.text, COUNTS_AS))
        elif card.count and _rules_of(first.setdefault(kind_of(card), card)) != _rules_of(card):
            other = first[kind_of(card)]
            message = f"two special cards called {card.label} have different rules"
            advice = f"rename one; the first is at {other.place}"
            yield Problem("error", "same-name", message, card.place, advice, card.identity)


def _rules_of(card: Card) -> tuple[str, str]:
    return counts_as(card.get("counts_as")), card.get("power")


MOST_FIXES = 3


def add_cards(count: int, kind: str, inventory: Inventory) -> Fix:
    text = f"add {inventory.counted(count, kind)}"
    return Fix(text, text, cards={kind: count})


def more_characters(count: int, inventory: Inventory, rules: Rules) -> Fix:
    """Where the characters are repeated, a new one would only take the place of a copy."""
    if not rules.options[REPEAT]:
        return add_cards(count, CHARACTER, inventory)
    total = inventory.counts[CHARACTER] + count
    return Fix(f'write "{REPEAT}: {total}"', options={REPEAT: total})


def set_option(rules: Rules, wrinkle: str, option: str, value: OptionValue) -> Fix:
    shown = f"[{', '.join(value)}]" if isinstance(value, tuple) else value
    if wrinkle in rules.wrinkles:
        before, text = rules.wrinkles[wrinkle].options, f'set "{option}: {shown}" in the {wrinkle} wrinkle'
    else:
        before, text = WRINKLES[wrinkle].defaults, f'add the wrinkle "{wrinkle}: {{{option}: {shown}}}"'
    return Fix(text, wrinkles={wrinkle: {**before, option: value}})


def drop_wrinkle(wrinkle: str) -> Fix:
    return Fix(f"drop the {wrinkle} wrinkle", wrinkles={wrinkle: None})


def set_hand(llamas: int, others: int) -> Fix:
    text = f'set "hand: {{llamas: {llamas}, others: {others}}}"'
    return Fix(text, options={"hand_llamas": llamas, "hand_others": others})


def workable_fixes(fixes: Iterable[Fix], inventory: Inventory, rules: Rules, solving: str = "") -> list[Fix]:
    """Those of `fixes` that bring no new shortage, and end the shortage of `solving`."""
    allowed = _short_of(inventory, rules) - {solving}
    return [fix for fix in fixes if _short_of(_enlarged(inventory, fix), rules_after(fix, rules)) <= allowed]


def shortage_fixes(shortage: Shortage, inventory: Inventory, rules: Rules) -> list[Fix]:
    """For the shortage at the largest table. Those that leave the deck playable come before those that only help."""
    fixes = workable_fixes(_candidates(shortage, inventory, rules), inventory, rules, shortage.of)
    additions = [fix for fix in fixes if fix.cards][:1]
    changes = [fix for fix in fixes if not fix.cards]
    changes.sort(key=lambda fix: len(_short_of(inventory, rules_after(fix, rules))))
    return (additions + changes)[:MOST_FIXES]


def _candidates(shortage: Shortage, inventory: Inventory, rules: Rules) -> Iterator[Fix]:
    house, missing = house_rules(rules), shortage.needed - shortage.held
    players = table_sizes(rules)[-1]
    if most := most_players(inventory, rules):
        yield play_with_at_most(most, rules.players)

    if shortage.of == DANGER:
        yield add_cards(missing, LLAMA, inventory)
        if llamas := shortage.held // players:
            yield set_hand(llamas, house.others)
        if ALPACA in house.specials:
            yield drop_wrinkle(ALPACA)
    elif shortage.of == PLAIN:
        yield more_characters(missing, inventory, rules)
        if house.specials:
            yield set_option(rules, SPECIAL_CARDS, "slots", "replace")
        if (others := house.others - house.plain_each + shortage.held // players) > 0:
            yield set_hand(house.llamas, others)
    elif shortage.of == PERSONALITIES:
        more = add_cards(missing, CHARACTER, inventory)
        yield replace(more, text=f"{more.text} not already in the deck")
        yield set_option(rules, "personalities", "assigned", "none")
    elif shortage.of == SLOTS:
        yield set_option(rules, SPECIAL_CARDS, "slots", "add")
        yield set_hand(house.llamas, shortage.needed)
        if house.blind_specials:
            yield set_option(rules, SPECIAL_CARDS, "per_player", house.others)
        else:
            yield set_option(rules, SPECIAL_CARDS, "deal", "random")
    elif shortage.of == POOL:
        yield from (add_cards(missing, kind, inventory) for kind in house.specials)
        if each := shortage.held // players:
            yield set_option(rules, SPECIAL_CARDS, "per_player", each)
        if BLOT_LORD in house.specials:
            unlimited = set_option(rules, BLOT_LORD, "limit", "none")
            yield unlimited
            if (still_missing := shortage.needed - sum(inventory.counts[kind] for kind in house.specials)) > 0:
                more = add_cards(still_missing, BLOT_LORD, inventory)
                yield replace(more, text=f"{more.text} and {unlimited.text}", wrinkles=unlimited.wrinkles)
        yield set_option(rules, SPECIAL_CARDS, "deal", "same")
    else:
        yield add_cards(missing, shortage.of, inventory)
        yield set_option(rules, SPECIAL_CARDS, "deal", "random")
        if shortage.of in rules.wrinkles:
            yield drop_wrinkle(shortage.of)


def _short_of(inventory: Inventory, rules: Rules) -> set[str]:
    """A bigger table never needs fewer cards, so the biggest shows every shortage."""
    house = house_rules(rules)
    return {short.of for players in table_sizes(rules)[-1:] for short in plan_deal(inventory, house, players).shortages}


def _enlarged(inventory: Inventory, fix: Fix) -> Inventory:
    counts = {kind: count + fix.cards.get(kind, 0) for kind, count in inventory.counts.items()}
    counts[CHARACTER] = int(fix.options.get(REPEAT, counts[CHARACTER]))
    return replace(
        inventory, counts=counts, different_characters=inventory.different_characters + fix.cards.get(CHARACTER, 0)
    )
