"""Figures with 95% intervals. Games are independent; the rounds within one are not, so the game is the unit."""

from collections.abc import Sequence
from math import inf, sqrt
from typing import NamedTuple

Z = 1.959964
_STUDENT = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    def differs_from(self, other: "Estimate") -> bool:
        """Whether the intervals are clear of each other, which is stricter than a 5% test."""
        return self.low > other.high or self.high < other.low


def mean(amounts: Sequence[float], per: Sequence[float]) -> Estimate:
    """Total `amounts` over total `per`, each given game by game."""
    value, variance = _ratio(amounts, per)
    if len(amounts) == 1:
        return Estimate(value, 0, inf)
    margin = _student(len(amounts) - 1) * sqrt(variance)
    return Estimate(value, max(value - margin, 0), value + margin)


def share(hits: Sequence[float], tries: Sequence[float]) -> Estimate:
    """Wilson's interval, on the number of independent tries that would vary as much as these games do."""
    value, variance = _ratio(hits, tries)
    size = min(value * (1 - value) / variance, sum(tries)) if variance > 1e-15 else len(hits)
    pull = Z * Z / size
    centre = (value + pull / 2) / (1 + pull)
    margin = sqrt(pull * value * (1 - value) + pull * pull / 4) / (1 + pull)
    return Estimate(value, max(min(centre - margin, value), 0), min(max(centre + margin, value), 1))


def _ratio(tops: Sequence[float], bottoms: Sequence[float]) -> tuple[float, float]:
    """The ratio of the totals, and its variance by the delta method."""
    games, total = len(tops), sum(bottoms)
    ratio = sum(tops) / total
    scatter = sum((top - ratio * bottom) ** 2 for top, bottom in zip(tops, bottoms, strict=True))
    return ratio, scatter * games / max(games - 1, 1) / total**2


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, to within 0.01."""
    return _STUDENT.get(freedom) or Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.556 / freedom**3
