"""Packing discs of different sizes into a circle, a hexagon or a rectangle.

A reprint must match cards that another computer drew. So this uses only `Random.random`, arithmetic and square roots,
which give the same bits everywhere. `**`, `hypot`, the sines and a `sum` of floats do not.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import sqrt
from random import Random
from typing import NamedTuple

from deckgen.base.units import Size

_SPREADS = (1, 0.75, 0.5, 0.25, 0)  # how much is kept of the differences between the sizes wanted
_TRIES = 4
_STEPS = 80
_SWELLING = range(20, 65)  # the steps between finding places and settling into them
_MOST_GROWTH = 1.2  # of a disc, into room that the others have left
_SIN_60 = sqrt(3) / 2


@dataclass(slots=True)
class Disc:
    x: float
    y: float
    radius: float

    def distance(self, other: "Disc") -> float:
        across, down = other.x - self.x, other.y - self.y
        return sqrt(across * across + down * down)


class Room(NamedTuple):
    """The largest `shape` within `size`, with its middle at (0, 0)."""

    shape: str
    size: Size

    def walls(self, disc: Disc) -> list[tuple[float, float, float]]:
        """For each wall that the disc is nearest: the way out through it, and its distance from the disc's middle."""
        width, height = self.size
        right, down = (1 if disc.x > 0 else -1), (1 if disc.y > 0 else -1)
        if self.shape == "circle":
            out = sqrt(disc.x * disc.x + disc.y * disc.y) or 1
            walls = [(disc.x / out, disc.y / out, min(width, height))]
        elif self.shape == "hexagon" and height > width:  # it stands on a point
            turned = Room(self.shape, self.size.turned()).walls(Disc(disc.y, disc.x, disc.radius))
            return [(y, x, wall) for x, y, wall in turned]
        elif self.shape == "hexagon":
            across = min(width * _SIN_60, height)
            walls = [(0, down, across), (right * _SIN_60, down / 2, across), (right * _SIN_60, -down / 2, across)]
        else:
            walls = [(right, 0, width), (0, down, height)]
        return [(x, y, across / 2 - x * disc.x - y * disc.y) for x, y, across in walls]


@lru_cache(maxsize=512)
def packed(sizes: tuple[float, ...], room: Room, least: float, seed: str) -> list[Disc]:
    """Discs that do not overlap, roughly in the proportions of `sizes`, none of which is under 1.

    They differ as much as leaves each `least` across. If there is no room for that, they come out smaller.
    """
    chance = Random(seed)
    for spread in _SPREADS:
        weights = [1 + spread * (size - 1) for size in sizes]
        discs = max((_shaken(weights, room, chance) for _ in range(_TRIES)), key=_area)
        if 2 * min(disc.radius for disc in discs) >= least:
            break
    return discs


def _area(discs: list[Disc]) -> int:
    return sum(round(disc.radius * disc.radius * 100) for disc in discs)


def _shaken(wanted: list[float], room: Room, chance: Random) -> list[Disc]:
    """Discs are dropped at random and push each other apart, while always a little too large to fit.

    One that nothing pushes swells, so that it leaves no hole.
    """
    side, weights = min(room.size), wanted.copy()
    discs = [Disc((chance.random() - 0.5) * side / 2, (chance.random() - 0.5) * side / 2, 0) for _ in weights]
    pairs = list(combinations(range(len(discs)), 2))
    scale = fit = side / 4 / sqrt(len(discs))
    for step in range(_STEPS):
        squeezed = scale * (1 + 0.2 * (_STEPS - step) / _STEPS)
        for one, other in pairs:
            _push_apart(discs[one], discs[other], (weights[one] + weights[other]) * squeezed)
        fits = []  # for each disc, the scale at which it would touch something
        for disc, weight in zip(discs, weights, strict=True):
            for x, y, wall in room.walls(disc):
                if (over := weight * squeezed - wall) > 0:
                    disc.x, disc.y = disc.x - x * over / 2, disc.y - y * over / 2
            fits.append(min(wall for _, _, wall in room.walls(disc)) / weight)
        for one, other in pairs:
            touching = discs[one].distance(discs[other]) / (weights[one] + weights[other])
            fits[one], fits[other] = min(fits[one], touching), min(fits[other], touching)
        fit = min(fits)
        scale = max(fit, scale * 0.9)
        for index in range(len(discs)):
            if step in _SWELLING and fits[index] > (fit + squeezed) / 2:
                weights[index] = min(weights[index] * 1.01, wanted[index] * _MOST_GROWTH)
    return [Disc(disc.x, disc.y, weight * fit) for disc, weight in zip(discs, weights, strict=True)]


def _push_apart(one: Disc, other: Disc, wanted: float) -> None:
    if 0 < (distance := one.distance(other)) < wanted:
        share = (wanted - distance) / distance / 2
        across, down = (other.x - one.x) * share, (other.y - one.y) * share
        one.x, one.y, other.x, other.y = one.x - across, one.y - down, other.x + across, other.y + down
