"""An SVG's XML: parsing it safely, finding its size and what is drawn, and embedding what it links to."""

import base64
import math
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_to_bytes

from lxml import etree

from deckgen.base import limits
from deckgen.base.problems import BadFile, BadInput
from deckgen.base.units import INCH, Size
from deckgen.draw.pictures import photos

SVG = "{http://www.w3.org/2000/svg}"
HREFS = ("href", "{http://www.w3.org/1999/xlink}href")
NUMBER = r"[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?"
SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
GEOMETRY = {"x", "y", "width", "height", "r", "rx", "ry", "cx", "cy"}
LENGTHS = {*GEOMETRY, "x1", "y1", "x2", "y2", "font-size", "stroke-width"}
UNSTATED_SIZE = Size(300, 150)  # as a browser takes it
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "mm": 96 / INCH, "cm": 960 / INCH}
_SIMPLIFY = "simplify it, or export it as a PNG"

DEFINITIONS = {"clipPath", "mask", "pattern", "marker", "filter", "linearGradient", "radialGradient"}
GRAPHICS = {*SHAPES, "text", "image", "foreignObject", "flowRoot"}
CONTAINERS = {"svg", "g", "a", "switch"}
_DRAWN = {*GRAPHICS, *CONTAINERS, "use"}
_INHERITED = ("fill", "stroke", "font", "marker", "visibility", "direction")
_REFERENCE = re.compile(r"url\([\s'\"]*#([^)'\"]+?)[\s'\"]*\)")

BROKEN_LINK = "deckgen-fault"  # marks an element whose link failed, which matters only if it shows
_REPLACE = "replace that picture in your drawing program, and export it again"
_SVG_DATA = "data:image/svg+xml;base64,"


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


def is_in_text(element: Any) -> bool:
    return next(element.iterancestors(f"{SVG}text"), None) is not None


def by_id(root: Any) -> dict[str, Any]:
    """Where an id is repeated, the first has it."""
    return {element.get("id"): element for element in reversed(list(root.iter(etree.Element))) if element.get("id")}


def serialised(root: Any) -> str:
    return str(etree.tostring(root, encoding="unicode"))


def move_to_defs(element: Any) -> None:
    """Moves an element into a <defs> of its own, where it can be used but is not drawn."""
    defs = etree.Element(f"{SVG}defs")
    element.addprevious(defs)
    defs.append(element)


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


class Instance(NamedTuple):
    """An element as it is drawn in one place. Each <use> of it makes another instance."""

    element: Any
    tag: str
    style: dict[str, str]  # its attributes, and the properties that it inherits
    scale: float  # of its units, after all its ancestors' transforms
    is_turned: bool
    shows: bool  # an invisible element still takes up room
    outer: "Instance | None"  # what holds it, or refers to it

    @property
    def is_visible(self) -> bool:
        return self.shows and self.style.get("visibility") not in ("hidden", "collapse")


def drawn_instances(root: Any) -> list[Instance]:
    """Everything that is drawn, and whatever that refers to."""
    named, followed, found = by_id(root), set(), []
    waiting = [] if _is_hidden(root) else [_instance(root, None)]
    while waiting:
        instance = waiting.pop()
        found.append(instance)
        waiting += [_instance(child, instance) for child in reversed(_children(instance))]
        linked = [link_of(instance.element)[1:]] if instance.tag != "a" else []
        if instance.tag == "use":
            target = named.get(linked.pop())
            if target is not None and not _is_hidden(target):
                waiting.append(_instance(target, instance))
        for name in (*linked, *_REFERENCE.findall(" ".join(instance.element.attrib.values()))):
            if name in named and (name, instance.is_turned) not in followed:
                followed.add((name, instance.is_turned))
                definition = _definition_instance(named[name])
                definition = definition._replace(scale=instance.scale, is_turned=instance.is_turned)
                waiting.append(definition._replace(shows=True, outer=instance))
    return found


def prune(root: Any, drawn: list[Instance]) -> None:
    """Removes hidden layers, unused definitions and an editor's own notes."""
    kept = {root}
    for element in {instance.element for instance in drawn}:
        while element not in kept:
            kept.add(element)
            element = element.getparent()
    for element in list(root.iter(etree.Element)):
        if _applies(element):
            element.attrib.pop("systemLanguage", None)  # the renderers each assume a language of their own
        if element not in kept and (parent := element.getparent()) in kept and tag_of(parent) != "foreignObject":
            parent.remove(element)


def _children(instance: Instance) -> list[Any]:
    children = list(instance.element.iterchildren(f"{SVG}*"))
    if instance.tag == "foreignObject":
        return []
    if instance.tag == "switch":
        # Programs put HTML first, and plain SVG after it for readers that have no HTML.
        fitting = [child for child in children if tag_of(child) in _DRAWN and _applies(child)]
        children = sorted(fitting, key=lambda child: tag_of(child) in ("foreignObject", "flowRoot"))[:1]
    in_text = instance.tag == "a" and is_in_text(instance.element)
    if instance.tag in (*CONTAINERS, "symbol", "clipPath", "mask", "pattern", "marker") and not in_text:
        return [child for child in children if tag_of(child) in _DRAWN and not _is_hidden(child)]
    return children


