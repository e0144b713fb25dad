"""Loading an SVG by way of the cache."""

import marshal
import math
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from deckgen import limits
from deckgen.cache import cached, digest
from deckgen.colours import Colour
from deckgen.draw.pictures.svg.fonts import SvgFonts
from deckgen.drawing import Gradient, Group, Item, Matrix, Renderer, Shape
from deckgen.resources import Files
from deckgen.units import Size

if TYPE_CHECKING:
    from deckgen.draw.pictures.svg.conversion import Converter

# Of the cached form, which follows a Shape's fields and, being marshalled, Python's version.
_REVISION = f"5 {[field.name for field in fields(Shape)]} {sys.version_info[:2]}"


class Svg(NamedTuple):
    key: str
    size: Size  # in its own pixels
    items: Sequence[Item] | None  # None when it has to be drawn as pixels
    source: str  # self-contained; only when `items` is None
    text: str
    missing_fonts: tuple[str, ...]
    omissions: tuple[str, ...]  # what it has that cannot be drawn
    widest: float = math.inf  # in pixels; any larger, its effects would be too slow


class _LinksToFiles(Exception):
    pass


def load_svg(
    data: bytes,
    path: Path,
    files: Files,
    element: str = "",
    fonts: SvgFonts | None = None,
    render: Renderer | None = None,
) -> Svg:
    """The whole picture, or the `element` of that id. Given a `render`, it stays vector only if it passes a check."""
    fonts = fonts or SvgFonts(files)
    variant = f"{_REVISION} {render is None} {fonts.key} {element}"

    def refuse(_: Path) -> bytes:
        raise _LinksToFiles

    def converter(read: Callable[[Path], bytes]) -> "Converter":
        from deckgen.draw.pictures.svg.conversion import Converter

        return Converter(data, path, read, fonts)

    key = digest(data)
    try:
        packed = cached("svg", f"{key} {variant}", lambda: _packed(converter(refuse).convert(element, render)))
    except _LinksToFiles:  # its bytes alone do not say what it shows
        linked = converter(lambda to: files.read(to, limits.PICTURE_BYTES))
        key = digest(linked.source)
        packed = cached("svg", f"{key} {variant}", lambda: _packed(linked.convert(element, render)))
    size, items, *rest = marshal.loads(packed)
    items = None if items is None else [_unpack(item) for item in items]
    return Svg(digest(key, element) if element else key, Size(*size), items, *rest)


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


def _packed(svg: Svg) -> bytes:
    items = None if svg.items is None else [_pack(item) for item in svg.items]
    return marshal.dumps((tuple(svg.size), items, *svg[3:]))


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
