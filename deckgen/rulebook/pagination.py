"""Flowables, the slices that a column is made of; stacking them, and breaking them into pages."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from deckgen.base.colours import INK, WHITE, Colour
from deckgen.model.drawing import Box, Group, Item, Shape, moved, rectangle

OUTLINE = 0.35  # mm
RULE = INK.mixed(WHITE, 0.72)
# What it costs to break the page just above a flowable.
GOOD_BREAK, POOR_BREAK, BAD_BREAK, NO_BREAK = -1200.0, 400.0, 2000.0, 1e7
_OPEN_END = 1.8  # how far a background runs on where a page break cuts it


class Column(NamedTuple):
    x: float
    width: float

    def inset(self, left: float, right: float = 0) -> "Column":
        return Column(self.x + left, self.width - left - right)


@dataclass(frozen=True, eq=False)
class Background:
    """A rounded box behind a run of flowables."""

    column: Column
    fill: Colour
    corners: float
    edges: tuple["Flowable", "Flowable"] | None = None  # the padding that opens and closes it


@dataclass(slots=True, eq=False)
class Flowable:
    """A slice of a column, such as a line or a table's row, that a page break cannot cut."""

    height: float
    items: list[Item] = field(default_factory=list)  # with y from the flowable's top
    gap: float = 0  # above it, unless it starts the page
    break_cost: float = 0
    stretch: float = 0  # how far the gap may grow to fill a page
    keeps_next: bool = False
    starts_page: bool = False
    backgrounds: tuple[Background, ...] = ()  # outermost first
    heading: tuple[int, str] | None = None  # a level and a title, for the bookmarks
    header: "Flowable | None" = None  # repeated above it when it starts a page


def height_of(flowables: Sequence[Flowable]) -> float:
    return sum(flowable.gap + flowable.height for flowable in flowables) - (flowables[0].gap if flowables else 0)


def tops_of(flowables: Sequence[Flowable], room: float = 0) -> list[float]:
    """Where each flowable starts, with the gaps stretched towards filling `room`."""
    stretch = sum(flowable.stretch for flowable in flowables[1:])
    share = min(max(room - height_of(flowables), 0) / stretch, 1) if stretch else 0
    tops: list[float] = []
    y = 0.0
    for flowable in flowables:
        y += flowable.gap + flowable.stretch * share if tops else 0
        tops.append(y)
        y += flowable.height
    return tops


def stacked(flowables: Sequence[Flowable], x: float, y: float, room: float = 0) -> list[Item]:
    """The flowables one under another from (x, y), on their backgrounds."""
    spans: dict[Background, tuple[float, float]] = {}
    marks: list[Item] = []
    for flowable, top in zip(flowables, tops_of(flowables, room), strict=True):
        for background in flowable.backgrounds:
            spans[background] = spans.get(background, (top, 0))[0], top + flowable.height
        if flowable.items:
            marks.append(Group(flowable.items, moved(x, y + top)))
    fills: list[Item] = []
    borders: list[Item] = []
    for background, (top, bottom) in spans.items():
        if background.edges:  # a page break has cut off its padding, unless it starts or ends here
            top -= 0 if background.edges[0] in flowables else _OPEN_END
            bottom += 0 if background.edges[1] in flowables else _OPEN_END
        box = Box(x + background.column.x, y + top, background.column.width, bottom - top)
        outline = rectangle(box, background.corners)
        fills.append(Shape(outline, background.fill))
        borders.append(Shape(outline, None, INK, OUTLINE))
    return [*fills, *marks, *borders]


def side_by_side(columns: Sequence[Sequence[Flowable]], max_height: float, centred: bool = False) -> list[Flowable]:
    """Columns as one flowable; or, when that would be taller than `max_height`, line by line so that it can break."""
    height = max(map(height_of, columns), default=0)
    if height <= max_height:
        items: list[Item] = []
        for column in columns:
            items += stacked(column, 0, (height - height_of(column)) / 2 if centred else 0)
        return [Flowable(height, items)]
    rows = []
    for row in zip_longest(*columns, fillvalue=Flowable(0)):
        items = [item for flowable in row for item in flowable.items]
        rows.append(Flowable(max(flowable.height for flowable in row), items, break_cost=POOR_BREAK))
    return rows


_EMPTY_PAGE_COST = 30_000
_COUNTS_KEPT = 3

Pages = list[list[Flowable]]


class Breaks(NamedTuple):
    cost: float
    pages: Pages

    @property
    def are_good(self) -> bool:
        """Whether they strand no heading and cut nothing that belongs together."""
        return self.cost < NO_BREAK / 2


def page_breaks(flowables: Sequence[Flowable], room: float, fill_last: bool = False) -> dict[int, Breaks]:
    """The best breaks for each of the few smallest numbers of pages.

    They are chosen together, since the best break for one page may spoil the next.
    """
    # For a break above each flowable: by the number of pages so far, the least cost and the break before.
    best: list[dict[int, tuple[float, int]]] = [{} for _ in range(len(flowables) + 1)]
    best[0][0] = 0, 0
    for start, first in enumerate(flowables):
        reached = sorted(best[start].items())[:_COUNTS_KEPT]
        if not reached:
            continue
        used = (first.header.height if first.header else 0) - first.gap
        stretch = -first.stretch
        for end in range(start + 1, len(flowables) + 1):
            last = flowables[end - 1]
            used, stretch = used + last.gap + last.height, stretch + last.stretch
            if used > room + 1e-6 and end > start + 1:
                break
            forced = end == len(flowables) or flowables[end].starts_page
            slack = max(room - used - stretch / 2, 0) / room
            cost = _EMPTY_PAGE_COST * slack**2 * (0.1 if forced and not fill_last else 1)
            if not forced:
                cost += NO_BREAK if last.keeps_next else flowables[end].break_cost
            known = best[end]
            for count, (before, _) in reached:
                if count + 1 not in known or before + cost < known[count + 1][0]:
                    known[count + 1] = before + cost, start
            if forced:
                break
    fewest = sorted(best[-1].items())[:_COUNTS_KEPT]
    return {count: Breaks(cost, _pages(flowables, best, count)) for count, (cost, _) in fewest}


def fewest_good_pages(options: dict[int, Breaks]) -> int:
    """Or the fewest of all, when no breaks are good."""
    return next((count for count, breaks in options.items() if breaks.are_good), min(options))


def _pages(flowables: Sequence[Flowable], best: list[dict[int, tuple[float, int]]], count: int) -> Pages:
    pages: Pages = []
    end = len(flowables)
    for number in range(count, 0, -1):
        start = best[end][number][1]
        header = flowables[start].header
        pages.append([*([header] if header else []), *flowables[start:end]])
        end = start
    return pages[::-1]
