"""One element of an SVG as a picture of its own, as in `icons.svg#wood`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lxml import etree
from PIL import Image

from deckgen.draw.pictures.svg.source import (
    SVG,
    UNSTATED_SIZE,
    by_id,
    normalise_viewport,
    numbers,
    serialised,
    shelve,
    tag_of,
)
from deckgen.draw.pictures.svg.survey import CONTAINERS, DEFINITIONS, MARKS
from deckgen.drawing import Box
from deckgen.layout import normal_key
from deckgen.problems import BadInput, nearest, shown_path
from deckgen.units import Size

_PICTURES = {*MARKS, *CONTAINERS, "use", "symbol", "view"}
_MADE_UP = re.compile(r"(?:g|svg|path|rect|circle|ellipse|line|polygon|polyline|text|use|image)[\d-]+")
_MOST_LISTED = 30
_SEARCH_PIXELS, _MEASURING_PIXELS = 300, 800
_SEARCHES = 4  # each of an area eight times as wide


def ids_in(root: Any) -> list[str]:
    """Of the elements that can be pictures, with those that a person named first."""
    shut = {inner for outer in root.iter(*(SVG + tag for tag in DEFINITIONS)) for inner in outer.iter()}
    names = [one.get("id") for one in root.iterdescendants() if tag_of(one) in _PICTURES and one not in shut]
    named = dict.fromkeys(name for name in names if name and not name.startswith("deckgen-"))
    return sorted(named, key=lambda name: bool(_MADE_UP.fullmatch(name)))


def isolate(root: Any, name: str, path: Path) -> bool:
    """Leaves only this element to be drawn. Returns whether it has a frame of its own, which the root then takes."""
    known = ids_in(root)
    if name not in known and len(alike := [one for one in known if normal_key(one) == normal_key(name)]) == 1:
        name = alike[0]  # as for a file's name, since it may come from a card's field
    if name not in known:
        if name == root.get("id"):
            return True
        raise BadInput("missing-element", f'{shown_path(path)} has nothing with the id "{name}"', _choices(name, known))
    element = by_id(root)[name]
    has_frame = tag_of(element) in ("symbol", "svg", "view") and len(numbers(element.get("viewBox", ""))) == 4
    root.attrib.pop("preserveAspectRatio", None)
    if has_frame:
        root.attrib.update({"viewBox": element.get("viewBox"), "width": "", "height": ""})
    if tag_of(element) == "view":
        return has_frame
    root.attrib.pop("background-color", None)
    line = [element, *element.iterancestors()]
    for outer in line:
        for key in ("display", "visibility", *(("transform", "clip-path", "mask") if has_frame else ())):
            outer.attrib.pop(key, None)
        if outer is root:
            break
        for other in (*outer.itersiblings(etree.Element), *outer.itersiblings(etree.Element, preceding=True)):
            shelve(other)
        if tag_of(outer) in ("defs", "symbol", "switch") or (has_frame and tag_of(outer) == "svg"):
            outer.tag = f"{SVG}g"
    return has_frame


def crop_to_ink(root: Any, draw: Callable[[str, Size, list[int]], Image.Image]) -> bool:
    """Fits the root to what it paints, strokes and shadows included. False if that is nothing."""
    page = Box(*numbers(root.get("viewBox"))) if normalise_viewport(root) else Box(0, 0, *UNSTATED_SIZE)
    # Percentages go on being measured against the page.
    inner = etree.Element(f"{SVG}svg", _sides(page), viewBox=" ".join(map(repr, page)), overflow="visible")
    inner.extend(list(root))
    root.append(inner)

    def ink(area: Box, pixels: int) -> Box | None:
        _frame(root, area)
        width = max(round(pixels * area.width / max(area[2:])), 1)
        return _ink(draw(serialised(root), Size(*area[2:]), [width]).getchannel("A"), area)

    area = page.grown(max(page[2:]) / 4)
    for _ in range(_SEARCHES):
        found, step = ink(area, _SEARCH_PIXELS), max(area[2:]) / _SEARCH_PIXELS
        if found and area.grown(-step).holds(found.x, found.y) and area.grown(-step).holds(found.right, found.bottom):
            break
        area = area.grown(3.5 * max(area[2:]))
    while found and step > max(found[2:]) / _MEASURING_PIXELS * 2 and step > 1e-5:
        area = found.grown(2 * step)
        found, step = ink(area, _MEASURING_PIXELS), max(area[2:]) / _MEASURING_PIXELS
    if found:
        _frame(root, found)
    return found is not None


def _ink(alpha: Image.Image, area: Box) -> Box | None:
    """An edge lies as far into its outermost pixels as they are covered."""
    if not (box := alpha.getbbox()):
        return None
    left, top, right, bottom = box
    edges = [(left, top, left + 1, bottom), (left, top, right, top + 1)]
    edges += [(right - 1, top, right, bottom), (left, bottom - 1, right, bottom)]
    most = max(alpha.tobytes())
    bare = [1 - max(alpha.crop(edge).tobytes()) / most for edge in edges]
    scale = area.width / alpha.width
    x, y = area.x + (left + bare[0]) * scale, area.y + (top + bare[1]) * scale
    width, height = right - left - bare[0] - bare[2], bottom - top - bare[1] - bare[3]
    return Box(x, y, max(width, 0.5) * scale, max(height, 0.5) * scale)


def _frame(root: Any, box: Box) -> None:
    root.attrib.update({"viewBox": " ".join(map(repr, box)), "width": repr(box.width), "height": repr(box.height)})


def _sides(box: Box) -> dict[str, str]:
    return {name: repr(side) for name, side in box._asdict().items()}


def _choices(name: str, known: list[str]) -> str:
    if not known:
        return "nothing in it has an id: name the drawing in your drawing program, and export it with its ids"
    more = f", and {len(known) - _MOST_LISTED:,} more" if len(known) > _MOST_LISTED else ""
    ids = ", ".join(known[:_MOST_LISTED]) + more
    near = nearest(name, known)
    return f'did you mean "{near}"? Its ids are {ids}' if near else f"its ids are {ids}"
