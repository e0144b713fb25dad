"""The interface between a game and the rest of deckgen: its settings, checks, rulebook figures and bots."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple

from deckgen.base.problems import Fix, Place, Problem
from deckgen.model.deck import Card, Deck, OptionValue, Rules, Wrinkle
from deckgen.model.theme import Theme, Words


class Ring(NamedTuple):
    """Cards in a circle, each with an arrow to the next."""

    cards: Sequence[str]  # identities or names


class Seats(NamedTuple):
    """A table of players, each with a line to the partner opposite."""

    players: int


class ScoreTrack(NamedTuple):
    """A row for each side, with its points to tick off."""

    sides: int
    points: int
    in_teams: bool


Figure = Ring | Seats | ScoreTrack


def set_players(players: range) -> Fix:
    typed = f"{players[0]}-{players[-1]}" if len(players) > 1 else players[0]
    return Fix(f'write "players: {typed}"', players=players)


def play_with_at_most(most: int, players: range) -> Fix:
    return Fix(f"play with at most {most}", players=range(min(players.start, most), most + 1))


def rules_after(fix: Fix, rules: Rules) -> Rules:
    """For trying a fix out before it is offered."""
    wrinkles = dict(rules.wrinkles)
    for name, options in fix.wrinkles.items():
        if options is None:
            del wrinkles[name]
        else:
            wrinkles[name] = Wrinkle(name, options, Place(Path()))
    options = {**rules.options, **fix.options}
    return replace(rules, players=fix.players or rules.players, wrinkles=wrinkles, options=options)


ROUND_CAP = 200


class IllegalMove(Exception):
    """A bot broke the rules."""


class Outcome(NamedTuple):
    """How one simulated game went."""

    winners: list[int]  # seats, the first player being 0; none when the game reached the round cap
    tallies: Mapping[str, float]  # `rounds`, `turns`, and whatever else the game counts


@dataclass(frozen=True)
class Measure:
    key: str  # in the JSON
    title: str  # of its column
    caption: str  # of its chart, if it has one
    tally: str
    per: str  # game, player, or round
    is_share: bool = False
    rises: str = ""  # the report's words when it goes up; empty to leave it out of the conclusions
    falls: str = ""
    decimals: int = 1
    happens: str = ""  # for a mishap that the report always mentions: the words when it was seen
    never_happens: str = ""

    def show(self, value: float) -> str:
        return f"{value:.{self.decimals_for(value)}{'%' if self.is_share else 'f'}}"

    def decimals_for(self, value: float) -> int:
        """Rare events get a decimal, or two that differ would both read 1%."""
        return int(value < 0.095) if self.is_share else self.decimals


ROUNDS = Measure(
    "mean_rounds",
    "Rounds",
    "Rounds in a game",
    "rounds",
    "game",
    rises="games take more rounds",
    falls="games take fewer rounds",
)
TURNS = Measure("mean_turns", "Turns", "", "turns", "game", decimals=0)


Play = Callable[[Random], Outcome]


@dataclass(frozen=True)
class Simulator:
    styles: Mapping[str, Callable[[Random], Any]]  # each makes a bot
    set_up: Callable[[Deck, Sequence[Any]], Play]  # is given one bot for each player
    measures: tuple[Measure, ...] = (ROUNDS, TURNS)
    table_sizes: Callable[[Rules], list[int]] = lambda rules: list(rules.players)
    # The wrinkles needed to test the named one in isolation; none if it has no effect on bots.
    isolated: Callable[[str, Rules], dict[str, Wrinkle]] = lambda name, rules: {name: rules.wrinkles[name]}
    not_simulated: Callable[[Deck], list[str]] = lambda deck: []


@dataclass(frozen=True)
class Option:
    """One option of a wrinkle.

    By `shape`, its value is one of `choices` (yes and no are the strings "yes" and "no"), a whole number from 1,
    a non-empty tuple of `choices`, or a mapping from lower-case colour names to `choices`.
    """

    name: str
    about: str
    shape: Literal["choice", "number", "list", "colours"]
    default: OptionValue
    choices: Mapping[str, str]  # each with what it means


@dataclass(frozen=True)
class WrinkleSpec:
    name: str
    title: str
    about: str
    options: tuple[Option, ...] = ()

    @property
    def defaults(self) -> dict[str, OptionValue]:
        return {option.name: option.default for option in self.options}


@dataclass(frozen=True)
class DealRow:
    players: int
    hand: str  # what each player is dealt
    box: str  # what stays in the box, or in the stock
    playable: bool


@dataclass(frozen=True)
class DealTable:
    rows: tuple[DealRow, ...]
    most_players: int | None  # under these wrinkles, whatever range the deck gives


@dataclass(frozen=True)
class Setting:
    """A deck key of the game's own."""

    name: str  # such as "own_pile"; "hand.llamas" is a key inside "hand"
    about: str
    default: int | str
    allowed: range | tuple[str, ...]
    label: str = ""  # of its control in the preview; with none, it has no control
    help: str = ""  # under that control

    @property
    def option(self) -> str:
        """The name under which `Rules.options` has its value."""
        return self.name.replace(".", "_")


JoinedWords = tuple[str, Mapping[str, str]]  # the key of a sentence, and of the words in each of its fields


def _no_deal(deck: Deck) -> DealTable:
    return DealTable((), None)


