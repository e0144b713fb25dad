"""From a face to the values that frame and light it."""

import math

import numpy as np

from deckgen.drawing import Box
from deckgen.geometry import common, union
from deckgen.portrait import MOST_BRIGHTENING
from deckgen.vision.faces import Array, Face

# In face sizes. Every portrait is this square, which gives one head size and one eye line.
_SIDE, _ABOVE = 2.1, 1.14
_HEAD = Box(-0.5, -0.92, 1.0, 1.62)  # from the middle of the face: cheek to cheek, and hair to chin
_HEADROOM = 0.07
_NARROWEST_FRAME = 0.75  # of the built-in layouts' photo frames, either way round
_DIM, _LIT = 0.74, 0.84  # of white


def portrait_square(face: Face, alpha: Array | None) -> Box:
    """In pixels, and perhaps partly off the photo. It moves up for a tall hat, which only a mask can show."""
    top = face.y - _ABOVE * face.size
    if alpha is not None:
        over = alpha[:, max(round(face.x - face.size / 2), 0) : round(face.x + face.size / 2)]
        top = min(top, float(np.argmax(over.any(axis=1))) - _HEADROOM * face.size)
    return Box(face.x - _SIDE * face.size / 2, top, _SIDE * face.size, _SIDE * face.size)


def crop_of(face: Face, square: Box, width: int, height: int, may_slide: bool) -> Box:
    """As much of `square` as leaves the photo able to fill any frame, but always the whole face."""
    photo = Box(0, 0, width, height)
    across = min(square.width, width, _NARROWEST_FRAME * height)
    down = min(square.height, height, _NARROWEST_FRAME * width)
    x, y = face.x - across / 2, square.y + (square.height - down) * 0.3
    if may_slide:
        x, y = min(max(x, 0), width - across), min(max(y, 0), height - down)
    head = Box(face.x + _HEAD.x * face.size, face.y + _HEAD.y * face.size, *(side * face.size for side in _HEAD[2:]))
    return common(union([Box(x, y, across, down), head]) or head, photo) or photo


def brightening(photo: Array, face: Face) -> float:
    """Goes by the highlights on and round the head, and not by the skin, which may rightly be dark."""

    def highlight(reach: float) -> float:
        left, top = (max(round(middle - reach * face.size), 0) for middle in (face.x, face.y))
        near = photo[top : round(face.y + reach * face.size) + 1, left : round(face.x + reach * face.size) + 1]
        return float(np.percentile(near[::2, ::2].max(axis=2), 99.5)) / 255

    # A bright window behind the head counts for only a little.
    level = max(min(highlight(1.2), 1.15 * highlight(0.35)), 0.02)
    if level >= _DIM:
        return 0
    slope = math.log(1 - _LIT) / math.log(1 - level)
    return min(round(math.log(slope, MOST_BRIGHTENING) * 20) / 20, 1)
