"""The diagrams that a game can ask its rulebook to draw."""

from collections.abc import Sequence
from typing import NamedTuple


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
