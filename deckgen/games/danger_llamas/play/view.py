"""All that a player can see, and the choices they are asked to make. Nothing here leads to anybody else's cards."""

from dataclasses import dataclass, field
from typing import Protocol

from deckgen.games.danger_llamas.house_rules import HouseRules
from deckgen.games.danger_llamas.supply import Piece

Spot = tuple[int, int]  # a seat, and a position in its pile from the bottom


@dataclass(slots=True)
class Table:
    """What everybody knows."""

    house: HouseRules
    sides: int  # a seat's side is its number modulo this, which puts partners opposite
    points: list[int]  # by side
    playing: list[int] = field(default_factory=list)  # the seats in this round, from its leader
    face_down: list[Spot] = field(default_factory=list)
    bid: int = 0
    bidders: list[int] = field(default_factory=list)  # in order, so the last holds the bid
    passed: int = 0
    last_auction_jumped: bool = False  # somebody raised by more than one

    def partner(self, seat: int) -> int | None:
        """Only a partner who is in this round."""
        if not self.house.teams:
            return None
        opposite = (seat + self.sides) % (2 * self.sides)
        return opposite if opposite in self.playing else None

    def are_rivals(self, seat: int, other: int) -> bool:
        return (seat - other) % self.sides != 0


@dataclass(slots=True)
class Seat:
    """What one player knows."""

    number: int
    table: Table
    hand: list[Piece]
    pile: list[Piece] = field(default_factory=list)  # from the bottom


class Bot(Protocol):
    def lay(self, seat: Seat) -> Piece:
        """The first card of a round."""

    def lay_or_open(self, seat: Seat) -> Piece | int:
        """Another card, or the opening bid."""

    def raise_or_pass(self, seat: Seat) -> int | None:
        """A higher bid, or None."""

    def pick(self, seat: Seat) -> Spot:
        """The next card to turn."""

    def rob(self, seat: Seat, rivals: list[int]) -> int:
        """Who pays for the runner's camel."""
