"""Opening a picture's file: its kind, its size, and any problems with how it will print."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, NamedTuple

from deckgen.base import limits
from deckgen.base.cache import cached
from deckgen.base.files import Files, is_bundled
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, Place, Problem, listed, shown_path
from deckgen.base.units import Size
from deckgen.draw.pictures import pdf, photos
from deckgen.draw.pictures.svg.picture import REVISION, Svg, SvgFonts, pack_svg, unpack_svg
from deckgen.model.catalogue import ENGLISH, base_language
from deckgen.model.drawing import Renderer

if TYPE_CHECKING:
    from deckgen.draw.pictures.svg.conversion import Converter

_MOST_NAMED = 6
_LONGEST_QUOTE = 60
_FONT_HINT = "convert the text to paths, or list the font's .ttf or .otf file under `fonts`"
DRAWING_DPI = 600  # of an SVG or PDF that is rasterised
SHARP_DPI = 200  # less than this prints soft
DRAWING_NAME = re.compile(r"(?i)\.(svgz?(\s*#.*)?|pdf)$")
# In our art, a path that spells an English word has a second outline, for every other language.
_LETTERING = re.compile(rb' d="[^"]*" data-wordless=')


class Source(NamedTuple):
    path: Path
    key: str
    size: Size
    svg: Svg | None
    page: pdf.PdfPage | None = None

    @property
    def is_drawing(self) -> bool:
        return bool(self.svg or self.page)


def open_source(typed: str, folder: Path, files: Files, fonts: SvgFonts, render: Renderer, language: str) -> Source:
    """Raises BadInput."""
    path, element = find_picture(typed, lambda name: files.find(name, folder))
    if source := files.examine(path, limits.PICTURE_BYTES, _photo_source):
        if element:
            message = f'{shown_path(path)} is not really an SVG, so it has no "{element}"'
            raise BadInput("bad-picture", message, f"leave out #{element}, or export it as an SVG")
        return source
    data = files.read(path, limits.PICTURE_BYTES)
    if is_bundled(path):  # a test checks our own art, so a build need not
        is_english = base_language(language) == ENGLISH
        svg = load_svg(data if is_english else _LETTERING.sub(b" d=", data), path, files, element)
    else:
        svg = load_svg(data, path, files, element, fonts, render)
    return Source(path, svg.key, svg.size, svg)


def find_picture(typed: str, find: Callable[[str], Path]) -> tuple[Path, str]:
    """The file, and the id after the # of `icons.svg#wood`. A file that has that full name, # included, comes first."""
    try:
        return find(typed), ""
    except BadInput:
        parts = re.fullmatch(r"(?i)(.*\.svgz?)\s*#\s*(.*)", typed.strip())
        if not parts:
            raise
    return find(parts[1]), parts[2]


def _photo_source(data: bytes, key: str, path: Path) -> Source | None:
    """None for an SVG."""
    if photos.is_svg(data):
        return None
    if pdf.is_pdf(data):
        page = pdf.first_page(data, path)
        return Source(path, key, page.size, None, page)
    return Source(path, key, Size(*photos.upright_size(data, path)), None)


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
    """The SVG, or its `element` of that id. With a `render`, it stays vector only if resvg agrees."""
    fonts = fonts or SvgFonts(files)
    variant = f"{REVISION} {render is None} {fonts.key} {element}"

    def refuse(_: Path) -> bytes:
        raise _LinksToFiles

    def converter(read: Callable[[Path], bytes]) -> "Converter":
        from deckgen.draw.pictures.svg.conversion import Converter  # slow to import, and not needed when cached

        return Converter(data, path, read, fonts)

    def convert() -> bytes:
        from deckgen.draw.pictures.svg.plain import read_plain

        plain = read_plain(data) if is_bundled(path) and not (element or render) else None
        return pack_svg(plain or converter(refuse).convert(element, render))

    key = digest(data)
    try:
        packed = cached("svg", f"{key} {variant}", convert)
    except _LinksToFiles:
        linked = converter(lambda to: files.read(to, limits.PICTURE_BYTES))
        key = digest(linked.source)
        packed = cached("svg", f"{key} {variant}", lambda: pack_svg(linked.convert(element, render)))
    return unpack_svg(packed, digest(key, element) if element else key)


def picture_problems(source: Source, place: Place) -> Iterator[Problem]:
    """How an SVG or PDF will print differently from what its author may expect."""
    name, svg, page = source.path.name, source.svg, source.page
    if svg and svg.items is None:
        message = f"{name} has text, pictures or effects, so it is drawn as a {DRAWING_DPI} dpi picture"
        hint = "its text is set in the deck's fonts or Noto Sans" if svg.text else ""
        yield Problem("note", "svg-rasterised", message, place, hint)
    if svg and svg.unsupported:
        message = f"{name} has {listed(svg.unsupported[:_MOST_NAMED])}, which deckgen cannot draw as a browser does"
        hint = "look at the proof; to keep it, export the picture as a PNG"
        yield Problem("warning", "svg-unsupported", message, place, hint, misprint=f"{name}: {listed(svg.unsupported)}")
    if svg and svg.missing_fonts:
        message = f"{name} uses {_font_names(svg.missing_fonts)}, which the deck lacks, so its text is set in Noto Sans"
        yield Problem("warning", "missing-font", message, place, _FONT_HINT)
    if page and page.missing_fonts:
        message = f"{name} does not hold {_font_names(page.missing_fonts)}, so its text may be set in another"
        yield Problem("warning", "missing-font", message, place, "export it again with its fonts embedded")
    if page and page.pages > 1:
        message = f"{name} has {page.pages:,} pages, and only the first is printed"
        yield Problem("note", "pdf-pages", message, place, "to use another, export it as a file of its own")


def cut_text_problems(source: Source, shows: Callable[[float, float], bool], place: Place) -> Iterator[Problem]:
    """Of text that is partly lost in the font that replaced its own. `shows` takes shares of the picture's sides."""
    if not source.svg:
        return
    cut = [one.words for one in source.svg.lettering if one.is_cut or len({shows(*at) for at in one.points}) > 1]
    if cut:
        name, fonts = source.path.name, _font_names(source.svg.missing_fonts)
        quoted = [f'"{shorten(words, _LONGEST_QUOTE, placeholder="…")}"' for words in dict.fromkeys(cut)]
        message = f"part of {listed(quoted[:_MOST_NAMED])} is cut off in {name}, where Noto Sans replaces {fonts}"
        yield Problem("warning", "svg-text-cut", message, place, _FONT_HINT, misprint=f"{name}: {listed(cut)}")


def slow_effects_problem(path: Path, dpi: float, place: Place) -> Problem:
    message = f"{path.name} has effects that are slow to draw, so it is drawn at only {dpi:.0f} dpi"
    hint = "for a sharper print, export it as a PNG"
    return Problem("warning" if dpi < SHARP_DPI else "note", "svg-slow", message, place, hint)


def _font_names(names: tuple[str, ...]) -> str:
    quoted = [f'"{name}"' for name in names[:_MOST_NAMED]]
    return f"the fonts {listed(quoted)}" if len(names) > 1 else f"the font {quoted[0]}"
