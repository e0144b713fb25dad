"""The outlines of shape parts, and the gradients that fill them."""

import math

from deckgen.colours import Blend, Colour
from deckgen.drawing import Box, Gradient, Matrix, Outline, ellipse, outline_bounds, polygon, rectangle

_USUAL_SIDES = {"polygon": 6, "star": 5}


def shape_outline(kind: str, box: Box, corners: float, sides: int | None) -> Outline:
    x, y = box.centre
    if kind == "circle":
        radius = min(box.width, box.height) / 2
        return ellipse(Box(x - radius, y - radius, 2 * radius, 2 * radius))
    if kind == "ellipse":
        return ellipse(box)
    if kind == "diamond":
        return polygon((x, box.y), (box.right, y), (x, box.bottom), (box.x, y))
    if kind == "ribbon":
        notch = min(box.height, box.width) / 4
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        return polygon(
            (left, top), (right, top), (right - notch, y), (right, bottom), (left, bottom), (left + notch, y)
        )
    if kind in _USUAL_SIDES:
        return _regular(box, sides or _USUAL_SIDES[kind], kind == "star")
    return rectangle(box, corners)


def _regular(box: Box, sides: int, is_star: bool) -> Outline:
    """With a point at the top, and as large as fits."""
    # The more points a star has, the shallower they are, so that a badge has room for words.
    radii = [1, min(0.22 + 0.05 * sides, 0.8)] * sides if is_star else [1] * sides
    step = 2 * math.pi / len(radii)
    points = [(radius * math.sin(n * step), -radius * math.cos(n * step)) for n, radius in enumerate(radii)]
    whole = Box.around(points)
    scale = min(box.width / whole.width, box.height / whole.height)
    (x, y), (own_x, own_y) = box.centre, whole.centre
    return polygon(*((x + (across - own_x) * scale, y + (down - own_y) * scale) for across, down in points))


def spread(paint: Colour | Blend | None, over: Outline, way: str = "down") -> Colour | Gradient | None:
    """A blend's colours, evenly spaced from one side of an outline to the other."""
    if not isinstance(paint, Blend):
        return paint
    box, last = outline_bounds(over), len(paint.colours) - 1
    stops = tuple((index / last, colour) for index, colour in enumerate(paint.colours))
    ends = {
        "down": (0, 0, 0, 1),
        "across": (0, 0, 1, 0),
        "diagonal": (0, 0, 1, 1),
        "radial": (0.5, 0.5, 0, 0.5, 0.5, 0.5),
    }
    return Gradient(ends[way], stops, Matrix(box.width, 0, 0, box.height, box.x, box.y))
