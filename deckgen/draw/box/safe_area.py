"""Keeping a panel's words clear of its edges, whatever its layout."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from deckgen.drawing import Drawing, Group, Text, moved, walk
from deckgen.geometry import union
from deckgen.units import Size

# Each try moves an edge in by as much as the words stick out, plus this many mm. The last four move it to its margin.
_STEPS = (0.15, 0.15, 0.5, *[math.inf] * 4)

# Draws the design at a size, with this much bleed.
Painter = Callable[[Size, float], Drawing]


class Margins(NamedTuple):
    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    @staticmethod
    def of(length: float) -> "Margins":
        return Margins(length, length, length, length)


def inset(paint: Painter, size: Size, bleed: float, insets: Margins) -> Drawing:
    """The design drawn smaller by `insets`, with its bleed filling the difference."""
    left, top, right, bottom = insets
    inner = paint(Size(size.width - left - right, size.height - top - bottom), bleed + max(insets))
    return Drawing(size, [Group(inner.items, moved(left, top))], bleed) if any(insets) else inner


def safe_insets(paint: Painter, size: Size, bleed: float, margins: Margins, least: Iterable[float] = ()) -> Margins:
    """How far to draw a design in from each edge, for its words to be inside `margins`."""
    insets = Margins(*least)
    for step in _STEPS:
        marks = walk(inset(paint, size, bleed, insets).items)
        words = union(matrix.bounds(mark.bounds) for mark, matrix in marks if isinstance(mark, Text))
        rooms = (words.x, words.y, size.width - words.right, size.height - words.bottom) if words else margins
        short = [margin - room for margin, room in zip(margins, rooms, strict=True)]
        if max(short) <= 0:
            break
        # Words are never outside the design, so it need not come in further than the margin.
        insets = Margins(
            *(
                min(own + lack + step, max(margin, own)) if lack > 0 else own
                for own, lack, margin in zip(insets, short, margins, strict=True)
            )
        )
    return insets


def inside_margins(paint: Painter, size: Size, bleed: float, margins: Margins) -> Drawing:
    return inset(paint, size, bleed, safe_insets(paint, size, bleed, margins))
