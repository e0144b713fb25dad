"""Where cards go on a home printer's or a copy shop's sheet, and where their backs must go to land behind them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, product
from typing import Any, NamedTuple

from deckgen.base.colours import BLACK
from deckgen.base.problems import A3_PAPER, BadInput
from deckgen.base.units import Size
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.text.typesetter import Style
from deckgen.model.drawing import (
    HEXAGON_WIDTH,
    Box,
    Drawing,
    Item,
    Matrix,
    Outline,
    ellipse,
    line,
    moved,
    polygon,
    rectangle,
    shape_outline,
    turned,
)
from deckgen.model.settings import PrintSettings

MARK_LENGTH = 3.0
BLOCK_BLEED = 1.5  # round a block of cards that share their cuts
FOLD_MARK_LENGTH = 1.5  # between the art and the fold
FOOTER_HEIGHT = 3.0
_NARROW = 30.0  # a footer cannot be read between marks that are closer than this
_DRIFT_BLEEDS = (3.0, 2.0, 1.0)
_TOLERANCE = 1e-6

UNPRINTED = 4.5  # at each edge of the sheet
_MARK_GAP = 1.0  # from the bleed
_CROSS = 4.0  # the captions lie between the crosses


@dataclass(frozen=True)
class Grid:
    """Rows of one size and shape.

    Staggered hexagons meet only at their points. That holds a quarter fewer than a honeycomb, but every edge lies on a
    straight line across the sheet, and the triangles between them take the bleed.
    """

    paper: Size
    card: Size  # as it lies on the paper
    columns: int
    rows: int
    bleed: float  # round every card
    gap: float
    folded: bool
    shape: str = "rectangle"
    staggered: int = 0  # how many are in every second row, if those start half a card in
    is_turned: bool = False  # by a quarter
    top: float | None = None  # of the first row; None is in the middle of the sheet, or against its fold

    @property
    def capacity(self) -> int:
        return self.columns * math.ceil(self.rows / 2) + (self.staggered or self.columns) * (self.rows // 2)

    @property
    def shares_cuts(self) -> bool:
        return not self.bleed and not self.gap

    @property
    def outer_bleed(self) -> float:
        return BLOCK_BLEED if self.shares_cuts else self.bleed

    @property
    def reach(self) -> float:
        """Of the bleed and marks, from the outermost cut."""
        return self.outer_bleed + (0 if self.shape == "circle" else MARK_LENGTH)

    @property
    def fold_gutter(self) -> float:
        """From the fold to the nearest cut."""
        return max(self.outer_bleed, BLOCK_BLEED) + FOLD_MARK_LENGTH

    @property
    def spacing(self) -> float:
        return 2 * self.bleed + self.gap

    @property
    def pitch(self) -> Size:
        """From each card to the next in its row, and from each row to the next."""
        across, down = self.card.width + self.spacing, self.card.height + self.spacing
        if not self.staggered:
            return Size(across, down)
        return Size(down * HEXAGON_WIDTH, down) if self.shape == "hexagon" else Size(across, across / HEXAGON_WIDTH)

    @property
    def slots(self) -> list[Box]:
        """The box round each front's trim, along the rows."""
        across, down = self.pitch
        steps = max(self.columns - 1, self.staggered - 0.5 if self.rows > 1 else 0)
        width, height = steps * across + self.card.width, (self.rows - 1) * down + self.card.height
        left = (self.paper.width - width) / 2
        middle = self.paper.height / 2 - (height + self.fold_gutter if self.folded else height / 2)
        top = middle if self.top is None else self.top
        rows = [(0.0, self.columns), (0.5, self.staggered) if self.staggered else (0.0, self.columns)]
        return [
            Box(left + (indent + column) * across, top + row * down, *self.card)
            for row, (indent, count) in zip(range(self.rows), cycle(rows))
            for column in range(count)
        ]

    def room(self, margin: float) -> Box:
        """Where the fronts can lie. The footer has room at both ends, since a back may be printed upside down."""
        top = margin + MARK_LENGTH + self.outer_bleed
        left = top if self.shape == "rectangle" else margin + self.outer_bleed
        if self.shape == "hexagon" or (self.shape == "rectangle" and self.card.width < _NARROW):
            top += FOOTER_HEIGHT + 1
        bottom = self.paper.height / 2 - self.fold_gutter if self.folded else self.paper.height - top
        return Box(left, top, self.paper.width - 2 * left, bottom - top)

    def filled(self, margin: float, top: float | None = None) -> "Grid":
        """With as many columns and rows as fit, from `top` down."""
        room, (across, down) = self.room(margin), self.pitch

        def fitting(spare: float, step: float) -> int:
            return max(math.floor(spare / step + _TOLERANCE) + 1, 0)

        spare = room.width - self.card.width
        rows = fitting(room.bottom - (room.y if top is None else top) - self.card.height, down)
        staggered = fitting(spare - across / 2, across) if self.staggered else 0
        columns = fitting(spare, across) if staggered or not self.staggered else 0
        return replace(self, columns=columns, rows=rows, staggered=staggered, top=top)


