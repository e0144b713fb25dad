"""The kinds of card, the settings and the wrinkles, and a deck's choice of them as typed values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from deckgen.base.languages import first_capital
from deckgen.base.units import normal_key
from deckgen.games.game import Option, Setting, WrinkleSpec
from deckgen.model.deck import Card, Rules

LLAMA = "llama"
ALPACA = "alpaca"
CAMEL = "camel"
BLOT_LORD = "blot-lord"
STEVE = "safety-steve"
CHARACTER = "character"
SPECIAL = "special"  # of the user's invention; to the rules, each name is a kind of its own
SAFE, NEUTRAL = "safe", "neutral"
COUNTS_AS = (SAFE, LLAMA, NEUTRAL)

KINDS = (LLAMA, ALPACA, CAMEL, BLOT_LORD, STEVE, CHARACTER)
SPECIAL_KINDS = (ALPACA, STEVE, BLOT_LORD, CAMEL)  # each has a wrinkle of the same name
NOUNS = {
    LLAMA: "llama",
    ALPACA: "alpaca",
    CAMEL: "camel",
    BLOT_LORD: "Blot Lord",
    STEVE: "Safety Steve",
    CHARACTER: "character",
}

COLOURS = ("green", "yellow", "orange", "blue")
GROUP_SIZE = 6
STANDARD_COUNTS = {**dict.fromkeys(KINDS, GROUP_SIZE), CHARACTER: GROUP_SIZE * len(COLOURS)}


def own_kind(name: str) -> str:
    return f"{SPECIAL}:{' '.join(name.casefold().split())}"


def without_the(name: str) -> str:
    """For a name that goes inside a sentence, as in "the Auditor card"."""
    return re.sub(r"(?i)^the ", "", name)


def noun(kind: str, own_names: Mapping[str, str]) -> str:
    """For messages. It takes an s in the plural."""
    return f"{without_the(own_names[kind])} card" if kind in own_names else NOUNS.get(kind, "special card")


def worded(text: str, own_names: Mapping[str, str]) -> str:
    """Fills in `{camel}` and `{a camel}`, and so for each kind, as the deck calls them."""
    forms = {kind: noun(kind, own_names) for kind in KINDS}
    for kind in KINDS:
        forms[f"a {kind}"] = f"{'any' if kind in own_names else 'an' if kind == ALPACA else 'a'} {forms[kind]}"
    return text.format_map(forms)


def kind_of(card: Card) -> str:
    return own_kind(card.name) if card.kind == SPECIAL else card.kind


def counts_as(typed: str) -> str:
    """Safe, unless it says otherwise."""
    return answer if (answer := typed.strip().lower()) in COUNTS_AS else SAFE


def colour_name(typed: str) -> str:
    """A character's colour as the rules compare it."""
    return typed.strip().lower()


SPECIAL_CARDS = "special-cards"

REPEAT = "repeat_characters_to"
AUDIENCES = ("lab", "office", "family", "friends")
_SETTINGS = (
    Setting("points_to_win", "the points that win the game.", 2, range(1, 101), "Points to win"),
    Setting("hand.llamas", "llamas dealt to each player.", 1, range(1, 101), "{llama}s in a hand"),
    Setting("hand.others", "other cards dealt to each player.", 3, range(101), "Other cards in a hand"),
    Setting("own_pile", "how much of their own pile a runner turns.", "all", ("all", "to-bid")),
    Setting(
        REPEAT,
        "repeats the characters evenly, up to this many cards.",
        0,
        range(1001),
        "Repeat characters up to",
        "This many cards in all. At 0, nobody is repeated.",
    ),
    Setting("made_for", "whom the rulebook speaks to.", "lab", AUDIENCES),
)
ADVICE = """\
For a longer game, raise "points_to_win". From 4 points, add "hand: {llamas: 2, others: 4}".
"own_pile: to-bid" lets a runner stop inside their own pile once the bid is reached.

In a deck file:

  wrinkles:
    - steal
    - safety-steve: {protects_from: [llama, blot-lord]}

To try some without editing it:

  deckgen check DECK --players 9 --wrinkle camel --wrinkle safety-steve --wrinkle special-cards:deal=random
  deckgen playtest DECK --compare"""


def _choice(name: str, about: str, choices: dict[str, str]) -> Option:
    """An option whose first choice is its default."""
    return Option(name, about, "choice", next(iter(choices)), choices)


