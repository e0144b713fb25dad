"""What the rest of deckgen needs to know about a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from deckgen.model import Deck, OptionValue, Rules
from deckgen.problems import Problem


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
class Game:
    name: str
    title: str
    players: range  # when the deck does not say
    keys: tuple[str, ...]  # its top-level deck keys besides `players` and `wrinkles`
    kinds: tuple[str, ...]
    fields: tuple[str, ...]  # card fields that the rules or rulebook use, whatever the layout
    wrinkles: Mapping[str, WrinkleSpec]
    back: str  # a built-in layout
    # From every card's fields (with `kind` and `count`) to each one's defaults, `layout` among them.
    card_defaults: Callable[[Rules, Sequence[Mapping[str, str]]], list[dict[str, str]]]
    check: Callable[[Deck], list[Problem]]
    deal_table: Callable[[Deck], DealTable]
    # By kind: the colours that `card_defaults` shares out among cards with none. A reprint keeps those printed.
    shared_colours: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
