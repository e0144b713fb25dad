"""How finely the photos inside an SVG are drawn."""

import base64
import math
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image

from deckgen.base.units import Size
from deckgen.draw.pictures.svg.document import (
    SHAPES,
    UNSTATED_SIZE,
    Instance,
    drawn_instances,
    link_of,
    numbers,
    parse_svg,
    pixels,
    svg_in_data,
    transform_of,
)
from deckgen.draw.pictures.svg.vector import outline_of
from deckgen.model.drawing import outline_bounds

_NOT_SEEN = ("mask", "clipPath", "filter", "marker")  # what these hold does not show as a photo


def photos_in(root: Any, path: Path) -> Iterator[tuple[float, int, int]]:
    """For each photo that shows: the side of one of its pixels, in the SVG's own; and its width and height.

    The SVG has been simplified, so its photos are embedded PNGs.
    """
    images = [instance for instance in drawn_instances(root) if instance.tag == "image" and instance.is_visible]
    contents = {element: _content(link_of(element), path) for element in {image.element for image in images}}
    for image in images:
        (size, found), (zoom, view) = contents[image.element], _space(image)
        if scale := zoom * image.scale * _fit(image.element, size, _image_size(image.element, size, view)):
            yield from ((side * scale, width, height) for side, width, height in found)


def _content(link: str, path: Path) -> tuple[Size, list[tuple[float, int, int]]]:
    """An embedded picture's own size, and the softest photo that it is or holds, if any."""
    if not link.startswith("data:"):
        return UNSTATED_SIZE, []
    if data := svg_in_data(link):
        inner = parse_svg(data, path)
        return _size(inner, UNSTATED_SIZE), sorted(photos_in(inner, path))[-1:]
    with Image.open(BytesIO(base64.b64decode(link.partition(",")[2])), formats=["PNG"]) as photo:
        # Drawing programs save shadows and gradients as coarse pictures, which are meant to be soft.
        is_shadow = photo.mode == "RGBA" and not photo.getchannel("A").histogram()[255]
        return Size(*photo.size), [] if is_shadow or min(photo.size) == 1 else [(1.0, *photo.size)]


def _space(instance: Instance) -> tuple[float, Size]:
    """How much view boxes and patterns enlarge its content, or 0 if that is not seen; and what its 100% means."""
    element, outer = instance.element, instance.outer
    zoom, view = _space(outer) if outer else (1.0, UNSTATED_SIZE)
    if instance.tag in _NOT_SEEN:
        return 0, view
    if instance.tag in ("svg", "symbol"):
        frame = _size(element, view)
        frame = _size(outer.element, view, frame) if outer and outer.tag == "use" else frame
    elif instance.tag == "pattern" and outer:
        zoom *= transform_of(element.get("patternTransform", ""))[0]
        outline = outline_of(outer.element, view) if outer.tag in SHAPES else ()
        painted = Size(*outline_bounds(outline)[2:]) if outline else Size(0, 0)
        frame = _size(element, view)
        if element.get("patternUnits") != "userSpaceOnUse":
            shares = _size(element, Size(1, 1))
            frame = Size(shares.width * painted.width, shares.height * painted.height)
        if element.get("patternContentUnits") == "objectBoundingBox" and "viewBox" not in element.attrib:
            zoom *= math.sqrt(painted.width * painted.height)
    else:
        return zoom, view
    box = numbers(element.get("viewBox", ""))[2:]
    if len(box) == 2 and min(box) > 0:
        return zoom * _fit(element, Size(*box), frame), Size(*box)
    return zoom, view if instance.tag == "pattern" else frame


def _size(element: Any, view: Size, usual: Size | None = None) -> Size:
    """Its width and height. One that it does not give is the `usual`, or else that of the `view`."""
    sides = []
    for name, whole, unstated in zip(("width", "height"), view, usual or view, strict=True):
        length = element.get(name, "").strip()
        sides.append(abs(pixels(length[:-1]) * whole / 100 if length.endswith("%") else pixels(length)) or unstated)
    return Size(*sides)


def _image_size(element: Any, own: Size, view: Size) -> Size:
    """A side that is not given follows from the other."""
    given = _size(element, view, Size(0, 0))
    scale = max(given.width / own.width, given.height / own.height) or 1
    return Size(given.width or own.width * scale, given.height or own.height * scale)


def _fit(element: Any, content: Size, frame: Size) -> float:
    scales, how = (frame.width / content.width, frame.height / content.height), element.get("preserveAspectRatio", "")
    return math.sqrt(math.prod(scales)) if "none" in how else max(scales) if "slice" in how else min(scales)
