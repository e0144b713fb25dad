"""Preparing the pixels of photos and rasterised drawings, on threads while drawing goes on."""

import marshal
import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from deckgen.base import limits
from deckgen.base.cache import cached
from deckgen.base.colours import BLACK
from deckgen.base.files import Files
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, shown_path
from deckgen.base.threads import thread_pool
from deckgen.base.units import INCH, Size
from deckgen.draw.pictures import pdf, recipes
from deckgen.draw.pictures.recipes import Toning
from deckgen.draw.pictures.sources import DRAWING_DPI, Source
from deckgen.draw.pictures.svg.picture import SvgFonts, rasterise
from deckgen.model.drawing import Box, Drawing, Group, Item, Outline, Picture, Pixels, Renderer, Shape, rectangle

_REVISION = 8  # of the cached pixels
_COARSEST = 0.25  # of the resolution wanted, for an SVG whose effects are slow
_MOST_PIXELS = 30_000_000
_MASK_SIDE = 100


class Rasters:
    def __init__(self, files: Files, dpi: int, fonts: SvgFonts, render: Renderer) -> None:
        self._files, self._dpi, self._fonts, self._render = files, dpi, fonts, render
        self._pool = thread_pool()
        self.preparing: dict[str, Future[Pixels]] = {}
        self._masked: dict[str, Future[Pixels]] = {}
        self._first_use: dict[str, tuple[str, recipes.Recipe]] = {}  # of each picture: the key and the recipe
        self._rasterised: dict[str, tuple[Path, float, float]] = {}  # each SVG's width in mm, and the dpi wanted

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def rest(self) -> None:
        """Ends the threads once their work is done, so that other threads can reuse the memory that they hold."""
        working, self._pool = self._pool, thread_pool()
        try:
            working.shutdown()
        finally:  # after Ctrl+C, so that the files that wait for these stop too
            working.shutdown(wait=False, cancel_futures=True)

    def picture(self, source: Source, uncropped: Box, shown: Box, toning: Toning) -> Picture:
        """The part `shown` of a picture at `uncropped`."""
        per_mm = (DRAWING_DPI if source.is_drawing else self._dpi) / INCH
        per_mm = min(per_mm, math.sqrt(_MOST_PIXELS / (uncropped.width * uncropped.height)))
        full_width = math.ceil(uncropped.width * per_mm) if source.is_drawing else int(source.size.width)

        def recipe(full_width: int) -> recipes.Recipe:
            return recipes.Recipe(*_cut(uncropped, shown, full_width, per_mm, source.is_drawing), toning)

        wanted, has_text = recipe(full_width), source.svg and source.svg.text
        key = digest(source.key, repr(wanted), self._fonts.key if has_text else "")
        # A face on the box is cut from the one on the card, which saves decoding the photo again.
        first_key, first = self._first_use.setdefault(source.key, (key, wanted))
        smaller = None if source.is_drawing else wanted.within(first)
        if smaller:
            key = digest(key, first_key)

        def make() -> Pixels:
            if smaller:
                return recipes.prepare_again(self.preparing[first_key].result(), smaller)
            if svg := source.svg:
                width = math.ceil(min(full_width, max(svg.max_width, _COARSEST * full_width)))
                image = rasterise(svg.source, svg.size, width, source.path, self._fonts.paths if has_text else ())
                return recipes.prepare_drawing(image, recipe(image.width))
            # Read again, so that a big deck's photos are never all in memory.
            data = self._files.read_again(source.path, limits.PICTURE_BYTES)
            if digest(data) != source.key:
                raise BadInput("bad-picture", f"{shown_path(source.path)} changed during the build", "build again")
            if source.page:
                image = pdf.render_page(data, source.path, full_width)
                return recipes.prepare_drawing(image, wanted, source.key)
            return recipes.prepare(data, source.path, wanted)

        if source.svg:
            self._rasterised[key] = source.path, shown.width, per_mm * INCH
        if key not in self.preparing:
            self.preparing[key] = self._start(key, make, self.preparing[first_key] if smaller else None)
        return Picture(shown, key, self.preparing[key].result, None, uncropped, str(toning))

    def masked(self, picture: Picture, clips: Sequence[Outline]) -> Picture:
        """`picture`, blank outside any of `clips`. A PDF's clip only hides pixels, which anybody could extract."""
        if not clips:
            return picture
        outlines = [_relative(clip, picture.box) for clip in clips]
        key = digest(picture.key, repr(outlines))

        def make() -> Pixels:
            pixels = picture.pixels()
            mask = _mask(tuple(map(tuple, outlines)), pixels.width, pixels.height, self._render)
            return recipes.prepare_masked(pixels, mask)

        if key not in self._masked:
            self._masked[key] = self._start(key, make, self.preparing[picture.key])
        return replace(picture, key=key, pixels=self._masked[key].result)

    def _start(self, key: str, make: Callable[[], Pixels], needs: Future[Pixels] | None) -> Future[Pixels]:
        """Work that `needs` unfinished pixels follows them on their thread. In the queue, it would leave one idle."""
        if needs is None or needs.done():
            return self._pool.submit(_cached_pixels, key, make)
        future: Future[Pixels] = Future()

        def follow(_: Future[Pixels]) -> None:
            try:
                future.set_result(_cached_pixels(key, make))
            except Exception as error:
                future.set_exception(error)

        needs.add_done_callback(follow)
        return future

    def coarsened(self) -> Iterator[tuple[str, Path, float]]:
        """The key, file and dpi of each SVG that was too slow to draw finely. Waits for them."""
        for key, (path, width, wanted) in self._rasterised.items():
            if not self.preparing[key].exception():
                pixels = self.preparing[key].result().width
                if pixels + 2 < 0.95 * wanted * width / INCH:
                    yield key, path, pixels / width * INCH


