"""Positioned marks on a page: all that `draw` hands to `export`.

Coordinates are millimetres from the top left of the trim, with y running down.
"""

import math
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import TYPE_CHECKING, Any, NamedTuple

from deckgen.base.colours import Colour
from deckgen.base.units import POINT, Size

if TYPE_CHECKING:
    from PIL.Image import Image

# A segment is ("m", x, y), ("l", x, y), ("c", x1, y1, x2, y2, x, y) or ("h",), which closes the figure.
Outline = Sequence[Sequence[Any]]

SHAPES = ("rectangle", "circle", "hexagon")
HEXAGON_WIDTH = 2 / math.sqrt(3)  # of one that is 1 across the flats; its points are left and right


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        """Clockwise from the top left."""
        return (self.x, self.y), (self.right, self.y), (self.right, self.bottom), (self.x, self.bottom)

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x <= self.right and self.y <= y <= self.bottom

    @staticmethod
    def around(points: Iterable[tuple[float, float]]) -> "Box":
        xs, ys = zip(*points, strict=True)
        left, top = min(xs), min(ys)
        return Box(left, top, max(xs) - left, max(ys) - top)


class Matrix(NamedTuple):
    """An affine transform, in PDF's order."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def apply(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def then(self, outer: "Matrix") -> "Matrix":
        a, b, c, d, e, f = self
        g, h, i, j, k, m = outer
        return Matrix(g * a + i * b, h * a + j * b, g * c + i * d, h * c + j * d, g * e + i * f + k, h * e + j * f + m)

    def inverse(self) -> "Matrix":
        a, b, c, d, e, f = self
        scale = a * d - b * c
        return Matrix(d / scale, -b / scale, -c / scale, a / scale, (c * f - d * e) / scale, (b * e - a * f) / scale)

    def bounds(self, box: Box) -> Box:
        a, b, c, d, e, f = self
        x, y, width, height = box
        corners = (x, y), (x, y + height), (x + width, y), (x + width, y + height)
        return Box.around([(a * x + c * y + e, b * x + d * y + f) for x, y in corners])


IDENTITY = Matrix()


def moved(x: float, y: float, scale: float = 1) -> Matrix:
    return Matrix(scale, 0, 0, scale, x, y)


def turned(degrees: float, x: float, y: float) -> Matrix:
    """A clockwise turn about (x, y)."""
    cos, sin = round(math.cos(math.radians(degrees)), 12), round(math.sin(math.radians(degrees)), 12)
    return moved(-x, -y).then(Matrix(cos, sin, -sin, cos, x, y))


class Gradient(NamedTuple):
    coordinates: tuple[float, ...]  # x, y, x, y along a line; or x, y, radius, x, y, radius between circles
    stops: tuple[tuple[float, Colour], ...]  # from 0 to 1
    matrix: Matrix = IDENTITY


@dataclass(slots=True, eq=False)
class Shape:
    outline: Outline
    fill: Colour | Gradient | None = None
    stroke: Colour | None = None
    stroke_width: float = 0.25
    cap: int = 0  # butt, round, square
    join: int = 0  # mitre, round, bevel
    dash: Sequence[float] = ()
    even_odd: bool = False
    fill_opacity: float = 1
    stroke_opacity: float = 1
    mitre_limit: float | None = None  # in stroke widths; None is the usual 4


@dataclass(frozen=True, eq=False)
class Font:
    key: str  # from its content, since different fonts can share a name
    name: str
    shaper: Any  # a uharfbuzz.Font, with any variations set
    units_per_em: int


class Cluster(NamedTuple):
    """Glyphs that together show some text."""

    text: str
    glyphs: tuple[tuple[int, int, int, int], ...]  # id, advance, x offset, y offset; in font units


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """Shaped text in one font and direction. Measures are in ems."""

    text: str
    font: Font
    clusters: tuple[Cluster, ...]  # left to right
    width: float
    above: float  # how far the ink rises over the baseline
    below: float


@dataclass(slots=True, eq=False)
class Text:
    """Words in one font, set left to right from (x, y) on the baseline."""

    x: float
    y: float
    words: Sequence[Word]
    size: float  # points
    colour: Colour
    slanted: bool = False  # italics, for a font that has none
    thickened: bool = False  # bold, likewise

    @property
    def bounds(self) -> Box:
        em = self.size * POINT
        above, below = max(word.above for word in self.words), max(word.below for word in self.words)
        return Box(self.x, self.y - above * em, sum(word.width for word in self.words) * em, (above + below) * em)


class Pixels(NamedTuple):
    """An sRGB image, encoded as a PDF holds it."""

    width: int
    height: int
    is_jpeg: bool
    colour: bytes  # a JPEG file, or deflated RGB samples
    alpha: bytes  # deflated samples; empty when opaque
    source: str = ""  # a hash of the whole picture that they were cut from, without its metadata

    def image(self) -> "Image":
        from PIL import Image

        size = (self.width, self.height)
        if self.is_jpeg:
            image = Image.open(BytesIO(self.colour)).convert("RGB")
        else:
            image = Image.frombytes("RGB", size, zlib.decompress(self.colour))
        if self.alpha:
            image.putalpha(self.opacity())
        return image

    def opacity(self) -> "Image":
        from PIL import Image

        return Image.frombytes("L", (self.width, self.height), zlib.decompress(self.alpha))


class Crop(NamedTuple):
    """How a photo lies under the frame that it fills."""

    source: str  # a hash of its file
    uncropped: Box
    frame: Box


@dataclass(slots=True, eq=False)
class Picture:
    box: Box
    key: str  # equal keys are equal pixels, embedded once
    pixels: Callable[[], Pixels]  # waits, if they are still being prepared
    crop: Crop | None = None
    uncropped: Box | None = None  # where it would lie if none of it were cut off
    toning: str = ""  # how its colours were changed, as a fingerprint writes it


@dataclass(slots=True, eq=False)
class Group:
    items: Sequence["Item"]
    matrix: Matrix = IDENTITY
    clip: Outline | None = None  # in the items' coordinates
    key: str | None = None  # equal keys are equal `items`, embedded once
    opacity: float = 1  # of the items as one, so that they do not show through each other


Item = Shape | Text | Picture | Group


@dataclass(slots=True, eq=False)
class Drawing:
    """A card face, a sheet or a page."""

    size: Size
    items: Sequence[Item]
    bleed: float = 0  # how far the art runs past the trim
    key: str | None = None  # equal keys are equal `items`; `fingerprint` says whether two drawings look alike
    shape: str = field(default="rectangle", kw_only=True)  # that it is cut to

    def outline(self, grown: float = 0, corners: float = 0) -> Outline:
        return shape_outline(self.shape, Box(0, 0, *self.size), grown, corners)

    def placed(self, matrix: Matrix, clip: Outline | None = None) -> Group:
        """This drawing as part of another, cut to `clip` or else to its trim."""
        return Group(self.items, matrix, clip or rectangle(Box(0, 0, *self.size)), self.key)


# From a drawing, its width and height in pixels, and whether to leave the paper clear.
Renderer = Callable[[Drawing, int, int, bool], "Image"]


def walk(items: Iterable[Item], matrix: Matrix = IDENTITY) -> Iterator[tuple[Shape | Text | Picture, Matrix]]:
    """Every mark in painting order, with the transform that places it."""
    for item in items:
        if isinstance(item, Group):
            yield from walk(item.items, item.matrix.then(matrix))
        else:
            yield item, matrix


def outline_bounds(outline: Outline) -> Box:
    """A box round an outline's points, control points included."""
    return Box.around(point for segment in outline for point in zip(segment[1::2], segment[2::2], strict=True))


