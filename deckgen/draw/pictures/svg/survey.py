"""Which of an SVG's elements are drawn, and with what they inherit."""

import math
import re
from typing import Any, NamedTuple

from lxml import etree

from deckgen.draw.pictures.svg.source import SHAPES, SVG, by_id, link_of, numbers, tag_of

DEFINITIONS = {"clipPath", "mask", "pattern", "marker", "filter", "linearGradient", "radialGradient"}
MARKS = {*SHAPES, "text", "image", "foreignObject", "flowRoot"}
CONTAINERS = {"svg", "g", "a", "switch"}
_DRAWN = {*MARKS, *CONTAINERS, "use"}
_INHERITED = ("fill", "stroke", "font", "marker", "visibility", "direction")
_REFERENCE = re.compile(r"url\([\s'\"]*#([^)'\"]+?)[\s'\"]*\)")


class Seen(NamedTuple):
    """One appearance of an element: a <use> gives it another."""

    element: Any
    tag: str
    style: dict[str, str]  # its attributes, and the properties that it inherits
    scale: float  # of its units, by the transforms round it
    is_turned: bool
    shows: bool  # an invisible element still takes up room


def survey(root: Any) -> list[Seen]:
    """Everything that is drawn, and whatever that refers to."""
    named, followed = by_id(root), set()
    found, waiting = [], [] if _is_off(root) else [_seen(root, None)]
    while waiting:
        found.append(seen := waiting.pop())
        waiting += [_seen(child, seen) for child in reversed(_children(seen))]
        linked = [link_of(seen.element)[1:]] if seen.tag != "a" else []
        if seen.tag == "use":
            target = named.get(linked.pop())
            waiting += [] if target is None or _is_off(target) else [_seen(target, seen)]
        for name in (*linked, *_REFERENCE.findall(" ".join(seen.element.attrib.values()))):
            if name in named and (name, seen.is_turned) not in followed:
                followed.add((name, seen.is_turned))
                waiting.append(_in_place(named[name])._replace(scale=seen.scale, is_turned=seen.is_turned, shows=True))
    return found


def prune(root: Any, drawn: list[Seen]) -> None:
    """Removes hidden layers, unused definitions and an editor's own notes."""
    kept = {root}
    for element in {seen.element for seen in drawn}:
        while element not in kept:
            kept.add(element)
            element = element.getparent()
    for element in list(root.iter(etree.Element)):
        if _applies(element):
            element.attrib.pop("systemLanguage", None)  # the renderers each assume a language of their own
        if element not in kept and (parent := element.getparent()) in kept and tag_of(parent) != "foreignObject":
            parent.remove(element)


def _children(seen: Seen) -> list[Any]:
    children = list(seen.element.iterchildren(f"{SVG}*"))
    if seen.tag == "foreignObject":
        return []
    if seen.tag == "switch":
        # Programs put HTML first, and plain SVG after it for readers that have no HTML.
        fitting = [child for child in children if tag_of(child) in _DRAWN and _applies(child)]
        children = sorted(fitting, key=lambda child: tag_of(child) in ("foreignObject", "flowRoot"))[:1]
    in_text = seen.tag == "a" and next(seen.element.iterancestors(f"{SVG}text"), None) is not None
    if seen.tag in (*CONTAINERS, "symbol", "clipPath", "mask", "pattern", "marker") and not in_text:
        return [child for child in children if tag_of(child) in _DRAWN and not _is_off(child)]
    return children


def _applies(element: Any) -> bool:
    languages = re.split(r"\s*,\s*", element.get("systemLanguage", "en").strip())
    return "requiredExtensions" not in element.attrib and any(code.split("-")[0] == "en" for code in languages)


def _is_off(element: Any) -> bool:
    return bool(element.get("display", "").strip() == "none" or not _applies(element))


def _in_place(element: Any) -> Seen:
    """A definition inherits from where it stands, not from what uses it."""
    parent = element.getparent()
    return _seen(element, None if parent is None else _in_place(parent))


def _seen(element: Any, outer: Seen | None) -> Seen:
    style = {name: value for name, value in outer.style.items() if name.startswith(_INHERITED)} if outer else {}
    style |= {name: value for name, value in element.attrib.items() if value != "inherit"}
    scale, is_turned, shows = outer[3:] if outer else (1.0, False, True)
    for kind, arguments in re.findall(r"(\w+)\s*\(([^)]*)\)", element.get("transform", "")):
        given = numbers(arguments) or [0]
        if kind == "scale":
            scale *= math.sqrt(abs(given[0] * given[-1]))
        elif kind == "matrix" and len(given) == 6:
            scale *= math.sqrt(abs(given[0] * given[3] - given[1] * given[2]))
            is_turned |= abs(given[1]) + abs(given[2]) > 0.01 * (abs(given[0]) + abs(given[3]))
        elif kind != "translate":
            is_turned |= abs(given[0]) % 360 > 0.5
    is_clear = numbers(element.get("opacity", "")) == [0] or _is_off(element)
    return Seen(element, tag_of(element), style, scale, is_turned, shows and not is_clear)


def visible(drawn: list[Seen]) -> list[Seen]:
    return [seen for seen in drawn if seen.shows and seen.style.get("visibility") not in ("hidden", "collapse")]
