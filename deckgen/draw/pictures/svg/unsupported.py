"""What a browser draws and resvg does not, or only slowly: rewritten where possible, and otherwise reported."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from deckgen.base.units import INCH, Size
from deckgen.draw.pictures.svg.document import (
    BROKEN_LINK,
    LENGTHS,
    NUMBER,
    SHAPES,
    SVG,
    UNSTATED_SIZE,
    Instance,
    Links,
    bad_svg,
    link_of,
    numbers,
    pixels,
)
from deckgen.draw.pictures.svg.styles import UNKNOWN
from deckgen.draw.pictures.svg.vector import outline_length, outline_of
from deckgen.model.drawing import Box

_MOST_COMPARISONS = 5e8  # a few seconds
_THIN = 1e-4  # of the radius, since resvg takes 0 for a default

_UNSUPPORTED_ELEMENTS = {"meshgradient": "a mesh gradient", "mesh": "a mesh gradient", "hatch": "a hatched fill"}
_DIRECTIONAL_FILTERS = {"feDiffuseLighting", "feSpecularLighting", "feImage", "feTile", "feTurbulence"}
# An element (or any), one of its attributes, the values that are not drawn, and what to call them.
_UNSUPPORTED_ATTRIBUTES = (
    ("", "clip-path", r"(?!url|none|inherit)\w+\(", "a clip made in CSS"),
    ("", "clip", r"rect", "a clip made in CSS"),
    *(("", name, r".*\d(vw|vh|vmin|vmax|ch)$", "sizes that depend on a browser's window or font") for name in LENGTHS),
    ("", "mask", r".*gradient\(", "a mask made in CSS"),
    ("", "mask-image", r"(?!none)", "a mask made in CSS"),
    ("", "backdrop-filter", r"(?!none)", "a background blur"),
    ("", "in", r"Background(Image|Alpha)$", "an effect that reads its background"),
    ("", "in2", r"Background(Image|Alpha)$", "an effect that reads its background"),
    ("", "text-transform", r"upper|lower|capital", "text whose case is changed in CSS"),
    ("", "text-shadow", r"(?!none)", "a text shadow"),
    ("", "font-size-adjust", r"[\d.]", "text sized by `font-size-adjust`"),
    ("", "kerning", r"-?[\d.]*[1-9]", "text spaced by `kerning`"),
    ("", "glyph-orientation-horizontal", r"-?[1-9]", "letters that are turned one by one"),
    ("", "glyph-orientation-vertical", r"-?\d", "letters that are turned one by one"),
    ("", "unicode-bidi", r".*override", "text whose direction is forced"),
    ("", "direction", r"rtl", "text whose direction is forced"),
    ("", "writing-mode", r"tb|vertical", "vertical text"),
    ("textPath", "side", r"right", "text on the far side of a path"),
    ("textPath", "method", r"stretch", "text that is stretched along a path"),
    *(
        (tag, name, r"url|0?\.", "an effect on part of a text")
        for tag in ("tspan", "textPath")
        for name in ("clip-path", "filter", "mask", "opacity")
    ),
)


def rewrite(root: Any, size: Size | None, drawn: list[Instance]) -> None:
    """Replaces newer units, `pathLength`, non-scaling strokes and a background colour with what resvg knows."""
    view = numbers(root.get("viewBox")) if size else [0, 0, *UNSTATED_SIZE]
    size = size or UNSTATED_SIZE
    zoom = min(size.width / view[2], size.height / view[3])
    units = {"rem": pixels(root.get("font-size", "")) or 16, "q": 24 / INCH}
    for instance in {instance.element: instance for instance in drawn}.values():
        _convert_units(instance.element, units)
        if instance.tag in SHAPES:
            _scale_dashes(instance, Size(*view[2:]))
            if instance.style.get("vector-effect") == "non-scaling-stroke" and instance.scale:
                width = pixels(instance.style.get("stroke-width", "1"))
                instance.element.set("stroke-width", repr(width / instance.scale / zoom))
    if (colour := root.attrib.pop("background-color", "none")) not in ("none", "transparent", "inherit", "#00000000"):
        # It fills the viewport, which may be wider or taller than the view box.
        across, down = size.width / zoom, size.height / zoom
        box = {"x": view[0] - across, "y": view[1] - down, "width": 3 * across, "height": 3 * down}
        paint = {"fill": colour, "fill-opacity": "1", "stroke": "none"}
        root.insert(0, etree.Element(f"{SVG}rect", {name: repr(side) for name, side in box.items()} | paint))


def _convert_units(element: Any, units: dict[str, float]) -> None:
    for name in LENGTHS.intersection(element.attrib):
        if found := re.fullmatch(rf"\s*({NUMBER})(rem|q)\s*", element.get(name).lower()):
            element.set(name, repr(float(found[1]) * units[found[2]]))


def _scale_dashes(instance: Instance, view: Size) -> None:
    """With `pathLength`, dashes are measured as if the outline were that long."""
    stated = pixels(instance.element.attrib.pop("pathLength", ""))
    if stated > 0 and numbers(instance.style.get("stroke-dasharray", "")):
        scale = outline_length(outline_of(instance.element, view)) / stated
        for name in ("stroke-dasharray", "stroke-dashoffset"):
            if "%" not in (lengths := instance.style.get(name, "0")):
                instance.element.set(name, " ".join(repr(one * scale) for one in numbers(lengths)))


def split_morphology(drawn: list[Instance]) -> None:
    """Splits each feMorphology, the spread of a shadow or glow, into a horizontal and a vertical pass.

    resvg compares each pixel with all in its radius, so a row and a column are far quicker than a square.
    """
    for element in dict.fromkeys(instance.element for instance in drawn if instance.tag == "feMorphology"):
        radius = numbers(element.get("radius", ""))
        if 0 < len(radius) < 3 and min(radius) > 0:
            first = etree.Element(element.tag, element.attrib, radius=f"{radius[0]} {radius[-1] * _THIN}")
            first.attrib.pop("result", None)
            element.addprevious(first)
            element.attrib.pop("in", None)
            element.set("radius", f"{radius[0] * _THIN} {radius[-1]}")


def max_quick_width(root: Any, shown: list[Instance]) -> float:
    """The most pixels across at which feMorphology is quick. Calculated, not timed, so every computer agrees."""
    view, cost = Box(*numbers(root.get("viewBox"))), 0.0
    for instance in shown:
        if instance.tag == "feMorphology":
            effect, radius = instance.element.getparent(), numbers(instance.style.get("radius", "")) or [0]
            area, sides = view.width * view.height, f"{effect.get('width', '120%')} {effect.get('height', '120%')}"
            if effect.get("filterUnits") == "userSpaceOnUse" and "%" not in sides:
                area = min(area, abs(math.prod(numbers(sides))) * instance.scale**2)
            cost += area * 4 * min((abs(radius[0]) + abs(radius[-1])) * instance.scale, math.sqrt(area))
    return view.width * math.cbrt(_MOST_COMPARISONS / cost) if cost else math.inf


def check_nothing_vanishes(shown: list[Instance], links: Links, named: dict[str, Any], path: Path) -> None:
    """Raises BadInput if a whole piece of the picture would vanish."""
    for element, tag, *_ in shown:
        if BROKEN_LINK in element.attrib:
            raise links.errors[int(element.get(BROKEN_LINK))]
        if tag == "use" and (target := link_of(element)) and target[1:] not in named:
            raise bad_svg(path, f'uses a shape "{target}" that it does not hold', "export it again")
        if tag in ("foreignObject", "flowRoot") and "".join(element.itertext()).strip():
            raise bad_svg(path, "has flowed text, which would vanish", "convert the text to paths, and save it again")
        if tag == "foreignObject" and re.search(r"background|border|shadow|<(\w+:)?(img|svg|canvas)\b", _html(element)):
            hint = "export it as a PNG; an angular or diamond gradient is saved as HTML"
            raise bad_svg(path, "has a part drawn in HTML (a <foreignObject>), which would vanish", hint)
        for name in ("fill", "stroke", "filter", "mask", "clip-path", "marker-start", "marker-mid", "marker-end"):
            if re.search(r"url\((?![\s'\"]*(?:#|data:))", element.get(name, "")):
                raise bad_svg(path, "takes a style from another file", "export it again with everything embedded")


def unsupported_features(shown: list[Instance], named: dict[str, Any]) -> Iterator[str]:
    """The details that will be left out, or drawn otherwise."""
    for instance in shown:
        element, tag = instance.element, instance.tag
        if instance.is_turned and _has_direction(instance):
            yield "an effect that is turned or skewed"
        if tag == "filter" and element.get("primitiveUnits") == "objectBoundingBox" and _has_subregions(element):
            yield "an effect that is placed by its shape's box"
        if tag == "feImage" and named.get(link_of(element)[1:], {}).get("filter"):
            yield "an effect that draws another, or itself"
        if tag in _UNSUPPORTED_ELEMENTS:
            yield _UNSUPPORTED_ELEMENTS[tag]
        if UNKNOWN in element.attrib:
            yield f'"{element.get(UNKNOWN)}"'
        if tag == "foreignObject" and "backdrop-filter" in _html(element):
            yield "a background blur"
        if "transform" in element.attrib and element.get("transform-box", "view-box") != "view-box":
            yield "a transform about a shape's own box"
        for owner, name, pattern, called in _UNSUPPORTED_ATTRIBUTES:
            if name in element.attrib and owner in ("", tag) and re.match(pattern, element.get(name)):
                yield called


def _has_direction(instance: Instance) -> bool:
    """resvg draws effects level with the page, which shows unless they are the same all round."""
    if instance.tag in ("feOffset", "feDropShadow"):
        return any(numbers(f"{instance.style.get('dx', '')} {instance.style.get('dy', '')}"))
    if instance.tag == "feFlood":  # most are then cut to a shape
        return instance.element.getnext() is None
    return instance.tag in _DIRECTIONAL_FILTERS or len(set(numbers(instance.style.get("stdDeviation", "")))) > 1


def _has_subregions(effect: Any) -> bool:
    return any(name in step.attrib for step in effect.iterdescendants() for name in ("x", "y", "width", "height"))


def _html(element: Any) -> str:
    return "".join(etree.tostring(child, encoding="unicode") for child in element)
