"""The book's pages two to a side, in the order that folds and staples into a book again."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.colours import BLACK
from deckgen.draw.sheets.cards import in_printing_order
from deckgen.draw.sheets.imposition import turns_over_top
from deckgen.drawing import Box, Drawing, Group, Item, Shape, corner_marks, moved, turned
from deckgen.problems import A3_PAPER, BadInput
from deckgen.settings import PrintSettings
from deckgen.units import Size

_SMALLEST_SCALE = 0.6
_MARK_GAP, _MARK = 1.0, 5.0
_MARKS_FROM = 10.0  # mm of spare paper all round; any less is left on


def booklet_sheets(pages: Sequence[Drawing], settings: PrintSettings) -> list[Drawing]:
    """`pages` number a multiple of four. They shrink as far as they must to stay inside the printer's margin.

    They never grow: on large paper they have marks to cut along.
    """
    paper, page = Size(*sorted(settings.paper, reverse=True)), pages[0].size
    two_sided = settings.sides in ("duplex", "manual")
    # An offset measured on portrait sheets says nothing about these landscape ones.
    right, down = settings.back_offset if two_sided and settings.orientation != "portrait" else (0, 0)
    across, tall = paper.width / 2 - settings.margin - abs(right), paper.height - 2 * (settings.margin + abs(down))
    scale = min(across / page.width, tall / page.height, 1)
    if scale < _SMALLEST_SCALE:
        message = f"the rulebook's booklet would be too small to read on {settings.paper} paper"
        raise BadInput(
            "paper-too-small", message, "print the A5 rulebook instead, or use larger paper", fixes=[A3_PAPER]
        )
    top = (paper.height - page.height * scale) / 2

    spread = Box(paper.width / 2 - page.width * scale, top, 2 * page.width * scale, page.height * scale)
    marks = (
        [Shape(corner_marks(spread, _MARK_GAP, _MARK), None, BLACK, 0.1)]
        if min(spread.x, spread.y) > settings.margin + _MARKS_FROM
        else []
    )

    def side(sheet: int, inside: bool) -> Drawing:
        last = len(pages) - 1
        pair = (2 * sheet + 1, last - 2 * sheet - 1) if inside else (last - 2 * sheet, 2 * sheet)
        items: list[Item] = [
            pages[number].placed(moved(paper.width / 2 + (half - 1) * page.width * scale, top, scale))
            for half, number in enumerate(pair)
        ]
        if inside and two_sided:
            turn = turned(180 if turns_over_top(paper, settings) else 0, paper.width / 2, paper.height / 2)
            items = [Group(items, turn.then(moved(right, down)))]
        return Drawing(paper, items if inside else [*items, *marks])

    # One-sided printing gives each outside and then its inside, both upright, to glue back to back.
    order = settings if two_sided else replace(settings, sides="duplex")
    return list(in_printing_order(len(pages) // 4, order, True, side))
