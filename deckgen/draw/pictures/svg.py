"""SVG pictures: as cached shapes where that is faithful, and as pixels where it is not."""

import marshal
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from deckgen import limits
from deckgen.cache import cached, digest
from deckgen.colours import Colour
from deckgen.drawing import Gradient, Group, Item, Matrix, Shape
from deckgen.problems import BadInput, shown_path
from deckgen.resources import Files
from deckgen.units import Size

_REVISION = f"1 {sys.version_info[:2]}"  # of the cached form; marshal's format follows Python's version


@dataclass(frozen=True, eq=False)
class Svg:
    key: str
    size: Size  # in its own pixels
    items: Sequence[Item] | None  # None when it has to be drawn as pixels
    source: str  # self-contained; only when `items` is None
    text: str


class _LinksToFiles(Exception):
    pass


def load_svg(data: bytes, path: Path, files: Files) -> Svg:
    if len(data) > limits.SVG_BYTES:
        message = f"{shown_path(path)} is over the limit of {limits.SVG_BYTES // limits.MB} MB for an SVG"
        raise BadInput("too-large", message, "simplify it, or export it as a PNG")

    def refuse(_: Path) -> bytes:
        raise _LinksToFiles

    key = digest(data)
    try:
        packed = cached("svg", f"{_REVISION} {key}", lambda: _convert(data, path, refuse))
    except _LinksToFiles:  # its bytes alone do not say what it shows, so it cannot be cached by them
        packed = _convert(data, path, lambda linked: files.read(linked, limits.PICTURE_BYTES))
        key = digest(marshal.loads(packed)[2])
    size, items, source, text = marshal.loads(packed)
    return Svg(key, Size(*size), None if items is None else [_unpack(item) for item in items], source, text)


def recoloured(items: Sequence[Item], tone: Callable[[Colour], Colour]) -> list[Item]:
    changed: list[Item] = []
    for item in items:
        if isinstance(item, Group):
            changed.append(Group(recoloured(item.items, tone), item.matrix, item.clip))
        elif isinstance(item, Shape):
            paint = item.fill
            if isinstance(paint, Gradient):
                paint = paint._replace(stops=tuple((at, tone(colour)) for at, colour in paint.stops))
            elif paint:
                paint = tone(paint)
            changed.append(replace(item, fill=paint, stroke=item.stroke and tone(item.stroke)))
    return changed


def _convert(data: bytes, path: Path, read: Callable[[Path], bytes]) -> bytes:
    from lxml import etree

    from deckgen.draw.pictures import svg_source

    root = svg_source.parse_svg(data, path, read)
    size = svg_source.normalise_viewport(root, path)
    source, text = etree.tostring(root, encoding="unicode"), svg_source.text_in(root)
    if svg_source.can_stay_vector(root):
        from deckgen.draw.pictures.svg_vector import vector_items

        if (items := vector_items(root)) is not None:
            return marshal.dumps((tuple(size), [_pack(item) for item in items], "", ""))
    return marshal.dumps((tuple(size), None, source, text))


def _pack(item: Item) -> tuple[Any, ...]:
    if isinstance(item, Group):
        return [_pack(inner) for inner in item.items], tuple(item.matrix), item.clip
    assert isinstance(item, Shape)
    return tuple(_plain(getattr(item, name)) for name in Shape.__slots__)


def _plain(value: Any) -> Any:
    return tuple(map(_plain, value)) if isinstance(value, tuple | list) else value


def _unpack(packed: tuple[Any, ...]) -> Item:
    if len(packed) == 3:
        return Group([_unpack(inner) for inner in packed[0]], Matrix(*packed[1]), packed[2])
    outline, fill, stroke, *rest = packed
    if fill and isinstance(fill[0], tuple):
        fill = Gradient(fill[0], tuple((at, Colour(*colour)) for at, colour in fill[1]), Matrix(*fill[2]))
    elif fill:
        fill = Colour(*fill)
    return Shape(outline, fill, stroke and Colour(*stroke), *rest)
