"""Where cards go on a home printer's or a copy shop's sheet, and where their backs must go to land behind them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from deckgen.base.colours import BLACK
from deckgen.base.problems import A3_PAPER, BadInput
from deckgen.base.units import Size
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.text.typesetter import Style
from deckgen.model.drawing import Box, Drawing, Item, Matrix, Outline, ellipse, line, moved, rectangle, turned
from deckgen.model.settings import PrintSettings

MARK_LENGTH = 3.0
BLOCK_BLEED = 1.5  # round a block of cards that share their cuts
FOLD_MARK_LENGTH = 1.5  # between the art and the fold
_DRIFT_BLEEDS = (3.0, 2.0, 1.0)
_TOLERANCE = 1e-6

UNPRINTED = 4.5  # at each edge of the sheet
_MARK_GAP = 1.0  # from the bleed
_CROSS = 4.0  # the captions lie between the crosses


@dataclass(frozen=True)
class Grid:
    paper: Size
    card: Size
    columns: int
    rows: int
    bleed: float  # round every card
    gap: float
    folded: bool

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    @property
    def shares_cuts(self) -> bool:
        return not self.bleed and not self.gap

    @property
    def outer_bleed(self) -> float:
        return BLOCK_BLEED if self.shares_cuts else self.bleed

    @property
    def fold_gutter(self) -> float:
        """From the fold to the nearest cut."""
        return max(self.outer_bleed, BLOCK_BLEED) + FOLD_MARK_LENGTH

    @property
    def spacing(self) -> float:
        return 2 * self.bleed + self.gap

    @property
    def slots(self) -> list[Box]:
        """The trim of each front, along the rows."""
        across, down = self.card.width + self.spacing, self.card.height + self.spacing
        width, height = self.columns * across - self.spacing, self.rows * down - self.spacing
        left = (self.paper.width - width) / 2
        top = self.paper.height / 2 - (height + self.fold_gutter if self.folded else height / 2)
        places = product(range(self.rows), range(self.columns))
        return [Box(left + column * across, top + row * down, *self.card) for row, column in places]


def plan_grid(card: Size, settings: PrintSettings, has_backs: bool, backs_differ: bool) -> Grid:
    """The grid that holds most cards. They are never scaled."""
    folded = settings.sides == "fold" and has_backs
    if settings.sheet_bleed is not None or not backs_differ or settings.sides == "single":
        grid = _fullest_grid(card, settings, settings.sheet_bleed or 0, folded)
    else:
        # Two-sided printers drift, so different backs need bleed: the most that costs no extra paper.
        grids = [_fullest_grid(card, settings, bleed, folded) for bleed in _DRIFT_BLEEDS]
        grid = max(grids, key=lambda grid: grid.capacity)
    if not grid.capacity:
        what = "a front and back, side by side, of a" if folded else "a"
        message = f"{what} {card} card cannot fit on {settings.paper} paper with its margins and cut marks"
        hint = "use larger `paper`, or a smaller `size` or `margin`"
        if _fullest_grid(card, replace(settings, orientation="auto"), grid.bleed, folded).capacity:
            hint = "set `orientation: auto`, since it fits with the paper the other way round"
        raise BadInput("card-too-large", message, hint, fixes=[A3_PAPER])
    return grid


def _fullest_grid(card: Size, settings: PrintSettings, bleed: float, folded: bool) -> Grid:
    portrait = Size(*sorted(settings.paper))
    papers = {"portrait": [portrait], "landscape": [portrait.turned()], "auto": [portrait, portrait.turned()]}
    grids = []
    for paper in papers[settings.orientation]:
        empty = Grid(paper, card, 0, 0, bleed, settings.gap, folded)
        edge = settings.margin + MARK_LENGTH + empty.outer_bleed
        height = paper.height / 2 - edge - empty.fold_gutter if folded else paper.height - 2 * edge
        columns, rows = (
            max(math.floor((room + empty.spacing) / (side + empty.spacing) + _TOLERANCE), 0)
            for room, side in ((paper.width - 2 * edge, card.width), (height, card.height))
        )
        grids.append(replace(empty, columns=columns, rows=rows))
    return max(grids, key=lambda grid: grid.capacity)


def turns_over_top(paper: Size, settings: PrintSettings) -> bool:
    """Whether the sheet turns like a wall calendar, rather than like a book."""
    return settings.sides == "fold" or (paper.width > paper.height) == (settings.flip == "long-edge")


def behind(front: Box, paper: Size, settings: PrintSettings) -> Box:
    """Where to print a back so that it lands behind `front`."""
    right, down = (0, 0) if settings.sides == "fold" else settings.back_offset
    if turns_over_top(paper, settings):
        return Box(front.x + right, paper.height - front.bottom + down, front.width, front.height)
    return Box(paper.width - front.right + right, front.y + down, front.width, front.height)


def placing(front: Box, is_back: bool, paper: Size, settings: PrintSettings) -> Matrix:
    """Puts a front at `front`, or a back behind it and the same way up."""
    box = behind(front, paper, settings) if is_back else front
    matrix = moved(box.x, box.y)
    return matrix.then(turned(180, *box.centre)) if is_back and turns_over_top(paper, settings) else matrix


def cuts_round(boxes: Sequence[Box]) -> tuple[list[float], list[float]]:
    """From the left edge, and from the top."""
    across = {round(x, 6) for box in boxes for x in (box.x, box.right)}
    return sorted(across), sorted({round(y, 6) for box in boxes for y in (box.y, box.bottom)})


def cut_marks(boxes: Sequence[Box], gap: float, fold: float | None = None) -> Outline:
    """A mark at both ends of every cut, `gap` outside the boxes. None crosses the `fold`."""
    (across, down), reach = cuts_round(boxes), gap + MARK_LENGTH
    ends = [(down[0] - gap, down[0] - reach), (down[-1] + gap, down[-1] + reach)]
    if fold:
        ends = [(start, min(end, fold) if start < fold else max(end, fold)) for start, end in ends]
    lines = [line(x, start, x, end) for x in across for start, end in ends]
    for start, end in ((across[0] - gap, across[0] - reach), (across[-1] + gap, across[-1] + reach)):
        lines += [line(start, y, end, y) for y in down]
    return tuple(segment for one in lines for segment in one)


class Imposition(NamedTuple):
    grid: Grid  # on an upright sheet, which turns over like a page of a book
    is_turned: bool  # the cards are turned by a quarter

    @property
    def cuts(self) -> tuple[list[float], list[float]]:
        """They are the same from the right edge and the bottom."""
        return cuts_round(self.grid.slots)

    def sheets_for(self, cards: int) -> int:
        return math.ceil(cards / self.grid.capacity)


def plan_imposition(card: Size, sheet: Size, bleed: float) -> Imposition:
    paper, edge = Size(*sorted(sheet)), UNPRINTED + _MARK_GAP + MARK_LENGTH
    room = paper.width - 2 * edge, paper.height - 2 * (edge + _CROSS)
    options = []
    for placed in (card, card.turned()):
        columns, rows = (
            max(int(length / (side + 2 * bleed) + _TOLERANCE), 0) for length, side in zip(room, placed, strict=True)
        )
        options.append(Imposition(Grid(paper, placed, columns, rows, bleed, 0, False), placed is not card))
    best = max(options, key=lambda option: option.grid.capacity)
    if not best.grid.capacity:
        message = f"a {card} card cannot fit on a {paper} sheet with its bleed and marks"
        hint = "ask the shop for its largest sheet, and give that as `paper`"
        raise BadInput("card-too-large", message, hint, fixes=[A3_PAPER])
    return best


def imposed(cards: Sequence[Drawing], imposition: Imposition, are_backs: bool) -> Iterator[list[Item]]:
    """One side of each sheet. A back is turned the opposite way from its front, so that their tops meet."""
    grid = imposition.grid
    quarter_turn = -90 if are_backs else 90
    turn = turned(quarter_turn if imposition.is_turned else 0, 0, 0)
    for start in range(0, len(cards), grid.capacity):
        items: list[Item] = []
        for slot, card in zip(grid.slots, cards[start : start + grid.capacity], strict=False):
            x, y = slot.centre
            centred = moved(-card.size.width / 2, -card.size.height / 2)
            matrix = centred.then(turn).then(moved(grid.paper.width - x if are_backs else x, y))
            items.append(card.placed(matrix, rectangle(Box(0, 0, *card.size).grown(grid.bleed))))
        yield items


def marks(imposition: Imposition) -> Outline:
    """A mark at both ends of every cut, and a registration cross in each corner."""
    grid, reach, inset = imposition.grid, _CROSS / 2 - 0.1, UNPRINTED + _CROSS / 2
    outline = [*cut_marks(grid.slots, grid.bleed + _MARK_GAP)]
    for x, y in product((inset, grid.paper.width - inset), (inset, grid.paper.height - inset)):
        outline += [*line(x - reach, y, x + reach, y), *line(x, y - reach, x, y + reach)]
        outline += ellipse(Box(x, y, 0, 0).grown(reach * 0.6))
    return tuple(outline)


def caption(context: DrawContext, paper: Size, text: str) -> list[Item]:
    left = UNPRINTED + 2 * _CROSS
    box = Box(left, paper.height - UNPRINTED - _CROSS, paper.width - 2 * left, _CROSS - 0.2)
    origin = Origin("the sheet's caption", context.deck.place_of("print.paper"))
    return context.text(text, box, Style(7, colour=BLACK), origin, floor=2)
