"""Where an SVG's text lands once Noto Sans has replaced its font, and whether any of it is then cut off."""

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

import numpy
from lxml import etree
from numpy.typing import NDArray
from PIL import Image

from deckgen.base.units import Size
from deckgen.draw.pictures.svg.document import GRAPHICS, SVG, serialised, tag_of
from deckgen.draw.pictures.svg.picture import Lettering

_PIXELS = 800  # along the SVG's longer side
_MARGIN = 160  # of pixels round it. Text that is further out was put there on purpose.
_MOST_LOST = 0.05  # of one letter's ink, for a letter that only touches an edge
_DIRECTIONS = [(math.cos(step * math.tau / 16), math.sin(step * math.tau / 16)) for step in range(16)]
_PAINT = ("fill", "fill-opacity", "stroke", "opacity", "filter", "mask", "style", "text-rendering", "background-color")


def measure_lettering(
    root: Any, size: Size, texts: Sequence[Any], draw: Callable[[str, Size, int], Image.Image]
) -> list[Lettering]:
    """Those of these lines of text that show. Each is drawn in a colour of its own, with nothing else."""
    alone = _numbered(root, texts)
    scale = _PIXELS / max(size)
    width, height = (side * scale for side in size)
    canvas = Size(math.ceil(width) + 2 * _MARGIN, math.ceil(height) + 2 * _MARGIN)
    outer = etree.Element(f"{SVG}svg", width=str(canvas.width), height=str(canvas.height))
    etree.SubElement(outer, f"{SVG}g", transform=f"translate({_MARGIN} {_MARGIN}) scale({scale})").append(alone)

    def numbers_drawn() -> NDArray[numpy.int64]:
        pixels = numpy.asarray(draw(serialised(outer), canvas, int(canvas.width)).convert("RGBA"))
        return numpy.where(pixels[..., 3] == 255, pixels[..., 0].astype(numpy.int64) << 8 | pixels[..., 1], 0)

    alone.set("overflow", "hidden")
    shown = numbers_drawn()
    for element in alone.iter(etree.Element):
        element.attrib.pop("clip-path", None)
        if tag_of(element) in ("svg", "symbol"):
            element.set("overflow", "visible")
    whole = numpy.bincount(numbers_drawn().ravel(), minlength=len(texts) + 1)

    rows, columns = numpy.nonzero(shown)
    numbers, found = shown[rows, columns], []
    for number, text in enumerate(texts, 1):
        if (own := numbers == number).any():
            xs, ys = (columns[own] + 0.5 - _MARGIN) / width, (rows[own] + 0.5 - _MARGIN) / height
            furthest = dict.fromkeys((xs * across + ys * down).argmax() for across, down in _DIRECTIONS)
            points = [(float(xs[at]), float(ys[at])) for at in (*furthest, len(xs) // 2)]
            words = _words(text)
            is_cut = bool(whole[number] - len(xs) > _MOST_LOST * whole[number] / max(len(words), 1))
            found.append(Lettering(words, is_cut, tuple(points)))
    return found


def _numbered(root: Any, texts: Sequence[Any]) -> Any:
    """A copy that paints only `texts`, with no smoothing, so that a pixel's red and green say whose it is."""
    copy, numbers = deepcopy(root), {text: number for number, text in enumerate(texts, 1)}
    for original, element in zip(root.iter(etree.Element), copy.iter(etree.Element), strict=True):
        for key in _PAINT:
            element.attrib.pop(key, None)
        if original in numbers:
            element.set("fill", f"#{numbers[original]:04x}00")
        elif tag_of(element) == "image":
            element.set("display", "none")
        elif tag_of(element) in GRAPHICS:
            element.set("fill", "none")
    copy.set("text-rendering", "optimizeSpeed")
    return copy


def _words(text: Any) -> str:
    return "".join(filter(str.isprintable, " ".join("".join(text.itertext()).split())))
