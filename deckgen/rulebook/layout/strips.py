"""Strips: the slices of a column of text that a page break cannot cut."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from deckgen.colours import INK, WHITE, Colour
from deckgen.drawing import Box, Group, Item, Shape, moved, rectangle

OUTLINE = 0.35  # mm
RULE = INK.mixed(WHITE, 0.72)
# What it costs to break the page just above a strip.
WELCOME, FREE, AWKWARD, UGLY, NEVER = -1200.0, 0.0, 400.0, 2000.0, 1e7
_OPEN_END = 1.8  # how far a panel runs on where a page break cuts it


class Column(NamedTuple):
    x: float
    width: float

    def inset(self, left: float, right: float = 0) -> "Column":
        return Column(self.x + left, self.width - left - right)


@dataclass(frozen=True, eq=False)
class Panel:
    """A rounded box behind a run of strips."""

    column: Column
    fill: Colour
    stroke: Colour
    corners: float
    edges: tuple["Strip", "Strip"] | None = None  # the padding that opens and closes it


@dataclass(slots=True, eq=False)
class Strip:
    height: float
    items: list[Item] = field(default_factory=list)  # with y from the strip's top
    gap: float = 0  # above it, unless it starts the page
    break_cost: float = FREE
    stretch: float = 0  # how far the gap may grow to fill a page
    keeps_next: bool = False
    starts_page: bool = False
    panels: tuple[Panel, ...] = ()  # outermost first
    heading: tuple[int, str] | None = None  # a level and a title, for the bookmarks
    header: "Strip | None" = None  # repeated above it when it starts a page


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips) - (strips[0].gap if strips else 0)


def tops_of(strips: Sequence[Strip], room: float = 0) -> list[float]:
    """Where each strip starts, with the gaps stretched towards filling `room`."""
    give = sum(strip.stretch for strip in strips[1:])
    share = min(max(room - height_of(strips), 0) / give, 1) if give else 0
    tops: list[float] = []
    y = 0.0
    for strip in strips:
        y += strip.gap + strip.stretch * share if tops else 0
        tops.append(y)
        y += strip.height
    return tops


def stacked(strips: Sequence[Strip], x: float, y: float, room: float = 0) -> list[Item]:
    """The strips one under another from (x, y), on their panels."""
    spans: dict[Panel, tuple[float, float]] = {}
    marks: list[Item] = []
    for strip, top in zip(strips, tops_of(strips, room), strict=True):
        for panel in strip.panels:
            spans[panel] = spans.get(panel, (top, 0))[0], top + strip.height
        if strip.items:
            marks.append(Group(strip.items, moved(x, y + top)))
    grounds: list[Item] = []
    borders: list[Item] = []
    for panel, (top, bottom) in spans.items():
        if panel.edges:  # a page break has cut off its padding, unless it starts or ends here
            top -= 0 if panel.edges[0] in strips else _OPEN_END
            bottom += 0 if panel.edges[1] in strips else _OPEN_END
        outline = rectangle(Box(x + panel.column.x, y + top, panel.column.width, bottom - top), panel.corners)
        grounds.append(Shape(outline, panel.fill))
        borders.append(Shape(outline, None, panel.stroke, OUTLINE))
    return [*grounds, *marks, *borders]


def side_by_side(columns: Sequence[Sequence[Strip]], tallest: float, centred: bool = False) -> list[Strip]:
    """Columns as one strip; or, when that would be taller than `tallest`, line by line so that it can break."""
    height = max(map(height_of, columns), default=0)
    if height <= tallest:
        drops = [(height - height_of(column)) / 2 if centred else 0 for column in columns]
        return [Strip(height, [i for own, drop in zip(columns, drops, strict=True) for i in stacked(own, 0, drop)])]
    rows = [[strip for strip in row if strip] for row in zip_longest(*columns)]
    return [
        Strip(max(strip.height for strip in row), [item for strip in row for item in strip.items], break_cost=AWKWARD)
        for row in rows
    ]
