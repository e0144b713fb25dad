"""Where cards go on a home printer's sheet, and where their backs must go to land behind them."""

import math
from dataclasses import dataclass, replace

from deckgen.drawing import Box, Matrix, moved, turned
from deckgen.problems import A3_PAPER, BadInput
from deckgen.settings import PrintSettings
from deckgen.units import Size

MARK_LENGTH = 3.0
BLOCK_BLEED = 1.5  # round a block of cards that share their cuts
FOLD_MARK_LENGTH = 1.5  # between the art and the fold
_DRIFT_BLEEDS = (3.0, 2.0, 1.0)
_SLACK = 1e-6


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

    def slot(self, index: int) -> Box:
        """The trim of a front, counting along the rows."""
        row, column = divmod(index, self.columns)
        across, down = self.card.width + self.spacing, self.card.height + self.spacing
        width, height = self.columns * across - self.spacing, self.rows * down - self.spacing
        top = self.paper.height / 2 - (height + self.fold_gutter if self.folded else height / 2)
        return Box((self.paper.width - width) / 2 + column * across, top + row * down, *self.card)


def plan_grid(card: Size, settings: PrintSettings, has_backs: bool, backs_differ: bool) -> Grid:
    """The grid that holds most cards. They are never scaled."""
    folded = settings.sides == "fold" and has_backs
    if settings.sheet_bleed is not None or not backs_differ or settings.sides == "single":
        grid = _best(card, settings, settings.sheet_bleed or 0, folded)
    else:
        # Two-sided printers drift, so unlike backs need bleed: as much as costs no more paper than the least.
        grids = [_best(card, settings, bleed, folded) for bleed in _DRIFT_BLEEDS]
        grid = max(grids, key=lambda grid: grid.capacity)
    if not grid.capacity:
        what = "a front and back, side by side, of a" if folded else "a"
        message = f"{what} {card} card cannot fit on {settings.paper} paper with its margins and cut marks"
        hint = "use larger `paper`, or a smaller `size` or `margin`"
        if _best(card, replace(settings, orientation="auto"), grid.bleed, folded).capacity:
            hint = "set `orientation: auto`, since it fits with the paper the other way round"
        raise BadInput("card-too-large", message, hint, fixes=[A3_PAPER])
    return grid


def _best(card: Size, settings: PrintSettings, bleed: float, folded: bool) -> Grid:
    portrait = Size(*sorted(settings.paper))
    papers = {"portrait": [portrait], "landscape": [portrait.turned()], "auto": [portrait, portrait.turned()]}
    grids = []
    for paper in papers[settings.orientation]:
        empty = Grid(paper, card, 0, 0, bleed, settings.gap, folded)
        edge = settings.margin + MARK_LENGTH + empty.outer_bleed
        height = paper.height / 2 - edge - empty.fold_gutter if folded else paper.height - 2 * edge
        columns, rows = (
            max(math.floor((room + empty.spacing) / (side + empty.spacing) + _SLACK), 0)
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


def placing(box: Box, upside_down: bool) -> Matrix:
    matrix = moved(box.x, box.y)
    return matrix.then(turned(180, *box.centre)) if upside_down else matrix
