"""What lies under a piece of text, which decides its ink."""

from collections.abc import Sequence
from typing import NamedTuple

from deckgen.colours import Colour
from deckgen.draw.framing import overlap
from deckgen.drawing import Box, Gradient, Item, Picture, Shape, outline_bounds, walk
from deckgen.problems import BadInput

_GRAZE = 0.5  # mm; an underline may touch a descender


class Cover(NamedTuple):
    """A drawn part that may hide what came before it."""

    name: str
    box: Box
    paint: Colour | Picture | Sequence[Item]


def ground_under(box: Box, covers: Sequence[Cover], paper: Colour) -> Colour:
    x, y = box.centre
    for index in range(len(covers) - 1, -1, -1):
        _, area, paint = covers[index]
        if not area.holds(x, y):
            continue
        if isinstance(paint, Colour):
            return paint
        if isinstance(paint, Picture):
            return _average(paint, box, ground_under(box, covers[:index], paper))
        if colour := _topmost_fill(paint, box):
            return colour
    return paper


def hides(cover: Cover, ink: Box) -> bool:
    """Whether a solid shape or a photo lies over the middle of any line of some text."""
    if not (cover.box.x <= ink.centre[0] <= cover.box.right and overlap(cover.box, ink).height > _GRAZE):
        return False
    return _is_opaque(cover.paint) if isinstance(cover.paint, Picture) else isinstance(cover.paint, Colour)


def _is_opaque(picture: Picture) -> bool:
    try:
        return not picture.pixels().alpha
    except BadInput:  # reported with the picture
        return False


def _average(picture: Picture, box: Box, beneath: Colour) -> Colour:
    from PIL import Image

    try:
        image = picture.pixels().image().convert("RGBA")
    except BadInput:  # reported with the picture
        return beneath
    part, scale = overlap(box, picture.box), image.width / picture.box.width
    left, top = int((part.x - picture.box.x) * scale), int((part.y - picture.box.y) * scale)
    image = image.crop((left, top, left + max(int(part.width * scale), 1), top + max(int(part.height * scale), 1)))
    seen = Image.alpha_composite(Image.new("RGBA", image.size, beneath), image)
    return Colour(*seen.resize((1, 1), Image.Resampling.BOX).tobytes()[:3])


def _topmost_fill(items: Sequence[Item], box: Box) -> Colour | None:
    """The last single figure in a drawing that spans the middle of `box`; patterns and line work do not count."""
    core = Box(box.x + box.width / 4, box.y + box.height / 4, box.width / 2, box.height / 2)
    for mark, matrix in reversed(list(walk(items))):
        if isinstance(mark, Shape) and mark.fill and mark.fill_opacity > 0.5:
            bounds = matrix.bounds(outline_bounds(mark.outline))
            single = sum(segment[0] == "m" for segment in mark.outline) == 1
            if single and bounds.holds(core.x, core.y) and bounds.holds(core.right, core.bottom):
                fill = mark.fill
                return fill.stops[0][1].mixed(fill.stops[-1][1], 0.5) if isinstance(fill, Gradient) else fill
    return None


def collide(one: Box, other: Box) -> bool:
    """Whether two pieces of text share a good part of the smaller one's room."""
    if one.y >= other.bottom or other.y >= one.bottom:
        return False
    shared = overlap(one, other)
    return shared.width * shared.height > 0.2 * min(one.width * one.height, other.width * other.height)
