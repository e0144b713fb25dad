"""A figure with a speech bubble, for the foot of a page that a break has left short."""

from deckgen.colours import INK, WHITE
from deckgen.draw.context import Origin
from deckgen.draw.text.markup import parse_markup
from deckgen.draw.text.typesetter import Style
from deckgen.drawing import Box, Item, Shape, polygon, rectangle
from deckgen.rulebook.layout.formatter import Formatter
from deckgen.rulebook.layout.ornaments import band, standing
from deckgen.rulebook.layout.strips import Strip

LEAST_ROOM = 32.0
_TALLEST = 62.0


def aside(formatter: Formatter, turn: int, width: float, room: float) -> Strip:
    """A strip that takes up all of `room`."""
    name, picture = list(formatter.theme.asides.items())[turn % len(formatter.theme.asides)]
    said = formatter.deck.words.get(f"asides.{name}", "")
    floor = room - 2.4
    side = min(floor - 5, _TALLEST)
    left = (width - side - 59 * bool(said)) / 2
    bubble = Box(left + side + 5, floor - side * 0.62 - 8, 54, 16)
    x, y = bubble.x + 0.6, bubble.centre[1]
    tail = polygon((x, y - 2.2), (x - 5, y + 2.5), (x, y + 2.2), closed=False)
    style = Style(10.5, "display", align="centre", line_height=1.1)
    items: list[Item] = [
        *standing(formatter, picture, Box(left, floor - side + 0.2, side, side)),
        *band(formatter, Box(0, floor, width, 2.4), 1.2),
    ]
    if said:
        context = formatter.context
        origin = Origin(f"what {name} says", formatter.deck.words.value(f"asides.{name}").place)
        items += [Shape(rectangle(bubble, 5), WHITE, INK, 0.5), Shape(tail, WHITE, INK, 0.5, join=1)]
        items += context.text(parse_markup(said, context.icons), bubble.grown(-2.5), style, origin)
    return Strip(room, items)
