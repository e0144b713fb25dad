"""Sheets for a home printer: the cards of each pile, where to cut them, a ruler and a caption."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from deckgen.base.colours import BLACK, Colour
from deckgen.base.units import Size
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.faces.artist import Face
from deckgen.draw.sheets.imposition import (
    MARK_LENGTH,
    Grid,
    behind,
    cut_lines,
    cut_marks,
    placing,
    shape_with_bleed,
    with_bleed,
)
from deckgen.draw.text.typesetter import Style
from deckgen.model.drawing import Box, Drawing, Group, Item, Matrix, Outline, Shape, line, rectangle
from deckgen.model.settings import PrintSettings

CUT_LINE = Colour(140, 140, 140)  # shows on white and on black
HAIRLINE = 0.1
_FOOTER_HEIGHT = 3.0


class Block(NamedTuple):
    """Cards of one pile, on one sheet."""

    grid: Grid
    faces: Sequence[Face]
    notes: Sequence[Item] = ()  # printed beside the fronts


Sheet = list[Block]


class _Arrangement(NamedTuple):
    """One side of a block, whichever cards it holds. Most sheets have the same."""

    places: Sequence[tuple[Matrix, Outline]]  # each card's, with its clip
    marks: Sequence[Shape]


def add_to_sheets(sheets: list[Sheet], faces: Sequence[Face], grid: Grid, margin: float) -> None:
    """Adds every copy of every card. They start under the last sheet's cards if that saves a sheet."""
    copies = [face for face in faces for _ in range(face.card.count)]
    if sheets and (last := sheets[-1][-1]).grid.folded == grid.folded:
        rest = grid.filled(margin, last.grid.slots[len(last.faces) - 1].bottom + last.grid.reach + grid.reach)
        if math.ceil((len(copies) - rest.capacity) / grid.capacity) < math.ceil(len(copies) / grid.capacity):
            sheets[-1].append(Block(rest, copies[: rest.capacity]))
            copies = copies[rest.capacity :]
    sheets += [[Block(grid, copies[start : start + grid.capacity])] for start in range(0, len(copies), grid.capacity)]


def card_sheets(context: DrawContext, sheets: Sequence[Sheet], caption: str = "sheets.cards") -> Iterator[Drawing]:
    """The sheets' sides, in printing order. `caption` is a key of the deck's words."""
    settings, words = context.deck.print, context.deck.words
    copies = [face for sheet in sheets for block in sheet for face in block.faces]
    uses = Counter(drawing.key for face in copies for drawing in (face.front, face.back) if drawing)
    arranged = cache(partial(_arranged, settings=settings))

    def blocks(sheet: Sheet, backs: bool) -> Iterator[Item]:
        for block in sheet:
            yield from _block_side(block, backs, arranged(block.grid, len(block.faces), backs), uses)

    def side(number: int, backs: bool) -> Drawing:
        sheet, grid = sheets[number], sheets[number][0].grid
        items = list(blocks(sheet, backs))
        if grid.folded:
            items += blocks(sheet, True)
            fold = grid.paper.height / 2
            crease = line(settings.margin, fold, grid.paper.width - settings.margin, fold)
            items.append(Shape(crease, None, BLACK, HAIRLINE, dash=(2, 1)))
        what = words("sheets.folded" if grid.folded else "sheets.backs" if backs else "sheets.fronts")
        piles = (block.faces[0].card.pile for block in sheet)
        names = [pile.name for pile in piles if pile.name and not pile.is_tokens]
        text = "  ·  ".join([words(caption, number=number + 1, count=len(sheets), side=what), *names])
        foot = grid.paper.height
        if len(sheet) == 1 and grid.top is None:
            lowest = behind(grid.slots[0], grid.paper, settings) if grid.folded else grid.slots[-1]
            foot = lowest.bottom + grid.outer_bleed + MARK_LENGTH
        return Drawing(grid.paper, [*items, *footer(context, grid.paper, foot, text)])

    return in_printing_order(len(sheets), settings, any(face.back for face in copies), side)


def _block_side(block: Block, backs: bool, arrangement: _Arrangement, uses: Counter[str | None]) -> list[Item]:
    items: list[Item] = []
    for face, (matrix, clip) in zip(block.faces, arrangement.places, strict=True):
        if drawing := face.back if backs else face.front:
            items.append(Group(drawing.items, matrix, clip, drawing.key if uses[drawing.key] > 1 else None))
    return [*items, *arrangement.marks, *(() if backs else block.notes)]


def _arranged(grid: Grid, count: int, backs: bool, settings: PrintSettings) -> _Arrangement:
    """Rectangles have marks on both sides. Other shapes have lines, but not on the back, which may drift."""
    slots = grid.slots[:count]

    def on_this_side(box: Box) -> Box:
        return behind(box, grid.paper, settings) if backs else box

    places = []
    shaped = None if grid.shape == "rectangle" else shape_with_bleed(grid)
    for index, slot in enumerate(slots):
        matrix = placing(grid, slot, backs, settings)
        clip = shaped or rectangle(matrix.inverse().bounds(on_this_side(with_bleed(grid, slot, index, count))))
        places.append((matrix, clip))
    if shaped:
        return _Arrangement(places, [] if backs else [Shape(cut_lines(grid, slots), None, CUT_LINE, HAIRLINE)])
    fold = grid.paper.height / 2 if grid.folded else None
    marks = cut_marks([*map(on_this_side, slots)], grid.outer_bleed, fold)
    return _Arrangement(places, [Shape(marks, None, BLACK, HAIRLINE)])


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
