"""Pictures of any kind, placed in frames."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from deckgen.base import limits
from deckgen.base.colours import BLACK, INK, WHITE, Colour
from deckgen.base.files import Files, is_bundled
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput
from deckgen.base.units import INCH
from deckgen.draw.pictures import framing
from deckgen.draw.pictures.cutouts import Cutout, saved_cutout
from deckgen.draw.pictures.framing import Page
from deckgen.draw.pictures.rasters import Rasters
from deckgen.draw.pictures.recipes import Toning
from deckgen.draw.pictures.sources import Source, open_source
from deckgen.draw.pictures.svg.picture import SvgFonts, recoloured
from deckgen.model.drawing import (
    IDENTITY,
    Box,
    Crop,
    Gradient,
    Group,
    Item,
    Matrix,
    Outline,
    Picture,
    Renderer,
    Shape,
    moved,
    rectangle,
    walk,
)
from deckgen.model.geometry import common
from deckgen.model.portrait import Portrait, cutout_name

_SEAM = 0.05  # mirrored copies tuck this far under the picture, so no hairline shows
_SLIVER = 0.1  # too little to be missed from a letter


class Look(NamedTuple):
    """How a layout wants a picture fitted and coloured."""

    fit: str = "auto"  # photos fill the frame, and drawings are contained in it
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
    badge: Colour | None = None  # of a disc to put the person on
    is_ornament: bool = False  # on a box or cover, where a card's own picture replaces the built-in drawing of it


class Placed(NamedTuple):
    items: list[Item]
    source: Source
    look: Look
    uncropped: Box  # where the picture would be if none of it were cut off
    inside: Box  # what shows of it, before it is extended into the bleed
    shown: Box
    key: str
    dpi: float | None = None  # of a photo, as printed
    extended: float = 0  # how much of the bleed is mirrored
    own_bleed: float = 0
    photo: Picture | None = None  # before any of it is blanked

    def shows(self, page: Page | None, turn: Matrix | None, across: float, down: float) -> bool:
        """Whether the point at these shares of the picture's sides is left on the card once it is cut."""
        if self.look.tile:  # a pattern is meant to run off
            return True
        x, y = self.uncropped.x + across * self.uncropped.width, self.uncropped.y + down * self.uncropped.height
        is_on_card = page is None or page.depth(*(turn or IDENTITY).apply(x, y)) > -_SLIVER
        return is_on_card and self.shown.grown(_SLIVER).holds(x, y)