_STEAL = WrinkleSpec(
    "steal",
    "Stealing",
    "A failed runner hands the lost card to whoever laid the {llama}. Big groups enjoy this one.",
    (
        _choice(
            "self_llama",
            "Who gets the card when the {llama} was the runner's own",
            {
                "discard": "nobody",
                "fewest-cards": "the rival with the fewest cards",
                "fewest-points": "the rival with the fewest points",
            },
        ),
    ),
)

_TEAMS = WrinkleSpec(
    "teams",
    "Teams",
    "Play in pairs, across the table, with one score. A run starts with both of the pair's piles.",
    (
        _choice(
            "penalty",
            "Who loses a card when a run fails",
            {"runner": "only the runner", "both": "the runner and their partner"},
        ),
        _choice(
            "confer",
            "Whether partners may talk tactics",
            {"no": "poker faces all round", "yes": "they may, out loud"},
        ),
    ),
)

_DEALING = WrinkleSpec(
    SPECIAL_CARDS,
    "Dealing the special cards",
    "Says how {alpaca}s, {safety-steve}s, {blot-lord}s and {camel}s are dealt. "
    "Its defaults hold even when it is not listed.",
    (
        _choice(
            "slots",
            "Whether special cards make hands bigger",
            {"add": "they come as extras", "replace": "each takes the place of a plain card"},
        ),
        _choice(
            "deal",
            "Who gets which special cards",
            {
                "same": "everybody has one of each kind in play",
                "random": "they are dealt blind at the start",
                "each-round": "they are dealt blind, and again before every round",
            },
        ),
        Option("per_player", "How many special cards each player gets when they are dealt blind", "number", 1, {}),
        _choice(
            "shuffle_llamas",
            "Whether the {llama}s are dealt blind too",
            {"no": "everybody starts with the same number", "yes": "you may get several, or none"},
        ),
    ),
)

_ALPACA = WrinkleSpec(
    "alpaca",
    "Alpacas",
    "{a alpaca} does no harm and adds nothing to the count, and no longer serves as a spare {llama}.",
)

_STEVE = WrinkleSpec(
    "safety-steve",
    "Safety Steve",
    "Each {safety-steve} that a runner turns blocks one threat that comes later in that run.",
    (
        Option(
            "protects_from",
            "What {a safety-steve} can block",
            "list",
            ("llama",),
            {"llama": "{a llama}", "blot-lord": "{a blot-lord}"},
        ),
    ),
)

_BLOT_LORD = WrinkleSpec(
    "blot-lord",
    "The Blot Lord",
    "{a blot-lord} counts toward the bid, but the runner pays a card for it, win or lose.",
    (
        _choice(
            "limit",
            "How many {blot-lord}s may go into a blind deal",
            {"players": "one for each player at most", "none": "every one in the deck"},
        ),
    ),
)

_CAMEL = WrinkleSpec(
    "camel",
    "Camels",
    "Make your bid, and the {camel}s you found in other piles are yours. One of your own earns a reward.",
    (
        _choice(
            "reward",
            "What the runner's own {camel} earns",
            {"bonus": "a card from the unused pile", "steal": "a card from a rival"},
        ),
    ),
)

_PERSONALITIES = WrinkleSpec(
    "personalities",
    "Personalities",
    "Character cards do something when they are turned. Keep the strong effects scarce.",
    (
        _choice(
            "assigned",
            "Everybody plays as one character, and does this when that card is turned",
            {
                "none": "nobody plays as a character",
                "finish-run": "takes over the run",
                "sit-out": "sits out the next round",
                "buy-drinks": "buys the drinks",
            },
        ),
        Option(
            "colours",
            "What the runner does on turning a character of each colour",
            "colours",
            {},
            {
                "miss-turn": "misses the next round",
                "draw-discard": "takes a card from the discards",
                "draw-unused": "takes a card from the unused pile",
            },
        ),
        _choice(
            "triggers",
            "Whose character cards act",
            {"others": "only those outside the runner's own pile", "anyone": "all of them"},
        ),
    ),
)


def settings_called(own_names: Mapping[str, str]) -> tuple[Setting, ...]:
    return tuple(replace(one, label=first_capital(worded(one.label, own_names))) for one in _SETTINGS)


