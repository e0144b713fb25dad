"""The short rules on card-sized panels: the leaflet that folds up to go in the box, and the rules card."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckgen.base.colours import BLACK, CREAM, FOLD_MARK
from deckgen.base.problems import A3_PAPER, NO_RULES_CARD, BadInput, Value, shortened
from deckgen.base.units import Size
from deckgen.draw.faces.artist import LEAST_BLEED, Face
from deckgen.draw.pictures.framing import Page
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import SMALLEST_TYPE, Style
from deckgen.model.deck import Card
from deckgen.model.drawing import Box, Drawing, Group, Item, Shape, line, moved, rectangle
from deckgen.model.layout import Layout
from deckgen.model.settings import PrintSettings
from deckgen.rulebook.book import cover
from deckgen.rulebook.flow import flow
from deckgen.rulebook.formatter import BOOK_TYPE, BookInputs, Formatter, band, standing_figure
from deckgen.rulebook.markdown import Block, Container, Gallery, Heading, Paragraph, plain_text
from deckgen.rulebook.pagination import Column, Pages, height_of, page_breaks, stacked, tops_of

_LARGEST_TYPE = 9.0
_STEP = 0.25

# Columns and rows. Of two with as many panels, the later is easier to fold.
_GRIDS = ((1, 1), (1, 2), (2, 1), (3, 1), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2))
_MARK = 3.0
_SHORTEST_MARK = 1.0
_COMFORTABLE_TYPE = 7.5  # points; a larger sheet is tried before smaller type
_CAPTION_HEIGHT = 3.2

_SAFE = 4.0
_BAND = 2.8
_SMALLEST_FIGURE = 14.0


class FilledPanels(NamedTuple):
    formatter: Formatter
    pages: Pages
    left_out: Sequence[Container] = ()  # the `::: small` boxes, if there was no room for them


def _fill_panels(
    inputs: BookInputs, blocks: Sequence[Block], text: Box, count: int, smallest: float = SMALLEST_TYPE
) -> FilledPanels | None:
    """None when they do not fit at `smallest` points. `::: small` text is left out to avoid the tiniest type."""
    everything: list[Block] = []
    essentials: list[Block] = []
    optional: list[Container] = []
    for block in blocks:
        if isinstance(block, Container) and block.kind == "small":
            everything += block.blocks
            optional.append(block)
        else:
            everything.append(block)
            essentials.append(block)
    if smallest > SMALLEST_TYPE:
        return _fill(inputs, everything, text, count, smallest)
    if filled := _fill(inputs, everything, text, count, smallest + 0.5):
        return filled
    filled = _fill(inputs, essentials, text, count, smallest)
    return filled and filled._replace(left_out=optional)


def _report_left_out(filled: FilledPanels, what: str, has_cover: bool = True) -> None:
    """Names each thing that `what`, such as "the leaflet", had no room for."""
    names = [_opening_words(box) for box in filled.left_out if box.blocks]
    if not has_cover:
        names.insert(0, "its cover")
    if names:
        message = f"{what} has no room for {', '.join(dict.fromkeys(names))}"
        place = filled.formatter.deck.place_of("size", "game")
        filled.formatter.context.problems.note("rules-shortened", message, place, "a larger card size gives more room")


def _opening_words(box: Container) -> str:
    first = box.blocks[0]
    if isinstance(first, Heading | Paragraph):
        prose = first.text if isinstance(first, Heading) else first
        return f'"{shortened(plain_text(prose.spans))}"'
    return "some pictures" if isinstance(first, Gallery) else 'what is inside "::: small"'


def _fill(inputs: BookInputs, blocks: Sequence[Block], text: Box, count: int, smallest: float) -> FilledPanels | None:
    size = max(min(_LARGEST_TYPE, text.width / 6.4), smallest)
    while count and text.width > 15:
        formatter = Formatter(inputs, size, text.height, compact=True)
        flowables = flow(formatter, blocks, Column(0, text.width))
        fullness = height_of(flowables) / (count * text.height)
        if fullness <= 1 and all(flowable.height <= text.height for flowable in flowables):
            options = page_breaks(flowables, text.height, fill_last=True)
            fitting = [breaks.pages for number, breaks in options.items() if number <= count and breaks.are_good]
            if fitting:
                return FilledPanels(formatter, fitting[-1])
        if size <= smallest:
            break
        # Text covers an area, so the square root says about how much smaller it must be.
        size = max(min(size - _STEP, math.ceil(size / math.sqrt(fullness / 0.97) / _STEP) * _STEP), smallest)
    return None


class Folding(NamedTuple):
    paper: Size
    columns: int
    rows: int

    @property
    def panels(self) -> int:
        return self.columns * self.rows


def leaflet_sheet(inputs: BookInputs, blocks: Sequence[Block]) -> tuple[Drawing, Folding]:
    """Raises BadInput when the cards are too small, or too large, for a leaflet."""
    deck = inputs.context.deck
    front = next((block for block in blocks if isinstance(block, Container) and block.kind == "cover"), None)
    words = [block for block in blocks if block is not front]
    size = deck.main_pile.size
    inset = min(max(min(size) * 0.055, 2.4), 4.5)
    text = Box(0, 0, *size).grown(-inset)
    foldings = _foldings(size, deck.print)
    tries = [(folding, True, _COMFORTABLE_TYPE) for folding in foldings if 4 <= folding.panels < foldings[-1].panels]
    tries += [(folding, has_cover, SMALLEST_TYPE) for folding in foldings[-1:] for has_cover in (True, False)]
    for folding, has_cover, smallest in tries:
        count = folding.panels - 1 if has_cover else folding.panels
        if filled := _fill_panels(inputs, words, text, count, smallest):
            _report_left_out(filled, "the leaflet", has_cover)
            panels = [cover(filled.formatter, "leaflet-cover", size, front).items] if has_cover else []
            return _sheet(filled, panels + _numbered(filled, text, len(panels)), folding), folding
    message = f"there is no leaflet, because the short rules do not fit {size} panels on {deck.print.paper} paper"
    hint = "use the booklet instead; or choose another `size`, or larger `paper`"
    raise BadInput("no-leaflet", message, hint, fixes=[A3_PAPER])


def _foldings(card: Size, settings: PrintSettings) -> list[Folding]:
    """The ways to fold that fit the paper, one for each number of panels, from fewest to most."""
    found: dict[int, Folding] = {}
    edge = 2 * (settings.margin + _SHORTEST_MARK)
    for columns, rows in _GRIDS:
        for paper in (Size(*sorted(settings.paper, reverse=True)), Size(*sorted(settings.paper))):
            if columns * card.width + edge <= paper.width and rows * card.height + edge <= paper.height:
                found[columns * rows] = Folding(paper, columns, rows)
    return [found[count] for count in sorted(found)]


def _numbered(filled: FilledPanels, text: Box, before: int) -> list[list[Item]]:
    formatter, theme = filled.formatter, filled.formatter.theme
    corner = Box(text.right - 6, text.bottom - 0.2, 6 + text.x * 0.4, min(text.y - 0.4, 2.8))
    return [
        stacked(flowables, text.x, text.y, text.height) + formatter.label(str(number), corner, 6, theme.accent, "right")
        for number, flowables in enumerate(filled.pages, before + 1)
    ]


def _sheet(filled: FilledPanels, panels: Sequence[Sequence[Item]], folding: Folding) -> Drawing:
    deck, (paper, columns, rows) = filled.formatter.deck, folding
    card, margin = deck.main_pile.size, deck.print.margin
    block = Box(0, 0, columns * card.width, rows * card.height)
    block = block._replace(x=(paper.width - block.width) / 2, y=(paper.height - block.height) / 2)
    items: list[Item] = []
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        place = moved(block.x + column * card.width, block.y + row * card.height)
        items.append(Group(panel, place, rectangle(Box(0, 0, *card))))
    out_x, out_y = min(_MARK, block.x - margin), min(_MARK, block.y - margin)
    for step in range(columns + 1):
        x = block.x + step * card.width
        points = [(x, y) for y in (block.y - out_y, block.y, block.bottom, block.bottom + out_y)]
        items.append(_cut_or_fold(points, step in (0, columns)))
    for step in range(rows + 1):
        y = block.y + step * card.height
        points = [(x, y) for x in (block.x - out_x, block.x, block.right, block.right + out_x)]
        items.append(_cut_or_fold(points, step in (0, rows)))
    return Drawing(paper, [*items, *_instructions(filled.formatter, block, folding)])


def _cut_or_fold(points: Sequence[tuple[float, float]], is_cut: bool) -> Shape:
    """A fold is marked only outside the leaflet, between the first two points and the last two."""
    first, start, end, last = points
    if is_cut:
        return Shape(line(*first, *last), None, BLACK, 0.15)
    return Shape((*line(*first, *start), *line(*end, *last)), None, FOLD_MARK, 0.35)


def _instructions(formatter: Formatter, block: Box, folding: Folding) -> list[Item]:
    """Under the panels if the printer can reach there, else left out: the build's summary says the same."""
    top = block.bottom + _MARK + 1  # clear of the marks
    room = folding.paper.height - formatter.deck.print.margin - top
    if room < _CAPTION_HEIGHT:
        return []
    words = formatter.deck.words
    text, place = words.value("leaflet.steps", fold=words.counted("leaflet.fold", folding.rows))
    box = Box(block.x + 1, top, block.width - 2, min(room, 3 * _CAPTION_HEIGHT))
    fitted = formatter.context.typesetter.fit([Span(text)], Style(7, colour=BLACK), box, floor=4, valign="top")
    formatter.report_missing(fitted.missing, place)
    return fitted.items


