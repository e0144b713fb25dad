"""Which black text is printed on top of its ground, rather than into a hole cut in it.

A hole shows as a white rim when the plates slip. But overprinting adds the ground's ink to the text's and lets a
pattern show through, so it is kept for one flat colour that leaves room under the ink limit.
"""

from collections.abc import Sequence

from deckgen.colours import Colour
from deckgen.drawing import Shape, Text
from deckgen.export.press.cmyk import SOLID, Cmyk, is_near_black
from deckgen.export.press.layers import Layer
from deckgen.geometry import Interior, common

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
        if mark.fill is None and Interior.of(mark, under.matrix).holds(bounds):
            continue
        is_flat = isinstance(mark.fill, Colour) and mark.fill_opacity == 1
        ground = sum(inks.inks(mark.fill)[:3]) if is_flat and isinstance(mark.fill, Colour) else 0
        return _PALE < ground <= inks.limit - SOLID and Interior.of(mark, under.matrix).holds(bounds)
    return False
