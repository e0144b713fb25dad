"""A deck's cards as the rules see them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from deckgen.games.danger_llamas.kinds import CHARACTER, KINDS, NOUNS, colour_name, kind_of
from deckgen.model import Card, Deck
from deckgen.problems import plural


class Piece(NamedTuple):
    """One physical card. Only characters have a colour and a name."""

    kind: str
    colour: str = ""
    name: str = ""


@dataclass(frozen=True)
class Supply:
    counts: Mapping[str, int]  # of every kind
    characters: tuple[Piece, ...]  # one for each copy
    different_characters: int
    own_names: Mapping[str, str] = field(default_factory=dict)

    def noun(self, kind: str) -> str:
        """For messages. It takes an s in the plural."""
        return f"{self.own_names[kind]} card" if kind in self.own_names else NOUNS.get(kind, "special card")

    def any(self, kind: str) -> str:
        """With an article, for a kind whose usual noun takes "a"."""
        return f"{'one' if kind in self.own_names else 'a'} {self.noun(kind)}"

    def counted(self, count: int, kind: str) -> str:
        """Such as "2 Safety Steves"."""
        return plural(count, self.noun(kind))

    @property
    def colours(self) -> Counter[str]:
        return Counter(piece.colour for piece in self.characters)


def character_name(card: Card) -> str:
    """Equal for two cards that players would take for the same character."""
    return " ".join(card.name.casefold().split()) or card.identity


def supply_of(deck: Deck) -> Supply:
    counts = dict.fromkeys([*KINDS, *deck.rules.own_cards], 0)
    characters: list[Piece] = []
    for card in deck.cards:
        if kind_of(card) in counts:
            counts[kind_of(card)] += card.count
        if card.kind == CHARACTER:
            characters += [Piece(CHARACTER, colour_name(card.get("colour")), character_name(card))] * card.count
    return Supply(counts, tuple(characters), len({piece.name for piece in characters}), deck.own_names)
