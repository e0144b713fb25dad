"""A part's `repeat`: copies of a picture or shape in a row, or in a column where the part is taller than it is wide."""

from collections.abc import Sequence

from deckgen.draw.pictures.framing import contained
from deckgen.drawing import Box, Group, Item, moved
from deckgen.units import Size

_SPACING = 0.12  # of a copy's shorter side, unless it is given


def places(box: Box, count: int, aspect: float, spacing: float | None, align: str, valign: str) -> list[Box]:
    """Where each copy goes. They are as large as the box allows, and shrink to fit, along with their spacing."""
    is_row = box.width >= box.height
    width, height = (box.height * aspect, box.height) if is_row else (box.width, box.width / aspect)
    step = (width if is_row else height) + (_SPACING * min(width, height) if spacing is None else spacing)
    across, down = (step, 0.0) if is_row else (0.0, step)
    natural = Size(width + across * (count - 1), height + down * (count - 1))
    whole = contained(natural, box, align, valign)
    scale = whole.width / natural.width
    return [
        Box(whole.x + n * across * scale, whole.y + n * down * scale, width * scale, height * scale)
        for n in range(count)
    ]


def copies(items: Sequence[Item], boxes: Sequence[Box]) -> list[Item]:
    """`items` are drawn in the first of the boxes."""
    first, *others = boxes
    return [*items, *(Group(items, moved(box.x - first.x, box.y - first.y)) for box in others)]