def _cached_pixels(key: str, make: Callable[[], Pixels]) -> Pixels:
    return Pixels(*marshal.loads(cached("pictures", f"{_REVISION} {key}", lambda: marshal.dumps(tuple(make())))))


@lru_cache(maxsize=4)  # one person after another has the same frames, on their card, the cover and the box
def _mask(outlines: tuple[Outline, ...], width: int, height: int, render: Renderer) -> recipes.Mask:
    area: Item = Shape(rectangle(Box(0, 0, _MASK_SIDE, _MASK_SIDE)), BLACK)
    for outline in outlines:
        area = Group([area], clip=outline)
    drawn = render(Drawing(Size(_MASK_SIDE, _MASK_SIDE), [area]), width, height, True)
    return recipes.Mask.of(drawn.getchannel("A"))


def _relative(outline: Outline, box: Box) -> Outline:
    """Scaled so that `box` is the mask's square. A picture then has one key, wherever it is placed."""
    across, down = _MASK_SIDE / box.width, _MASK_SIDE / box.height
    segments = []
    for kind, *at in outline:
        points = (((x - box.x) * across, (y - box.y) * down) for x, y in zip(at[::2], at[1::2], strict=True))
        segments.append((kind, *(round(value * 100) / 100 for point in points for value in point)))
    return segments


def _cut(uncropped: Box, shown: Box, full_width: int, per_mm: float, is_drawing: bool) -> tuple[Box, int, int]:
    """The pixels of a picture that show, and how many across and down they become."""
    scale = full_width / uncropped.width
    crop = Box(
        (shown.x - uncropped.x) * scale, (shown.y - uncropped.y) * scale, shown.width * scale, shown.height * scale
    )
    if is_drawing:  # it was rendered to size, so whole pixels save resampling it
        left, top, right, bottom = map(round, (crop.x, crop.y, crop.right, crop.bottom))
        width, height = max(right - left, 1), max(bottom - top, 1)
        return Box(left, top, width, height), width, height
    width, height = (max(math.ceil(side * min(per_mm, scale) - 0.01), 1) for side in shown[2:])
    rounded = Box(*(round(side, 3) for side in crop[:2]), *(max(round(side, 3), 0.001) for side in crop[2:]))
    return rounded, width, height
