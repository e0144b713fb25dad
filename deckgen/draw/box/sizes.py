"""How big a box must be inside."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from deckgen.base.units import Size
from deckgen.model.deck import Card

_CLEARANCE = 1.5  # for the walls' own thickness, the flaps that tuck in, and cutting by hand
LEAFLET = 1.6  # eight panels of office paper, which never fold quite flat
TOKEN_THICKNESS = 2.0  # glued to board
_SMALLEST_FACE = Size(45, 62)  # still holds a title and a QR code
_SHALLOWEST = 8.0  # folds any closer cannot be made by hand


class InnerSize(NamedTuple):
    """The inside of a box that stands upright with its lid at the top."""

    width: float
    height: float
    depth: float

    def __str__(self) -> str:
        return " x ".join(f"{side:.1f}".removesuffix(".0") for side in self) + " mm"


def for_cards(card: Size, stack: float) -> InnerSize:
    """Cards go in short edge first, whichever way up they are read."""
    return _around(Size(*sorted(card)), stack)


def for_tokens(card: Size, tokens: Sequence[Card]) -> InnerSize:
    """As wide and tall as the card box, and deep enough for the tokens in rows, with each kind in its own layers.

    That leaves enough spare room to pour them in loose.
    """
    sides = [sorted(token.pile.size) for token in tokens]
    face = Size(*map(max, sorted(card), *sides))
    width, height, _ = _around(face, 0)
    per_layer = (width // short * (height // long) for short, long in sides)
    layers = sum(math.ceil(token.count / most) for token, most in zip(tokens, per_layer, strict=True))
    return _around(face, layers * TOKEN_THICKNESS)


def _around(face: Size, stack: float) -> InnerSize:
    return InnerSize(
        max(face.width + _CLEARANCE, _SMALLEST_FACE.width),
        max(face.height + _CLEARANCE, _SMALLEST_FACE.height),
        max(stack + _CLEARANCE, _SHALLOWEST),
    )
