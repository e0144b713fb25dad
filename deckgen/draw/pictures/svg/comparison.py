"""Checking our vector drawing of an SVG against resvg's."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from PIL import Image, ImageChops, ImageFilter

from deckgen.drawing import Drawing, Group, Item, Matrix, Renderer, Shape
from deckgen.units import Size

_SIDE = 240  # pixels
_FINENESS = (1, 4)  # fine lines can disagree until they are drawn larger and scaled down; a real fault stays
_PATCH = [0] * 9 + [255] * 247  # levels by which a patch of 5 by 5 pixels, too wide to be an edge, may differ
_BLOCK, _BLOCK_LEVELS = 4, 32  # and the mean of a block, which shows a missing line
_ASKEW = Matrix(1, 1e-4, -1e-4, 1)  # too little to see, but PDFium snaps level rectangles to whole pixels


def looks_alike(items: Sequence[Item], size: Size, reference: Callable[[int], Image.Image], render: Renderer) -> bool:
    """`reference` draws the SVG at a width in pixels."""
    for fineness in _FINENESS:
        theirs = reference(max(round(fineness * _SIDE * size.width / max(size)), 1))
        # resvg rounds the height to whole pixels, and stretches the drawing to match.
        to_page = Matrix(theirs.width / size.width, 0, 0, theirs.height / size.height).then(_ASKEW)
        try:
            ours = render(Drawing(Size(*theirs.size), _with_hairlines([Group(items, to_page)], 1)), *theirs.size, True)
        except ValueError:  # a number too large for a PDF
            return False
        if not _differ(*(_premultiplied(image).reduce(fineness) for image in (ours, theirs))):
            return True
    return False


def _with_hairlines(items: Sequence[Item], scale: float) -> list[Item]:
    """PDFium widens a stroke to a whole pixel. So does resvg, but it pales the stroke to match."""
    changed: list[Item] = []
    for item in items:
        if isinstance(item, Group):
            a, b, c, d, *_ = item.matrix
            changed.append(replace(item, items=_with_hairlines(item.items, scale * math.sqrt(abs(a * d - b * c)))))
        elif isinstance(item, Shape) and item.stroke and (width := item.stroke_width * scale) < 1:
            changed += [
                replace(item, stroke=None),
                replace(item, fill=None, stroke_opacity=item.stroke_opacity * width),
            ]
        else:
            changed.append(item)
    return changed


def _premultiplied(image: Image.Image) -> Image.Image:
    """As four plain channels, so that white on nothing differs from nothing."""
    return Image.merge("CMYK", image.convert("RGBa").split())


def _differ(one: Image.Image, other: Image.Image) -> bool:
    if _gap(one.reduce(_BLOCK), other.reduce(_BLOCK)).point(lambda level: level > _BLOCK_LEVELS).getbbox():
        return True
    share_unlike = _gap(one, other).point(_PATCH).filter(ImageFilter.BoxBlur(2))
    return share_unlike.histogram()[255] > 0


def _gap(one: Image.Image, other: Image.Image) -> Image.Image:
    red, green, blue, alpha = ImageChops.difference(one, other).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), ImageChops.lighter(blue, alpha))
