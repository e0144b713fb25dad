"""A cut-out file's shape, traced into an outline: a vector clip needs no flattening for the press."""

import marshal
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from deckgen.base import limits
from deckgen.base.cache import cached
from deckgen.base.files import Files
from deckgen.base.problems import BadInput, shown_path
from deckgen.base.units import Size
from deckgen.draw.pictures.photos import upright_copy
from deckgen.model.drawing import Box, Outline

_REVISION = 2
_LONGEST_SIDE = 2400
_CELLS = 300  # across the longer side of the frame
_SMOOTHING = 2.6  # cells
_PAD = 12  # cells
_STEP = 5  # traced points to each curve
_SPECK = 30  # traced points
_REPAIR_HINT = "mend that file; or delete it, and run `deckgen add` on this deck"


class Cutout(NamedTuple):
    path: Path
    data: bytes
    key: str
    aspect: float
    bounds: Box  # in shares of the photo

    def check(self, photo: Size, crop: Box | None) -> None:
        """Raises BadInput unless it fits this photo and this crop of it."""
        name = shown_path(self.path)
        if abs(self.aspect * photo.height / photo.width - 1) > 0.02:
            message = f"{name} has been cropped or turned, so it does not fit the photo"
            raise BadInput("bad-picture", message, _REPAIR_HINT)
        if crop and not self.bounds.holds(*crop.centre):
            hint = "choose the face again in `deckgen preview`, or set `cutout` to round"
            raise BadInput("bad-picture", f"{name} is of somebody outside the crop", hint)

    def covers(self, x: float, y: float) -> bool:
        """Whether this point, in shares of the photo, is on the person."""
        shape = _alpha(self.data, self.path)
        left, top = int(x * shape.width), int(y * shape.height)
        return shape.crop((left, top, left + 1, top + 1)).getbbox() is not None


def cutout_paths(first: Path) -> Iterator[Path]:
    """Each person who is cut out of one photo has a file of their own."""
    yield first
    yield from (first.with_stem(f"{first.stem}-{number}") for number in count(2))


def saved_paths(first: Path) -> list[Path]:
    return list(takewhile(Path.exists, cutout_paths(first)))


def saved_cutout(files: Files, first: Path, crop: Box | None) -> Cutout:
    """The cut-out of whoever is in the middle of the crop, or else the photo's `first`. Raises BadInput."""
    paths = saved_paths(first) or [first]
    saved = [files.examine(path, limits.PICTURE_BYTES, read_cutout) for path in paths]
    if len(saved) == 1 or crop is None:
        return saved[0]
    return max(saved, key=lambda one: (one.covers(*crop.centre), one.bounds.holds(*crop.centre)))


def read_cutout(data: bytes, key: str, path: Path) -> Cutout:
    """Raises BadInput."""

    def measured() -> bytes:
        shape = _alpha(data, path)
        box = shape.point(lambda alpha: 255 if alpha > 127 else 0).getbbox()
        if box is None:
            raise BadInput("bad-picture", f"{shown_path(path)} is wholly transparent", _REPAIR_HINT)
        (left, top, right, bottom), (width, height) = box, shape.size
        return marshal.dumps(
            (width / height, left / width, top / height, (right - left) / width, (bottom - top) / height)
        )

    aspect, *bounds = marshal.loads(cached("cutouts", f"{_REVISION} {key}", measured))
    return Cutout(path, data, key, aspect, Box(*bounds))


def outline_of(cutout: Cutout, uncropped: Box, frame: Box, corners: float, cells: int = _CELLS) -> Outline:
    """The part of it inside `frame`, with the photo at `uncropped`. It continues below the bottom of the frame."""
    key = f"{_REVISION} {cutout.key} {[round(value, 3) for value in (*uncropped, *frame, corners, cells)]}"
    traced = cached("cutouts", key, lambda: marshal.dumps(_traced(cutout, uncropped, frame, corners, cells)))
    return tuple(marshal.loads(traced))


@lru_cache(maxsize=1)  # it is read to be measured, and again to be traced
def _alpha(data: bytes, path: Path) -> Image.Image:
    image = upright_copy(data, path, _LONGEST_SIDE)
    if image.mode != "RGBA" or image.getchannel("A").histogram()[255] == image.width * image.height:
        raise BadInput("bad-picture", f"{shown_path(path)} has no transparent background", _REPAIR_HINT)
    return image.getchannel("A")


def _traced(cutout: Cutout, uncropped: Box, frame: Box, corners: float, cells: int) -> list[tuple[Any, ...]]:
    from contourpy import contour_generator

    shape, cell = _alpha(cutout.data, cutout.path), max(frame[2:]) / cells
    width, height = max(round(frame.width / cell), 1), max(round(frame.height / cell), 1)
    across, down = shape.width / uncropped.width, shape.height / uncropped.height
    left, top = (frame.x - uncropped.x) * across, (frame.y - uncropped.y) * down
    area = (left, top, left + width * cell * across, top + height * cell * down)
    inside = shape.transform((width, height), Image.Transform.EXTENT, area, Image.Resampling.BILINEAR)
    window = Image.new("L", inside.size)
    ImageDraw.Draw(window).rounded_rectangle((0, 0, width - 1, 2 * height), corners / cell, 255)
    inside = ImageChops.darker(inside, window)
    # Copies of the last rows extend the shape below the frame, so that no rim is drawn under it.
    foot = inside.crop((0, max(height - 3, 0), width, max(height - 2, 1))).resize((width, 2 * _PAD))
    padded = Image.new("L", (width + 2 * _PAD, height + 4 * _PAD))
    padded.paste(inside, (_PAD, _PAD))
    padded.paste(foot, (_PAD, _PAD + height - 2))

    outline: list[tuple[Any, ...]] = []
    levels: Any = padded.filter(ImageFilter.GaussianBlur(_SMOOTHING * cells / _CELLS))
    loops: Any = contour_generator(z=levels, line_type="Separate").lines(127.5)
    for loop in loops:
        if len(loop) > _SPECK:
            centres = ((x + 0.5 - _PAD, y + 0.5 - _PAD) for x, y in loop[:-1:_STEP])
            outline += _smooth_loop([(frame.x + x * cell, frame.y + y * cell) for x, y in centres])
    return outline


def _smooth_loop(points: list[tuple[float, float]]) -> list[tuple[Any, ...]]:
    """A closed B-spline, as Bézier curves."""

    def blend(index: int, *sixths: int) -> list[float]:
        near = [points[(index + step) % len(points)] for step in (-1, 0, 1)]
        sums = (sum(weight * point[axis] for weight, point in zip(sixths, near, strict=True)) for axis in (0, 1))
        return [round(float(total) / 6, 2) for total in sums]

    curves = [("c", *blend(at, 0, 4, 2), *blend(at, 0, 2, 4), *blend(at + 1, 1, 4, 1)) for at in range(len(points))]
    return [("m", *blend(0, 1, 4, 1)), *curves, ("h",)]
