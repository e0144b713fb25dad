"""Geometry of a drawing's items: their bounds, the area inside a shape, and the outlines of text."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from deckgen.base.units import POINT
from deckgen.model.drawing import IDENTITY, Box, Font, Item, Matrix, Outline, Picture, Shape, Text, outline_bounds

_MITRE = 2  # stroke widths that a pointed corner may reach past its outline
_OVERHANG = 0.3  # ems that italics and accents may reach past a run's ends
SLANT = 0.2  # of the italics made for a font that has none


def extent(item: Item, tight: bool = False) -> Box | None:
    """A box round all that `item` paints. Unless `tight`, a clipped group is taken to fill its clip."""
    if isinstance(item, Picture):
        return item.box
    if isinstance(item, Text):
        box, em = item.bounds, item.size * POINT
        return Box(box.x - _OVERHANG * em, box.y, box.width + 2 * _OVERHANG * em, box.height).grown(0.03 * em)
    if isinstance(item, Shape):
        if all(segment[0] == "h" for segment in item.outline):  # no points
            return None
        point = max(_MITRE, (item.mitre_limit or 0) / 2)
        reach = item.stroke_width * (0.5 if item.join and item.cap != 2 else point) if item.stroke else 0
        return outline_bounds(item.outline).grown(reach)
    clip = outline_bounds(item.clip) if item.clip else None
    inner = clip if clip and not tight else union(extent(child, tight) for child in item.items)
    shown = common(inner, clip) if inner and clip else inner
    return item.matrix.bounds(shown) if shown else None


def common(one: Box, other: Box) -> Box | None:
    """Where two boxes overlap."""
    x, y = max(one.x, other.x), max(one.y, other.y)
    width, height = min(one.right, other.right) - x, min(one.bottom, other.bottom) - y
    return Box(x, y, width, height) if width > 0 and height > 0 else None


def meet(one: Box, other: Box) -> bool:
    """Whether two boxes overlap; quicker than `common`."""
    x, y, width, height = one
    left, top, across, down = other
    return y < top + down and top < y + height and x < left + across and left < x + width


def union(boxes: Iterable[Box | None]) -> Box | None:
    corners = [corner for box in boxes if box for corner in ((box.x, box.y), (box.right, box.bottom))]
    return Box.around(corners) if corners else None


class Interior(NamedTuple):
    """The area on the inner side of every edge of a shape, clear of its stroke. A concave shape has more."""

    edges: list[tuple[float, float, float]]  # inside where a * x + b * y + c >= 0

    @staticmethod
    def of(shape: Shape, matrix: Matrix = IDENTITY) -> "Interior":
        if sum(segment[0] == "m" for segment in shape.outline) != 1:
            return Interior([])
        points: list[tuple[float, float]] = []
        for kind, *at in shape.outline:
            if kind == "c":
                x, y = ((start + 3 * (at[n] + at[n + 2]) + at[n + 4]) / 8 for n, start in enumerate(points[-1]))
                points.append((x, y))  # the curve's middle
            if at:
                points.append((at[-2], at[-1]))
        sides = list(pairwise(matrix.apply(*point) for point in (*points, points[0])))
        winding = math.copysign(1, sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in sides))
        clear = shape.stroke_width * math.hypot(*matrix[:2]) / 2 if shape.stroke else 0
        edges = []
        for (x1, y1), (x2, y2) in sides:
            if (length := math.hypot(x2 - x1, y2 - y1)) > 1e-6:
                a, b = winding * (y1 - y2) / length, winding * (x2 - x1) / length
                edges.append((a, b, -a * x1 - b * y1 - clear))
        return Interior(edges)

    def holds(self, box: Box) -> bool:
        x, y, width, height = box
        for a, b, c in self.edges:
            if a * (x if a > 0 else x + width) + b * (y if b > 0 else y + height) + c < -1e-9:
                return False
        return bool(self.edges)


class _Recorder:
    """A HarfBuzz drawing pen that keeps segments, with quadratic curves made cubic."""

    def __init__(self) -> None:
        self.segments: list[tuple[Any, ...]] = []

    def moveTo(self, point: tuple[float, float]) -> None:
        self.segments.append(("m", *point))

    def lineTo(self, point: tuple[float, float]) -> None:
        self.segments.append(("l", *point))

    def curveTo(self, *points: tuple[float, float]) -> None:
        self.segments.append(("c", *(side for point in points for side in point)))

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        (x0, y0), (x1, y1), (x2, y2) = self.segments[-1][-2:], control, end
        self.segments.append(("c", (x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3, (x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3, x2, y2))

    def closePath(self) -> None:
        self.segments.append(("h",))


@lru_cache(maxsize=4096)
def glyph_outline(font: Font, glyph: int) -> Outline:
    """In font units, with y running up."""
    recorder = _Recorder()
    font.shaper.draw_glyph_with_pen(glyph, recorder)
    return recorder.segments


def text_outline(text: Text) -> Outline:
    """The letters as they lie on the page."""
    segments: list[tuple[Any, ...]] = []
    em, x = text.size * POINT, text.x
    slant = SLANT if text.slanted else 0
    for word in text.words:
        scale = em / word.font.units_per_em
        for glyph, advance, across, up in (glyph for cluster in word.clusters for glyph in cluster.glyphs):
            placing = Matrix(scale, 0, scale * slant, -scale, x + across * scale, text.y - up * scale)
            for kind, *at in glyph_outline(word.font, glyph):
                points = map(placing.apply, at[::2], at[1::2])
                segments.append((kind, *(side for point in points for side in point)))
            x += advance * scale
    return tuple(segments)
