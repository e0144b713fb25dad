"""A deck's cards as the rules see them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from deckgen.games.danger_llamas.kinds import CHARACTER, KINDS, colour_name
from deckgen.model import Card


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

    @property
    def colours(self) -> Counter[str]:
        return Counter(piece.colour for piece in self.characters)


def character_name(card: Card) -> str:
    """Equal for two cards that players would take for the same character."""
    return " ".join(card.name.casefold().split()) or card.identity


def supply_of(cards: Iterable[Card]) -> Supply:
    counts = dict.fromkeys(KINDS, 0)
    characters: list[Piece] = []
    for card in cards:
        if card.kind in counts:
            counts[card.kind] += card.count
        if card.kind == CHARACTER:
            characters += [Piece(CHARACTER, colour_name(card.get("colour")), character_name(card))] * card.count
    return Supply(counts, tuple(characters), len({piece.name for piece in characters}))
