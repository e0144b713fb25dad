"""A picture's file, opened: what kind it is and how large."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deckgen import limits
from deckgen.cache import cached, digest
from deckgen.draw.pictures import pdf, photos
from deckgen.draw.pictures.svg.picture import REVISION, Svg, SvgFonts, pack_svg, unpack_svg
from deckgen.drawing import Renderer
from deckgen.problems import BadInput, shown_path
from deckgen.resources import Files, is_bundled
from deckgen.units import Size

if TYPE_CHECKING:
    from deckgen.draw.pictures.svg.conversion import Converter


class Source(NamedTuple):
    path: Path
    key: str
    size: Size
    svg: Svg | None
    page: pdf.PdfPage | None = None

    @property
    def is_drawing(self) -> bool:
        return bool(self.svg or self.page)


def open_source(typed: str, folder: Path, files: Files, fonts: SvgFonts, render: Renderer) -> Source:
    """Raises BadInput."""
    path, element = find_picture(typed, lambda name: files.find(name, folder))
    if source := files.examine(path, limits.PICTURE_BYTES, _photo_source):
        if element:
            message = f'{shown_path(path)} is not really an SVG, so it has no "{element}"'
            raise BadInput("bad-picture", message, f"leave out #{element}, or export it as an SVG")
        return source
    data = files.read(path, limits.PICTURE_BYTES)
    if is_bundled(path):  # a test checks our own art, so a build need not
        svg = load_svg(data, path, files, element)
    else:
        svg = load_svg(data, path, files, element, fonts, render)
    return Source(path, svg.key, svg.size, svg)


def find_picture(typed: str, find: Callable[[str], Path]) -> tuple[Path, str]:
    """The file, and the id after the # of `icons.svg#wood`. A file that has the whole name comes first."""
    try:
        return find(typed), ""
    except BadInput:
        if not (parts := re.fullmatch(r"(?i)(.*\.svgz?)\s*#\s*(.*)", typed.strip())):
            raise
    return find(parts[1]), parts[2]


def _photo_source(data: bytes, path: Path) -> Source | None:
    """None for an SVG."""
    if photos.is_svg(data):
        return None
    if pdf.is_pdf(data):
        page = pdf.first_page(data, path)
        return Source(path, digest(data), page.size, None, page)
    return Source(path, digest(data), Size(*photos.upright_size(data, path)), None)


class _LinksToFiles(Exception):
    """An SVG links to other files, so its bytes alone do not say what it shows."""


def load_svg(
    data: bytes,
    path: Path,
    files: Files,
    element: str = "",
    fonts: SvgFonts | None = None,
    render: Renderer | None = None,
) -> Svg:
    """The whole picture, or the `element` of that id. With a `render`, it stays vector only if resvg agrees."""
    fonts = fonts or SvgFonts(files)
    variant = f"{REVISION} {render is None} {fonts.key} {element}"

    def refuse(_: Path) -> bytes:
        raise _LinksToFiles

    def converter(read: Callable[[Path], bytes]) -> "Converter":
        from deckgen.draw.pictures.svg.conversion import Converter  # slow to import, and not needed when cached

        return Converter(data, path, read, fonts)

    key = digest(data)
    try:
        packed = cached("svg", f"{key} {variant}", lambda: pack_svg(converter(refuse).convert(element, render)))
    except _LinksToFiles:
        linked = converter(lambda to: files.read(to, limits.PICTURE_BYTES))
        key = digest(linked.source)
        packed = cached("svg", f"{key} {variant}", lambda: pack_svg(linked.convert(element, render)))
    return unpack_svg(packed, digest(key, element) if element else key)
