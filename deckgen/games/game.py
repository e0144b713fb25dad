"""What the rest of deckgen needs to know about a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from deckgen.games.figures import Figure
from deckgen.games.findings import Finding
from deckgen.games.simulation import Simulator
from deckgen.model import Card, Deck, OptionValue, Rules
from deckgen.problems import Problem
from deckgen.theme import Theme
from deckgen.words import Words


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

    @property
    def option(self) -> str:
        """The name under which `Rules.options` has its value."""
        return self.name.replace(".", "_")


def themed_defaults(
    rules: Rules, words: Words, theme: Theme, cards: Sequence[Mapping[str, str]]
) -> list[dict[str, str]]:
    """Each kind's name from the words, and its other fields from the theme."""
    kinds = (card.get("kind", "") for card in cards)
    return [{"name": words.get(f"names.{kind}", "")} | theme.card(kind) for kind in kinds]


@dataclass(frozen=True)
class Game:
    """Its words, theme, layouts and rulebook are in the folder of the same name under templates/games."""

    name: str
    title: str
    players: range  # when the deck does not say
    kinds: tuple[str, ...]
    findings: Callable[[Deck], list[Finding]]  # what is wrong with a deck, and the fixes
    deal_table: Callable[[Deck], DealTable]
    simulator: Simulator
    settings: tuple[Setting, ...] = ()
    points: str = ""  # the setting that rulebooks know as `points`
    wrinkles: Mapping[str, WrinkleSpec] = field(default_factory=dict)
    advice: str = ""  # printed at the end of `deckgen wrinkles`
    fields: tuple[str, ...] = ("name",)  # card fields that the rules or rulebook use, whatever the layout
    people: str = ""  # the kind of card that users add their own people as; each needs a name
    own_kind: str = ""  # the kind of card that users make up
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # that kind's fields: values and meanings
    counted_as: Callable[[Card], str] = lambda card: card.kind  # a card's key in `Fix.cards`
    new_card: Callable[[str], dict[str, str]] = lambda key: {"kind": key}  # the fields of a card with that key
    back: str = "back"  # a built-in layout
    # From every card's fields (with `kind` and `count`) to each one's defaults, `layout` among them.
    card_defaults: Callable[[Rules, Words, Theme, Sequence[Mapping[str, str]]], list[dict[str, str]]] = themed_defaults
    # By kind: the colours that `card_defaults` shares out among cards with none. A reprint keeps those printed.
    shared_colours: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    completed: Callable[[Deck], Deck] = lambda deck: deck  # adds what follows from its cards, once they are read
    never_dealt: Callable[[Deck], str] = lambda deck: ""  # such as "6 alpacas and 2 of the 8 llamas"
    quiet_notes: tuple[str, ...] = ()  # codes that `check` prints and `build` does not
    facts: Callable[[Deck], Mapping[str, Any]] = lambda deck: {}  # what its rulebook reads as `built_in`
    figures: Mapping[str, Callable[[Deck], Figure]] = field(default_factory=dict)

    def check(self, deck: Deck) -> list[Problem]:
        return [finding.problem for finding in self.findings(deck)]

    @property
    def default_options(self) -> dict[str, int | str]:
        return {setting.option: setting.default for setting in self.settings}
