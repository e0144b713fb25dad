"""The values and figures in the rulebook, worked out by the code that checks and plays the game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from deckgen.games.danger_llamas.cards import (
    AUDIENCE_SENTENCES,
    AUDIENCE_WORDS,
    audience_sentence,
    icon_name,
    names_by_kind,
    nouns,
)
from deckgen.games.danger_llamas.deal import Deal, deals, inventory_of, most_players, table_sizes
from deckgen.games.danger_llamas.play import RunCount
from deckgen.games.danger_llamas.rules import (
    ALPACA,
    BLOT_LORD,
    CAMEL,
    CHARACTER,
    LLAMA,
    NOUNS,
    STEVE,
    WRINKLES,
    HouseRules,
    colour_name,
    house_rules,
    kind_of,
)
from deckgen.games.game import ScoreTrack, Seats
from deckgen.model.catalogue import English
from deckgen.model.deck import Card, Deck, Wrinkle


def seats(deck: Deck) -> Seats:
    return Seats(min(table_sizes(deck.rules) or [8], key=lambda count: abs(count - 8)))


def score_track(deck: Deck) -> ScoreTrack:
    house = house_rules(deck.rules)
    most = max(table_sizes(deck.rules), default=6)
    return ScoreTrack(most // 2 if house.teams else most, house.points_to_win, house.teams)


def facts(deck: Deck) -> dict[str, Any]:
    inventory, house, planned = inventory_of(deck), house_rules(deck.rules), deals(deck)
    cards = [card for card in deck.cards if card.count]
    first = {kind_of(card): card.identity for card in reversed(cards)}
    characters = [card for card in cards if card.kind == CHARACTER]
    by_colour: dict[str, list[Card]] = {}
    for card in characters:
        by_colour.setdefault(colour_name(card.get("colour")), []).append(card)
    names = {colour: deck.words.get(f"colours.{colour}", colour) for colour in (*by_colour, *house.colour_actions)}
    groups = {colour: [name for name, own in deck.rules.groups.items() if own == colour] for colour in names}
    called, audience = nouns(deck.own_names, deck.words), str(deck.rules.options["made_for"])
    varied = [own[turn % len(own)].identity for turn in range(1, 5) for own in list(by_colour.values())[:4]]
    stand_ins = [first[kind] for kind in (STEVE, CAMEL, BLOT_LORD) if kind in first and kind not in house.specials]
    safe = ((varied or stand_ins or ["back"]) * 8)[:8]
    shown = {kind: first.get(kind, "") for kind in inventory.counts} | {LLAMA: first.get(LLAMA, first.get(ALPACA, ""))}

    def most_with(*names: str) -> int:
        wrinkles = {name: Wrinkle(name, WRINKLES[name].defaults, deck.place_of()) for name in names}
        return most_players(inventory, replace(deck.rules, wrinkles=wrinkles, own_cards={})) or 0

    return {
        "house": asdict(house)
        | {name: getattr(house, name) for name in ("blind_specials", "specials_each", "plain_each", "hand_size")},
        "counts": inventory.counts,
        "nouns": {kind: noun.one for kind, noun in called.items()},
        "called": {kind: noun._asdict() for kind, noun in called.items()},
        "five": [called[kind]._asdict() for kind in (LLAMA, ALPACA, CAMEL, BLOT_LORD, STEVE)],
        "names": names_by_kind((card.fields for card in cards), deck.words),
        "own": _own_cards(deck),
        "icons": {kind: icon_name(at) for at, kind in enumerate(deck.rules.own_cards)},
        "groups": {colour: deck.words.listed(own, "or") for colour, own in groups.items()},
        "colour_names": names,
        "card": shown,
        "safe": safe,
        "colours": [
            {"key": colour, "name": names[colour], "count": inventory.colours[colour], "card": own[0].identity}
            for colour, own in by_colour.items()
        ],
        "set_up": [_set_up(deal, inventory.counts) for deal in planned],
        "base_most": most_with(),
        "most_with": {name: most_with(name) for name in WRINKLES if name not in deck.rules.wrinkles},
        "runs": [_run_steps(kinds, house, shown, safe[4:]) for kinds in _example_runs(house)],
        "side_games": side_games(deck),
        "plain_kinds": [
            kind for kind in (CHARACTER, STEVE, CAMEL, BLOT_LORD) if kind in first and kind not in house.specials
        ],
        "audience": {name: deck.words.joined(*audience_sentence(name, audience)) for name in AUDIENCE_SENTENCES},
        # Read by users' copies of an earlier rulebook.
        "made_for": {
            word: English(deck.words.in_english(f"made_for.{audience}.{word}", {})) for word in AUDIENCE_WORDS
        },
    }


def _own_cards(deck: Deck) -> dict[str, dict[str, str]]:
    powers = {kind_of(card): card.get("power") for card in deck.cards if card.count}
    return {kind: {"counts_as": how, "power": powers[kind]} for kind, how in deck.rules.own_cards.items()}


def _set_up(deal: Deal, held: Mapping[str, int]) -> dict[str, Any]:
    return {
        "players": deal.players,
        "taken": {kind: held[kind] - deal.box.get(kind, 0) for kind in (*NOUNS, *deal.house.specials)},
        "left": sum(deal.box.values()),
        "pool_left": deal.pool_left,
        "alpacas": deal.alpacas_standing_in,
        "only_characters": set(deal.plain) <= {CHARACTER},  # read by users' copies of an earlier leaflet
    }


def _example_runs(house: HouseRules) -> list[list[str]]:
    """A run that succeeds and, with Blot Lords about, one that fails. Between them they meet every special card."""
    if set(house.specials).isdisjoint(NOUNS):
        return []
    blocked = [LLAMA] if LLAMA in house.steve_blocks else []
    met = [kind for kind in (ALPACA, STEVE, CAMEL, *blocked, BLOT_LORD) if kind in (*house.specials, LLAMA)]
    runs = [[CHARACTER, *met, CHARACTER]]
    if BLOT_LORD in house.specials:
        spent = [STEVE, BLOT_LORD] if BLOT_LORD in house.steve_blocks else []
        runs.append([CHARACTER, *spent, BLOT_LORD, LLAMA])
    return runs


def _run_steps(kinds: Sequence[str], house: HouseRules, shown: dict[str, str], safe: list[str]) -> dict[str, Any]:
    progress, steps, alive = RunCount(), [], True
    turned: Counter[str] = Counter()
    for kind in kinds:
        steves = progress.steves
        alive = progress.survives(kind, house)
        card = safe[turned[kind]] if kind == CHARACTER else shown[kind]
        turned[kind] += 1
        steps.append({"kind": kind, "card": card, "count": progress.count, "blocked": progress.steves < steves})
    return {
        "steps": steps,
        "made": alive,
        "bid": progress.count if alive else progress.count + 1,
        "owed": progress.blot_lords,
    }


RUMMY_HAND = 7


def side_games(deck: Deck) -> dict[str, Any]:
    """Which other games the deck can play. In them, characters match by colour, and other cards by kind."""
    inventory = inventory_of(deck)
    kinds = {kind: count for kind, count in inventory.counts.items() if count and kind != CHARACTER}
    colours = dict(inventory.colours)
    groups = [*kinds.values(), *colours.values()]
    rummy_players = max(sum(groups) // RUMMY_HAND - 1, 0)  # with a stock left over
    # Every set that rummy's rules name can be made.
    sets = all(kind in kinds for kind in (LLAMA, ALPACA, CAMEL)) and len(colours) >= 4 and max(colours.values()) >= 4
    return {
        "kinds": kinds,
        "colours": colours,
        "chase": LLAMA in kinds and len(groups) > 1 and all(count % 2 == 0 for count in groups),
        "rummy": sets and rummy_players >= 2,
        "rummy_players": rummy_players,
        "rummy_hand": RUMMY_HAND,
        "snap": sum(count > 1 for count in groups) >= 3,
    }
