"""A deck as read: its piles, cards, tokens and rules, each with the place where it was written."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from deckgen.base.colours import OwnColours
from deckgen.base.files import plain_name, portable_name
from deckgen.base.problems import Acceptance, Place, Problem, Value, YamlPath, listed, shortened
from deckgen.base.units import CARD_SIZES, Size
from deckgen.model.cast import EDITION, Cast
from deckgen.model.categories import Category
from deckgen.model.conditions import Condition
from deckgen.model.drawing import Box, Outline, shape_outline
from deckgen.model.layout import FIELD, Layout
from deckgen.model.portrait import Portrait
from deckgen.model.settings import PrintSettings
from deckgen.model.theme import Theme, Words

FORMAT = 1

OptionValue = str | int | tuple[str, ...] | Mapping[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class CardList:
    """How a list's file was read, which an edit to one of its cards must follow."""

    keys: Mapping[str, str]  # in a YAML list: the key of each field
    columns: Mapping[str, int]  # in a table: the column of each field, from 0
    header_row: int | None
    chosen_headers: Collection[str]  # those that the deck names under `columns`
    encoding: str | None
    renamed: Mapping[str, str]  # the field of each header that is not its name
    shared: Mapping[str, Value]  # the keys beside the list, as typed

    @property
    def fixed_fields(self) -> dict[str, str]:
        """The shared keys that are the same for every row."""
        return {name: value.text for name, value in self.shared.items() if value.text and not FIELD.search(value.text)}

    def field_for(self, header: str) -> str:
        """A layout may know a column by its own header, such as $photo."""
        return self.renamed.get(header, header)


@dataclass(frozen=True)
class EmptyList:
    """A table that has only its headings so far."""

    file: Path
    card_list: CardList
    position: int  # that its first card will have in the deck


@dataclass(frozen=True, slots=True, eq=False)
class Address:
    """Where a card is written. Its file, and in a table its row and sheet, are the card's `place`."""

    entry: YamlPath  # in the file that has `cards`: the card itself, or the list or `for_each` that makes it
    fields: Mapping[str, str]  # the text typed for it, without what the game or a `$field` fills in
    card_list: CardList | None = None
    item: YamlPath | None = None  # in a YAML list's own file


NO_ADDRESS = Address((), {})


def shown_name(name: str, identity: str) -> str:
    """A card with no name goes by its kind and value, as in "number 3"."""
    return name or identity.replace(":", " ")


@dataclass(frozen=True)
class Pile:
    """Cards that are cut alike and printed together."""

    name: str = ""  # as typed; the deck's own pile has none
    size: Size = CARD_SIZES["poker"]  # of the box round its shape
    shape: str = "rectangle"
    place: Place = field(default=Place(Path()), compare=False)  # of its size
    is_tokens: bool = False  # each size and shape of token is a pile

    @property
    def slug(self) -> str:
        """Its part of a file's name."""
        return self.name and portable_name(plain_name(self.name))

    @property
    def measure(self) -> str:
        return str(self.size) if self.shape == "rectangle" else f"{round(self.size.height, 2):g} mm across"

    def outline(self, grown: float = 0, corners: float = 0) -> Outline:
        return shape_outline(self.shape, Box(0, 0, *self.size), grown, corners)


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """One definition or spreadsheet row of a card, tile, board or token."""

    identity: str
    kind: str  # empty when the card has none
    count: int  # 0 switches it off
    # Under normalised keys: what the user wrote, and the game's defaults (placed at the card) for the rest.
    # No value is empty. A path is relative to the folder of its value's file.
    values: Mapping[str, Value]
    place: Place
    layout: Layout
    back: Layout | None
    written: Mapping[str, Value] = field(default_factory=dict)  # only what the user wrote, empty values included
    portrait: Portrait | None = None
    from_for_each: bool = False  # so it has no line of its own to edit
    address: Address = NO_ADDRESS
    pile: Pile = Pile()
    seat: int = 0  # of a person who is in play. If only other cards show them, their `count` is 0.
    is_figure: bool = False  # drawn by us, for an empty seat
    people: tuple["Card", ...] = ()  # those whom it shows
    made_from: "Card | None" = None  # the card as it is written, with all its copies and nobody on it

    @property
    def is_in_play(self) -> bool:
        """Whether it is printed, or is a person on cards that are."""
        return bool(self.count or self.seat)

    @property
    def fields(self) -> dict[str, str]:
        return {key: value.text for key, value in self.values.items()}

    @property
    def name(self) -> str:
        return self.get("name")

    @property
    def full_name(self) -> str:
        """With its edition or whoever else is on it, so that a reprint can say which of several like cards it means."""
        others = [person.name for person in self.people if person.identity != (self.made_from or self).identity]
        name = f"{self.name} ({self.get(EDITION)})" if self.made_from and self.get(EDITION) else self.name
        return f"{name} with {listed(others)}" if others else name

    @property
    def label(self) -> str:
        """How a message names this card."""
        return "a token" if self.pile.is_tokens else f'"{shortened(shown_name(self.name, self.identity), 50)}"'

    def get(self, key: str) -> str:
        value = self.values.get(key)
        return value.text if value else ""