def _applies(element: Any) -> bool:
    languages = re.split(r"\s*,\s*", element.get("systemLanguage", "en").strip())
    return "requiredExtensions" not in element.attrib and any(code.split("-")[0] == "en" for code in languages)


def _is_hidden(element: Any) -> bool:
    return bool(element.get("display", "").strip() == "none" or not _applies(element))


def _definition_instance(element: Any) -> Instance:
    """A definition inherits from where it stands, not from what uses it."""
    parent = element.getparent()
    return _instance(element, None if parent is None else _definition_instance(parent))


def _instance(element: Any, outer: Instance | None) -> Instance:
    style = {name: value for name, value in outer.style.items() if name.startswith(_INHERITED)} if outer else {}
    style |= {name: value for name, value in element.attrib.items() if value != "inherit"}
    scale, is_turned = transform_of(element.get("transform", ""))
    shows = numbers(element.get("opacity", "")) != [0] and not _is_hidden(element)
    if outer:
        scale, is_turned, shows = outer.scale * scale, outer.is_turned or is_turned, outer.shows and shows
    return Instance(element, tag_of(element), style, scale, is_turned, shows, outer)


def transform_of(text: str) -> tuple[float, bool]:
    """How much a transform scales, and whether it turns or skews."""
    scale, is_turned = 1.0, False
    for kind, arguments in re.findall(r"(\w+)\s*\(([^)]*)\)", text):
        given = numbers(arguments) or [0]
        if kind == "scale":
            scale *= math.sqrt(abs(given[0] * given[-1]))
        elif kind == "matrix" and len(given) == 6:
            scale *= math.sqrt(abs(given[0] * given[3] - given[1] * given[2]))
            is_turned |= abs(given[1]) + abs(given[2]) > 0.01 * (abs(given[0]) + abs(given[3]))
        elif kind != "translate":
            is_turned |= abs(given[0]) % 360 > 0.5
    return scale, is_turned


class Links:
    """Embeds the pictures that an SVG links to, so that no renderer touches the disk."""

    def __init__(self, read: Callable[[Path], bytes]) -> None:
        self._read = read
        self._drawings = 0
        self.errors: list[BadInput] = []

    def inline(self, root: Any, path: Path, depth: int = 0) -> None:
        for element in root.iter(etree.Element):
            element.attrib.pop(BROKEN_LINK, None)
            for key in HREFS:
                target = element.get(key, "#").strip()
                if tag_of(element) != "a" and not target.startswith("#"):
                    try:
                        element.set(key, self._inlined(target, element, path, depth))
                    except BadInput as fault:
                        del element.attrib[key]
                        element.set(BROKEN_LINK, str(len(self.errors)))
                        self.errors.append(fault)

    def _inlined(self, target: str, element: Any, path: Path, depth: int) -> str:
        if tag_of(element) not in ("image", "feImage"):
            hint = "export it again with everything embedded"
            raise bad_svg(path, f'links to "{target[:80]}", in another file', hint)
        if not target.startswith("data:"):
            linked = _beside(target, path)
            try:
                return self._as_data(self._read(linked), linked, depth)
            except BadInput as error:
                raise BadFile(error.code, path, f"links to a picture: {error}", error.hint) from error
        kind, _, content = target.partition(",")
        try:
            data = unquote_to_bytes(content)
            return self._as_data(base64.b64decode(data + b"==") if kind.endswith("base64") else data, path, depth)
        except ValueError as error:
            raise bad_svg(path, "holds an embedded picture that is damaged", _REPLACE) from error
        except BadInput as error:
            raise embedded_error(error, path) from error

    def _as_data(self, data: bytes, path: Path, depth: int) -> str:
        if not photos.is_svg(data):
            # Decoding it here catches what the renderer would skip.
            return "data:image/png;base64," + base64.b64encode(photos.as_plain_png(data, path)).decode()
        self._drawings += 1
        if self._drawings > limits.SVG_INSIDE_SVG or depth >= limits.SVG_INSIDE_DEPTH:
            limit = f"{limits.SVG_INSIDE_SVG} SVGs inside one, {limits.SVG_INSIDE_DEPTH} deep"
            hint = "import them as shapes, and check that none links to itself"
            raise BadFile("too-large", path, f"is past the limit of {limit}", hint)
        inner = parse_svg(data, path)
        self.inline(inner, path, depth + 1)
        return svg_as_data(inner)


def embedded_error(error: BadInput, path: Path) -> BadInput:
    """Blames a picture inside the SVG, and not the SVG itself."""
    fault = error.fault if isinstance(error, BadFile) else f"cannot be used: {error.message}"
    return BadFile(error.code, path, f"holds an embedded picture that {fault}", _REPLACE)


def svg_as_data(root: Any) -> str:
    return _SVG_DATA + base64.b64encode(serialised(root).encode()).decode()


def svg_in_data(target: str) -> bytes | None:
    return base64.b64decode(target.removeprefix(_SVG_DATA)) if target.startswith(_SVG_DATA) else None


def _beside(target: str, path: Path) -> Path:
    name, folder = unquote(target).replace("\\", "/").replace("\0", "?"), path.parent.resolve()
    if ":" in name or name.startswith("/") or not (folder / name).resolve().is_relative_to(folder):
        hint = "embed the picture in the SVG, or keep it in the SVG's own folder"
        raise bad_svg(path, f'links to "{target[:80]}", outside its own folder', hint)
    return folder / name
