"""Pictures of any kind, placed in frames. Photos are prepared in the background while drawing goes on."""

import math
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from deckgen import limits
from deckgen.cache import cached, digest
from deckgen.colours import BLACK, INK, WHITE, Colour
from deckgen.draw.pictures import framing, pdf, photos
from deckgen.draw.pictures.cutouts import Cutout, read_cutout
from deckgen.draw.pictures.framing import Page
from deckgen.draw.pictures.svg import Svg, load_svg, recoloured
from deckgen.draw.pictures.svg.fonts import SvgFonts
from deckgen.drawing import (
    Box,
    Crop,
    Gradient,
    Group,
    Item,
    Matrix,
    Picture,
    Pixels,
    Renderer,
    Shape,
    moved,
    rectangle,
    walk,
)
from deckgen.portrait import Portrait, cutout_name
from deckgen.problems import BadInput, shown_path
from deckgen.resources import Files, is_bundled
from deckgen.units import INCH, Size

_REVISION = 4  # of the cached pixels
DRAWING_DPI = 600
_SLOW_SHARES = (1, 2, 4)  # an SVG that takes too long is drawn again, this many times coarser
_MOST_PIXELS = 30_000_000
_SEAM = 0.05  # mirrored copies tuck this far under the picture, so no hairline shows


class Source(NamedTuple):
    path: Path
    key: str
    size: Size
    svg: Svg | None
    page: pdf.PdfPage | None = None

    @property
    def is_drawing(self) -> bool:
        return bool(self.svg or self.page)


class Look(NamedTuple):
    fit: str = "auto"  # photos fill the frame, and drawings show whole
    focus: tuple[float, float] | None = None
    align: str = "centre"
    valign: str = "middle"
    corners: float = 0
    tint: Colour | None = None
    lighten: float = 0
    darken: float = 0
    own_bleed: float | None = None  # None works it out
    tile: float = 0  # the height of one copy, when it is repeated to fill the frame
    portrait: Portrait | None = None
    rim: Colour | None = None  # round a portrait
    is_ornament: bool = False  # so a card's new picture takes the place of its usual one


class Placed(NamedTuple):
    items: list[Item]
    source: Source
    look: Look
    lying: Box  # the whole picture
    inside: Box  # what shows of it, before it is run on into the bleed
    shown: Box
    key: str
    dpi: float | None = None  # of a photo, as printed
    extended: float = 0  # how much of the bleed is mirrored
    own_bleed: float = 0
    photo: Picture | None = None