class PictureLibrary:
    def __init__(self, files: Files, dpi: int, font_files: Sequence[Path], render: Renderer, language: str) -> None:
        self._files = files
        self._fonts = SvgFonts(files, font_files)
        self._render = render
        self._language = language
        self._sources: dict[tuple[str, Path], Source] = {}
        self._art: dict[str, Sequence[Item]] = {}
        self.rasters = Rasters(files, dpi, self._fonts, render)

    def close(self) -> None:
        self.rasters.close()

    def open(self, typed: str, folder: Path) -> Source:
        if (typed, folder) not in self._sources:
            source = open_source(typed, folder, self._files, self._fonts, self._render, self._language)
            self._sources[typed, folder] = source
        return self._sources[typed, folder]

    def cutout(self, source: Source, folder: Path, crop: Box | None) -> Cutout:
        """The shape that was saved for this photo. Raises BadInput."""
        path = self._files.find(cutout_name(source.path, source.key), folder)
        cutout = saved_cutout(self._files, path, crop)
        cutout.check(source.size, crop)
        return cutout

    def place(self, source: Source, frame: Box, look: Look, page: Page | None, turn: Matrix | None = None) -> Placed:
        """The picture in `frame`. Given the `page`, it is extended into the bleed where it reaches the trim."""

        def run_on(box: Box) -> Box:
            return page.run_on(box, turn) if page else box

        if look.tile:
            return self._tiled(source, frame, run_on(frame), look)
        fills_card = page is not None and not turn and page.is_filled_by(frame)
        bleed, crop = 0.0, None
        if page and fills_card and not is_bundled(source.path):
            bleed = framing.own_bleed(source.size, page.size) if look.own_bleed is None else look.own_bleed
        if look.fit == "height" and not (source.is_drawing or look.focus or bleed):
            uncropped = framing.full_height(source.size, frame)
            inside = common(uncropped, frame) or frame
            shown, crop = run_on(inside), Crop(source.key, uncropped, inside)
        elif look.fit == "fill" or bleed or (look.fit != "contain" and (not source.is_drawing or fills_card)):
            inside, shown = frame, run_on(frame)
            # Our own patterns have nothing near the edge to lose, so they are simply scaled to cover the bleed.
            target = shown if is_bundled(source.path) and not turn else frame.grown(bleed)
            keep_heads = not (source.is_drawing or fills_card)
            uncropped = framing.covering(source.size, target, look.focus, keep_heads)
            crop = None if source.is_drawing else Crop(source.key, uncropped, target)
        else:
            uncropped = framing.contained(source.size, frame, look.align, look.valign)
            inside, shown = uncropped, run_on(uncropped)

        clips = page.clips(shown, turn) if page else []
        return self.place_at(source, look, uncropped, inside, shown, crop, clips)._replace(own_bleed=bleed)

    def place_at(
        self,
        source: Source,
        look: Look,
        uncropped: Box,
        inside: Box,
        shown: Box,
        crop: Crop | None,
        clips: list[Outline],
    ) -> Placed:
        """The picture at `uncropped`, cut to `shown`. Pixels that the caller's `clips` will hide are blanked."""
        key = digest(source.key, repr((look, [round(side, 3) for side in (*uncropped, *shown)])))
        clip = rectangle(shown, look.corners)
        extended = max(framing.overhang(uncropped, shown), 0)
        if source.svg and source.svg.items is not None:
            art = Group(self._vector(source, uncropped, shown, look), clip=clip)
            return Placed([art], source, look, uncropped, inside, shown, key, None, extended)
        toning = Toning(look.tint, look.lighten, look.darken, look.portrait.brighten if look.portrait else 0)
        photo = self.rasters.picture(source, uncropped, shown, toning)
        photo.crop = crop
        has_pixels = source.page.has_photo if source.page else not source.svg
        dpi = source.size.width / uncropped.width * INCH if has_pixels else None
        masked = self.rasters.masked(photo, [*clips, clip] if look.corners else clips)
        item = Group([masked], clip=clip) if look.corners else masked
        key = key if masked is photo else digest(key, masked.key)
        return Placed([item], source, look, uncropped, inside, shown, key, dpi, extended, photo=photo)

    def _tiled(self, source: Source, frame: Box, shown: Box, look: Look) -> Placed:
        """Copies from the frame's top left, stretched a little if that fits a whole number of them across it."""
        height, natural = look.tile, look.tile * source.size.width / source.size.height
        width = frame.width / max(round(frame.width / natural), 1)
        width = width if 0.8 < width / natural < 1.25 else natural
        left, top, right, bottom = shown.x - frame.x, shown.y - frame.y, shown.right - frame.x, shown.bottom - frame.y
        columns = range(math.floor(left / width + 1e-6), math.ceil(right / width - 1e-6))
        rows = range(math.floor(top / height + 1e-6), math.ceil(bottom / height - 1e-6))
        if len(columns) * len(rows) > limits.TILES:
            raise BadInput("too-large", f"it would be repeated over {limits.TILES:,} times", "give it a larger `tile`")
        # Copies overlap a little, so that no hairline shows between them.
        across, down = (width + _SEAM) / natural, (height + _SEAM) / height
        corners = [(column * width, row * height) for row in rows for column in columns]
        matrices = [Matrix(across, 0, 0, down, x, y) for x, y in corners]
        clips: list[Outline] = []
        if len(columns) < 3 or len(rows) < 3:  # every copy may be partly hidden, so keep only what shows of any
            window = shown._replace(x=left, y=top)
            clips = [[segment for matrix in matrices for segment in rectangle(matrix.inverse().bounds(window))]]
        tile = framing.contained(source.size, Box(0, 0, natural, height), look.align, look.valign)
        one = self.place_at(source, look._replace(fit="contain", corners=0, tile=0), tile, tile, tile, None, clips)
        copies = [Group(one.items, matrix) for matrix in matrices]
        tiling = Group(copies, moved(frame.x, frame.y), key=digest(one.key, repr((across, down, corners))))
        key = digest(one.key, repr((frame, shown, look)))
        items: list[Item] = [Group([tiling], clip=rectangle(shown, look.corners))]
        return Placed(items, source, look, frame, frame, shown, key, one.dpi, photo=one.photo)

    def _vector(self, source: Source, uncropped: Box, shown: Box, look: Look) -> list[Item]:
        assert source.svg and source.svg.items is not None

        @cache
        def tone(colour: Colour) -> Colour:
            """Lightening skips the outline colour, so a pale drawing stays crisp."""
            return colour if colour == INK and not look.tint else toned(look.tint or colour, look.lighten, look.darken)

        key = digest(source.key, repr((look.tint, look.lighten, look.darken)))
        if key not in self._art:
            plain = not (look.tint or look.lighten or look.darken)
            self._art[key] = source.svg.items if plain else recoloured(source.svg.items, tone)
        view = rectangle(Box(0, 0, *source.size))
        matrix = moved(uncropped.x, uncropped.y, uncropped.width / source.size.width)

        def copies(start: float, end: float, wanted_start: float, wanted_end: float) -> list[tuple[int, float]]:
            before = [(-1, 2 * start + _SEAM)] if wanted_start < start - _SEAM else []
            return [*before, *([(-1, 2 * end - _SEAM)] if wanted_end > end + _SEAM else []), (1, 0)]

        return [
            Group(self._art[key], matrix.then(Matrix(across, 0, 0, down, x, y)), view, key)
            for across, x in copies(uncropped.x, uncropped.right, shown.x, shown.right)
            for down, y in copies(uncropped.y, uncropped.bottom, shown.y, shown.bottom)
        ]


def toned(colour: Colour, lighten: float, darken: float) -> Colour:
    return colour.mixed(WHITE, lighten).mixed(BLACK, darken) if lighten or darken else colour


def colours_in(placed: Placed) -> set[Colour]:
    """The colours that a picture mainly shows. Raises BadInput if it cannot be read."""
    if placed.photo:
        image = placed.photo.pixels().image().convert("RGBA")
        counted: Any = image.getcolors(image.width * image.height)
        solid = Counter[Colour]()
        for count, (*channels, alpha) in counted:
            if alpha > 127:
                solid[Colour(*(channel // 16 * 17 for channel in channels))] += count
        return {colour for colour, count in solid.items() if count > solid.total() / 50}
    colours: set[Colour] = set()
    for shape, _ in walk(placed.items):
        for paint in (shape.fill, shape.stroke) if isinstance(shape, Shape) else ():
            if isinstance(paint, Gradient):
                colours.update(colour for _, colour in paint.stops)
            elif paint:
                colours.add(paint)
    return colours
