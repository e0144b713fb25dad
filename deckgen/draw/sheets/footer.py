"""The ruler and caption at the foot of a home sheet. On a full sheet, they go between the cut marks."""

from collections.abc import Sequence
from itertools import chain, pairwise

from deckgen.base.colours import BLACK
from deckgen.base.units import POINT, Size
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.sheets.imposition import FOOTER_HEIGHT
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import Style
from deckgen.model.drawing import Box, Item, Shape, line

_CLEAR = 1.0  # of a mark
_SIZES = (6.5, 5.5, 4.5)  # points


def footer(context: DrawContext, paper: Size, below: float, caption: str, marks: Sequence[Box] = ()) -> list[Item]:
    """Under `below` if the printer's margin allows."""
    margin = context.deck.print.margin
    top = min(below + 1, paper.height - margin - FOOTER_HEIGHT)
    strip = Box(margin + 5, top, paper.width - 2 * margin - 5, FOOTER_HEIGHT)
    origin = Origin("the sheet's caption", context.deck.place_of("print.paper"))
    longest = 50 if paper.width > 140 else 20
    crossing = sorted(mark.x for mark in marks if mark.bottom > top - 0.2 and strip.x - _CLEAR < mark.x < strip.right)
    if crossing and (items := _between_marks(context, strip, crossing, longest, caption, origin)):
        return items
    text = context.deck.words("sheets.ruler", length=longest, caption=caption)
    box = _after_ruler(strip, longest)
    words = context.text(text, box, Style(_SIZES[0], colour=BLACK), origin, floor=2) if box.width > 20 else []
    return [_ruler(strip, longest), *words]


def _between_marks(
    context: DrawContext, strip: Box, marks: Sequence[float], longest: int, caption: str, origin: Origin
) -> list[Item]:
    """The ruler in the first wide gap, and the words in those after it. Empty if they cannot fit."""
    ends = pairwise([strip.x - _CLEAR, *marks, strip.right + _CLEAR])
    gaps = [strip._replace(x=left + _CLEAR, width=right - left - 2 * _CLEAR) for left, right in ends]
    length = min(longest, int(max(gap.width for gap in gaps) // 10 * 10))
    if length < 10:
        return []
    first = next(index for index, gap in enumerate(gaps) if gap.width >= length)
    text = context.deck.words("sheets.ruler", length=length, caption=caption)
    for style in (Style(size, colour=BLACK) for size in _SIZES):
        words, placed = text.split(" "), []
        for gap in (_after_ruler(gaps[first], length), *gaps[first + 1 :]):
            count = 0
            while count < len(words) and _width(context, " ".join(words[: count + 1]), style) < gap.width:
                count += 1
            if some := " ".join(words[:count]).strip():
                placed.append((some, gap))
            del words[:count]
        if not words:
            drawn = [item for some, gap in placed for item in context.text(some, gap, style, origin, floor=2)]
            return [_ruler(gaps[first], length), *drawn]
    return []


def _width(context: DrawContext, text: str, style: Style) -> float:
    return sum(one.width for one in context.typesetter.lines([Span(text)], style, 1e6)) * style.size * POINT


def _after_ruler(box: Box, length: int) -> Box:
    return box._replace(x=box.x + length + 2, width=box.width - length - 2)


def _ruler(box: Box, length: int) -> Shape:
    base = box.bottom - 0.3
    ticks = [line(box.x + mm, base, box.x + mm, base - (1.2 if mm % 10 else 2.5)) for mm in range(0, length + 1, 5)]
    return Shape(tuple(chain(line(box.x, base, box.x + length, base), *ticks)), None, BLACK, 0.15)
