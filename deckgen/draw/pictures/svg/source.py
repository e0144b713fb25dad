"""Parsing an SVG safely, and finding its size."""

import re
import zlib
from pathlib import Path
from typing import Any

from lxml import etree

from deckgen import limits
from deckgen.problems import BadFile, BadInput
from deckgen.units import INCH, Size

SVG = "{http://www.w3.org/2000/svg}"
HREFS = ("href", "{http://www.w3.org/1999/xlink}href")
NUMBER = r"[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?"
SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
GEOMETRY = {"x", "y", "width", "height", "r", "rx", "ry", "cx", "cy"}
LENGTHS = {*GEOMETRY, "x1", "y1", "x2", "y2", "font-size", "stroke-width"}
UNSTATED_SIZE = Size(300, 150)  # as a browser takes it
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "mm": 96 / INCH, "cm": 960 / INCH}
_SIMPLIFY = "simplify it, or export it as a PNG"


def parse_svg(data: bytes, path: Path) -> Any:
    """The SVG's root, once it is known to be within the limits."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True)
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(wbits=31).decompress(data, limits.SVG_BYTES + 1)
        if len(data) > limits.SVG_BYTES:
            raise _too_large(path, f"is over the limit of {limits.SVG_BYTES // limits.MB} MB for an SVG")
        # Code pasted into an editor often gains a blank first line, which XML forbids before its declaration.
        root = etree.fromstring(re.sub(rb"\A(\xef\xbb\xbf)?\s+", b"", data), parser)
    except (etree.XMLSyntaxError, zlib.error) as error:
        cause = getattr(error, "msg", error)
        raise bad_svg(path, f"is damaged ({cause})", "export it again from your drawing program") from error
    if root.tag == "svg":  # hand-written, with no namespace
        root.set("xmlns", SVG[1:-1])
    if root.tag == "svg" or b"<!ENTITY" in data:  # shapes that come from an entity have none either
        root = etree.fromstring(etree.tostring(root), parser)
    if root.tag != f"{SVG}svg":
        kind = etree.QName(root).localname
        raise bad_svg(path, f"is XML that starts with <{kind}>, not an SVG picture", "export it as an SVG or a PNG")
    _check_size(root, path)
    return root


def normalise_viewport(root: Any) -> Size | None:
    """Gives the root a plain pixel size, and returns it; None if it does not say."""
    size = Size(pixels(root.get("width", "")), pixels(root.get("height", "")))
    view = numbers(root.get("viewBox", ""))
    if len(view) != 4:
        view = [0, 0, *size]
    if min(size) <= 0:
        size = Size(view[2], view[3])
    if not all(1e-3 < side < 1e7 for side in (*size, *view[2:])):
        return None
    root.set("viewBox", " ".join(map(str, view)))
    root.set("width", str(size.width))
    root.set("height", str(size.height))
    return size


def pixels(length: str) -> float:
    """0 for a length that depends on something else."""
    match = re.fullmatch(rf"\s*({NUMBER})\s*([a-z]*)\s*", length)
    return float(match[1]) * _PIXELS.get(match[2], 0) if match else 0


def numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(NUMBER, text)]


def tag_of(element: Any) -> str:
    """Its name, which keeps its namespace unless that is SVG's."""
    return str(element.tag).removeprefix(SVG)


def link_of(element: Any) -> str:
    return str(element.get(HREFS[0]) or element.get(HREFS[1]) or "").strip()


def by_id(root: Any) -> dict[str, Any]:
    """Where an id is repeated, the first has it."""
    return {element.get("id"): element for element in reversed(list(root.iter(etree.Element))) if element.get("id")}


def serialised(root: Any) -> str:
    return str(etree.tostring(root, encoding="unicode"))


def shelve(element: Any) -> None:
    """Moves an element into a <defs> of its own, where it can be used but is not drawn."""
    element.addprevious(shelf := etree.Element(f"{SVG}defs"))
    shelf.append(element)


def bad_svg(path: Path, fault: str, hint: str) -> BadInput:
    return BadFile("bad-picture", path, fault, hint)


def _too_large(path: Path, fault: str) -> BadInput:
    return BadFile("too-large", path, fault, _SIMPLIFY)


def _check_size(root: Any, path: Path) -> None:
    named, waiting, count, detail = by_id(root), [(root, 0)], 0, 0
    while waiting:
        element, depth = waiting.pop()
        count += 1
        detail += len(element.get("d") or element.get("points") or "")
        if detail > limits.SVG_PATH_CHARACTERS:
            raise _too_large(path, f"has over {limits.SVG_PATH_CHARACTERS:,} characters of path data")
        if count > limits.SVG_ELEMENTS or depth > limits.SVG_DEPTH:
            raise _too_large(path, f"has over {limits.SVG_ELEMENTS:,} shapes or {limits.SVG_DEPTH} levels")
        waiting += [(child, depth + 1) for child in element]
        if tag_of(element) == "use" and (target := named.get(link_of(element)[1:])) is not None:
            waiting.append((target, depth + 1))