def polygon(*points: tuple[float, float], closed: bool = True) -> Outline:
    return (("m", *points[0]), *(("l", *point) for point in points[1:]), *([("h",)] if closed else []))


def line(x1: float, y1: float, x2: float, y2: float) -> Outline:
    return (("m", x1, y1), ("l", x2, y2))


def corner_marks(box: Box, gap: float, length: float) -> Outline:
    """Crop marks, starting `gap` outside each corner."""
    near, far = gap, gap + length
    return tuple(
        segment
        for x, out_x in ((box.x, -1), (box.right, 1))
        for y, out_y in ((box.y, -1), (box.bottom, 1))
        for segment in (*line(x + out_x * near, y, x + out_x * far, y), *line(x, y + out_y * near, x, y + out_y * far))
    )


def rectangle(box: Box, corners: float = 0) -> Outline:
    if corners <= 0:
        return polygon(*box.corners)
    radius = min(corners, box.width / 2, box.height / 2)
    return rounded(box, radius, radius)


def ellipse(box: Box) -> Outline:
    return rounded(box, box.width / 2, box.height / 2)


def shape_outline(shape: str, box: Box, grown: float = 0, corners: float = 0) -> Outline:
    """The one of `SHAPES` that fills `box`, with every side moved out by `grown`. Only a rectangle has `corners`."""
    if shape == "rectangle":
        return rectangle(box.grown(grown), corners)
    if shape == "circle":
        return ellipse(box.grown(grown))
    (x, y), across, down = box.centre, box.width / 2 + grown * HEXAGON_WIDTH, box.height / 2 + grown
    steps = ((-0.5, -1), (0.5, -1), (1, 0), (0.5, 1), (-0.5, 1), (-1, 0))
    return polygon(*((x + right * across, y + lower * down) for right, lower in steps))


def rounded(box: Box, across: float, down: float) -> Outline:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    # Control points 0.4477 of the radius from the corner make a Bézier quarter circle.
    dx, dy = across * 0.4477, down * 0.4477
    return (
        ("m", left + across, top),
        ("l", right - across, top),
        ("c", right - dx, top, right, top + dy, right, top + down),
        ("l", right, bottom - down),
        ("c", right, bottom - dy, right - dx, bottom, right - across, bottom),
        ("l", left + across, bottom),
        ("c", left + dx, bottom, left, bottom - dy, left, bottom - down),
        ("l", left, top + down),
        ("c", left, top + dy, left + dx, top, left + across, top),
        ("h",),
    )
