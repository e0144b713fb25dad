"""One measure as a pair of small charts: a line for each rule set, across the table sizes."""

from collections.abc import Callable, Sequence
from math import ceil, floor, isinf, log10
from typing import NamedTuple

from deckgen.colours import CREAM, INK, PALETTE, WHITE, Colour
from deckgen.draw.text.typesetter import Style
from deckgen.drawing import Box, Item, Shape, ellipse, line, polygon, rectangle
from deckgen.playtest.estimates import Estimate
from deckgen.playtest.rule_sets import ALL_TOGETHER, BASE_GAME
from deckgen.playtest.trials import Playtest, Result

SOFT_INK = INK.mixed(WHITE, 0.35)
_GRID = INK.mixed(CREAM, 0.87)
_WRINKLE_COLOURS = (
    PALETTE["orange"],
    PALETTE["teal"].mixed(INK, 0.12),
    PALETTE["blue"].mixed(WHITE, 0.12),
    PALETTE["green"],
    PALETTE["purple"].mixed(WHITE, 0.2),
    PALETTE["sand"],
    PALETTE["pink"].mixed(PALETTE["red"], 0.25),
    PALETTE["yellow"].mixed(INK, 0.2),
)

Write = Callable[[str, Box, Style], list[Item]]


class Chart(NamedTuple):
    title: str
    is_share: bool
    figure: Callable[[Result], Estimate]
    shows_fair_share: bool = False


def colour_of(test: Playtest, label: str) -> Colour:
    fixed = {BASE_GAME: INK, ALL_TOGETHER: PALETTE["red"]}
    return fixed.get(label) or _WRINKLE_COLOURS[(test.labels.index(label) - 1) % len(_WRINKLE_COLOURS)]


def marker(test: Playtest, label: str, x: float, y: float, radius: float) -> Shape:
    """Shapes differ too, for a page printed in grey."""
    round_it, far = Box(x, y, 0, 0).grown(radius), radius * 1.3
    outlines = (
        ellipse(round_it),
        rectangle(round_it.grown(-radius / 10)),
        polygon((x, y - far), (x + far, y + radius), (x - far, y + radius)),
        polygon((x, y - far), (x + far, y), (x, y + far), (x - far, y)),
        polygon((x, y + far), (x + far, y - radius), (x - far, y - radius)),
    )
    return Shape(outlines[test.labels.index(label) % len(outlines)], fill=colour_of(test, label))


def draw_chart(test: Playtest, chart: Chart, box: Box, write: Write) -> list[Item]:
    results = [result for result in test.results if result.figures]
    sizes = sorted({result.players for result in test.results})
    highs = [figure.value if isinf(figure.high) else figure.high for figure in map(chart.figure, results)]
    ticks = _ticks(max([*highs, 1 / sizes[0] if chart.shows_fair_share else 0, 0.14]))
    items: list[Item] = [Shape(rectangle(box, 2.5), fill=CREAM)]
    items += write(chart.title, Box(box.x + 3.5, box.y + 2, box.width - 7, 6), Style(11, "display"))

    area = Box(box.x + 11, box.y + 13, box.width - 14.5, box.height - 19.5)
    for tick in ticks:
        y = area.bottom - tick / ticks[-1] * area.height
        shown = f"{tick:.0%}" if chart.is_share else f"{tick:g}"
        items += write(shown, Box(box.x + 1, y - 2, 8.8, 4), Style(6.5, colour=SOFT_INK, align="right"))
    width = (area.width + 3) / len(test.styles)
    for index, style in enumerate(test.styles):
        plot = _Plot(Box(area.x + index * width, area.y, width - 3, area.height), sizes, ticks)
        items += _axes(plot, f"{style} bots", write)
        if chart.shows_fair_share:
            for players in sizes:
                x, y = plot.x(players), plot.y(1 / players)
                fair = line(x - plot.step * 0.46, y, x + plot.step * 0.46, y)
                items.append(Shape(fair, stroke=SOFT_INK, stroke_width=0.25, dash=(0.7, 0.5)))
        for label in test.labels:
            own = [result for result in results if result.bots == style and result.rule_set.label == label]
            items += _series(test, label, plot, [(result.players, chart.figure(result)) for result in own])
    return items


class _Plot(NamedTuple):
    box: Box
    sizes: Sequence[int]
    ticks: Sequence[float]

    @property
    def step(self) -> float:
        return self.box.width / len(self.sizes)

    def x(self, players: int) -> float:
        return self.box.x + (self.sizes.index(players) + 0.5) * self.step

    def y(self, value: float) -> float:
        return self.box.bottom - min(value / self.ticks[-1], 1) * self.box.height


def _ticks(highest: float) -> list[float]:
    """From zero, in at most five round steps."""
    power = 10 ** floor(log10(highest / 5))
    step = next(power * times for times in (1, 2, 5, 10, 20) if power * times * 5 >= highest)
    return [index * step for index in range(ceil(highest / step - 1e-9) + 1)]


def _axes(plot: _Plot, heading: str, write: Write) -> list[Item]:
    box, small = plot.box, Style(6.5, colour=SOFT_INK, align="centre")
    items: list[Item] = [
        Shape(line(box.x, plot.y(tick), box.right, plot.y(tick)), stroke=_GRID if tick else SOFT_INK, stroke_width=0.2)
        for tick in plot.ticks
    ]
    items += write(heading, Box(box.x, box.y - 4.8, box.width, 4), small._replace(bold=True))
    for players in plot.sizes[:: ceil(len(plot.sizes) / 10)]:
        items += write(str(players), Box(plot.x(players) - 3, box.bottom + 0.8, 6, 4), small)
    return items


def _series(test: Playtest, label: str, plot: _Plot, figures: Sequence[tuple[int, Estimate]]) -> list[Item]:
    # Rule sets stand side by side, so that their intervals do not hide one another.
    apart = min(plot.step * 0.7 / len(test.labels), 3)
    shift = (test.labels.index(label) - (len(test.labels) - 1) / 2) * apart
    colour = colour_of(test, label)
    points = [(plot.x(players) + shift, plot.y(figure.value)) for players, figure in figures]
    items: list[Item] = []
    if len(points) > 1:
        items.append(Shape(polygon(*points, closed=False), stroke=colour, stroke_width=0.3, stroke_opacity=0.45))
    for (x, y), (_, figure) in zip(points, figures, strict=True):
        items.append(Shape(line(x, plot.y(figure.low), x, plot.y(figure.high)), stroke=colour, stroke_width=0.3))
        items.append(marker(test, label, x, y, min(max(apart * 0.5, 0.42), 0.8)))
    return items
