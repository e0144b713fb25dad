"""What a text part can draw behind its words: a plate, an outline and a shadow."""

from collections.abc import Sequence

from deckgen.colours import WHITE, Blend, Colour
from deckgen.draw.faces.parts import Resolved
from deckgen.draw.faces.shapes import spread
from deckgen.draw.pictures.svg.picture import recoloured
from deckgen.draw.text.typesetter import Fitted
from deckgen.drawing import Box, Group, Item, Shape, Text, moved, rectangle, walk
from deckgen.glyphs import text_outline
from deckgen.units import POINT

_OUTLINE, _SHADOW = 0.085, 0.06  # ems


def backing_colour(part: Resolved) -> Colour | None:
    """What the letters lie on, when the part itself provides it."""
    plate, outline = part.get("fill"), part.get("outline")
    if isinstance(plate, Colour | Blend):
        return WHITE if part.saves_ink else plate.at(0.5) if isinstance(plate, Blend) else plate
    return outline if isinstance(outline, Colour) else None


def decorations(part: Resolved, fitted: Fitted, ink: Colour) -> list[Item]:
    backing, shadow, em = backing_colour(part), part.get("shadow"), fitted.size * POINT
    items: Sequence[Item] = []
    if backing and isinstance(part.get("fill"), Colour | Blend):
        items = [_plate(part, fitted.ink, em, backing)]
    elif backing:
        items = _letters(fitted, backing, part.length("outline_width") if part.get("outline_width") else _OUTLINE * em)
    if not isinstance(shadow, Colour) or part.saves_ink:
        return [*items]
    cast = recoloured(items or _letters(fitted, ink, 0), lambda _: shadow)
    return [Group(cast, moved(_SHADOW * em / 2, _SHADOW * em)), *items]


def _plate(part: Resolved, ink: Box, em: float, fill: Colour) -> Shape:
    # At least as tall as letters with ascenders and descenders, so that plates of one size match.
    height, outline = max(ink.height, 0.85 * em) + 0.65 * em, part.get("outline")
    box = Box(ink.x - 0.75 * em, ink.centre[1] - height / 2, ink.width + 1.5 * em, height)
    stroke = outline if isinstance(outline, Colour) else None
    path, blend = rectangle(box, part.length("corners")), part.get("fill")
    paint = (
        spread(blend, path, part.get("gradient", "down")) if isinstance(blend, Blend) and not part.saves_ink else fill
    )
    return Shape(path, paint, stroke, part.length("outline_width", 0.3), join=1)


def _letters(fitted: Fitted, colour: Colour, spread: float) -> list[Item]:
    """As paths, so that the words are in the PDF only once."""
    texts = ((text, matrix) for text, matrix in walk(fitted.items) if isinstance(text, Text))
    stroke = colour if spread else None
    return [Group([Shape(text_outline(text), colour, stroke, 2 * spread, join=1)], matrix) for text, matrix in texts]
