"""Which black text is printed on top of its ground, rather than into a hole cut in it.

A hole shows as a white rim when the plates slip. But overprinting adds the ground's ink to the text's and lets a
pattern show through, so it is kept for one flat colour that leaves room under the ink limit.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from deckgen.colours import Colour
from deckgen.drawing import Box, Shape, Text
from deckgen.export.cmyk import SOLID, Cmyk, is_near_black
from deckgen.export.layers import Layer, common

_PALE = SOLID // 4  # a white rim would not show on less ink than this


def should_overprint(layers: Sequence[Layer], index: int, inks: Cmyk) -> bool:
    text, bounds = layers[index].mark, layers[index].bounds
    if not (isinstance(text, Text) and is_near_black(text.colour)):
        return False
    for under in (layers[below] for below in reversed(range(index))):
        mark = under.mark
        if (isinstance(mark, Text) and is_near_black(mark.colour)) or not common(under.bounds, bounds):
            continue
        if not isinstance(mark, Shape) or any(group.clip for group in under.groups):
            return False
        if mark.fill is None and _surrounds(under, mark, bounds):
            continue
        is_flat = isinstance(mark.fill, Colour) and mark.fill_opacity == 1
        ground = sum(inks.inks(mark.fill)[:3]) if is_flat and isinstance(mark.fill, Colour) else 0
        return _PALE < ground <= inks.limit - SOLID and _surrounds(under, mark, bounds)
    return False


def _surrounds(layer: Layer, shape: Shape, box: Box) -> bool:
    """Whether `box` is on the inner side of every edge of a single figure, and clear of its stroke."""
    if sum(segment[0] == "m" for segment in shape.outline) != 1:
        return False
    points: list[tuple[float, float]] = []
    for kind, *at in shape.outline:
        if kind == "c":
            x, y = ((start + 3 * (at[n] + at[n + 2]) + at[n + 4]) / 8 for n, start in enumerate(points[-1]))
            points.append((x, y))  # the curve's middle
        if at:
            points.append((at[-2], at[-1]))
    placed = [layer.matrix.apply(*point) for point in (*points, points[0])]
    distances = [
        ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / length
        for (x1, y1), (x2, y2) in pairwise(placed)
        if (length := math.hypot(x2 - x1, y2 - y1)) > 1e-6
        for x in (box.x, box.right)
        for y in (box.y, box.bottom)
    ]
    clear = shape.stroke_width * math.hypot(*layer.matrix[:2]) / 2 if shape.stroke else 0
    return bool(distances) and (min(distances) >= clear or max(distances) <= -clear)
