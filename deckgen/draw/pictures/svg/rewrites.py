"""Features that resvg lacks, rewritten as ones that it has."""

import re
from typing import Any

from lxml import etree

from deckgen.draw.pictures.svg.outlines import length
from deckgen.draw.pictures.svg.source import LENGTHS, NUMBER, SHAPES, SVG, UNSTATED_SIZE, numbers, pixels
from deckgen.draw.pictures.svg.survey import Seen
from deckgen.draw.pictures.svg.vector import outline_of
from deckgen.units import INCH, Size


def rewrite(root: Any, size: Size | None, drawn: list[Seen]) -> None:
    view = numbers(root.get("viewBox")) if size else [0, 0, *UNSTATED_SIZE]
    size = size or UNSTATED_SIZE
    zoom = min(size.width / view[2], size.height / view[3])
    units = {"rem": pixels(root.get("font-size", "")) or 16, "q": 24 / INCH}
    for seen in {seen.element: seen for seen in drawn}.values():
        _in_old_units(seen.element, units)
        if seen.tag in SHAPES:
            _scale_dashes(seen, Size(*view[2:]))
            if seen.style.get("vector-effect") == "non-scaling-stroke" and seen.scale:
                width = pixels(seen.style.get("stroke-width", "1"))
                seen.element.set("stroke-width", repr(width / seen.scale / zoom))
    if (colour := root.attrib.pop("background-color", "none")) not in ("none", "transparent", "inherit", "#00000000"):
        # It fills the viewport, which may be wider or taller than the view box.
        across, down = size.width / zoom, size.height / zoom
        box = {"x": view[0] - across, "y": view[1] - down, "width": 3 * across, "height": 3 * down}
        paint = {"fill": colour, "fill-opacity": "1", "stroke": "none"}
        root.insert(0, etree.Element(f"{SVG}rect", {name: repr(side) for name, side in box.items()} | paint))


def _in_old_units(element: Any, units: dict[str, float]) -> None:
    for name in LENGTHS.intersection(element.attrib):
        if found := re.fullmatch(rf"\s*({NUMBER})(rem|q)\s*", element.get(name).lower()):
            element.set(name, repr(float(found[1]) * units[found[2]]))


def _scale_dashes(seen: Seen, view: Size) -> None:
    """With `pathLength`, dashes are measured as if the outline were that long."""
    stated = pixels(seen.element.attrib.pop("pathLength", ""))
    if stated > 0 and numbers(seen.style.get("stroke-dasharray", "")):
        scale = length(outline_of(seen.element, view)) / stated
        for name in ("stroke-dasharray", "stroke-dashoffset"):
            if "%" not in (lengths := seen.style.get(name, "0")):
                seen.element.set(name, " ".join(repr(one * scale) for one in numbers(lengths)))
