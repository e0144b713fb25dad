"""A figure with a word to say, for the foot of a page that a break has left short."""

from deckgen.colours import INK, WHITE
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import Style
from deckgen.drawing import Box, Item, Shape, polygon, rectangle
from deckgen.rulebook.formats.cover import house_art
from deckgen.rulebook.layout.formatter import Formatter
from deckgen.rulebook.layout.strips import Strip
from deckgen.rulebook.theme import trimming

LEAST_ROOM = 32.0
_TALLEST = 62.0
_ASIDES = {
    "danger-llamas": (
        ("safety-steve", "I have risk-assessed this page. You may turn it."),
        ("alpaca", "Not a llama. Look at the ears."),
        ("blot-lord", "Your bands will smear. All of them. Mwahaha."),
        ("camel", "I could win whenever I liked. I simply choose not to."),
        ("llama", "Go on. Pick my pile."),
    ),
    "llama": (
        ("numbers/llama", "Ten points, and worth every one."),
        ("numbers/5", "I quit three turns ago. Wake me for the scoring."),
        ("numbers/3", "Nobody said that I couldn’t eat the points."),
    ),
}


def aside(formatter: Formatter, turn: int, width: float, room: float) -> Strip:
    """A strip that takes up all of `room`."""
    theme = formatter.theme
    name, words = _ASIDES[theme.game][turn % len(_ASIDES[theme.game])]
    floor = room - 2.4
    side = min(floor - 5, _TALLEST)
    left = (width - side - 59) / 2
    bubble = Box(left + side + 5, floor - side * 0.62 - 8, 54, 16)
    x, y = bubble.x + 0.6, bubble.centre[1]
    tail = polygon((x, y - 2.2), (x - 5, y + 2.5), (x, y + 2.2), closed=False)
    style = Style(10.5, "display", align="centre", line_height=1.1)
    items: list[Item] = [
        *house_art(formatter, name, Box(left, floor - side + 0.2, side, side)),
        *trimming(theme, Box(0, floor, width, 2.4), 4.2, 1.2),
        Shape(rectangle(bubble, 5), WHITE, INK, 0.5),
        Shape(tail, WHITE, INK, 0.5, join=1),
        *formatter.context.typesetter.fit([Span(words)], style, bubble.grown(-2.5), floor=6).items,
    ]
    return Strip(room, items)
