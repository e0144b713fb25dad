"""An SVG ready to draw, as shapes or as source for resvg; its cached form, its fonts, and rasterising it."""

import marshal
import math
import re
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from deckgen.base import limits
from deckgen.base.colours import Colour
from deckgen.base.files import FONTS, Files
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, shown_path
from deckgen.base.units import Size
from deckgen.draw.text.fonts import Typeface, is_web_font, typefaces_in
from deckgen.model.drawing import Gradient, Group, Item, Matrix, Shape

# Of the cached form, which follows a Shape's fields and, being marshalled, Python's version.
REVISION = f"9 {[field.name for field in fields(Shape)]} {sys.version_info[:2]}"

_USUAL = "Noto Sans"
_GENERIC = {"serif", "sansserif", "sans", "monospace", "cursive", "fantasy", "systemui", "initial"}

# Given our own search path, and run isolated so that nothing is imported from the deck's folder.
_PROGRAM = """
import marshal, sys
sys.path[:], options = marshal.loads(sys.stdin.buffer.read())
import resvg_py
sys.stdout.buffer.write(resvg_py.svg_to_bytes(**options))
"""
_FAMILIES = ("font", "serif", "sans_serif", "monospace", "cursive", "fantasy")
_LARGE = 100_000
_HINT = "simplify it, or export it as a PNG"


class Lettering(NamedTuple):
    """A line of text whose font was replaced."""

    words: str
    is_cut: bool  # by the SVG's own edge, or a clip in it
    points: tuple[tuple[float, float], ...]  # round its ink and in the middle, as shares of the SVG's sides


class Svg(NamedTuple):
    key: str
    size: Size  # in its own pixels
    items: Sequence[Item] | None  # None when it has to be drawn as pixels
    source: str  # self-contained; only when `items` is None
    text: str
    missing_fonts: tuple[str, ...]
    unsupported: tuple[str, ...]  # what it has that cannot be drawn
    max_width: float = math.inf  # in pixels; above this, its filters are too slow
    softest_photo: tuple[float, int, int] | None = None  # the side of its pixels in the SVG's, its width and height
    lettering: tuple[Lettering, ...] = ()


def recoloured(items: Sequence[Item], tone: Callable[[Colour], Colour]) -> list[Item]:
    changed: list[Item] = []
    for item in items:
        if isinstance(item, Group):
            changed.append(replace(item, items=recoloured(item.items, tone), key=None))
        elif isinstance(item, Shape):
            paint = item.fill
            if isinstance(paint, Gradient):
                paint = paint._replace(stops=tuple((at, tone(colour)) for at, colour in paint.stops))
            elif paint:
                paint = tone(paint)
            changed.append(replace(item, fill=paint, stroke=item.stroke and tone(item.stroke)))
    return changed


def pack_svg(svg: Svg) -> bytes:
    """For the cache. Its key is left out."""
    items = None if svg.items is None else [_pack(item) for item in svg.items]
    return marshal.dumps((tuple(svg.size), items, *_plain(svg[3:])))


@lru_cache(maxsize=128)
def unpack_svg(packed: bytes, key: str) -> Svg:
    size, items, *rest, lettering = marshal.loads(packed)
    svg = Svg(key, Size(*size), None if items is None else [_unpack(item) for item in items], *rest)
    return svg._replace(lettering=tuple(map(Lettering._make, lettering)))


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


class SvgFonts:
    """The fonts that an SVG's text may use: the deck's and the bundled ones, never the system's."""

    def __init__(self, files: Files, own: Sequence[Path] = ()) -> None:
        self._files, self._own = files, own

    @cached_property
    def paths(self) -> list[Path]:
        return [*self._own, *sorted(FONTS.glob("*.ttf"))]

    @cached_property
    def key(self) -> str:
        return digest(*(data for _, data in self._read(self._own)))

    def choose(self, element: Any, font_family: str) -> tuple[Typeface, str | None]:
        """Sets a text element's font to the name that resvg knows. Returns it, and the one asked for if missing."""
        asked = [name.strip(" \t\r\n\"'") for name in font_family.split(",")]
        usual = self._by_name[_normal_name(_USUAL)]
        for index, name in enumerate(asked):
            if _normal_name(name) in (*_GENERIC, ""):
                return usual, asked[0] if index else None
            if typeface := self._by_name.get(_normal_name(name)):
                element.set("font-family", quoted_family(typeface))
                if _normal_name(name) != _normal_name(typeface.family):  # Illustrator names one weight, as in Lato-Bold
                    element.set("font-weight", str(min(max(round(typeface.weight / 100), 1), 9) * 100))
                    element.set("font-style", "italic" if typeface.italic else "normal")
                return typeface, None
        return usual, asked[0]

    @cached_property
    def fallbacks(self) -> list[Typeface]:
        """One of each family. The display font comes last, since it has only one heavy weight."""
        families = dict.fromkeys(self._by_name[_normal_name(face.family)] for face in self._by_name.values())
        return sorted(families, key=lambda face: face.family.startswith("Baloo"))

    @cached_property
    def _by_name(self) -> dict[str, Typeface]:
        found: dict[str, Typeface] = {}
        for path, data in self._read(self.paths):
            with suppress(BadInput):
                for typeface in () if is_web_font(data) else typefaces_in(data, path):  # resvg reads no WOFF
                    for name in (typeface.family, typeface.full_name, typeface.font.name):
                        found.setdefault(_normal_name(name), typeface)
        return found

    def _read(self, paths: Sequence[Path]) -> Iterator[tuple[Path, bytes]]:
        for path in paths:
            with suppress(BadInput):  # the font book reports it
                yield path, self._files.read(path, limits.FONT_BYTES)


def quoted_family(typeface: Typeface) -> str:
    return '"{}"'.format(typeface.family.replace('"', r"\""))


def _normal_name(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())


def rasterise(source: str, size: Size, width: int, path: Path, fonts: Sequence[Path] = ()) -> Image.Image:
    """RGBA, `width` pixels across. With no system fonts, it is the same on every computer.

    resvg runs in a process of its own, since a filter can run for hours, or exhaust memory and abort.
    """
    if any(abs(round(side) - side) > 0.002 * side for side in size):
        # resvg rounds a picture's own size to whole pixels before scaling it, which distorts a small one.
        across, down = (round(side * _LARGE / max(size)) or 1 for side in size)
        frame = f'width="{across}" height="{down}" viewBox="0 0 {size.width} {size.height}" preserveAspectRatio="none"'
        source = f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{source}</svg>'
    options = {"svg_string": source, "dpi": 96, "skip_system_fonts": True, "font_files": list(map(str, fonts))}
    options |= {f"{family}_family": _USUAL for family in _FAMILIES}
    search = [str(folder) for folder in sys.path if folder and Path(folder) != Path.cwd()]
    command = [sys.executable, "-I", "-S", "-c", _PROGRAM]
    request = marshal.dumps([search, options | {"width": width}])
    try:
        done = subprocess.run(command, input=request, capture_output=True, timeout=limits.SVG_SECONDS, check=True)
    except subprocess.TimeoutExpired as error:
        message = f"{shown_path(path)} takes over {limits.SVG_SECONDS} seconds to draw"
        raise BadInput("too-large", message, f"{_HINT}; if the computer was busy, try again") from error
    except subprocess.CalledProcessError as error:
        cause = error.stderr.decode("utf-8", "replace").strip().rpartition("\n")[2]
        raise BadInput("bad-picture", f"{shown_path(path)} cannot be drawn ({cause})", _HINT) from error
    return Image.open(BytesIO(done.stdout), formats=["PNG"])
