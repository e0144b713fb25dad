"""A tuck box laid flat, seen from its printed side.

                  tuck
           dust   lid     dust
    seam   left   front   right   back
           dust   bottom  dust
                  seal

The lid hinges on the front and the thumb notch is in the back, so the front has no cut edge. In two pieces, the
right side and the back get a seam of their own, and take the bottom with them.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from deckgen.draw.box.sizes import InnerSize
from deckgen.model.drawing import Box, Outline, line

Point = tuple[float, float]
Edge = tuple[Point, Point]
Role = Literal["front", "back", "left", "right", "lid", "bottom", "second_bottom", "tuck", "dust", "seam", "seal"]

NOTCH_DEPTH = 6.5
_NOTCH_WIDTH = 19.0
_TUCK = 14.0
_GLUE_TAB = 10.0
_DUST_FLAP = 16.0
_RELIEF = 0.8  # flaps are this much narrower at each side than the opening they fold into


class Panel(NamedTuple):
    role: Role
    points: tuple[Point, ...]

    @property
    def box(self) -> Box:
        return Box.around(self.points)

    @property
    def edges(self) -> list[Edge]:
        points = [(round(x, 6), round(y, 6)) for x, y in self.points]
        return [(min(ends), max(ends)) for ends in zip(points, [*points[1:], points[0]], strict=True)]


@dataclass(frozen=True)
class Piece:
    """One piece of card. An edge that two panels share is a fold, and every other edge is a cut."""

    panels: Sequence[Panel]

    @property
    def bounds(self) -> Box:
        return Box.around(point for panel in self.panels for point in panel.points)

    @property
    def cuts(self) -> list[Edge]:
        return self._edges_used(1)

    @property
    def folds(self) -> list[Edge]:
        return self._edges_used(2)

    def _edges_used(self, times: int) -> list[Edge]:
        uses = Counter(edge for panel in self.panels for edge in panel.edges)
        return [edge for edge, count in uses.items() if count == times]


def edge_lines(edges: Sequence[Edge]) -> Outline:
    return [segment for start, end in edges for segment in line(*start, *end)]


def one_piece(inside: InnerSize) -> list[Piece]:
    front, back = _half(inside, "front", 0), _half(inside, "back", inside.depth + inside.width)
    return [Piece([_seam(inside), *front, *back, *_lid(inside), *_bottom(inside)])]


def two_pieces(inside: InnerSize) -> list[Piece]:
    return [
        Piece([_seam(inside), *_half(inside, "front", 0), *_lid(inside)]),
        Piece([_seam(inside), *_half(inside, "back", 0), *_bottom(inside)]),
    ]


def _half(inside: InnerSize, face: Literal["front", "back"], x: float) -> list[Panel]:
    """A side with its dust flaps, and the face to its right."""
    width, height, depth = inside
    side, wall = Box(x, 0, depth, height), Box(x + depth, 0, width, height)
    dust = [(0, 0), (_RELIEF, 1.5), (min(3, depth / 4), _DUST_FLAP)]
    notch = []
    if face == "back":
        notch = [(wall.centre[0] - _NOTCH_WIDTH / 2 * across, NOTCH_DEPTH * down) for across, down in _arc(180)]
    first, *others = wall.corners
    return [
        Panel("left" if face == "front" else "right", side.corners),
        _flap("dust", dust, x, depth, 0, -1),
        _flap("dust", dust, x, depth, height, 1),
        Panel(face, (first, *notch, *others)),
    ]


def _lid(inside: InnerSize) -> list[Panel]:
    width, _, depth = inside
    radius = _TUCK - 5
    corner = [(_RELIEF + radius * (1 - cos), _TUCK - radius * (1 - sin)) for cos, sin in _arc(90)]
    tuck = _flap("tuck", [(0, 0), (_RELIEF, 1.5), *corner], depth, width, -depth, -1)
    return [Panel("lid", Box(depth, -depth, width, depth).corners), tuck]


def _bottom(inside: InnerSize) -> list[Panel]:
    width, height, depth = inside
    seal = _flap("seal", [(0, 0), (_GLUE_TAB / 2, _GLUE_TAB)], depth, width, height + depth, 1)
    return [Panel("bottom", Box(depth, height, width, depth).corners), seal]


def _seam(inside: InnerSize) -> Panel:
    """It is glued behind a face rather than a side, so that it is wide enough however thin the deck."""
    return Panel("seam", ((0, 0), (0, inside.height), (-_GLUE_TAB, inside.height - _GLUE_TAB), (-_GLUE_TAB, _GLUE_TAB)))


def _flap(role: Role, profile: Sequence[Point], x: float, width: float, y: float, down: int) -> Panel:
    """A symmetrical flap on a level hinge. `profile` is its left edge: how far in, and how far out from the hinge."""
    left = [(x + inset, y + down * out) for inset, out in profile]
    right = [(x + width - inset, y + down * out) for inset, out in reversed(profile)]
    return Panel(role, (*left, *right))


def _arc(degrees: int) -> list[Point]:
    return [(math.cos(math.radians(step)), math.sin(math.radians(step))) for step in range(0, degrees + 1, 6)]