@dataclass(frozen=True)
class Wrinkle:
    name: str
    options: Mapping[str, OptionValue]  # every option, defaults included
    place: Place


@dataclass(frozen=True)
class Rules:
    players: range
    wrinkles: Mapping[str, Wrinkle] = field(default_factory=dict)  # in the deck's order
    options: Mapping[str, int | str] = field(default_factory=dict)  # the game's own settings, defaults included
    groups: Mapping[str, str] = field(default_factory=dict)  # each name as typed, with its colour
    own_cards: Mapping[str, str] = field(default_factory=dict)  # the kinds that the user made up, and how each plays


@dataclass(frozen=True)
class Check:
    """One of a deck's own rules for what it must hold."""

    place: Place
    where: tuple[Condition, ...] = ()  # the cards that it is about
    each: tuple[str, ...] = ()  # the fields whose values are counted apart
    unique: tuple[str, ...] = ()
    exactly: int | None = None
    at_least: int | None = None
    at_most: int | None = None
    per_player: int | None = None
    plus: int = 0

    @property
    def counted_fields(self) -> tuple[str, ...]:
        return (*self.each, *(condition.field.text for condition in self.where))


@dataclass(frozen=True, eq=False)
class Deck:
    path: Path
    title: str
    cards: tuple[Card, ...]
    subtitle: str = ""
    link: str = ""
    logo: Value | None = None  # a path as typed
    dedication: str = ""
    blurb: str = ""
    game: str | None = None
    rules: Rules = Rules(range(0))
    piles: tuple[Pile, ...] = (Pile(),)  # its own first; any may be empty
    tokens: tuple[Card, ...] = ()
    fonts: tuple[Value, ...] = ()  # paths as typed
    icons: Mapping[str, Value] = field(default_factory=dict)  # paths as typed, by normalised name
    rulebook: Value | None = None  # a path as typed
    template_folders: tuple[Path, ...] = ()  # where its game's templates are looked for, in order
    colours: OwnColours = field(default_factory=dict)
    checks: tuple[Check, ...] = ()
    categories: tuple[Category, ...] = ()
    unused_categories: tuple[Category, ...] = ()  # columns of numbers that the deck leaves out
    cast: Cast | None = None  # if it puts people on its cards
    empty_list: EmptyList | None = None  # where the first of those people is to go
    words: Words = field(default_factory=Words)
    theme: Theme = field(default_factory=Theme)
    panels: Mapping[str, Layout] = field(default_factory=dict)  # of the box and the covers, by their built-in names
    own_names: Mapping[str, str] = field(default_factory=dict)  # by kind, where the user has chosen the name
    print: PrintSettings = field(default_factory=PrintSettings)
    places: Mapping[str, Place] = field(default_factory=dict)  # by key: "players", "print.paper"
    accepted: tuple[Acceptance, ...] = ()
    is_complete: bool = True  # false when an error lost cards or rules, so that counting them would mislead
    warnings: tuple[Problem, ...] = ()  # from reading it, which `deckgen.load` keeps for a later check
    sources: frozenset[Path] = frozenset()  # the files that `deckgen.load` read, for a later build

    @property
    def stem(self) -> str:
        """What the output files are named after."""
        folder = self.path.absolute().parent.resolve().name
        return folder if self.path.stem.lower() == "deck" and folder else self.path.stem

    @property
    def pile(self) -> Pile:
        """Of the cards that name none."""
        return self.piles[0]

    @cached_property
    def main_pile(self) -> Pile:
        """The one that the rules are sized by: its own, or if that is empty the one with the most cards."""
        copies: Counter[Pile] = Counter()
        for card in self.cards:
            copies[card.pile] += card.count
        return self.pile if copies[self.pile] else max(self.piles, key=copies.__getitem__)

    @property
    def size(self) -> Size:
        return self.pile.size

    @property
    def card_count(self) -> int:
        return sum(card.count for card in self.cards)

    @cached_property
    def people(self) -> tuple[Card, ...]:
        """By seat, with any drawn figures."""
        return tuple(sorted((card for card in self.cards if card.seat), key=lambda card: card.seat))

    @cached_property
    def as_written(self) -> "Deck":
        """With one card for each that the user wrote, which is what an edit works on."""
        cards = dict.fromkeys(card.made_from or card for card in self.cards if not card.is_figure)
        return replace(self, cards=tuple(cards)) if self.cast else self

    @cached_property
    def pieces(self) -> tuple[Card, ...]:
        """The cards and then the tokens. An edit names one by its position here."""
        return (*self.cards, *self.tokens)

    @cached_property
    def stand_ins(self) -> dict[str, Card]:
        """By the name of a kind's usual picture or icon: the card to show instead, when all have other pictures."""
        by_kind: dict[str, list[Card]] = {}
        for card in self.cards:
            if card.count:
                by_kind.setdefault(card.kind, []).append(card)
        found = {}
        for kind, cards in by_kind.items():
            usual, pictures = self.theme.card(kind), {card.get("picture") for card in cards}
            if "picture" in usual and self.words.get(f"names.{kind}", "") and usual["picture"] not in pictures:
                found[usual["picture"]] = cards[0]
                if usual.get("icon") == f"icons/{kind}.svg" and len(pictures) == 1:
                    found[usual["icon"]] = cards[0]
        return found

    @cached_property
    def card_numbers(self) -> dict[Pile, dict[str, int]]:
        """By identity, from 1 in each pile. Copies share a number, and a card that is switched off has none."""
        numbers: dict[Pile, dict[str, int]] = {pile: {} for pile in self.piles}
        for card in self.cards:
            if card.count:
                numbers[card.pile][card.identity] = len(numbers[card.pile]) + 1
        return numbers

    def card_at(self, place: Place) -> Card | None:
        """The card that is written on this line, if just one is."""
        cards = [one for one in self._cards_by_line.get(place._replace(column=None), ()) if not one.pile.is_tokens]
        return cards[0] if len(cards) == 1 else None

    def piece_at(self, place: Place) -> Card | None:
        """The same for a card or a token."""
        cards = self._cards_by_line.get(place._replace(column=None), ())
        return next(iter(cards)) if len(cards) == 1 else None

    @cached_property
    def _cards_by_line(self) -> dict[Place, set[Card]]:
        found: dict[Place, set[Card]] = {}
        for card in self.pieces:
            for place in (card.place, *(value.place for value in card.written.values())):
                found.setdefault(place._replace(column=None), set()).add(card)
        return found

    def place_of(self, *keys: str) -> Place:
        """Where the first of `keys` that the deck sets is written; else the top of the deck."""
        return next((self.places[key] for key in keys if key in self.places), Place(self.path, 1))
