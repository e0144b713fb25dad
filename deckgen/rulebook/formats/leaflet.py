"""The short rules on one side of a sheet, in card-sized panels that fold up to go in the box."""

from collections.abc import Sequence
from typing import NamedTuple

from deckgen.colours import BLACK, FOLD_MARK
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import SMALLEST_TYPE, Style
from deckgen.drawing import Box, Drawing, Group, Item, Shape, line, moved, rectangle
from deckgen.problems import A3_PAPER, BadInput
from deckgen.rulebook.formats.cover import cover
from deckgen.rulebook.formats.panels import Filled, fill_panels, report_left_out
from deckgen.rulebook.layout.formatter import BookInputs, Formatter
from deckgen.rulebook.layout.strips import stacked
from deckgen.rulebook.markdown.document import Block, Container
from deckgen.settings import PrintSettings
from deckgen.units import Size

# Columns and rows. Of two with as many panels, the later is easier to fold.
_GRIDS = ((1, 1), (1, 2), (2, 1), (3, 1), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4), (4, 2))
_MARK = 3.0
_SHORTEST_MARK = 1.0
_COMFORTABLE_TYPE = 7.5  # points; a larger sheet is tried before smaller type
_CAPTION_HEIGHT = 3.2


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
    inset = min(max(min(deck.size) * 0.055, 2.4), 4.5)
    text = Box(0, 0, *deck.size).grown(-inset)
    foldings = _foldings(deck.size, deck.print)
    tries = [(folding, True, _COMFORTABLE_TYPE) for folding in foldings if 4 <= folding.panels < foldings[-1].panels]
    tries += [(folding, has_cover, SMALLEST_TYPE) for folding in foldings[-1:] for has_cover in (True, False)]
    for folding, has_cover, smallest in tries:
        if filled := fill_panels(inputs, words, text, folding.panels - has_cover, smallest):
            report_left_out(filled, "the leaflet", has_cover)
            panels = [cover(filled.formatter, "leaflet-cover", deck.size, front).items] if has_cover else []
            return _sheet(filled, panels + _numbered(filled, text, len(panels)), folding), folding
    message = f"there is no leaflet, because the short rules do not fit {deck.size} panels on {deck.print.paper} paper"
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


def _numbered(filled: Filled, text: Box, before: int) -> list[list[Item]]:
    formatter, theme = filled.formatter, filled.formatter.theme
    corner = Box(text.right - 6, text.bottom - 0.2, 6 + text.x * 0.4, min(text.y - 0.4, 2.8))
    return [
        stacked(strips, text.x, text.y, text.height) + formatter.label(str(number), corner, 6, theme.accent, "right")
        for number, strips in enumerate(filled.pages, before + 1)
    ]


def _sheet(filled: Filled, panels: Sequence[Sequence[Item]], folding: Folding) -> Drawing:
    deck, (paper, columns, rows) = filled.formatter.deck, folding
    card, margin = deck.size, deck.print.margin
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
        items += _cut_or_fold(
            [(x, y) for y in (block.y - out_y, block.y, block.bottom, block.bottom + out_y)], step in (0, columns)
        )
    for step in range(rows + 1):
        y = block.y + step * card.height
        items += _cut_or_fold(
            [(x, y) for x in (block.x - out_x, block.x, block.right, block.right + out_x)], step in (0, rows)
        )
    return Drawing(paper, [*items, *_instructions(filled.formatter, block, folding)])


def _cut_or_fold(points: Sequence[tuple[float, float]], is_cut: bool) -> list[Item]:
    """A fold is marked only outside the leaflet, between the first two points and the last two."""
    first, start, end, last = points
    if is_cut:
        return [Shape(line(*first, *last), None, BLACK, 0.15)]
    return [Shape((*line(*first, *start), *line(*end, *last)), None, FOLD_MARK, 0.35)]


def _instructions(formatter: Formatter, block: Box, folding: Folding) -> list[Item]:
    """Under the panels if the printer can reach there, else left out: the build's summary says the same."""
    room = folding.paper.height - formatter.deck.print.margin - block.bottom - _MARK
    if room < _CAPTION_HEIGHT:
        return []
    words = formatter.deck.words
    text, place = words.value("leaflet.steps", fold=words.counted("leaflet.fold", folding.rows))
    box = Box(block.x + 1, block.bottom + _MARK, block.width - 2, min(room, 3 * _CAPTION_HEIGHT))
    fitted = formatter.context.typesetter.fit([Span(text)], Style(7, colour=BLACK), box, floor=4, valign="top")
    formatter.report_missing(fitted.missing, place)
    return fitted.items
