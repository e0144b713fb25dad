"""What the games' engines have in common."""

from collections.abc import Mapping
from typing import NamedTuple

ROUND_CAP = 200


class IllegalMove(Exception):
    """A bot broke the rules."""


class Outcome(NamedTuple):
    """How one simulated game went."""

    winners: list[int]  # seats, the first player being 0; none when the game reached the round cap
    tallies: Mapping[str, float]  # `rounds`, `turns`, and whatever else the game counts
