"""The geometry of fitting a picture to a frame, and of extending boxes into the bleed."""

import math
from typing import NamedTuple

from deckgen.base.units import INCH, Size
from deckgen.model.drawing import HEXAGON_WIDTH, IDENTITY, Box, Matrix, Outline, polygon, shape_outline

_TOUCHING = 0.01
_FACING = math.cos(math.radians(30))  # a side this near to parallel with an edge of the card faces it
_USUAL_BLEEDS = (0.125 * INCH, 3.0, 0.12 * INCH)
_SPARE_ABOVE = 0.4  # of the room that a crop leaves; the rest goes below, to show more of the shoulders
_EYE_LINE, _GROWTH = 0.45, 1.15
_ALIGNMENTS = {"left": 0.0, "top": 0.0, "centre": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}


class Page(NamedTuple):
    size: Size
    bleed: float
    shape: str = "rectangle"

    def outline(self, box: Box, grown: float = 0, corners: float = 0) -> Outline:
        """Its shape, filling `box`. A layout that is designed sideways has a hexagon's points at the top and bottom."""
        if self.shape != "hexagon" or self.size.width > self.size.height:
            return shape_outline(self.shape, box, grown, corners)
        level = shape_outline(self.shape, Box(box.y, box.x, box.height, box.width), grown)
        return polygon(*((x, y) for _, y, x in level[:-1]))

    def depth(self, x: float, y: float) -> float:
        """How far a point is inside the trim."""
        width, height = self.size
        across, down = abs(x - width / 2), abs(y - height / 2)
        if self.shape == "rectangle":
            return min(width / 2 - across, height / 2 - down)
        if self.shape == "circle":
            return width / 2 - math.hypot(across, down)
        to_point, to_flat = (across, down) if width > height else (down, across)
        return min(self.size) / 2 - max(to_flat, to_point / HEXAGON_WIDTH + to_flat / 2)

    def run_on(self, box: Box, turn: Matrix | None = None) -> Box:
        """`box`, grown to the end of the bleed on each side where, after any `turn`, it reaches the trim."""
        if turn:
            return self._run_on_turned(box, turn)
        (width, height), bleed = self.size, self.bleed
        left = min(box.x, -bleed) if box.x < _TOUCHING else box.x
        top = min(box.y, -bleed) if box.y < _TOUCHING else box.y
        right = max(box.right, width + bleed) if box.right > width - _TOUCHING else box.right
        bottom = max(box.bottom, height + bleed) if box.bottom > height - _TOUCHING else box.bottom
        unchanged = (left, top, right, bottom) == (box.x, box.y, box.right, box.bottom)
        return box if unchanged else Box(left, top, right - left, bottom - top)

    def _run_on_turned(self, box: Box, turn: Matrix) -> Box:
        """A side reaches the trim if its middle does, or if it did before the turn and one end still does."""
        (width, height), bleed = self.size, self.bleed
        edges = ((-1, 0, 0.0), (0, -1, 0.0), (1, 0, width), (0, 1, height))  # the way out, and how far along it
        corners = [(box.x, box.bottom), (box.x, box.y), (box.right, box.y), (box.right, box.bottom)]
        growth = [0.0] * 4
        for side, (out_x, out_y, own_limit) in enumerate(edges):
            ends = [turn.apply(*corners[(side + step) % 4]) for step in (0, 1)]
            facing_x, facing_y = Matrix(*turn[:4]).apply(out_x, out_y)
            was_at_edge = out_x * corners[side][0] + out_y * corners[side][1] > own_limit - _TOUCHING
            for edge, (x, y, limit) in enumerate(edges):
                facing = facing_x * x + facing_y * y
                least, most = sorted(end_x * x + end_y * y - limit + _TOUCHING for end_x, end_y in ends)
                is_at_edge = least + most > 0 or (most > 0 and was_at_edge and edge == side)
                if (facing > _FACING and is_at_edge) or (facing > 0.5 and least > 0):
                    growth[side] = max(growth[side], (bleed - least + _TOUCHING) / facing)
        left, top, right, bottom = growth
        return Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)

    def clips(self, box: Box, turn: Matrix | None) -> list[Outline]:
        """The edge of the bleed, in the coordinates of `box`, if that cuts some of it off."""
        paper, turn = Box(0, 0, *self.size).grown(self.bleed), turn or IDENTITY
        if overhang(paper, turn.bounds(box)) < _TOUCHING:
            return []
        return [polygon(*(turn.inverse().apply(x, y) for x, y in paper.corners))]

    def is_filled_by(self, box: Box) -> bool:
        return all(abs(side - trim) < _TOUCHING for side, trim in zip(box, (0, 0, *self.size), strict=True))


