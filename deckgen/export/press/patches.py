"""Opaque CMYK pictures that stand in for see-through art. Each is made once, however many cards show it."""

import math
import re
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from io import SEEK_END
from typing import IO, NamedTuple

from PIL import Image, ImageFilter

from deckgen.base.colours import Colour
from deckgen.base.hashes import digest
from deckgen.base.units import INCH, Size
from deckgen.export.pdf.extensions import is_jpeg
from deckgen.export.pdf.writer import write_pdf
from deckgen.export.press.cmyk import Cmyk, Separated
from deckgen.export.raster import render_page
from deckgen.model.drawing import Box, Drawing, Group, Item, Outline, Picture, Text, moved, rectangle

_DPI = 600
_MOST_PIXELS = 36_000_000  # a whole A4 page
_LARGE_PIXELS = 4_000_000  # more than a poker card
_ONE_AT_A_TIME = threading.Lock()  # for large patches, so that memory does not grow with the cores
_CELL = 32  # pixels; a patch is cut to the cells that need it
_ANY = [0] + [255] * 255
_COVERAGE = [min(4 * alpha, 255) for alpha in range(256)]
_WORTH_CACHING = 50_000  # pixels
_LOSSLESS_BYTES = 600_000
_SAMPLED_ROWS = 32  # one in this many shows how well a patch deflates

_Bounds = tuple[int, int, int, int]  # left, top, right and bottom
_Maker = Callable[[bytes], bytes]  # from a PDF of some art


class _Area(NamedTuple):
    """A box on the page, divided into pixels and those into cells."""

    box: Box
    size: tuple[int, int]

    @staticmethod
    def of(box: Box) -> "_Area":
        per_mm = min(_DPI / INCH, math.sqrt(_MOST_PIXELS / (box.width * box.height)))
        width, height = (max(math.ceil(side * per_mm - 1e-6), 1) for side in box[2:])
        return _Area(box, (width, height))

    @property
    def grid(self) -> tuple[int, int]:
        return math.ceil(self.size[0] / _CELL), math.ceil(self.size[1] / _CELL)

    def pixels(self, cells: _Bounds) -> _Bounds:
        left, top, right, bottom = (edge * _CELL for edge in cells)
        return left, top, min(right, self.size[0]), min(bottom, self.size[1])

    def part(self, cells: _Bounds) -> "_Area":
        left, top, right, bottom = self.pixels(cells)
        across, down = self.box.width / self.size[0], self.box.height / self.size[1]
        width, height = right - left, bottom - top
        box = Box(self.box.x + left * across, self.box.y + top * down, width * across, height * down)
        return _Area(box, (width, height))


class _Cut(NamedTuple):
    """The part of a box that needs a patch."""

    area: _Area
    near: Image.Image  # its cells that are not left blank: those that show, and a margin for a viewer's smoothing
    clip: Outline  # empty when all of it shows
    key: str

    @staticmethod
    def of(whole: _Area, cells: bytes) -> "_Cut | None":
        touched = Image.frombytes("L", whole.grid, cells)
        if not (bounds := (near := _spread(touched)).getbbox()):
            return None
        # Rows overlap a little, so that no hairline shows between them.
        boxes = () if all(cells) else (whole.part(run).box.grown(0.01) for run in _runs(touched))
        clip = tuple(segment for box in boxes for segment in rectangle(box))
        return _Cut(whole.part(bounds), near.crop(bounds), clip, digest(cells))