class PictureLibrary:
    def __init__(self, files: Files, dpi: int, font_files: Sequence[Path], render: Renderer) -> None:
        self._files = files
        self._dpi = dpi
        self._fonts = SvgFonts(files, font_files)
        self._render = render
        self._sources: dict[tuple[str, Path], Source] = {}
        self._art: dict[str, Sequence[Item]] = {}
        self._pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
        self.preparing: dict[str, Future[Pixels]] = {}
        self._first_use: dict[str, tuple[str, photos.Recipe]] = {}  # of each picture: the key and the recipe
        self._rasterised: dict[str, tuple[Path, float, float]] = {}  # each SVG's width in mm, and the dpi wanted

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def open(self, typed: str, folder: Path) -> Source:
        if (typed, folder) not in self._sources:
            path, element = find_picture(typed, lambda name: self._files.find(name, folder))
            source = self._files.examine(path, limits.PICTURE_BYTES, _photo_source)
            if source is None:
                data = self._files.read(path, limits.PICTURE_BYTES)
                if is_bundled(path):  # a test checks our own art
                    svg = load_svg(data, path, self._files, element)
                else:
                    svg = load_svg(data, path, self._files, element, self._fonts, self._render)
                source = Source(path, svg.key, svg.size, svg)
            elif element:
                message = f'{shown_path(path)} is not really an SVG, so it has no "{element}"'
                raise BadInput("bad-picture", message, f"leave out #{element}, or export it as an SVG")
            self._sources[typed, folder] = source
        return self._sources[typed, folder]

    def coarsened(self) -> Iterator[tuple[str, Path, float]]:
        """The key, file and dpi of each SVG that was too slow to draw finely. Waits for them."""
        for key, (path, width, wanted) in self._rasterised.items():
            if not self.preparing[key].exception():
                pixels = self.preparing[key].result().width
                if pixels + 2 < 0.95 * wanted * width / INCH:
                    yield key, path, pixels / width * INCH

    def cutout(self, source: Source, folder: Path, crop: Box | None) -> Cutout:
        """The shape that was saved for this photo. Raises BadInput."""
        path = self._files.find(cutout_name(source.path, source.key), folder)
        cutout = self._files.examine(path, limits.PICTURE_BYTES, read_cutout)
        cutout.check(source.size, crop)
        return cutout

    def place(self, source: Source, frame: Box, look: Look, page: Page | None, turn: Matrix | None = None) -> Placed:
        """The picture in `frame`. Given the `page`, it runs on into the bleed where it reaches the trim."""

        def run_on(box: Box) -> Box:
            return page.run_on(box, turn) if page else box

        if look.tile:
            return self._tiled(source, frame, run_on(frame), look)
        whole_card = page is not None and not turn and page.is_filled_by(frame)
        bleed, crop = 0.0, None
        if page and whole_card and not is_bundled(source.path):
            bleed = framing.own_bleed(source.size, page.size) if look.own_bleed is None else look.own_bleed
        if look.fit == "fill" or bleed or (look.fit == "auto" and (not source.is_drawing or whole_card)):
            inside, shown = frame, run_on(frame)
            # Our own patterns have nothing near the edge to lose, so they are simply scaled to cover the bleed.
            target = shown if is_bundled(source.path) and not turn else frame.grown(bleed)
            lying = framing.covering(source.size, target, look.focus, keep_heads=not (source.is_drawing or whole_card))
            crop = None if source.is_drawing else Crop(source.key, lying, target)
        else:
            lying = framing.contained(source.size, frame, look.align, look.valign)
            inside, shown = lying, run_on(lying)

        return self.lay(source, look, lying, inside, shown, crop)._replace(own_bleed=bleed)

    def lay(self, source: Source, look: Look, lying: Box, inside: Box, shown: Box, crop: Crop | None) -> Placed:
        """The picture where it is `lying`, cut to `shown`."""
        key = digest(source.key, repr((look, [round(side, 3) for side in (*lying, *shown)])))
        clip = rectangle(shown, look.corners)
        extended = max(framing.shortfall(lying, shown), 0)
        if source.svg and source.svg.items is not None:
            art = Group(self._vector(source, lying, shown, look), clip=clip)
            return Placed([art], source, look, lying, inside, shown, key, None, extended)
        photo = self._raster(source, lying, shown, look)
        photo.crop = crop
        has_pixels = source.page.has_photo if source.page else not source.svg
        dpi = source.size.width / lying.width * INCH if has_pixels else None
        item = Group([photo], clip=clip) if look.corners else photo
        return Placed([item], source, look, lying, inside, shown, key, dpi, extended, photo=photo)

    def _tiled(self, source: Source, frame: Box, shown: Box, look: Look) -> Placed:
        """Copies from the frame's top left, stretched a little if that fits a whole number of them across it."""
        height, natural = look.tile, look.tile * source.size.width / source.size.height
        width = frame.width / max(round(frame.width / natural), 1)
        width = width if 0.8 < width / natural < 1.25 else natural
        columns = range(
            math.floor((shown.x - frame.x) / width + 1e-6), math.ceil((shown.right - frame.x) / width - 1e-6)
        )
        rows = range(
            math.floor((shown.y - frame.y) / height + 1e-6), math.ceil((shown.bottom - frame.y) / height - 1e-6)
        )
        if len(columns) * len(rows) > limits.TILES:
            raise BadInput("too-large", f"it would be repeated over {limits.TILES:,} times", "give it a larger `tile`")
        one = self.place(source, Box(0, 0, natural, height), look._replace(fit="contain", corners=0, tile=0), None)
        # Copies overlap a little, so that no hairline shows between them.
        across, down = (width + _SEAM) / natural, (height + _SEAM) / height
        corners = [(column * width, row * height) for row in rows for column in columns]
        copies = [Group(one.items, Matrix(across, 0, 0, down, x, y)) for x, y in corners]
        tiling = Group(copies, moved(frame.x, frame.y), key=digest(one.key, repr((across, down, corners))))
        key = digest(one.key, repr((frame, shown, look)))
        items: list[Item] = [Group([tiling], clip=rectangle(shown, look.corners))]
        return Placed(items, source, look, frame, frame, shown, key, one.dpi, photo=one.photo)

    def _vector(self, source: Source, lying: Box, shown: Box, look: Look) -> list[Item]:
        assert source.svg and source.svg.items is not None
        key = digest(source.key, repr((look.tint, look.lighten, look.darken)))
        if key not in self._art:
            plain = not (look.tint or look.lighten or look.darken)
            self._art[key] = source.svg.items if plain else recoloured(source.svg.items, _tone(look))
        view = rectangle(Box(0, 0, *source.size))
        matrix = moved(lying.x, lying.y, lying.width / source.size.width)

        def copies(start: float, end: float, wanted_start: float, wanted_end: float) -> list[tuple[int, float]]:
            before = [(-1, 2 * start + _SEAM)] if wanted_start < start - _SEAM else []
            return [*before, *([(-1, 2 * end - _SEAM)] if wanted_end > end + _SEAM else []), (1, 0)]

        return [
            Group(self._art[key], matrix.then(Matrix(across, 0, 0, down, x, y)), view, key)
            for across, x in copies(lying.x, lying.right, shown.x, shown.right)
            for down, y in copies(lying.y, lying.bottom, shown.y, shown.bottom)
        ]

    def _raster(self, source: Source, lying: Box, shown: Box, look: Look) -> Picture:
        per_mm = (DRAWING_DPI if source.is_drawing else self._dpi) / INCH
        per_mm = min(per_mm, math.sqrt(_MOST_PIXELS / (lying.width * lying.height)))
        whole_width = math.ceil(lying.width * per_mm) if source.is_drawing else int(source.size.width)
        brighten = look.portrait.brighten if look.portrait else 0

        def recipe(whole_width: int) -> photos.Recipe:
            crop, width, height = _cut(lying, shown, whole_width, per_mm, source.is_drawing)
            return photos.Recipe(crop, width, height, look.tint, look.lighten, look.darken, brighten)

        has_text = source.svg and source.svg.text
        key = digest(source.key, repr(recipe(whole_width)), self._fonts.key if has_text else "")
        # A face on the box is cut from the one on the card, which saves decoding the photo again.
        first_key, first = self._first_use.setdefault(source.key, (key, recipe(whole_width)))
        if smaller := None if source.is_drawing else recipe(whole_width).within(first):
            key = digest(key, first_key)

        def make() -> bytes:
            if smaller:
                return photos.prepare_again(self.preparing[first_key].result(), smaller)
            if svg := source.svg:
                from deckgen.draw.pictures.svg.raster import rasterise

                coarsest = whole_width / _SLOW_SHARES[-1]
                finest = min(whole_width, max(svg.widest, coarsest))
                widths = [math.ceil(finest / share) for share in _SLOW_SHARES if finest / share >= coarsest]
                image = rasterise(svg.source, svg.size, widths, source.path, self._fonts.paths if has_text else ())
                return photos.prepare_drawing(image, recipe(image.width))
            # Read again, so that a big deck's photos are never all in memory.
            data = self._files.read(source.path, limits.PICTURE_BYTES)
            if digest(data) != source.key:
                raise BadInput("bad-picture", f"{shown_path(source.path)} changed during the build", "build again")
            if source.page:
                image = pdf.render_page(data, source.path, whole_width)
                return photos.prepare_drawing(image, recipe(whole_width), source.key)
            return photos.prepare(data, source.path, recipe(whole_width))

        if source.svg:
            self._rasterised[key] = source.path, shown.width, per_mm * INCH
        if key not in self.preparing:
            self.preparing[key] = self._pool.submit(
                lambda: photos.unpack(cached("pictures", f"{_REVISION} {key}", make))
            )
        shares = (("lighten", look.lighten), ("darken", look.darken), ("brighten", brighten))
        toning = f" tint {look.tint}" * bool(look.tint) + "".join(f" {how} {by:.3f}" for how, by in shares if by)
        return Picture(shown, key, self.preparing[key].result, None, lying, toning)


