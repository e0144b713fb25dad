"""The theme's pictures on a page: its band, and its figures."""

from deckgen.draw.context import Origin
from deckgen.draw.pictures.framing import Page
from deckgen.draw.pictures.library import Look
from deckgen.drawing import Box, Item, Shape, line
from deckgen.problems import Value
from deckgen.rulebook.layout.formatter import Formatter
from deckgen.rulebook.layout.strips import OUTLINE

_TILE = 1.7  # times the band's height


def band(formatter: Formatter, box: Box, corners: float = 0, page: Page | None = None) -> list[Item]:
    """Given the `page`, it runs on into the bleed. In low ink it is only a line."""
    theme, middle = formatter.theme, box.centre[1]
    if theme.low_ink:
        return [Shape(line(box.x, middle, box.right, middle), None, theme.accent, OUTLINE)]
    return _placed(formatter, theme.fields["band"], box, Look(corners=corners, tile=_TILE * box.height), page)


def standing(formatter: Formatter, figure: Value | None, frame: Box) -> list[Item]:
    """A figure on the foot of `frame`."""
    look = Look("contain", valign="bottom", lighten=0.6 if formatter.theme.low_ink else 0, is_ornament=True)
    return _placed(formatter, figure, frame, look, None) if figure else []


def _placed(formatter: Formatter, picture: Value, frame: Box, look: Look, page: Page | None) -> list[Item]:
    context = formatter.context
    path = context.own_picture(picture)
    placed = context.picture(path, frame, look, Origin("the rulebook's art", path.place), page)
    return placed.items if placed else []
