"""Decks for the tests of the rules, made by changing the shipped ones."""

from dataclasses import replace
from functools import cache

from hypothesis import strategies as st

from deckgen.base.files import DECKS, Files
from deckgen.base.problems import Place, Problems, Value
from deckgen.games import GAMES
from deckgen.games.danger_llamas.rules import COLOURS, KINDS, STANDARD_COUNTS, WRINKLES
from deckgen.games.llama.rules import RANKS
from deckgen.model.deck import Rules, Wrinkle
from deckgen.read.deck.reader import read_deck

HERE = Place(DECKS / "test.yaml", 1)


def read(path):
    problems = Problems()
    deck = read_deck(path, Files(), problems)
    assert not problems.fail(), [str(problem) for problem in problems]
    return deck


@cache
def shipped(name):
    return read(DECKS / f"{name}.yaml")


def rules(players=4, wrinkles=(), **settings):
    """`players` is a number or (fewest, most); `wrinkles` is names, or options by name."""
    fewest, most = players if isinstance(players, tuple) else (players, players)
    options = wrinkles if isinstance(wrinkles, dict) else {name: {} for name in wrinkles}
    chosen = {name: Wrinkle(name, WRINKLES[name].defaults | given, HERE) for name, given in options.items()}
    defaults = {name: value for game in GAMES.values() for name, value in game.default_options.items()}
    return Rules(range(fewest, most + 1), chosen, defaults | settings)


def card(kind, count=1, **fields):
    values = {key: Value(text, HERE) for key, text in fields.items()}
    return replace(
        shipped("lab2024").cards[0], identity=fields.get("name", kind), kind=kind, count=count, values=values
    )


def characters(count, prefix="Person"):
    return [card("character", name=f"{prefix} {n}", colour=COLOURS[n % len(COLOURS)]) for n in range(count)]


def danger_deck(chosen, counts=None):
    counts = STANDARD_COUNTS | (counts or {})
    cards = [card(kind, counts[kind]) for kind in KINDS if kind != "character"] + characters(counts["character"])
    return replace(shipped("lab2024"), rules=chosen, cards=tuple(cards))


def llama_deck(players=(2, 6), counts=None, tokens=None):
    counts = dict.fromkeys(RANKS, 8) | (counts or {})
    cards = [card("llama" if rank == 10 else "number", count, value=str(rank)) for rank, count in counts.items()]
    deck = replace(shipped("llama"), rules=rules(players), cards=tuple(cards))
    if tokens is None:
        return deck
    white = deck.tokens[0]
    made = [replace(white, count=count, values={"value": Value(str(value), HERE)}) for value, count in tokens.items()]
    return replace(deck, tokens=tuple(made))


def problems_of(deck):
    return GAMES[deck.game].check(deck)


def codes(deck, *severities):
    return sorted(
        problem.code for problem in problems_of(deck) if problem.severity in (severities or [problem.severity])
    )


def _option_values(option):
    choices = st.sampled_from(list(option.choices) or [1, 1, 2, 3])
    if option.shape == "list":
        return st.lists(choices, min_size=1, unique=True).map(tuple)
    return st.dictionaries(st.sampled_from(COLOURS), choices) if option.shape == "colours" else choices


any_wrinkles = st.fixed_dictionaries(
    {},
    optional={
        name: st.fixed_dictionaries({option.name: _option_values(option) for option in spec.options})
        for name, spec in WRINKLES.items()
    },
)
any_counts = st.fixed_dictionaries({kind: st.integers(0, 30 if kind == "character" else 9) for kind in KINDS})


def any_rules(players):
    return st.builds(
        rules,
        players,
        any_wrinkles,
        hand_llamas=st.integers(1, 2),
        hand_others=st.integers(1, 4),
        points_to_win=st.integers(1, 4),
        own_pile=st.sampled_from(["all", "to-bid"]),
    )
