"""Outlined display type, which makes a title into a logo."""

from collections.abc import Sequence

from deckgen.colours import INK
from deckgen.drawing import Group, Item, Shape, Text, moved, walk
from deckgen.glyphs import text_outline
from deckgen.units import POINT

_OUTLINE = 0.17  # ems, half of it hidden under the letter
_SHADOW = 0.06


def outlined(items: Sequence[Item]) -> list[Item]:
    """The same text over an ink outline and shadow. Those are paths, so the words are still in the PDF only once."""
    under: list[Item] = []
    for text, matrix in walk(items):
        if isinstance(text, Text) and (outline := text_outline(text)):
            em = text.size * POINT
            edge = Shape(outline, INK, INK, _OUTLINE * em, join=1)
            under += [Group([edge], matrix.then(moved(_SHADOW * em / 2, _SHADOW * em))), Group([edge], matrix)]
    return [*under, *items]
