"""Warnings and notes: the deck can be played, but perhaps not as its maker expects."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from deckgen.games.danger_llamas.deal import Deal
from deckgen.games.danger_llamas.fixes import add_cards, harmless, set_hand, set_option
from deckgen.games.danger_llamas.house_rules import house_rules
from deckgen.games.danger_llamas.kinds import (
    BLOT_LORD,
    CAMEL,
    CHARACTER,
    COLOURS,
    GROUP_SIZE,
    LLAMA,
    STANDARD_COUNTS,
    STEVE,
)
from deckgen.games.danger_llamas.supply import Supply, character_name, supply_of
from deckgen.games.danger_llamas.wrinkles import SPECIAL_CARDS
from deckgen.games.findings import Finding, Fix
from deckgen.model import Card, Deck
from deckgen.problems import listed, player_counts, plural

HAND_FOR_BLOT_LORDS = 5
LONG_GAME_POINTS, LONG_GAME_LLAMAS, LONG_GAME_OTHERS = 4, 2, 4


def hand_cautions(deck: Deck, supply: Supply) -> Iterator[Finding]:
    rules, house = deck.rules, house_rules(deck.rules)

    def offer(*fixes: Fix) -> list[Fix]:
        return harmless(fixes, supply, rules) or list(fixes[:1])

    if BLOT_LORD in house.specials and house.plain_each >= 0 and house.hand_size < HAND_FOR_BLOT_LORDS:
        fixes = [set_hand(rules, house.llamas, house.others + HAND_FOR_BLOT_LORDS - house.hand_size)]
        if house.replace and house.hand_size + house.specials_each >= HAND_FOR_BLOT_LORDS:
            fixes.insert(0, set_option(rules, SPECIAL_CARDS, "slots", "add"))
        message = (
            f"hands of {house.hand_size} cards are small for the {supply.noun(BLOT_LORD)}, which makes a failed run "
            f"cost two, and suits hands of {HAND_FOR_BLOT_LORDS} or more"
        )
        yield Finding("warning", "small-hand", message, rules.wrinkles[BLOT_LORD].place, offer(*fixes))

    if house.shuffle_llamas and house.deal != "each-round":
        message = f"the {supply.noun(LLAMA)}s are shuffled only once, so a player may have none, or nothing else, "
        message += "for the whole game"
        fixes = offer(
            set_option(rules, SPECIAL_CARDS, "deal", "each-round"),
            set_option(rules, SPECIAL_CARDS, "shuffle_llamas", "no"),
        )
        yield Finding("warning", "shuffled-llamas", message, rules.wrinkles[SPECIAL_CARDS].place, fixes)

    if (house.assigned or house.colour_actions) and house.plain_each == 0:
        message = "special cards replace every character in the hand, so personalities have nobody to act through"
        fixes = offer(set_option(rules, SPECIAL_CARDS, "slots", "add"), set_hand(rules, house.llamas, house.others + 1))
        yield Finding("warning", "no-characters-dealt", message, rules.wrinkles["personalities"].place, fixes)

    if house.points_to_win >= LONG_GAME_POINTS and (house.llamas < LONG_GAME_LLAMAS or house.others < LONG_GAME_OTHERS):
        message = f"in a game to {house.points_to_win} points, players may run out of cards before anybody gets there"
        fixes = offer(
            set_hand(rules, max(house.llamas, LONG_GAME_LLAMAS), max(house.others, LONG_GAME_OTHERS)),
            Fix(f"play to {LONG_GAME_POINTS - 1} points", rules.with_options(points_to_win=LONG_GAME_POINTS - 1)),
        )
        yield Finding("note", "long-game", message, deck.place_of("points_to_win"), fixes)


def deal_cautions(deck: Deck, supply: Supply, deals: Sequence[Deal]) -> Iterator[Finding]:
    rules, house = deck.rules, house_rules(deck.rules)
    playable = [deal for deal in deals if not deal.shortages]
    lords = supply.counts[BLOT_LORD]

    outnumbered = [deal.players for deal in deals if BLOT_LORD in deal.pool and lords > deal.players]
    if outnumbered and house.limit_blot_lords:
        message = (
            f"with {player_counts(outnumbered)}, some of the {supply.counted(lords, BLOT_LORD)} stay in the box: "
            "a blind deal takes one for each player at most"
        )
        fix = set_option(rules, BLOT_LORD, "limit", "none")
        fix = replace(fix, text=f"to shuffle them all in, {fix.text}")
        yield Finding("note", "blot-lords-left-out", message, rules.wrinkles[BLOT_LORD].place, [fix])
    elif outnumbered:
        message = f"the blind deal holds {supply.counted(lords, BLOT_LORD)}, which is more than one each for "
        fix = set_option(rules, BLOT_LORD, "limit", "players")
        place = rules.wrinkles[BLOT_LORD].place
        yield Finding("warning", "too-many-blot-lords", message + player_counts(outnumbered), place, [fix])

    if house.camel_reward == "bonus" and (bare := [deal.players for deal in playable if not deal.unused]):
        message = f"with {player_counts(bare)} every plain card is dealt, so "
        message += f"{supply.any(CAMEL)} has no bonus card to give"
        missing = deals[-1].players * house.plain_each - sum(deals[-1].plain.values()) + 1
        fixes = [add_cards(missing, CHARACTER, supply), set_option(rules, CAMEL, "reward", "steal")]
        yield Finding("warning", "no-bonus-cards", message, rules.wrinkles[CAMEL].place, fixes)

    if LLAMA in house.steve_blocks and (safe := [deal.players for deal in deals if _steves_match_llamas(deal)]):
        message = f"with {player_counts(safe)} there can be {supply.any(STEVE)} to cancel every "
        message += f"{supply.noun(LLAMA)} dealt"
        steves_each = house.per_player if house.blind_specials else 1
        fixes = harmless([set_hand(rules, steves_each + 1, house.others)], supply, rules)
        fixes = [
            replace(fix, text=f"the game works as it is; for more danger, {fix.text} in the deck file") for fix in fixes
        ]
        advice = "see how much it matters with deckgen playtest --compare"
        yield Finding("note", "steve-cancels-llamas", message, rules.wrinkles[STEVE].place, fixes, advice)


def idle_personalities(deck: Deck) -> Iterator[Finding]:
    rules, house = deck.rules, house_rules(deck.rules)
    has_powers = any(card.kind == CHARACTER and card.count and card.get("power") for card in deck.cards)
    if "personalities" in rules.wrinkles and not (house.assigned or house.colour_actions or has_powers):
        message = "personalities is on, but does nothing yet: no character has a part to play, an action or a power"
        fixes = harmless([set_option(rules, "personalities", "assigned", "finish-run")], supply_of(deck), rules)
        advice = "give a colour an action, or a character a power"
        yield Finding("note", "idle-personalities", message, rules.wrinkles["personalities"].place, fixes, advice)


def duplicate_characters(deck: Deck) -> Iterator[Finding]:
    by_name: defaultdict[str, list[Card]] = defaultdict(list)
    for card in deck.cards:
        if card.kind == CHARACTER and card.count:
            by_name[character_name(card)].append(card)
    for name, cards in by_name.items():
        if (copies := sum(card.count for card in cards)) > 1:
            card = cards[1] if cards[1:] else cards[0]
            message = f"the character {card.label} is in the deck {copies} times, and each is meant to be different"
            advice = "set its count to 1"
            if len(cards) > 1:
                advice = f"remove this one, or rename it if it is somebody else; the first is at {cards[0].place}"
            yield Finding("warning", "duplicate-character", message, card.place, (), advice, name, card.identity)


def nonstandard_deck(deck: Deck, supply: Supply) -> Iterator[Finding]:
    changes = {kind: usual - supply.counts[kind] for kind, usual in STANDARD_COUNTS.items()}
    differences = [
        f"{supply.counted(supply.counts[kind], kind)} (usually {STANDARD_COUNTS[kind]})"
        for kind in changes
        if changes[kind]
    ]
    differences += [supply.counted(supply.counts[kind], kind) for kind in deck.rules.own_cards]
    colours = supply.colours
    if colours and colours != dict.fromkeys(COLOURS, GROUP_SIZE):
        split = listed(f"{count} {colour}" for colour, count in colours.items())
        split = split if len(colours) <= 8 else plural(len(colours), "colour")
        differences.append(f"characters in {split} (usually {GROUP_SIZE} each of {listed(COLOURS)})")
    if differences:
        message = f"this is not the standard deck of 54 cards: it has {'; '.join(differences)}"
        advice = "nothing needs changing if that is what you meant"
        yield Finding("note", "nonstandard-deck", message, deck.place_of("cards"), (), advice)


def _steves_match_llamas(deal: Deal) -> bool:
    if any(shortage.of == STEVE for shortage in deal.shortages):
        return False
    steves = deal.players if deal.one_each else min(deal.pool.get(STEVE, 0), deal.players * deal.from_pool)
    return steves >= deal.players * deal.house.llamas
