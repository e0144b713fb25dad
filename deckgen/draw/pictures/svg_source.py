"""Reading an SVG safely, and deciding whether it can stay vector."""

import base64
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lxml import etree

from deckgen import limits
from deckgen.problems import BadInput, shown_path
from deckgen.units import INCH, Size

SVG = "{http://www.w3.org/2000/svg}"
_HREFS = ("href", "{http://www.w3.org/1999/xlink}href")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "mm": 96 / INCH, "cm": 960 / INCH}
_VECTOR_TAGS = {
    *("svg", "g", "a", "defs", "use", "symbol", "style", "title", "desc", "metadata", "clipPath"),
    *("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "linearGradient", "radialGradient", "stop"),
}
# What svglib, or a PDF shading, would get wrong without saying so.
_NEEDS_RASTER = re.compile(
    r"(?:^|[;{\s])(?:(?:filter|mask|marker[\w-]*|clip-path(?=\s*:\s*(?!url))|vector-effect|mix-blend-mode)\s*:\s*(?!\s|none|normal)"
    r"|stroke\s*:\s*url|(?:stop-)?opacity\s*:\s*(?!\s|1|100%)|stop-color\s*:\s*(?:rgba|hsla|transparent|#\w{8})"
    r"|(?:fx|fy|fr|stroke-dashoffset)\s*:\s*(?!\s|0\s*(?:;|$))|clip-rule\s*:\s*evenodd|spreadMethod\s*:\s*re)"
)


def parse_svg(data: bytes, path: Path, read: Callable[[Path], bytes]) -> Any:
    """The SVG's root, with linked pictures inlined so that no renderer touches the disk."""
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise _bad(path, f"is damaged ({error.msg})", "export it again from your drawing program") from error
    if root.tag == "svg":  # hand-written, with no namespace
        root.set("xmlns", SVG[1:-1])
        root = etree.fromstring(etree.tostring(root), parser)
    if root.tag != f"{SVG}svg":
        raise _bad(path, "is not an SVG picture", "use a JPEG, PNG, WebP, HEIC or SVG file")
    _check_size(root, path)
    for element in list(root.iter(etree.Element)):
        if element.tag in (f"{SVG}foreignObject", f"{SVG}flowRoot") and "".join(element.itertext()).strip():
            if element.getparent().tag != f"{SVG}switch":
                raise _bad(path, "has flowed text, which would vanish", "convert the text to paths, and save it again")
            element.getparent().remove(element)
        for key in _HREFS:
            target = element.get(key, "#").strip()
            if element.tag != f"{SVG}a" and not target.startswith("#"):
                element.set(key, _inlined(target, element, path, read))
        css = (element.text or "") if element.tag == f"{SVG}style" else ""
        if re.search(r"url\((?![\s'\"]*(?:#|data:))|@import", " ".join([css, *element.attrib.values()])):
            raise _bad(path, "takes a style from another file", "export it again with everything embedded")
    return root


def normalise_viewport(root: Any, path: Path) -> Size:
    """Gives the root a plain pixel size, and returns it."""

    def pixels(key: str) -> float:
        match = re.fullmatch(r"\s*(\d*\.?\d+)\s*([a-z]*)\s*", root.get(key, ""))
        return float(match[1]) * _PIXELS.get(match[2], 0) if match else 0

    size = Size(pixels("width"), pixels("height"))
    view = [float(number) for number in re.findall(r"-?\d*\.?\d+(?:[eE][-+]?\d+)?", root.get("viewBox", ""))]
    if len(view) != 4:
        view = [0, 0, *size]
    if min(size) <= 0:
        size = Size(view[2], view[3])
    if not all(1e-3 < side < 1e7 for side in (*size, *view[2:])):
        raise _bad(path, "does not say how big it is", "export it again, or give its <svg> a viewBox")
    root.set("viewBox", " ".join(map(str, view)))
    root.set("width", str(size.width))
    root.set("height", str(size.height))
    return size


def can_stay_vector(root: Any) -> bool:
    for element in root.iter(f"{SVG}*"):
        tag = element.tag.removeprefix(SVG)
        declared = {**element.attrib}
        if tag in ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon"):
            declared.pop("opacity", None)  # right on a single shape, wrong on a group
        css = ";".join(value if key == "style" else f"{key}:{value}" for key, value in declared.items() if key != "d")
        if tag not in _VECTOR_TAGS or _NEEDS_RASTER.search(css + ";" + (element.text or "")):
            return False
        if tag == "clipPath" and len(element) != 1:
            return False
    return True


def text_in(root: Any) -> str:
    return " ".join("".join(element.itertext()) for element in root.iter(f"{SVG}text"))


def _check_size(root: Any, path: Path) -> None:
    by_id = {element.get("id"): element for element in root.iter(etree.Element) if element.get("id")}
    waiting, count, detail = [(root, 0)], 0, 0
    while waiting:
        element, depth = waiting.pop()
        count += 1
        detail += len(element.get("d") or element.get("points") or "")
        if detail > limits.SVG_PATH_CHARACTERS:
            message = f"{shown_path(path)} has over {limits.SVG_PATH_CHARACTERS:,} characters of path data"
            raise BadInput("too-large", message, "simplify it, or export it as a PNG")
        if count > limits.SVG_ELEMENTS or depth > limits.SVG_DEPTH:
            limit = f"{limits.SVG_ELEMENTS:,} shapes or {limits.SVG_DEPTH} levels"
            raise BadInput("too-large", f"{shown_path(path)} has over {limit}", "simplify it, or export it as a PNG")
        waiting += [(child, depth + 1) for child in element]
        if element.tag == f"{SVG}use":
            target = (element.get(_HREFS[0]) or element.get(_HREFS[1]) or "#").strip()
            if target[1:] in by_id:
                waiting.append((by_id[target[1:]], depth + 1))
            elif target.startswith("#"):
                raise _bad(path, f'uses a shape "{target}" that it does not hold', "export it again")


def _inlined(target: str, element: Any, path: Path, read: Callable[[Path], bytes]) -> str:
    from deckgen.draw.pictures.photos import as_plain_png

    hint = "embed the picture in the SVG, or keep it in the SVG's own folder"
    if element.tag not in (f"{SVG}image", f"{SVG}feImage"):
        raise _bad(path, f'links to "{target[:80]}", in another file', "export it again with everything embedded")
    if target.startswith("data:"):
        try:
            data = base64.b64decode(target.partition(",")[2])
        except ValueError as error:
            raise _bad(path, "holds a damaged picture", "export it again") from error
    else:
        name = unquote(target).replace("\\", "/").replace("\0", "?")
        folder = path.parent.resolve()
        if ":" in name or name.startswith("/") or not (folder / name).resolve().is_relative_to(folder):
            raise _bad(path, f'links to "{target[:80]}", outside its own folder', hint)
        data = read(folder / name)
    # Decoding it here catches what the renderer would skip, and leaves it no nested SVG to follow links from.
    return "data:image/png;base64," + base64.b64encode(as_plain_png(data, path)).decode()


def _bad(path: Path, fault: str, hint: str) -> BadInput:
    return BadInput("bad-picture", f"{shown_path(path)} {fault}", hint)
