"""The ranks, what follows what, and scoring."""

from collections.abc import Iterable

PLAYERS = range(2, 7)
HAND_SIZE = 6
LLAMA = 10  # a rank is named by the points it costs
RANKS = (1, 2, 3, 4, 5, 6, LLAMA)
FOLLOWS = dict(zip(RANKS, RANKS[1:] + RANKS[:1], strict=True))
COPIES = 8  # of each rank, in the standard deck
WHITE, BLACK = 1, 10
STANDARD_TOKENS = {WHITE: 50, BLACK: 20}

_NUMBERS = {str(rank): rank for rank in RANKS if rank != LLAMA}


def rank_of(kind: str, value: str) -> int | None:
    """None for a number card whose value is not from 1 to 6."""
    return LLAMA if kind == "llama" else _NUMBERS.get(value.strip())


def score(hand: Iterable[int]) -> int:
    """The penalty for the ranks left in a hand: each counts once."""
    return sum(set(hand))
