"""Putting the pictures that an SVG links to inside it, so that no renderer touches the disk."""

import base64
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

from lxml import etree

from deckgen import limits
from deckgen.draw.pictures import photos
from deckgen.draw.pictures.svg.source import HREFS, bad_svg, parse_svg, serialised, tag_of
from deckgen.problems import BadFile, BadInput

FAULT = "deckgen-fault"  # marks an element whose link failed, which matters only if it shows
_REPLACE = "replace that picture in your drawing program, and export it again"
_SVG_DATA = "data:image/svg+xml;base64,"


class Links:
    def __init__(self, read: Callable[[Path], bytes]) -> None:
        self._read = read
        self._drawings = 0
        self.faults: list[BadInput] = []

    def inline(self, root: Any, path: Path, depth: int = 0) -> None:
        for element in root.iter(etree.Element):
            element.attrib.pop(FAULT, None)
            for key in HREFS:
                target = element.get(key, "#").strip()
                if tag_of(element) != "a" and not target.startswith("#"):
                    try:
                        element.set(key, self._inlined(target, element, path, depth))
                    except BadInput as fault:
                        del element.attrib[key]
                        element.set(FAULT, str(len(self.faults)))
                        self.faults.append(fault)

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
            raise embedded_fault(error, path) from error

    def _as_data(self, data: bytes, path: Path, depth: int) -> str:
        if not photos.is_svg(data):
            # Decoding it here catches what the renderer would skip.
            return "data:image/png;base64," + base64.b64encode(photos.as_plain_png(data, path)).decode()
        self._drawings += 1
        if self._drawings > limits.SVG_INSIDE_SVG or depth >= limits.SVG_INSIDE_DEPTH:
            limit = f"{limits.SVG_INSIDE_SVG} SVGs inside one, {limits.SVG_INSIDE_DEPTH} deep"
            hint = "import them as shapes, and check that none links to itself"
            raise BadFile("too-large", path, f"is past the limit of {limit}", hint)
        self.inline(inner := parse_svg(data, path), path, depth + 1)
        return svg_as_data(inner)


def embedded_fault(error: BadInput, path: Path) -> BadInput:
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