def plan_grid(
    card: Size,
    settings: PrintSettings,
    has_backs: bool,
    backs_differ: bool,
    shape: str = "rectangle",
    may_turn: bool = False,
) -> Grid:
    """The grid that holds most cards. They are never scaled."""
    folded = settings.sides == "fold" and has_backs
    bleeds: Sequence[float] = [settings.sheet_bleed or 0]
    if settings.sheet_bleed is None and (shape == "circle" or (backs_differ and settings.sides != "single")):
        # Scissors and two-sided printers drift, so these need bleed: the most that costs no extra paper.
        bleeds = _DRIFT_BLEEDS

    def fullest(settings: PrintSettings) -> Grid:
        empty = (
            Grid(paper, card, 0, 0, bleed, settings.gap, folded, shape)
            for bleed, paper in product(bleeds, papers(settings))
        )
        return max((_best_filling(grid, settings.margin, may_turn) for grid in empty), key=lambda grid: grid.capacity)

    if not (grid := fullest(settings)).capacity:
        what = "a front and back, side by side, of a" if folded else "a"
        message = f"{what} {card} card cannot fit on {settings.paper} paper with its margins and cut marks"
        hint = "use larger `paper`, or a smaller `size` or `margin`; a board in one of the `piles` prints in parts"
        if fullest(replace(settings, orientation="auto")).capacity:
            hint = "set `orientation: auto`, since it fits with the paper the other way round"
        raise BadInput("card-too-large", message, hint, fixes=[A3_PAPER])
    return grid


def papers(settings: PrintSettings) -> list[Size]:
    """The ways round that the paper may go."""
    portrait = Size(*sorted(settings.paper))
    ways = {"portrait": [portrait], "landscape": [portrait.turned()], "auto": [portrait, portrait.turned()]}
    return ways[settings.orientation]


def facing(settings: PrintSettings, paper: Size) -> PrintSettings:
    """With the paper kept this way round."""
    return replace(settings, orientation="landscape" if paper.width > paper.height else "portrait")


def _best_filling(grid: Grid, margin: float, may_turn: bool) -> Grid:
    apart = replace(grid, bleed=max(grid.bleed, min(_DRIFT_BLEEDS)))  # for cuts that cannot be shared
    if grid.shape == "hexagon":
        staggered = replace(grid, staggered=1).filled(margin)
        return staggered if staggered.capacity else apart.filled(margin)
    if grid.shape == "circle":
        options = [apart, replace(apart, staggered=1)]
    else:
        options = [grid, replace(grid, card=grid.card.turned(), is_turned=True)] if may_turn else [grid]
    return max((option.filled(margin) for option in options), key=lambda option: option.capacity)


def turns_over_top(paper: Size, settings: PrintSettings) -> bool:
    """Whether the sheet turns like a wall calendar, rather than like a book."""
    return settings.sides == "fold" or (paper.width > paper.height) == (settings.flip == "long-edge")


def behind(front: Box, paper: Size, settings: PrintSettings) -> Box:
    """Where to print a back so that it lands behind `front`."""
    right, down = (0, 0) if settings.sides == "fold" else settings.back_offset
    if turns_over_top(paper, settings):
        return Box(front.x + right, paper.height - front.bottom + down, front.width, front.height)
    return Box(paper.width - front.right + right, front.y + down, front.width, front.height)


def placing(grid: Grid, slot: Box, is_back: bool, settings: PrintSettings) -> Matrix:
    """Puts a front in `slot`, or a back behind it and the same way up."""
    box = behind(slot, grid.paper, settings) if is_back else slot
    degrees = 90 if grid.is_turned else 0
    if is_back:
        degrees = (180 if turns_over_top(grid.paper, settings) else 0) - degrees
    (x, y), (width, height) = box.centre, grid.card.turned() if grid.is_turned else grid.card
    return moved(x - width / 2, y - height / 2).then(turned(degrees, x, y))


def with_bleed(grid: Grid, slot: Box, index: int, filled: int) -> Box:
    """How much of a rectangle shows: bleed on every side but those that it shares with a neighbour."""
    if not grid.shares_cuts:
        return slot.grown(grid.bleed)
    column, bleed = index % grid.columns, grid.outer_bleed
    left = bleed if column == 0 else 0
    right = bleed if column == grid.columns - 1 or index == filled - 1 else 0
    top = bleed if index < grid.columns else 0
    bottom = bleed if index + grid.columns >= filled else 0
    return Box(slot.x - left, slot.y - top, slot.width + left + right, slot.height + top + bottom)


def shape_with_bleed(grid: Grid) -> Outline:
    """How much of a circle or hexagon shows, in its own coordinates. The bleed stops short where two points meet."""
    box = Box(0, 0, *grid.card)
    if not grid.shares_cuts:
        return shape_outline(grid.shape, box, grid.bleed)
    turns = (turned(degrees, *box.centre) for degrees in range(0, 360, 60))
    return polygon(*(turn.apply(box.right, box.centre[1] + side * BLOCK_BLEED) for turn in turns for side in (-2, 2)))


def cut_lines(grid: Grid, slots: Sequence[Box]) -> Outline:
    """Round each circle; or, for staggered hexagons, straight across them all."""
    if grid.shape != "hexagon" or not grid.staggered:
        return tuple(segment for slot in slots for segment in shape_outline(grid.shape, slot))
    outline: list[Sequence[Any]] = []
    reach = grid.card.width / 4 + grid.reach  # from the middle of an edge
    for degrees in (0, 60, 120):
        turn, cuts = turned(degrees, 0, 0), defaultdict(list)
        for slot, side in product(slots, (-0.5, 0.5)):
            x, y = turn.inverse().apply(*slot.centre)
            cuts[round(y + side * grid.card.height, 3)].append(x)
        for y, middles in cuts.items():
            outline += line(*turn.apply(min(middles) - reach, y), *turn.apply(max(middles) + reach, y))
    return tuple(outline)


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
