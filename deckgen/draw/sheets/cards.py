"""Sheets for a home printer: cards, cut marks, a ruler and a caption."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from deckgen.base.colours import BLACK
from deckgen.base.units import Size
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.faces.artist import Face
from deckgen.draw.sheets.imposition import MARK_LENGTH, Grid, behind, cut_marks, placing
from deckgen.draw.text.typesetter import Style
from deckgen.model.drawing import Box, Drawing, Group, Item, Shape, line, rectangle
from deckgen.model.settings import PrintSettings

_HAIRLINE = 0.1
_FOOTER_HEIGHT = 3.0


def split_into_sheets(faces: Sequence[Face], grid: Grid) -> list[list[Face]]:
    """Every copy of every card, a sheetful at a time."""
    copies = [face for face in faces for _ in range(face.card.count)]
    return [copies[start : start + grid.capacity] for start in range(0, len(copies), grid.capacity)]


def card_sheets(context: DrawContext, sheets: Sequence[Sequence[Face]], grid: Grid) -> Iterator[Drawing]:
    """The sheets' sides, in printing order."""
    settings, words = context.deck.print, context.deck.words
    copies = [face for sheet in sheets for face in sheet]
    uses = Counter(drawing.key for face in copies for drawing in (face.front, face.back) if drawing)
    count, slots = len(sheets), grid.slots
    fold = grid.paper.height / 2 if grid.folded else None
    lowest = behind(slots[0], grid.paper, settings) if grid.folded else slots[-1]
    foot = lowest.bottom + grid.outer_bleed + MARK_LENGTH

    def cards(number: int, backs: bool) -> list[Item]:
        own = sheets[number]
        boxes = [behind(slot, grid.paper, settings) if backs else slot for slot in slots[: len(own)]]
        items: list[Item] = []
        for index, face in enumerate(own):
            if drawing := face.back if backs else face.front:
                clip = rectangle(_with_bleed(grid, index, len(own), backs))
                key = drawing.key if uses[drawing.key] > 1 else None
                items.append(Group(drawing.items, placing(slots[index], backs, grid.paper, settings), clip, key))
        return [*items, Shape(cut_marks(boxes, grid.outer_bleed, fold), None, BLACK, _HAIRLINE)]

    def side(number: int, backs: bool) -> Drawing:
        items = cards(number, backs)
        if fold:
            crease = line(settings.margin, fold, grid.paper.width - settings.margin, fold)
            items += [*cards(number, True), Shape(crease, None, BLACK, _HAIRLINE, dash=(2, 1))]
        what = words("sheets.folded" if grid.folded else "sheets.backs" if backs else "sheets.fronts")
        caption = words("sheets.cards", number=number + 1, count=count, side=what)
        return Drawing(grid.paper, [*items, *footer(context, grid.paper, foot, caption)])

    return in_printing_order(count, settings, any(face.back for face in copies), side)


def in_printing_order(
    count: int, settings: PrintSettings, has_backs: bool, side: Callable[[int, bool], Drawing]
) -> Iterator[Drawing]:
    if has_backs and settings.sides == "duplex":
        return (side(number, backs) for number in range(count) for backs in (False, True))
    passes = (False, True) if has_backs and settings.sides == "manual" else (False,)
    return (side(number, backs) for backs in passes for number in range(count))


def footer(context: DrawContext, paper: Size, below: float, caption: str) -> list[Item]:
    """A ruler and a caption, under `below` if the printer's margin allows."""
    margin = context.deck.print.margin
    top = min(below + 1, paper.height - margin - _FOOTER_HEIGHT)
    left, length = margin + 5, 50 if paper.width > 140 else 20
    ticks = [(left + mm, 2.5 if mm % 10 == 0 else 1.2) for mm in range(0, length + 1, 5)]
    base = top + _FOOTER_HEIGHT - 0.3
    ruler = [*line(left, base, left + length, base), *(part for x, up in ticks for part in line(x, base, x, base - up))]
    text = context.deck.words("sheets.ruler", length=length, caption=caption)
    box = Box(left + length + 2, top, paper.width - margin - left - length - 2, _FOOTER_HEIGHT)
    origin = Origin("the sheet's caption", context.deck.place_of("print.paper"))
    words = context.text(text, box, Style(6.5, colour=BLACK), origin, floor=2) if box.width > 20 else []
    return [Shape(tuple(ruler), None, BLACK, 0.15), *words]


def _with_bleed(grid: Grid, index: int, filled: int, is_back: bool) -> Box:
    """How much of a card shows, in its own coordinates: bleed on every side but those it shares with a neighbour."""
    if not grid.shares_cuts:
        return Box(0, 0, *grid.card).grown(grid.bleed)
    column, bleed = index % grid.columns, grid.outer_bleed
    left = bleed if column == 0 else 0
    right = bleed if column == grid.columns - 1 or index == filled - 1 else 0
    top = bleed if index < grid.columns else 0
    bottom = bleed if index + grid.columns >= filled else 0
    if is_back:  # however the sheet turns, a back's left edge is behind its front's right
        left, right = right, left
    return Box(-left, -top, grid.card.width + left + right, grid.card.height + top + bottom)