def find_picture(typed: str, find: Callable[[str], Path]) -> tuple[Path, str]:
    """The file, and the id after the # of `icons.svg#wood`. A file that has the whole name comes first."""
    try:
        return find(typed), ""
    except BadInput:
        if not (parts := re.fullmatch(r"(?i)(.*\.svgz?)\s*#\s*(.*)", typed.strip())):
            raise
    return find(parts[1]), parts[2]


def _cut(lying: Box, shown: Box, whole_width: int, per_mm: float, is_drawing: bool) -> tuple[Box, int, int]:
    """The pixels of a picture that show, and how many across and down they become."""
    scale = whole_width / lying.width
    crop = Box((shown.x - lying.x) * scale, (shown.y - lying.y) * scale, shown.width * scale, shown.height * scale)
    if is_drawing:  # it was rendered to size, so whole pixels save resampling it
        left, top, right, bottom = map(round, (crop.x, crop.y, crop.right, crop.bottom))
        width, height = max(right - left, 1), max(bottom - top, 1)
        return Box(left, top, width, height), width, height
    width, height = (max(math.ceil(side * min(per_mm, scale) - 0.01), 1) for side in shown[2:])
    rounded = Box(*(round(side, 3) for side in crop[:2]), *(max(round(side, 3), 0.001) for side in crop[2:]))
    return rounded, width, height


