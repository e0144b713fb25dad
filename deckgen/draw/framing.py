"""The arithmetic of putting a picture in a frame, and of running things on into the bleed."""

from typing import NamedTuple

from deckgen.drawing import Box
from deckgen.units import INCH, Size

_TOUCHING = 0.01
_USUAL_BLEEDS = (0.125 * INCH, 3.0, 0.12 * INCH)
_SHARES = {"left": 0.0, "top": 0.0, "centre": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}


class Page(NamedTuple):
    size: Size
    bleed: float

    def run_on(self, box: Box) -> Box:
        """`box`, grown to the end of the bleed on each side where it reaches the trim."""
        (width, height), bleed = self
        left = min(box.x, -bleed) if box.x < _TOUCHING else box.x
        top = min(box.y, -bleed) if box.y < _TOUCHING else box.y
        right = max(box.right, width + bleed) if box.right > width - _TOUCHING else box.right
        bottom = max(box.bottom, height + bleed) if box.bottom > height - _TOUCHING else box.bottom
        unchanged = (left, top, right, bottom) == (box.x, box.y, box.right, box.bottom)
        return box if unchanged else Box(left, top, right - left, bottom - top)

    def is_filled_by(self, box: Box) -> bool:
        return all(abs(side - whole) < _TOUCHING for side, whole in zip(box, (0, 0, *self.size), strict=True))


def contained(size: Size, frame: Box, align: str, valign: str) -> Box:
    """Where a picture lies when all of it shows."""
    scale = min(frame.width / size.width, frame.height / size.height)
    width, height = size.width * scale, size.height * scale
    x, y = (frame.width - width) * _SHARES[align], (frame.height - height) * _SHARES[valign]
    return Box(frame.x + x, frame.y + y, width, height)


def covering(size: Size, frame: Box, focus: tuple[float, float] | None, keep_heads: bool) -> Box:
    """Where a picture lies when it fills the frame, with `focus` as near the middle as it can be."""
    scale = max(frame.width / size.width, frame.height / size.height)
    width, height = size.width * scale, size.height * scale
    spare_x, spare_y = width - frame.width, height - frame.height
    if focus:
        x = min(max(focus[0] * width - frame.width / 2, 0), spare_x)
        y = min(max(focus[1] * height - frame.height / 2, 0), spare_y)
    else:  # people stand with their heads near the top of a photo, so take most of the crop off the bottom
        x, y = spare_x / 2, spare_y * (0.05 if keep_heads else 0.5)
    return Box(frame.x - x, frame.y - y, width, height)


def own_bleed(size: Size, trim: Size) -> float:
    """The bleed that a whole-card picture already has, going by its shape and the shops' templates."""

    def misfit(bleed: float) -> float:
        return abs(size.width / size.height * (trim.height + 2 * bleed) / (trim.width + 2 * bleed) - 1)

    for bleed in (0.0, *_USUAL_BLEEDS):
        for dpi in (96, 300, 600, 1200):
            expected = ((side + 2 * bleed) / INCH * dpi for side in trim)
            if all(abs(found - wanted) < 1 for found, wanted in zip(size, expected, strict=True)):
                return bleed
    best = min((0.0, *_USUAL_BLEEDS), key=misfit)
    return best if misfit(best) < 0.002 < misfit(0) else 0.0


def overlap(one: Box, other: Box) -> Box:
    x, y = max(one.x, other.x), max(one.y, other.y)
    return Box(x, y, min(one.right, other.right) - x, min(one.bottom, other.bottom) - y)


def shortfall(picture: Box, wanted: Box) -> float:
    """How far `wanted` sticks out past `picture`."""
    return max(picture.x - wanted.x, picture.y - wanted.y, wanted.right - picture.right, wanted.bottom - picture.bottom)
