"""QR codes as vector squares."""

from deckgen.base.colours import BLACK, WHITE
from deckgen.base.problems import BadInput
from deckgen.model.drawing import Box, Item, Shape, rectangle

_QUIET_MODULES = 4
_SMALLEST_MODULE = 0.3  # mm; phones struggle below it


def qr_code(link: str, box: Box) -> list[Item]:
    """The code and its white margin, filling the square `box`."""
    import segno

    message = "the link is too long for a QR code that phones can read"
    too_long = BadInput("link-too-long", message, "use a shorter link")
    try:
        rows = segno.make_qr(link, error="l").matrix
    except ValueError as error:
        raise too_long from error
    module = box.width / (len(rows) + 2 * _QUIET_MODULES)
    if module < _SMALLEST_MODULE:
        raise too_long
    inner = box.grown(-_QUIET_MODULES * module)
    dark = [(x, y) for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark]
    squares = (rectangle(Box(inner.x + x * module, inner.y + y * module, module, module)) for x, y in dark)
    outline = tuple(segment for square in squares for segment in square)
    return [Shape(rectangle(box, module * 2), WHITE), Shape(outline, BLACK)]
