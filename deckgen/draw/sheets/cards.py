"""Sheets for a home printer: the cards of each pile, where to cut them, a ruler and a caption."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from deckgen.base.colours import BLACK, Colour
from deckgen.draw.context import DrawContext
from deckgen.draw.faces.artist import Face
from deckgen.draw.sheets.footer import footer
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
from deckgen.model.drawing import Box, Drawing, Group, Item, Matrix, Outline, Shape, line, outline_bounds, rectangle
from deckgen.model.settings import PrintSettings

CUT_LINE = Colour(140, 140, 140)  # shows on white and on black
HAIRLINE = 0.1


class Block(NamedTuple):
    """Cards of one size and shape, on one sheet."""

    grid: Grid
    faces: Sequence[Face]
    notes: Sequence[Item] = ()  # printed beside the fronts


Sheet = list[Block]


class _Arrangement(NamedTuple):
    """One side of a block, whichever cards it holds. Most sheets have the same."""

    places: Sequence[tuple[Matrix, Outline]]  # each card's, with its clip
    marks: Sequence[Shape]
    upright_marks: Sequence[Box] = ()  # for the footer to keep clear of


def add_to_sheets(sheets: list[Sheet], faces: Sequence[Face], grid: Grid, margin: float) -> None:
    """Adds every copy of every card. They start under an earlier sheet's cards if that saves a sheet."""
    copies = [face for face in faces for _ in range(face.card.count)]
    for sheet in reversed(sheets):
        last = sheet[-1]
        rest = grid.filled(margin, last.grid.slots[len(last.faces) - 1].bottom + last.grid.reach + grid.reach)
        saves = math.ceil((len(copies) - rest.capacity) / grid.capacity) < math.ceil(len(copies) / grid.capacity)
        if saves and last.grid.folded == grid.folded:
            sheet.append(Block(rest, copies[: rest.capacity]))
            copies = copies[rest.capacity :]
            break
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
        piles = dict.fromkeys(face.card.pile for block in sheet for face in block.faces)
        names = [pile.name for pile in piles if pile.name and not pile.is_tokens]
        text = "  ·  ".join([words(caption, number=number + 1, count=len(sheets), side=what), *names])
        foot = grid.paper.height
        if len(sheet) == 1 and grid.top is None:
            lowest = behind(grid.slots[0], grid.paper, settings) if grid.folded else grid.slots[-1]
            foot = lowest.bottom + grid.outer_bleed + MARK_LENGTH
        sides = (arranged(block.grid, len(block.faces), backs or grid.folded) for block in sheet)
        marks = [mark for one in sides for mark in one.upright_marks]
        return Drawing(grid.paper, [*items, *footer(context, grid.paper, foot, text, marks)])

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
    lines = (outline_bounds(marks[start : start + 2]) for start in range(0, len(marks), 2))
    return _Arrangement(places, [Shape(marks, None, BLACK, HAIRLINE)], [box for box in lines if box.height])


def in_printing_order(
    count: int, settings: PrintSettings, has_backs: bool, side: Callable[[int, bool], Drawing]
) -> Iterator[Drawing]:
    if has_backs and settings.sides == "duplex":
        return (side(number, backs) for number in range(count) for backs in (False, True))
    passes = (False, True) if has_backs and settings.sides == "manual" else (False,)
    return (side(number, backs) for backs in passes for number in range(count))
