"""Opaque CMYK pictures that stand in for see-through art. Each is made once, however many cards show it."""

import math
import re
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from io import SEEK_END
from typing import IO

from PIL import Image, ImageFilter

from deckgen.base.cache import digest
from deckgen.base.colours import Colour
from deckgen.base.units import INCH, Size
from deckgen.export.pdf.extensions import is_jpeg
from deckgen.export.pdf.writer import write_pdf
from deckgen.export.press.cmyk import Cmyk, Separated, limited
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
_SAMPLED_ROWS = 16  # one in this many shows how well a patch deflates


class Patches:
    def __init__(self, inks: Cmyk, store: IO[bytes]) -> None:
        """Finished patches wait in `store`, since a big deck's are larger than all else in memory."""
        self._inks, self._store, self._storing = inks, store, threading.Lock()
        self._cells: dict[str, bytes] = {}
        self._made: dict[str, Picture | None] = {}

    def over(self, art: Sequence[Item], see_through: Item, box: Box) -> Item | None:
        """How `art` looks, in those parts of `box` that `see_through` touches."""
        size = _pixel_size(box)
        grid = math.ceil(size[0] / _CELL), math.ceil(size[1] / _CELL)
        touched = _key([see_through], box)
        if touched not in self._cells:
            self._cells[touched] = self._cached([see_through], box, "cells", lambda pdf: _touched_cells(pdf, size))
        cells = self._cells[touched]
        if not any(cells):
            return None

        def make(pdf: bytes) -> bytes:
            image = render_page(pdf, 0, *size)
            # What the clip hides is blanked to save space, but for a margin that a viewer's smoothing may reach.
            near = Image.frombytes("L", grid, cells).filter(ImageFilter.MaxFilter(3)).tobytes()
            for row, start, end in _runs(near, grid[0], b"\0"):
                image.paste("white", (start * _CELL, row * _CELL, end * _CELL, (row + 1) * _CELL))
            return self._encoded(self._inks.separate(image))

        picture = self._picture(art, box, digest(cells), make)
        return Group([picture], clip=_outline(cells, grid[0], box)) if picture and not all(cells) else picture

    def seen_through(self, art: Sequence[Item], colour: Colour, box: Box) -> Picture | None:
        """How text of this colour looks under `art`; None if nothing in `box` covers it."""
        size, own = _pixel_size(box), self._inks.inks(colour, is_text=True)

        def make(pdf: bytes) -> bytes:
            cover = render_page(pdf, 0, *size, clear=True)
            alpha = cover.getchannel("A")
            if not alpha.getbbox():
                return b""
            blend = self._inks.separate(Image.composite(cover.convert("RGB"), Image.new("RGB", size, colour), alpha))
            # Where the art thins to nothing, black text returns to black ink alone.
            blend = Image.composite(blend, Image.new("CMYK", size, own), alpha.point(_COVERAGE))
            return self._encoded(limited(blend, self._inks.limit))

        return self._picture(art, box, str(colour), make)

    def _picture(self, art: Sequence[Item], box: Box, variant: str, make: Callable[[bytes], bytes]) -> Picture | None:
        size, wanted = _pixel_size(box), _key(art, box) + variant
        if wanted not in self._made:
            samples = self._cached(art, box, variant, make)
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

    def _cached(self, art: Sequence[Item], box: Box, variant: str, make: Callable[[bytes], bytes]) -> bytes:
        pdf = write_pdf([Drawing(Size(box.width, box.height), [Group(art, moved(-box.x, -box.y))])], "")
        if math.prod(size := _pixel_size(box)) < _WORTH_CACHING:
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


def _pixel_size(box: Box) -> tuple[int, int]:
    per_mm = min(_DPI / INCH, math.sqrt(_MOST_PIXELS / (box.width * box.height)))
    return max(math.ceil(box.width * per_mm - 1e-6), 1), max(math.ceil(box.height * per_mm - 1e-6), 1)


def _touched_cells(pdf: bytes, size: tuple[int, int]) -> bytes:
    """A byte for each cell, along the rows: 255 where anything is painted."""
    # Half the resolution is enough to see where that is, and is a photo's own.
    width, height = (math.ceil(side / 2) for side in size)
    painted = render_page(pdf, 0, width, height, clear=True).getchannel("A").point(_ANY)
    # In steps, so that one pixel is not averaged away; and spread a little, so that no cut runs along the art's edge.
    near = painted.reduce(2).point(_ANY).filter(ImageFilter.MaxFilter(3))
    return near.reduce(_CELL // 4).point(_ANY).tobytes()


def _runs(cells: bytes, columns: int, level: bytes) -> Iterator[tuple[int, int, int]]:
    """The row, and the first and the next column, of each run of cells at this level."""
    for row in range(len(cells) // columns):
        for run in re.finditer(level + b"+", cells[row * columns : (row + 1) * columns]):
            yield row, run.start(), run.end()


def _outline(cells: bytes, columns: int, box: Box) -> Outline:
    width, height = _pixel_size(box)
    across, down = _CELL * box.width / width, _CELL * box.height / height
    boxes = (
        Box(box.x + start * across, box.y + row * down, (end - start) * across, down)
        for row, start, end in _runs(cells, columns, b"\xff")
    )
    # Rows overlap a little, so that no hairline shows between them.
    return tuple(segment for one in boxes for segment in rectangle(one.grown(0.01)))
