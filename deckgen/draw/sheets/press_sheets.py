"""Cards imposed on a copy shop's sheets, each with its own bleed."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckgen.colours import BLACK
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.sheets.imposition import Grid
from deckgen.draw.text.typesetter import Style
from deckgen.drawing import Box, Drawing, Item, Outline, ellipse, line, moved, rectangle, turned
from deckgen.problems import A3_PAPER, BadInput
from deckgen.units import Size

UNPRINTED = 4.5  # at each edge of the sheet
_MARK_GAP, _MARK = 1.0, 3.0  # from the bleed
_CROSS = 4.0  # the captions lie between the crosses


class Imposition(NamedTuple):
    grid: Grid  # on an upright sheet, which turns over like a page of a book
    is_turned: bool  # the cards lie on their sides

    @property
    def cuts(self) -> tuple[list[float], list[float]]:
        """From the left edge, and from the top. They are the same from the other two."""
        slots = [self.grid.slot(index) for index in range(self.grid.capacity)]
        across = {round(x, 6) for slot in slots for x in (slot.x, slot.right)}
        return sorted(across), sorted({round(y, 6) for slot in slots for y in (slot.y, slot.bottom)})

    def sheets_for(self, cards: int) -> int:
        return math.ceil(cards / self.grid.capacity)


def plan_imposition(card: Size, sheet: Size, bleed: float) -> Imposition:
    paper, edge = Size(*sorted(sheet)), UNPRINTED + _MARK_GAP + _MARK
    room = paper.width - 2 * edge, paper.height - 2 * (edge + _CROSS)
    ways = []
    for lying in (card, card.turned()):
        columns, rows = (
            max(int(length / (side + 2 * bleed) + 1e-6), 0) for length, side in zip(room, lying, strict=True)
        )
        ways.append(Imposition(Grid(paper, lying, columns, rows, bleed, 0, False), lying is not card))
    best = max(ways, key=lambda way: way.grid.capacity)
    if not best.grid.capacity:
        message = f"a {card} card cannot fit on a {paper} sheet with its bleed and marks"
        raise BadInput(
            "card-too-large", message, "ask the shop for its largest sheet, and give that as `paper`", fixes=[A3_PAPER]
        )
    return best


def imposed(cards: Sequence[Drawing], imposition: Imposition, are_backs: bool) -> Iterator[list[Item]]:
    """One side of each sheet. A back lies the other way from its front, so that their heads are together."""
    grid = imposition.grid
    turn = turned((-90 if are_backs else 90) * imposition.is_turned, 0, 0)
    for start in range(0, len(cards), grid.capacity):
        items: list[Item] = []
        for index, card in enumerate(cards[start : start + grid.capacity]):
            x, y = grid.slot(index).centre
            centred = moved(-card.size.width / 2, -card.size.height / 2)
            matrix = centred.then(turn).then(moved(grid.paper.width - x if are_backs else x, y))
            items.append(card.placed(matrix, rectangle(Box(0, 0, *card.size).grown(grid.bleed))))
        yield items


def marks(imposition: Imposition) -> Outline:
    """A mark at both ends of every cut, and a registration cross in each corner."""
    (width, height), (across, down) = imposition.grid.paper, imposition.cuts
    near = imposition.grid.bleed + _MARK_GAP
    far, reach = near + _MARK, _CROSS / 2 - 0.1
    lines = [
        line(x, end + out * near, x, end + out * far) for x in across for end, out in ((down[0], -1), (down[-1], 1))
    ]
    lines += [
        line(end + out * near, y, end + out * far, y) for y in down for end, out in ((across[0], -1), (across[-1], 1))
    ]
    inset = UNPRINTED + _CROSS / 2
    for x, y in ((x, y) for x in (inset, width - inset) for y in (inset, height - inset)):
        lines += [line(x - reach, y, x + reach, y), line(x, y - reach, x, y + reach)]
        lines.append(ellipse(Box(x, y, 0, 0).grown(reach * 0.6)))
    return tuple(segment for one in lines for segment in one)


def caption(context: DrawContext, paper: Size, text: str) -> list[Item]:
    left = UNPRINTED + 2 * _CROSS
    box = Box(left, paper.height - UNPRINTED - _CROSS, paper.width - 2 * left, _CROSS - 0.2)
    origin = Origin("the sheet's caption", context.deck.place_of("print.paper"))
    return context.text(text, box, Style(7, colour=BLACK), origin, floor=2)
