"""What a browser would draw and resvg does not."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from deckgen.draw.pictures.svg.links import FAULT, Links
from deckgen.draw.pictures.svg.source import LENGTHS, bad_svg, link_of, numbers
from deckgen.draw.pictures.svg.styles import UNKNOWN
from deckgen.draw.pictures.svg.survey import Seen

_ELEMENTS = {"meshgradient": "a mesh gradient", "mesh": "a mesh gradient", "hatch": "a hatched fill"}
_DIRECTED = {"feDiffuseLighting", "feSpecularLighting", "feImage", "feTile", "feTurbulence"}
# An element (or any), one of its attributes, the values that are not drawn, and what to call them.
_ATTRIBUTES = (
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


def refuse_losses(shown: list[Seen], links: Links, named: dict[str, Any], path: Path) -> None:
    """Raises BadInput if a whole piece of the picture would vanish."""
    for element, tag, *_ in shown:
        if FAULT in element.attrib:
            raise links.faults[int(element.get(FAULT))]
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


def omissions(shown: list[Seen], named: dict[str, Any]) -> Iterator[str]:
    """The details that will be left out, or drawn otherwise."""
    for seen in shown:
        element, tag = seen.element, seen.tag
        if seen.is_turned and _has_direction(seen):
            yield "an effect that is turned or skewed"
        if tag == "filter" and element.get("primitiveUnits") == "objectBoundingBox" and _has_places(element):
            yield "an effect that is placed by its shape's box"
        if tag == "feImage" and named.get(link_of(element)[1:], {}).get("filter"):
            yield "an effect that draws another, or itself"
        if tag in _ELEMENTS:
            yield _ELEMENTS[tag]
        if UNKNOWN in element.attrib:
            yield f'"{element.get(UNKNOWN)}"'
        if tag == "foreignObject" and "backdrop-filter" in _html(element):
            yield "a background blur"
        if "transform" in element.attrib and element.get("transform-box", "view-box") != "view-box":
            yield "a transform about a shape's own box"
        for owner, name, pattern, called in _ATTRIBUTES:
            if name in element.attrib and owner in ("", tag) and re.match(pattern, element.get(name)):
                yield called


def _has_direction(seen: Seen) -> bool:
    """resvg draws effects level with the page, which shows unless they are the same all round."""
    if seen.tag in ("feOffset", "feDropShadow"):
        return any(numbers(f"{seen.style.get('dx', '')} {seen.style.get('dy', '')}"))
    if seen.tag == "feFlood":  # most are then cut to a shape
        return seen.element.getnext() is None
    return seen.tag in _DIRECTED or len(set(numbers(seen.style.get("stdDeviation", "")))) > 1


def _has_places(effect: Any) -> bool:
    return any(name in step.attrib for step in effect.iterdescendants() for name in ("x", "y", "width", "height"))


def _html(element: Any) -> str:
    return "".join(etree.tostring(child, encoding="unicode") for child in element)