def contained(size: Size, frame: Box, align: str, valign: str) -> Box:
    """The picture's box when all of it shows."""
    scale = min(frame.width / size.width, frame.height / size.height)
    width, height = size.width * scale, size.height * scale
    x, y = (frame.width - width) * _ALIGNMENTS[align], (frame.height - height) * _ALIGNMENTS[valign]
    return Box(frame.x + x, frame.y + y, width, height)


def covering(size: Size, frame: Box, focus: tuple[float, float] | None, keep_heads: bool) -> Box:
    """The picture's box when it fills the frame, with `focus` as near the middle as it can be."""
    scale = max(frame.width / size.width, frame.height / size.height)
    width, height = size.width * scale, size.height * scale
    spare_x, spare_y = width - frame.width, height - frame.height
    if focus:
        x = clamp(focus[0] * width - frame.width / 2, 0, spare_x)
        y = clamp(focus[1] * height - frame.height / 2, 0, spare_y)
    else:  # people stand with their heads near the top of a photo, so take most of the crop off the bottom
        x, y = spare_x / 2, spare_y * (0.05 if keep_heads else 0.5)
    return Box(frame.x - x, frame.y - y, width, height)


def full_height(size: Size, frame: Box) -> Box:
    """The picture's box when it is as tall as the frame. A wide one loses its sides, and a narrow one leaves gaps."""
    width = size.width * frame.height / size.height
    return Box(frame.centre[0] - width / 2, frame.y, width, frame.height)


def fitting_crop(size: Size, frame: Box, crop: Box, focus: tuple[float, float] | None, must_fill: bool) -> Box:
    """The picture's box when `crop` is as large as fits; or larger, if it `must_fill` the frame and would not."""
    scale = min(frame.width / (crop.width * size.width), frame.height / (crop.height * size.height))
    if must_fill:
        scale = max(scale, frame.width / size.width, frame.height / size.height)
    width, height = size.width * scale, size.height * scale

    def offset(
        picture: float, room: float, start: float, length: float, spare_before: float, middle: float | None
    ) -> float:
        """Along one axis. The crop's `start` and `length`, and the focus `middle`, are shares of the picture."""
        if picture <= room:
            return (room - picture) / 2
        spare = room - length * picture
        wanted = spare * spare_before - start * picture if middle is None else room / 2 - middle * picture
        covering_the_frame = clamp(wanted, room - picture, 0)
        return clamp(covering_the_frame, min(spare, 0) - start * picture, max(spare, 0) - start * picture)

    across, down = focus or (None, None)
    x = offset(width, frame.width, crop.x, crop.width, 0.5, across)
    y = offset(height, frame.height, crop.y, crop.height, _SPARE_ABOVE, down)
    return Box(frame.x + x, frame.y + y, width, height)


def fitting_cutout(size: Size, frame: Box, crop: Box, view: Box, foot: float) -> Box:
    """The box of a cut-out's photo. It need not fill the frame, but the person's `foot` must reach the bottom."""
    scale = min(frame.width / (view.width * size.width), frame.height / (view.height * size.height))
    top = frame.y + (frame.height - view.height * size.height * scale) * _SPARE_ABOVE
    # With too little below the chin, it grows a little about the eyes, and then moves down.
    eyes = view.y + _EYE_LINE * view.height
    eye_line = top + _EYE_LINE * view.height * size.height * scale
    reaching = (frame.bottom - eye_line) / max(foot - eyes, 0.01) / size.height
    largest = min(_GROWTH * scale, frame.width / (crop.width * size.width), frame.height / (crop.height * size.height))
    scale = max(scale, min(reaching, largest))
    width, height = size.width * scale, size.height * scale
    y = clamp(eye_line - eyes * height, frame.y - crop.y * height, frame.bottom - crop.bottom * height)
    x = clamp(frame.centre[0] - view.centre[0] * width, frame.x - crop.x * width, frame.right - crop.right * width)
    return Box(x, max(y, frame.bottom - foot * height), width, height)


def clamp(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)


def own_bleed(size: Size, trim: Size) -> float:
    """The bleed that a full-card picture already has, going by its shape and the shops' templates."""

    def aspect_error(bleed: float) -> float:
        return abs(size.width / size.height * (trim.height + 2 * bleed) / (trim.width + 2 * bleed) - 1)

    for bleed in (0.0, *_USUAL_BLEEDS):
        for dpi in (96, 300, 600, 1200):
            expected = ((side + 2 * bleed) / INCH * dpi for side in trim)
            if all(abs(found - wanted) < 1 for found, wanted in zip(size, expected, strict=True)):
                return bleed
    best = min((0.0, *_USUAL_BLEEDS), key=aspect_error)
    return best if aspect_error(best) < 0.002 < aspect_error(0) else 0.0


def overhang(picture: Box, wanted: Box) -> float:
    """How far `wanted` sticks out past `picture`."""
    return max(picture.x - wanted.x, picture.y - wanted.y, wanted.right - picture.right, wanted.bottom - picture.bottom)
