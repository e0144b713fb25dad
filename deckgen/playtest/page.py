"""The one-page PDF of a playtest: its conclusions, and a chart of each measure."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil, floor, isinf, log10
from typing import NamedTuple

from deckgen.base.colours import CREAM, INK, PALETTE, WHITE, Colour
from deckgen.base.files import Files
from deckgen.base.problems import Problems, plural, shortened
from deckgen.base.units import PAPER_SIZES, POINT
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import Style
from deckgen.export.pdf.writer import write_pdf
from deckgen.export.raster import render
from deckgen.games import Measure
from deckgen.model.deck import Deck
from deckgen.model.drawing import Box, Drawing, Item, Shape, ellipse, line, moved, polygon, rectangle
from deckgen.playtest.report import CAVEAT, topics
from deckgen.playtest.trials import ALL_TOGETHER, BASE_GAME, Estimate, Playtest, Result

_PAGE = PAPER_SIZES["a4"]
_MARGIN, _GAP = 12.0, 3.5
_WIDTH = _PAGE.width - 2 * _MARGIN
_SUBJECT_WIDTH = 33.0
_FINDINGS_TOP, _FINDINGS_ROOM, _CHARTS_BOTTOM = 44.0, 100.0, 276.0
# Type size, and whether each finding gets a line and its figures; the first that fits is used.
_FINDINGS_SETTINGS = ((8.5, True), (7.5, True), (6.5, True), (9, False), (8, False), (7, False), (6, False))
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
_FIRST_PLAYER = Measure("win_share", "", "First player's wins (dashed: a fair share)", "", "game", is_share=True)

Write = Callable[[str, Box, Style], list[Item]]


def playtest_pdf(deck: Deck, test: Playtest, files: Files, problems: Problems) -> bytes:
    context = DrawContext(deck, files, problems, render)
    return write_pdf([draw_page(context, test)], f"{context.plain(deck.title)}: playtest")


def draw_page(context: DrawContext, test: Playtest) -> Drawing:
    deck = context.deck
    write = partial(context.text, origin=Origin("the playtest page", deck.place_of("title")))
    band = Box(_MARGIN, _MARGIN, _WIDTH, 26)
    title = " ".join(context.plain(f"{deck.title} · {deck.subtitle}").removesuffix(" · ").split())
    total = plural(test.games * len(test.results), "game")
    about = f"Playtest of {total} between bots, {test.games:,} for each point in the charts. Seed {test.seed}."
    items: list[Item] = [Shape(rectangle(band, 3), fill=PALETTE["midnight"])]
    title = title if len(title) < 90 else f"{title[:87]}..."
    items += write(title, Box(band.x + 6, band.y + 3.5, band.width - 12, 12), Style(23, "display", colour=WHITE))
    items += write(about, Box(band.x + 6, band.y + 16, band.width - 12, 6), Style(9.5, colour=PALETTE["yellow"]))

    for size, with_figures in _FINDINGS_SETTINGS:
        findings, bottom = _findings(context, test, Style(size), with_figures)
        if bottom <= _FINDINGS_TOP + _FINDINGS_ROOM:
            break
    items += findings
    items += _legend(context, test, bottom + 1)

    top = bottom + 9
    width, height = (_WIDTH - _GAP) / 2, (_CHARTS_BOTTOM - top - 2 * _GAP) / 3
    charted = [measure for measure in (*test.measures, _FIRST_PLAYER) if measure.caption]
    for index, measure in enumerate(charted):
        box = Box(_MARGIN + index % 2 * (width + _GAP), top + index // 2 * (height + _GAP), width, height)
        items += draw_chart(test, measure, box, write)
    key = "Across each chart: the number of players. Each point is a trial, and its upright line a 95% interval."
    footer = f"{key} A clear difference has no overlap.\n{CAVEAT}"
    items += write(footer, Box(_MARGIN, _CHARTS_BOTTOM + 2, _WIDTH, 9), Style(7.5, colour=SOFT_INK, align="centre"))

    paper = deck.print.paper
    scale = min(paper.width / _PAGE.width, paper.height / _PAGE.height)
    return Drawing(paper, [Drawing(_PAGE, items).placed(moved((paper.width - scale * _PAGE.width) / 2, 0, scale))])


def _figure(result: Result, measure: Measure) -> Estimate:
    return result.win_share[0] if measure is _FIRST_PLAYER else result.figures[measure.key]


def _findings(context: DrawContext, test: Playtest, style: Style, with_figures: bool) -> tuple[list[Item], float]:
    """A row for each topic, and the y at which the last one ends."""
    leading = style.size * POINT * 1.4
    left, width = _MARGIN + _SUBJECT_WIDTH, _WIDTH - _SUBJECT_WIDTH
    items: list[Item] = []

    def flow(text: str, style: Style, x: float, top: float, width: float) -> float:
        lines = context.typesetter.lines([Span(text)], style, width)
        for index, text_line in enumerate(lines):
            items.extend(context.typesetter.draw_line(text_line, style, x, top + (index + 0.7) * leading, width))
        return top + len(lines) * leading

    y, quiet = _FINDINGS_TOP, style._replace(colour=SOFT_INK, size=style.size * 0.92)
    for subject, conclusions in topics(test):
        if subject in test.labels:
            items.append(marker(test, subject, _MARGIN + 2, y + leading * 0.45, 1.1))
        flow(test.title(subject), style._replace(bold=True), _MARGIN + 5, y, _SUBJECT_WIDTH)
        claims = [one.claim[0].upper() + one.claim[1:] for one in conclusions]
        if with_figures:
            for claim, conclusion in zip(claims, conclusions, strict=True):
                figures_end = flow(conclusion.evidence, quiet, left + width * 0.54, y, width * 0.46)
                y = max(flow(claim, style, left, y, width * 0.53), figures_end)
        else:
            y = flow(". ".join(claims) + ".", style, left, y, width)
        items.append(Shape(rectangle(Box(_MARGIN, y + leading / 4, _WIDTH, 0.15)), fill=SOFT_INK.mixed(WHITE, 0.75)))
        y += leading * 0.6
    return items, y


def _legend(context: DrawContext, test: Playtest, top: float) -> list[Item]:
    style = Style(8 if len(test.labels) < 8 else 6.5)
    lines = [
        context.typesetter.lines([Span(shortened(test.title(label), 24))], style, _WIDTH)[0] for label in test.labels
    ]
    widths = [text_line.width * style.size * POINT + style.size * 0.9 for text_line in lines]
    x = _MARGIN + (_WIDTH - sum(widths)) / 2
    items: list[Item] = []
    for label, text_line, width in zip(test.labels, lines, widths, strict=True):
        items.append(marker(test, label, x + 2, top + 3.5, 1))
        items += context.typesetter.draw_line(text_line, style, x + 4.2, top + 4.4, width)
        x += width
    return items


def colour_of(test: Playtest, label: str) -> Colour:
    fixed = {BASE_GAME: INK, ALL_TOGETHER: PALETTE["red"]}
    return fixed.get(label) or _WRINKLE_COLOURS[(test.labels.index(label) - 1) % len(_WRINKLE_COLOURS)]


def marker(test: Playtest, label: str, x: float, y: float, radius: float) -> Shape:
    """Shapes differ too, for a page printed in grey."""
    bounds, far = Box(x, y, 0, 0).grown(radius), radius * 1.3
    outlines = (
        ellipse(bounds),
        rectangle(bounds.grown(-radius / 10)),
        polygon((x, y - far), (x + far, y + radius), (x - far, y + radius)),
        polygon((x, y - far), (x + far, y), (x, y + far), (x - far, y)),
        polygon((x, y + far), (x + far, y - radius), (x - far, y - radius)),
    )
    return Shape(outlines[test.labels.index(label) % len(outlines)], fill=colour_of(test, label))


def draw_chart(test: Playtest, measure: Measure, box: Box, write: Write) -> list[Item]:
    """A plot for each style of bot, with a line for each rule set across the table sizes."""
    results = [result for result in test.results if result.figures]
    sizes = sorted({result.players for result in test.results})
    figures = [_figure(result, measure) for result in results]
    highs = [figure.value if isinf(figure.high) else figure.high for figure in figures]
    ticks = _ticks(max([*highs, 1 / sizes[0] if measure is _FIRST_PLAYER else 0, 0.14]))
    items: list[Item] = [Shape(rectangle(box, 2.5), fill=CREAM)]
    items += write(measure.caption, Box(box.x + 3.5, box.y + 2, box.width - 7, 6), Style(11, "display"))

    area = Box(box.x + 11, box.y + 13, box.width - 14.5, box.height - 19.5)
    for tick in ticks:
        y = area.bottom - tick / ticks[-1] * area.height
        shown = f"{tick:.0%}" if measure.is_share else f"{tick:g}"
        items += write(shown, Box(box.x + 1, y - 2, 8.8, 4), Style(6.5, colour=SOFT_INK, align="right"))
    width = (area.width + 3) / len(test.styles)
    for index, style in enumerate(test.styles):
        plot = _Plot(Box(area.x + index * width, area.y, width - 3, area.height), sizes, ticks)
        items += _axes(plot, f"{style} bots", write)
        if measure is _FIRST_PLAYER:
            for players in sizes:
                x, y = plot.x(players), plot.y(1 / players)
                fair = line(x - plot.step * 0.46, y, x + plot.step * 0.46, y)
                items.append(Shape(fair, stroke=SOFT_INK, stroke_width=0.25, dash=(0.7, 0.5)))
        for label in test.labels:
            own = [result for result in results if result.bots == style and result.rule_set.label == label]
            items += _series(test, label, plot, [(result.players, _figure(result, measure)) for result in own])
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
