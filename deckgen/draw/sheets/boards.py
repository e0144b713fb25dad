"""A board that is larger than the paper, as parts to glue together.

Each part has a strip along its right and bottom edges, which the next parts are glued over.
"""

import math
from dataclasses import replace
from itertools import product

from deckgen.base.colours import BLACK, PALETTE, WHITE
from deckgen.base.problems import A3_PAPER, BadInput
from deckgen.base.units import Size
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.faces.artist import Face
from deckgen.draw.pictures.framing import contained
from deckgen.draw.sheets.cards import CUT_LINE, HAIRLINE, Block, Sheet
from deckgen.draw.sheets.imposition import BLOCK_BLEED, Grid
from deckgen.draw.text.typesetter import Style
from deckgen.model.drawing import Box, Drawing, Group, Item, Shape, ellipse, line, moved, polygon, rectangle, turned

_OVERLAP = 10.0
_MAP_HEIGHT = 15.0
_SMALLEST_PART = 50.0


def board_sheets(context: DrawContext, face: Face, paper: Size) -> list[Sheet]:
    """A sheet for each part of one copy. Raises BadInput if the paper is too small even for that."""
    settings, size = context.deck.print, face.front.size
    grid = Grid(paper, size, 1, 1, 0, 0, settings.sides == "fold" and face.back is not None)
    room = grid.room(settings.margin)
    largest = Size(room.width, room.height - _MAP_HEIGHT - 1)
    if min(largest) < _SMALLEST_PART:
        message = f"a {size} board cannot be printed in parts on {settings.paper} paper"
        raise BadInput("card-too-large", message, "use larger `paper`, or a smaller `margin`", fixes=[A3_PAPER])
    upright, sideways = _parts(size, largest), _parts(size, largest.turned())
    parts = min(upright, sideways, key=len)
    part_size = Size(*parts[0][2:])
    grid = replace(grid, card=part_size if parts is upright else part_size.turned(), is_turned=parts is not upright)
    if not grid.folded:
        grid = replace(grid, top=room.bottom - (largest.height + grid.card.height) / 2)
    heading = Box(room.x, grid.slots[0].y - grid.reach - _MAP_HEIGHT - 1, room.width, _MAP_HEIGHT)

    sheets = []
    for number, part in enumerate(parts, 1):
        marks: list[Item] = []
        if face.front.shape != "rectangle":
            marks.append(Shape(face.front.outline(), None, CUT_LINE, HAIRLINE))
        for later, other in enumerate(parts[number:], number + 1):
            marks += _joining_marks(context, part, other, later)
        front = _part_of(face.front, part, marks)
        back = face.back and _part_of(face.back, part._replace(x=size.width - part.right), [])
        notes = _heading(context, face.front, parts, number, heading)
        sheets.append([Block(grid, [Face(face.card, front, back)], notes)])
    return sheets


def _parts(board: Size, largest: Size) -> list[Box]:
    """The fewest equal ones, along the rows."""
    columns, rows = (
        max(math.ceil((side - _OVERLAP) / (most - _OVERLAP)), 1) for side, most in zip(board, largest, strict=True)
    )
    across, down = (board.width - _OVERLAP) / columns, (board.height - _OVERLAP) / rows
    places = product(range(rows), range(columns))
    return [Box(column * across, row * down, across + _OVERLAP, down + _OVERLAP) for row, column in places]


def _part_of(board: Drawing, part: Box, marks: list[Item]) -> Drawing:
    art = board.placed(moved(0, 0), board.outline(BLOCK_BLEED))
    return Drawing(Size(part.width, part.height), [Group([art, *marks], moved(-part.x, -part.y))])


def _joining_marks(context: DrawContext, part: Box, other: Box, number: int) -> list[Item]:
    """If `other` is glued over an edge of `part`: a line, arrowheads and its number, all of which it then hides."""
    if other.y == part.y and other.x < part.right:
        turn, length = moved(other.x, part.centre[1]), part.height
    elif other.x == part.x and other.y < part.bottom:
        turn, length = turned(90, 0, 0).then(moved(part.centre[0], other.y)), part.width
    else:
        return []
    edge = line(0.2, -length / 2, 0.2, length / 2)
    marks = [Shape(edge, None, WHITE, 0.4), Shape(edge, None, BLACK, 0.4, dash=(2, 2))]
    for y in (-length / 3, length / 3):
        marks.append(Shape(polygon((0.4, y), (5, y - 2.5), (5, y + 2.5)), BLACK, WHITE, 0.3, join=1))
    disc = Box(*turn.apply(_OVERLAP / 2, 0), 0, 0).grown(3.5)
    label = _text(context, str(number), disc, Style(11, bold=True, colour=BLACK, align="centre"))
    return [Group(marks, turn), Shape(ellipse(disc), WHITE, BLACK, 0.3), *label]


def _heading(context: DrawContext, board: Drawing, parts: list[Box], number: int, box: Box) -> list[Item]:
    """A map that shows where this part goes, and what to do with it."""
    place = contained(board.size, box._replace(width=box.width / 3), "left", "middle")
    matrix = moved(place.x, place.y, place.width / board.size.width)
    items: list[Item] = [board.placed(matrix, board.outline())]
    for other in (*parts[: number - 1], *parts[number:]):
        veil = rectangle(matrix.bounds(other.grown(-_OVERLAP / 2)))
        items.append(Shape(veil, WHITE, CUT_LINE, 0.2, fill_opacity=0.6))
    items.append(Shape(rectangle(matrix.bounds(parts[number - 1])), None, PALETTE["red"], 0.5))
    text = context.deck.words("sheets.board", number=number, count=len(parts))
    beside = Box(place.right + 4, box.y, box.right - place.right - 4, box.height)
    return [*items, *_text(context, text, beside, Style(9, colour=BLACK))]


def _text(context: DrawContext, text: str, box: Box, style: Style) -> list[Item]:
    return context.text(text, box, style, Origin("the board's caption", context.deck.place_of("print.paper")), floor=2)