def _photo_source(data: bytes, path: Path) -> Source | None:
    """None for an SVG."""
    if photos.is_svg(data):
        return None
    if pdf.is_pdf(data):
        page = pdf.first_page(data, path)
        return Source(path, digest(data), page.size, None, page)
    return Source(path, digest(data), Size(*photos.upright_size(data, path)), None)


def toned(colour: Colour, lighten: float, darken: float) -> Colour:
    return colour.mixed(WHITE, lighten).mixed(BLACK, darken) if lighten or darken else colour


def _tone(look: Look) -> Callable[[Colour], Colour]:
    """Lightening spares the outline colour, so a pale drawing stays crisp."""

    def tone(colour: Colour) -> Colour:
        return colour if colour == INK and not look.tint else toned(look.tint or colour, look.lighten, look.darken)

    return tone


def colours_in(placed: Placed) -> set[Colour]:
    """The colours that a picture mainly shows. Raises BadInput if it cannot be read."""
    if placed.photo:
        image = placed.photo.pixels().image().convert("RGBA")
        counted: Any = image.getcolors(image.width * image.height)
        solid = Counter[Colour]()
        for count, (*channels, alpha) in counted:
            solid[Colour(*(channel // 16 * 17 for channel in channels))] += count * (alpha > 127)
        return {colour for colour, count in solid.items() if count > solid.total() / 50}
    colours: set[Colour] = set()
    for shape, _ in walk(placed.items):
        for paint in (shape.fill, shape.stroke) if isinstance(shape, Shape) else ():
            colours.update([stop[1] for stop in paint.stops] if isinstance(paint, Gradient) else filter(None, [paint]))
    return colours
