"""The one-page report: what was found, and the charts behind it."""

from collections.abc import Sequence
from functools import partial

from deckgen.colours import PALETTE, WHITE
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import Style
from deckgen.drawing import Box, Drawing, Item, Shape, moved, rectangle
from deckgen.export.pdf.writer import write_pdf
from deckgen.export.raster import render
from deckgen.model import Deck
from deckgen.playtest.charts import SOFT_INK, Chart, draw_chart, marker
from deckgen.playtest.estimates import Estimate
from deckgen.playtest.trials import Playtest, Result
from deckgen.playtest.verdicts import CAVEAT, Verdict, verdicts
from deckgen.problems import Problems, plural
from deckgen.resources import Files
from deckgen.units import PAPER_SIZES, POINT

_PAGE = PAPER_SIZES["a4"]
_MARGIN, _GAP = 12.0, 3.5
_WIDTH = _PAGE.width - 2 * _MARGIN
_SUBJECT_WIDTH = 33.0
_FINDINGS_TOP, _FINDINGS_ROOM, _CHARTS_BOTTOM = 44.0, 100.0, 276.0
# Type size, and whether each finding gets a line and its figures; the first that fits is used.
_FINDINGS_SETTINGS = ((8.5, True), (7.5, True), (6.5, True), (9, False), (8, False), (7, False), (6, False))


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
    items += write(
        title if len(title) < 90 else f"{title[:87]}...",
        Box(band.x + 6, band.y + 3.5, band.width - 12, 12),
        Style(23, "display", colour=WHITE),
    )
    items += write(about, Box(band.x + 6, band.y + 16, band.width - 12, 6), Style(9.5, colour=PALETTE["yellow"]))

    for size, with_figures in _FINDINGS_SETTINGS:
        findings, bottom = _findings(context, test, verdicts(test), Style(size), with_figures)
        if bottom <= _FINDINGS_TOP + _FINDINGS_ROOM:
            break
    items += findings
    items += _legend(context, test, bottom + 1)

    top = bottom + 9
    width, height = (_WIDTH - _GAP) / 2, (_CHARTS_BOTTOM - top - 2 * _GAP) / 3
    for index, chart in enumerate(_charts(test)):
        box = Box(_MARGIN + index % 2 * (width + _GAP), top + index // 2 * (height + _GAP), width, height)
        items += draw_chart(test, chart, box, write)
    key = "Across each chart: the number of players. Each point is a trial, and its upright line a 95% interval."
    footer = f"{key} A clear difference has no overlap.\n{CAVEAT}"
    items += write(footer, Box(_MARGIN, _CHARTS_BOTTOM + 2, _WIDTH, 9), Style(7.5, colour=SOFT_INK, align="centre"))

    paper = deck.print.paper
    scale = min(paper.width / _PAGE.width, paper.height / _PAGE.height)
    return Drawing(paper, [Drawing(_PAGE, items).placed(moved((paper.width - scale * _PAGE.width) / 2, 0, scale))])


def _charts(test: Playtest) -> list[Chart]:
    def figure(key: str, result: Result) -> Estimate:
        return result.figures[key]

    charted = [measure for measure in test.measures if measure.caption]
    charts = [Chart(measure.caption, measure.is_share, partial(figure, measure.key)) for measure in charted]
    return [
        *charts,
        Chart("First player's wins (dashed: a fair share)", True, lambda result: result.win_share[0], True),
    ]


def _findings(
    context: DrawContext, test: Playtest, found: Sequence[Verdict], style: Style, with_figures: bool
) -> tuple[list[Item], float]:
    """A row for each verdict, and where the last one ends."""
    leading = style.size * POINT * 1.4
    left, width = _MARGIN + _SUBJECT_WIDTH, _WIDTH - _SUBJECT_WIDTH
    items: list[Item] = []

    def flow(text: str, style: Style, x: float, top: float, width: float) -> float:
        lines = context.typesetter.lines([Span(text)], style, width)
        for index, line in enumerate(lines):
            items.extend(context.typesetter.draw_line(line, style, x, top + (index + 0.7) * leading, width))
        return top + len(lines) * leading

    y, quiet = _FINDINGS_TOP, style._replace(colour=SOFT_INK, size=style.size * 0.92)
    for subject, points in found:
        if subject in test.labels:
            items.append(marker(test, subject, _MARGIN + 2, y + leading * 0.45, 1.1))
        flow(subject, style._replace(bold=True), _MARGIN + 5, y, _SUBJECT_WIDTH)
        claims = [point.claim[0].upper() + point.claim[1:] for point in points]
        if with_figures:
            for claim, point in zip(claims, points, strict=True):
                figures_end = flow(point.evidence, quiet, left + width * 0.54, y, width * 0.46)
                y = max(flow(claim, style, left, y, width * 0.53), figures_end)
        else:
            y = flow(". ".join(claims) + ".", style, left, y, width)
        items.append(Shape(rectangle(Box(_MARGIN, y + leading / 4, _WIDTH, 0.15)), fill=SOFT_INK.mixed(WHITE, 0.75)))
        y += leading * 0.6
    return items, y


def _legend(context: DrawContext, test: Playtest, top: float) -> list[Item]:
    style = Style(8 if len(test.labels) < 8 else 6.5)
    lines = [context.typesetter.lines([Span(label)], style, _WIDTH)[0] for label in test.labels]
    widths = [line.width * style.size * POINT + style.size * 0.9 for line in lines]
    x = _MARGIN + (_WIDTH - sum(widths)) / 2
    items: list[Item] = []
    for label, line, width in zip(test.labels, lines, widths, strict=True):
        items.append(marker(test, label, x + 2, top + 3.5, 1))
        items += context.typesetter.draw_line(line, style, x + 4.2, top + 4.4, width)
        x += width
    return items
