"""Keeping feMorphology, the spread of a shadow or glow, quick: resvg compares each pixel with all in its radius."""

import math
from typing import Any

from lxml import etree

from deckgen.draw.pictures.svg.source import numbers
from deckgen.draw.pictures.svg.survey import Seen
from deckgen.drawing import Box

_MOST_COMPARISONS = 5e8  # a few seconds
_THIN = 1e-4  # of the radius, since resvg takes 0 for a default


def split_spreads(drawn: list[Seen]) -> None:
    """Spreading across and then down gives the same picture from a row and a column, instead of a square."""
    for element in dict.fromkeys(seen.element for seen in drawn if seen.tag == "feMorphology"):
        radius = numbers(element.get("radius", ""))
        if 0 < len(radius) < 3 and min(radius) > 0:
            first = etree.Element(element.tag, element.attrib, radius=f"{radius[0]} {radius[-1] * _THIN}")
            first.attrib.pop("result", None)
            element.addprevious(first)
            element.attrib.pop("in", None)
            element.set("radius", f"{radius[0] * _THIN} {radius[-1]}")


def widest_quick(root: Any, shown: list[Seen]) -> float:
    """The most pixels across at which its spreads are quick. Reckoned and not timed, so every computer agrees."""
    view, cost = Box(*numbers(root.get("viewBox"))), 0.0
    for seen in shown:
        if seen.tag == "feMorphology":
            effect, radius = seen.element.getparent(), numbers(seen.style.get("radius", "")) or [0]
            area, sides = view.width * view.height, f"{effect.get('width', '120%')} {effect.get('height', '120%')}"
            if effect.get("filterUnits") == "userSpaceOnUse" and "%" not in sides:
                area = min(area, abs(math.prod(numbers(sides))) * seen.scale**2)
            cost += area * 4 * min((abs(radius[0]) + abs(radius[-1])) * seen.scale, math.sqrt(area))
    return view.width * math.cbrt(_MOST_COMPARISONS / cost) if cost else math.inf
