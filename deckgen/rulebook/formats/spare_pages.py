"""Pages that make a book up to a multiple of four."""

from deckgen.draw.faces.fan import grid
from deckgen.draw.text.markup import Span
from deckgen.drawing import Box, Shape, line, rectangle
from deckgen.rulebook.layout.figures import score_grid
from deckgen.rulebook.layout.flow import flow
from deckgen.rulebook.layout.formatter import Formatter
from deckgen.rulebook.layout.strips import RULE, Column, Strip, height_of
from deckgen.rulebook.markdown.document import Heading, Prose


def spare_page(formatter: Formatter, width: float, room: float, name: str) -> list[Strip]:
    """A score sheet, lines to write on, or a frame to sign or draw in."""
    title = formatter.deck.words(f"rulebook.{name}")
    strips = flow(formatter, [Heading(1, Prose([Span(title)], formatter.deck.place_of()))], Column(0, width))
    strips[0].gap = 8
    room -= height_of(strips) + 3
    if name in ("signatures", "sketches"):
        boxes = [Box(0, 0, width, room)] if name == "signatures" else grid(4, Box(0, 0, width, room))
        return [*strips, Strip(room, [Shape(rectangle(box, 4), None, RULE, 0.4) for box in boxes], gap=3)]
    if name == "score_sheet":
        table = score_grid(formatter, width, int(room / (7.5 * formatter.scale)) - 1)
        return [*strips, Strip(table.size.height, list(table.items), gap=3)]
    rules = [line(0, y, width, y) for y in range(8, int(room) + 1, 8)]
    return [*strips, Strip(room, [Shape(tuple(part for rule in rules for part in rule), None, RULE, 0.2)])]
