"""Letters as outlines."""

from functools import lru_cache
from typing import Any

from deckgen.drawing import Font, Matrix, Outline, Text
from deckgen.units import POINT

SLANT = 0.2  # of the italics made for a font that has none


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
    font.shaper.draw_glyph_with_pen(glyph, recorder := _Recorder())
    return recorder.segments


def text_outline(text: Text) -> Outline:
    """The letters as they lie on the page."""
    segments: list[tuple[Any, ...]] = []
    em, x = text.size * POINT, text.x
    for word in text.words:
        scale = em / word.font.units_per_em
        for glyph, advance, across, up in (glyph for cluster in word.clusters for glyph in cluster.glyphs):
            placing = Matrix(scale, 0, scale * SLANT * text.slanted, -scale, x + across * scale, text.y - up * scale)
            for kind, *at in glyph_outline(word.font, glyph):
                points = map(placing.apply, at[::2], at[1::2])
                segments.append((kind, *(side for point in points for side in point)))
            x += advance * scale
    return tuple(segments)