def themed_defaults(
    rules: Rules, words: Words, theme: Theme, cards: Sequence[Mapping[str, str]]
) -> list[dict[str, str]]:
    """Each kind's name and other wording from the words, and its other fields from the theme."""
    kinds = (card.get("kind", "") for card in cards)
    return [
        {"name": words.get(f"names.{kind}", "")} | theme.card(kind) | words.section(f"cards.{kind}") for kind in kinds
    ]


@dataclass(frozen=True)
class Game:
    """The folder of the same name in templates/games holds its words, theme, layouts and rulebook."""

    name: str
    title: str
    players: range  # when the deck does not say
    kinds: Sequence[str]
    people: str = ""  # the kind of card that users add their own people as; each needs a name
    back: str = "back"  # a built-in layout
    faces_in_common: int = 0  # of any two cards, if that is a rule
    has_categories: bool = False  # so its lists' columns of numbers are the deck's categories
    keeps_score: bool = True  # so a spare page of its rulebook is a score sheet
    matching: int = 0  # for tiles that are matched face down: how many have each face
    shipped_decks: Sequence[str] = ()  # file names in decks/; the first takes the place of starter.yaml
    translated_fields: Sequence[str] = ()  # those of its shipped cards that hold words, besides the usual ones

    # The fields above come from game.yaml, and those below from the game's package, if it has one.
    check: Callable[[Deck], list[Problem]] = lambda deck: []  # what is wrong with a deck, and the fixes
    deal_table: Callable[[Deck], DealTable] = _no_deal
    simulator: Simulator | None = None
    settings: tuple[Setting, ...] = ()
    points: str = ""  # the setting that rulebooks know as `points`
    audience: str = ""  # the setting that says whom a deck is worded for; the words have a section of that name
    repeat: str = ""  # the setting that says up to how many cards its people are repeated
    joined_words: Sequence[JoinedWords] = ()  # every sentence that it makes with `Words.joined`
    wrinkles: Mapping[str, WrinkleSpec] = field(default_factory=dict)
    # The game with its settings, wrinkles and measures worded for a deck's `own_names`.
    renamed: Callable[["Game", Mapping[str, str]], "Game"] = lambda game, own_names: game
    advice: str = ""  # printed at the end of `deckgen wrinkles`
    fields: tuple[str, ...] = ("name",)  # card fields that the rules or rulebook use, whatever the layout
    own_kind: str = ""  # the kind of card that users make up
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # that kind's fields: values and meanings
    counted_as: Callable[[Card], str] = lambda card: card.kind  # a card's key in `Fix.cards`
    new_card: Callable[[str], dict[str, str]] = lambda key: {"kind": key}  # the fields of a card with that key
    # From every card's fields (with `kind` and `count`) to each one's defaults, `layout` among them.
    card_defaults: Callable[[Rules, Words, Theme, Sequence[Mapping[str, str]]], list[dict[str, str]]] = themed_defaults
    # By kind: the colours that `card_defaults` shares out among cards with none. A reprint keeps those printed.
    shared_colours: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # For this many people: who is on each card, counted from 0. Raises BadInput.
    seating: Callable[[int], Sequence[Sequence[int]]] | None = None
    after_reading: Callable[[Deck], Deck] = lambda deck: deck  # adds what the game derives from the cards
    derived_fields: tuple[str, ...] = ()  # those that it adds, which layouts may use and nobody types
    never_dealt: Callable[[Deck], str] = lambda deck: ""  # such as "6 alpacas and 2 of the 8 llamas"
    quiet_notes: tuple[str, ...] = ()  # codes that `check` prints and `build` does not
    oversize_note: str = ""  # the code of its note on a deck that has more people than usual
    page_hints: Mapping[str, str] = field(default_factory=dict)  # by code: for the page, in place of a check's advice
    facts: Callable[[Deck], Mapping[str, Any]] = lambda deck: {}  # what its rulebook reads as `built_in`
    figures: Mapping[str, Callable[[Deck], Figure]] = field(default_factory=dict)

    @property
    def has_deal(self) -> bool:
        return self.deal_table is not _no_deal

    def as_in(self, deck: Deck) -> "Game":
        """For whatever the user reads, since the deck may have renamed some of its cards."""
        return self.renamed(self, deck.own_names)

    def is_playable(self, deck: Deck) -> bool:
        """Whether every table size in the deck's range can be dealt."""
        if not self.has_deal:
            return True
        rows = self.deal_table(deck).rows
        return bool(rows) and all(row.playable for row in rows)

    @property
    def default_options(self) -> dict[str, int | str]:
        return {setting.option: setting.default for setting in self.settings}


@dataclass(frozen=True)
class Starter:
    """A deck that `deckgen new` and the start page offer to copy."""

    name: str  # for `--from`
    game: Game | None
    title: str
    deck: Path
    about: str
    picture: str = "icons/card.svg"  # an SVG file in templates/
    photos: str = ""  # how many suit it, such as "12 to 36"
    order: int = 100
    # The deck's sample people move to a spreadsheet, where the user's own replace them.
    list_file: str = "cards.csv"
    columns: Sequence[str] = ("name", "picture")
    list_entry: str = ""  # the lines that name the spreadsheet under `cards`; by default, only its file and kind
    fill_up: bool = False  # keep enough of the samples for the deck to stay the same size

    @property
    def people(self) -> str | None:
        """The kind of card that people go on: "" for any card, and None if it takes no people."""
        if self.game is None:
            return ""
        return self.game.people or None