class Patches:
    def __init__(self, inks: Cmyk, store: IO[bytes]) -> None:
        """Finished patches wait in `store`, since a big deck's are larger than all else in memory."""
        self._inks, self._store, self._storing = inks, store, threading.Lock()
        self._cuts: dict[str, _Cut | None] = {}
        self._made: dict[str, Picture | None] = {}

    def over(self, art: Sequence[Item], see_through: Item, box: Box) -> Item | None:
        """How `art` looks, in those parts of `box` that `see_through` touches."""
        if (key := _key([see_through], box)) not in self._cuts:
            area = _Area.of(box)
            cells = self._cached([see_through], area, "cells", lambda pdf: _touched_cells(pdf, area))
            self._cuts[key] = _Cut.of(area, cells)
        if not (cut := self._cuts[key]):
            return None

        def make(pdf: bytes) -> bytes:
            image, inks = render_page(pdf, 0, *cut.area.size), Image.new("CMYK", cut.area.size)
            for run in map(cut.area.pixels, _runs(cut.near)):
                inks.paste(self._inks.separate(image.crop(run)), run)
            return self._encoded(inks)

        picture = self._picture(art, cut.area, cut.key, make)
        return Group([picture], clip=cut.clip) if picture and cut.clip else picture

    def seen_through(self, art: Sequence[Item], colour: Colour, box: Box) -> Picture | None:
        """How text of this colour looks under `art`; None if nothing in `box` covers it."""
        area, own = _Area.of(box), self._inks.inks(colour, is_text=True)
        size = area.size

        def make(pdf: bytes) -> bytes:
            cover = render_page(pdf, 0, *size, clear=True)
            alpha = cover.getchannel("A")
            if not alpha.getbbox():
                return b""
            blend = self._inks.separate(Image.composite(cover.convert("RGB"), Image.new("RGB", size, colour), alpha))
            # Where the art thins to nothing, black text returns to black ink alone.
            blend = Image.composite(blend, Image.new("CMYK", size, own), alpha.point(_COVERAGE))
            return self._encoded(blend)

        return self._picture(art, area, str(colour), make)

    def _picture(self, art: Sequence[Item], area: _Area, variant: str, make: _Maker) -> Picture | None:
        (box, size), wanted = area, _key(art, area.box) + variant
        if wanted not in self._made:
            samples = self._cached(art, area, variant, make)
            with self._storing:
                start = self._store.seek(0, SEEK_END)
                self._store.write(samples)
            key = digest(samples, repr(size))  # art that differs only out of sight gives the same patch
            self._made[wanted] = (
                Picture(box, key, partial(self._stored, size, start, len(samples))) if samples else None
            )
        return self._made[wanted]

    def _stored(self, size: tuple[int, int], start: int, length: int) -> Separated:
        with self._storing:
            self._store.seek(start)
            samples = self._store.read(length)
        return Separated(*size, is_jpeg(samples), samples, b"")

    def _cached(self, art: Sequence[Item], area: _Area, variant: str, make: _Maker) -> bytes:
        box, size = area
        pdf = write_pdf([Drawing(Size(box.width, box.height), [Group(art, moved(-box.x, -box.y))])], "")
        if math.prod(size) < _WORTH_CACHING:
            return make(pdf)
        with _ONE_AT_A_TIME if math.prod(size) > _LARGE_PIXELS else nullcontext():
            return self._inks.cached(digest(pdf, variant, repr(size)), lambda: make(pdf))

    def _encoded(self, inks: Image.Image) -> bytes:
        """Without loss, unless that would be bulky, as it is for a photo."""
        sample = inks.resize((inks.width, math.ceil(inks.height / _SAMPLED_ROWS)), Image.Resampling.NEAREST)
        return self._inks.encode(inks, len(zlib.compress(sample.tobytes(), 1)) * _SAMPLED_ROWS > _LOSSLESS_BYTES)


def _key(art: Sequence[Item], box: Box) -> str:
    return digest(repr(box), *map(_paint_key, art))


def _paint_key(item: Item) -> str:
    """Equal for art that paints the same."""
    if isinstance(item, Picture):
        return f"{item.key}{item.box}"
    if isinstance(item, Group):
        return f"{item.matrix}{item.clip}{item.opacity}[{item.key or ''.join(map(_paint_key, item.items))}]"
    if isinstance(item, Text):
        words = [(word.font.key, word.clusters) for word in item.words]
        return repr((item.x, item.y, words, item.size, item.colour, item.slanted, item.thickened))
    return repr(item)


def _touched_cells(pdf: bytes, area: _Area) -> bytes:
    """A byte for each cell, along the rows: 255 where anything is painted."""
    # What is too faint to show at a quarter of the resolution would not show on paper.
    width, height = (math.ceil(side / 4) for side in area.size)
    painted = render_page(pdf, 0, width, height, clear=True).getchannel("A").point(_ANY)
    # Spread a little, so that no cut runs along the art's edge.
    return _spread(painted).reduce(_CELL // 4).point(_ANY).tobytes()


def _spread(marked: Image.Image) -> Image.Image:
    """With the neighbours of each marked pixel. MaxFilter is slower, and holds the GIL."""
    return marked.filter(ImageFilter.BoxBlur(1)).point(_ANY)


def _runs(cells: Image.Image) -> Iterator[_Bounds]:
    """Each run of marked cells along a row."""
    levels, columns = cells.tobytes(), cells.width
    for row in range(cells.height):
        for run in re.finditer(b"\xff+", levels[row * columns : (row + 1) * columns]):
            yield run.start(), row, run.end(), row + 1