def wrinkles_called(own_names: Mapping[str, str]) -> dict[str, WrinkleSpec]:
    """In words that use the deck's names for its cards."""

    def option(one: Option) -> Option:
        choices = {choice: worded(meaning, own_names) for choice, meaning in one.choices.items()}
        return replace(one, about=worded(one.about, own_names), choices=choices)

    return {
        spec.name: WrinkleSpec(
            spec.name,
            own_names.get(spec.name, spec.title),
            first_capital(worded(spec.about, own_names)),
            tuple(map(option, spec.options)),
        )
        for spec in (_STEAL, _TEAMS, _DEALING, _ALPACA, _STEVE, _BLOT_LORD, _CAMEL, _PERSONALITIES)
    }


SETTINGS, WRINKLES = settings_called({}), wrinkles_called({})


@dataclass(frozen=True, slots=True)
class HouseRules:
    """An option of a wrinkle that is off holds the value that has no effect."""

    points_to_win: int
    llamas: int  # in each hand
    others: int
    whole_own_pile: bool
    steal: bool
    self_llama: str
    teams: bool
    both_partners_pay: bool
    confer: bool
    specials: tuple[str, ...]  # the special kinds in play
    danger_kinds: tuple[str, ...]  # the kinds that are dealt as llamas
    deadly: tuple[str, ...]  # the kinds that end a run
    neutral: tuple[str, ...]  # the kinds that do no harm, and do not count
    replace: bool
    deal: str
    per_player: int
    shuffle_llamas: bool
    steve_blocks: tuple[str, ...]
    limit_blot_lords: bool
    camel_reward: str  # empty when camels are not in play
    assigned: str  # empty when nobody plays as a character
    colour_actions: Mapping[str, str]
    own_pile_triggers: bool

    @property
    def blind_specials(self) -> bool:
        return bool(self.specials) and self.deal != "same"

    @property
    def specials_each(self) -> int:
        return self.per_player if self.blind_specials else len(self.specials)

    @property
    def plain_each(self) -> int:
        """Negative when more cards are replaced than the hand has."""
        return self.others - self.specials_each if self.replace else self.others

    @property
    def hand_size(self) -> int:
        return self.llamas + max(self.plain_each, 0) + self.specials_each


def house_rules(rules: Rules) -> HouseRules:
    def option(wrinkle: str, name: str) -> Any:
        chosen = rules.wrinkles[wrinkle].options if wrinkle in rules.wrinkles else {}
        return chosen.get(name, WRINKLES[wrinkle].defaults[name])

    options = rules.options
    specials = tuple(kind for kind in SPECIAL_KINDS if kind in rules.wrinkles) + tuple(rules.own_cards)
    danger = (LLAMA,) if ALPACA in specials else (LLAMA, ALPACA)
    groups = {normal_key(name): colour for name, colour in rules.groups.items()}
    # A Steve cannot block a Blot Lord who is only a safe card.
    blocks = [kind for kind in option(STEVE, "protects_from") if kind == LLAMA or kind in specials]
    assigned = option("personalities", "assigned")
    return HouseRules(
        points_to_win=int(options["points_to_win"]),
        llamas=int(options["hand_llamas"]),
        others=int(options["hand_others"]),
        whole_own_pile=options["own_pile"] == "all",
        steal="steal" in rules.wrinkles,
        self_llama=option("steal", "self_llama"),
        teams="teams" in rules.wrinkles,
        both_partners_pay=option("teams", "penalty") == "both",
        confer=option("teams", "confer") == "yes",
        specials=specials,
        danger_kinds=danger,
        deadly=danger + tuple(kind for kind, how in rules.own_cards.items() if how == LLAMA),
        neutral=tuple(kind for kind in specials if kind == ALPACA or rules.own_cards.get(kind) == NEUTRAL),
        replace=option(SPECIAL_CARDS, "slots") == "replace",
        deal=option(SPECIAL_CARDS, "deal"),
        per_player=option(SPECIAL_CARDS, "per_player"),
        shuffle_llamas=option(SPECIAL_CARDS, "shuffle_llamas") == "yes",
        steve_blocks=tuple(kind for kind in (LLAMA, BLOT_LORD) if kind in blocks and STEVE in specials),
        limit_blot_lords=option(BLOT_LORD, "limit") == "players",
        camel_reward=option(CAMEL, "reward") if CAMEL in specials else "",
        assigned="" if assigned == "none" else assigned,
        colour_actions={
            groups.get(normal_key(colour), colour_name(colour)): action
            for colour, action in option("personalities", "colours").items()
        },
        own_pile_triggers=option("personalities", "triggers") == "anyone",
    )
