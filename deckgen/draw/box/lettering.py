"""Outlined display type, which makes a title into a logo."""

from collections.abc import Sequence
from typing import Any

from deckgen.colours import INK
from deckgen.drawing import Group, Item, Shape, Text, moved
from deckgen.units import POINT

_OUTLINE = 0.17  # ems, half of it hidden under the letter
_SHADOW = 0.06


def outlined(items: Sequence[Item]) -> list[Item]:
    """The same text over an ink outline and shadow. Those are paths, so the words are still in the PDF only once."""
    under: list[Item] = []
    for text in items:
        if isinstance(text, Text) and (outline := _glyph_outlines(text)):
            em = text.size * POINT
            edge = Shape(outline, INK, INK, _OUTLINE * em, join=1)
            under += [Group([edge], moved(_SHADOW * em / 2, _SHADOW * em)), edge]
    return [*under, *items]


class _Pen:
    """Takes glyphs from HarfBuzz, in font units with y running up."""

    def __init__(self) -> None:
        self.segments: list[tuple[Any, ...]] = []
        self.x = self.y = self.scale = 0.0

    def _placed(self, *points: tuple[float, float]) -> list[float]:
        return [side for x, y in points for side in (self.x + x * self.scale, self.y - y * self.scale)]

    def moveTo(self, point: tuple[float, float]) -> None:
        self.segments.append(("m", *self._placed(point)))

    def lineTo(self, point: tuple[float, float]) -> None:
        self.segments.append(("l", *self._placed(point)))

    def curveTo(self, *points: tuple[float, float]) -> None:
        self.segments.append(("c", *self._placed(*points)))

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        (x0, y0), (x1, y1, x2, y2) = self.segments[-1][-2:], self._placed(control, end)
        self.segments.append(("c", (x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3, (x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3, x2, y2))

    def closePath(self) -> None:
        self.segments.append(("h",))


def _glyph_outlines(text: Text) -> list[tuple[Any, ...]]:
    pen, em, start = _Pen(), text.size * POINT, text.x
    for word in text.words:
        pen.scale, x = em / word.font.units_per_em, start
        for glyph, advance, across, up in (glyph for cluster in word.clusters for glyph in cluster.glyphs):
            pen.x, pen.y = x + across * pen.scale, text.y - up * pen.scale
            word.font.shaper.draw_glyph_with_pen(glyph, pen)
            x += advance * pen.scale
        start += word.width * em
    return pen.segments