def rules_card_face(inputs: BookInputs, blocks: Sequence[Block]) -> Face:
    deck = inputs.context.deck
    pile, shop, place = deck.main_pile, deck.print.shop, deck.place_of("print.rules_card", "size", "game")
    bleed, trim = max(LEAST_BLEED, shop.bleed, deck.print.sheet_bleed or 0), Box(0, 0, *pile.size)
    text = trim.grown(-max(_SAFE, shop.safe_margin) - 0.2)
    if is_shaped := pile.shape != "rectangle":  # a square that fits inside either of the others
        text = Box(*trim.centre, 0, 0).grown(text.height / 2 * math.sqrt(0.5))
    filled = _fill_panels(inputs, blocks, text, 2) if blocks else None
    if filled:
        _report_left_out(filled, "the rules card")
    elif blocks:
        message = f"the rules do not fit on a {pile.size} card, even at 6 pt"
        fix = replace(NO_RULES_CARD, text="turn off `rules_card`")
        inputs.context.problems.error("text-overflow", message, place, "use a larger card size", fixes=[fix])
    sides, page, formatter = [], Page(pile.size, bleed), Formatter(inputs, BOOK_TYPE, text.height)
    pages = filled.pages if filled else []
    for number, figure in enumerate(("left_figure", "mascot")):
        flowables = pages[number] if number < len(pages) else []
        items: list[Item] = [Shape(rectangle(trim.grown(bleed)), inputs.theme.fill(CREAM))]
        if is_shaped:  # the cut would leave only slivers of the bands
            items = [Shape(rectangle(trim.grown(bleed)), inputs.theme.fill(inputs.theme.accent))]
            items.append(Shape(pile.outline(-_BAND), inputs.theme.fill(CREAM)))
        else:
            items += band(formatter, Box(0, 0, trim.width, _BAND), page=page)
        items += stacked(flowables, text.x, text.y, text.height)
        room = text.height - tops_of(flowables, text.height)[-1] - 7 if flowables else 0
        if room > _SMALLEST_FIGURE:
            side = min(room, text.width * 0.7)
            foot = text.bottom if is_shaped else trim.bottom - _BAND
            frame = Box(trim.centre[0] - side / 2, foot - side + 0.2, side, side)
            items += standing_figure(formatter, inputs.theme.fields.get(figure), frame)
        if not is_shaped:
            items += band(formatter, Box(0, trim.bottom - _BAND, trim.width, _BAND), page=page)
        sides.append(Drawing(pile.size, items, bleed, f"rules card {number} {inputs.theme.low_ink}", shape=pile.shape))
    layout = Layout("rules-card", place, ())
    return Face(Card("rules-card", "", 1, {"name": Value("Rules", place)}, place, layout, layout, pile=pile), *sides)
