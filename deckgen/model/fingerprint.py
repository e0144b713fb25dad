"""Identifying a drawing by the marks that show inside its trim.

Manifests store these hashes, so the form is fixed: fingerprint.md, beside this file, defines it.
"""

import hashlib
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from deckgen.base.colours import WHITE, Colour, Sampled
from deckgen.model.drawing import (
    IDENTITY,
    Box,
    Drawing,
    Font,
    Gradient,
    Group,
    Item,
    Matrix,
    Outline,
    Picture,
    Shape,
    Text,
    Word,
    moved,
    outline_bounds,
    rectangle,
)
from deckgen.model.geometry import common, extent, glyph_outline, meet

# Round figures such as 0.125 would lie exactly between two steps, where the last bit of a sum decides.
_NUDGE = 0.0137
_STEPS_PER_MM = 100
_COVERS_ALL = "\0"  # in place of the lines for everything beneath
# By the art's key. They outlast a build, since the preview hashes the same art after every save.
_ART_HASHES: dict[tuple[str, float], str] = {}
_ART_EXTENTS: dict[str | None, Box | None] = {}


def hash_of(lines: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:32]


class _Space(NamedTuple):
    """How an item's own coordinates become the whole numbers that are written."""

    matrix: Matrix
    trim: Box | None  # None inside a piece of art, where nothing is cut off
    clips: str = ""  # and opacities: what ends each line


class Fingerprints:
    """Hashes drawings, working out what they share only once."""

    def __init__(self) -> None:
        self._drawings: dict[Drawing, str] = {}
        self._shared: dict[tuple[Item, float, float], list[str]] = {}
        self._words: dict[Word, str] = {}
        self._glyphs: dict[tuple[Font, int], str] = {}

    def of(self, drawing: Drawing) -> str:
        """Waits for its photos. Raises BadInput if one cannot be read."""
        if drawing not in self._drawings:
            self._drawings[drawing] = hash_of(self.lines(drawing))
        return self._drawings[drawing]

    def lines(self, drawing: Drawing) -> list[str]:
        width, height = drawing.size
        trim = Box(0, 0, width * _STEPS_PER_MM, height * _STEPS_PER_MM)
        space = _Space(moved(0, 0, _STEPS_PER_MM), trim)
        lines: list[str] = []
        for item in drawing.items:
            if isinstance(item, Text):
                lines += self._text(item, space)
                continue
            if (item, width, height) not in self._shared:
                self._shared[item, width, height] = self._marks([item], space)
            lines += self._shared[item, width, height]
        while _COVERS_ALL in lines:
            del lines[: lines.index(_COVERS_ALL) + 1]
        return [f"size {_rounded(trim[2:])}", *lines]

    def _marks(self, items: Sequence[Item], space: _Space) -> list[str]:
        lines: list[str] = []
        for item in items:
            if space.trim and not self._may_show(item, space.matrix, space.trim):
                continue
            if isinstance(item, Text):
                lines += self._text(item, space)
            elif isinstance(item, Shape):
                lines += _shape(item, space)
            elif isinstance(item, Picture):
                lines += _picture(item, space)
            elif inner := _clipped(space._replace(matrix=item.matrix.then(space.matrix)), item.clip):
                if item.opacity < 1:
                    inner = inner._replace(clips=f"{inner.clips} opacity {_rounded([item.opacity * 100])}")
                lines += [self._art_line(item, inner)] if item.key else self._marks(item.items, inner)
        return lines

    def _may_show(self, item: Item, matrix: Matrix, trim: Box) -> bool:
        if not isinstance(item, Group):
            box = extent(item)
        elif item.key:
            box = (own := self._art_extent(item)) and item.matrix.bounds(own)
        else:
            return True  # its items are tested in turn
        return box is not None and meet(matrix.bounds(box), trim.grown(-0.5))

    def _art_extent(self, group: Group) -> Box | None:
        if group.clip:
            return outline_bounds(group.clip)
        if group.key not in _ART_EXTENTS:
            _ART_EXTENTS[group.key] = extent(Group(group.items))
        return _ART_EXTENTS[group.key]

    def _art_line(self, group: Group, space: _Space) -> str:
        assert group.key
        box = self._art_extent(group)
        scale = 10.0 ** (4 - math.floor(math.log10(max(box[2:])))) if box else 1
        if (group.key, scale) not in _ART_HASHES:
            _ART_HASHES[group.key, scale] = hash_of(self._marks(group.items, _Space(moved(0, 0, scale), None)))
        return f"art {_ART_HASHES[group.key, scale]} at {_placing(space.matrix, 10_000 / scale)}{space.clips}"

    def _text(self, text: Text, space: _Space) -> list[str]:
        known = self._words
        glyphs = "".join([known.get(word) or self._word(word) for word in text.words])
        setting = _setting(space.matrix, text.x, text.y, text.size, text.colour)
        style = (" slanted" if text.slanted else "") + (" thickened" if text.thickened else "")
        return [f"text{glyphs} at {setting}{style}{space.clips}"]

    def _word(self, word: Word) -> str:
        font, parts = word.font, []
        scale = 1000 / font.units_per_em
        for glyph, *position in (glyph for cluster in word.clusters for glyph in cluster.glyphs):
            if (font, glyph) not in self._glyphs:
                self._glyphs[font, glyph] = hash_of([_path(glyph_outline(font, glyph), moved(0, 0, scale))])[:12]
            parts.append(f" {self._glyphs[font, glyph]} {_rounded(units * scale for units in position)}")
        self._words[word] = "".join(parts)
        return self._words[word]


@lru_cache(maxsize=4096)
def _setting(matrix: Matrix, x: float, y: float, size: float, colour: Colour) -> str:
    a, b, c, d, e, f = matrix
    return f"{_rounded((a * size, b * size, c * size, d * size, a * x + c * y + e, b * x + d * y + f))} {colour}"


def _shape(shape: Shape, space: _Space) -> list[str]:
    fill = shape.fill if shape.fill_opacity else None
    stroke = shape.stroke if shape.stroke_opacity else None
    if not (fill or stroke):
        return []
    scale = math.sqrt(abs(space.matrix.a * space.matrix.d - space.matrix.b * space.matrix.c))
    upright = _upright(shape.outline, space.matrix) if space.trim else None
    if upright and space.trim:
        # How far a rectangle runs into the bleed does not show.
        upright = common(upright, space.trim.grown(shape.stroke_width * scale if stroke else 0)) or upright
    line = "shape " + (_path(rectangle(upright), IDENTITY) if upright else _path(shape.outline, space.matrix))
    if fill:
        line += f" fill {_paint(fill, space.matrix)} {_rounded([shape.fill_opacity * 100])}"
        line += " evenodd" if shape.even_odd else ""
    if stroke:
        widths = _rounded(length * scale for length in (shape.stroke_width, *shape.dash))
        line += f" stroke {stroke} {_rounded([shape.stroke_opacity * 100])} {shape.cap} {shape.join} {widths}"
        line += f" mitre {_rounded([shape.mitre_limit * 100])}" if shape.mitre_limit else ""
    if upright and _fills_trim(upright, space) and not stroke and not space.clips and shape.fill_opacity == 1:
        return [_COVERS_ALL] if fill == WHITE else [_COVERS_ALL, line]
    return [line + space.clips]


def _picture(picture: Picture, space: _Space) -> list[str]:
    if (inner := _clipped(space, rectangle(picture.box))) is None:
        return []
    pixels, box = picture.pixels(), picture.uncropped or picture.box
    placing = _placing(Matrix(box.width, 0, 0, box.height, box.x, box.y).then(space.matrix), 1)
    line = f"picture {pixels.source} at {placing}{picture.toning}{inner.clips}"
    return [_COVERS_ALL, line] if space.trim and not inner.clips and not pixels.alpha else [line]


def _clipped(space: _Space, clip: Outline | None) -> _Space | None:
    """None when nothing inside the trim is left."""
    if not clip:
        return space
    if space.trim:
        if not meet(space.matrix.bounds(outline_bounds(clip)), space.trim.grown(-0.5)):
            return None
        if (upright := _upright(clip, space.matrix)) and (shown := common(upright, space.trim)):
            line = "" if _fills_trim(shown, space) else f" clip {_path(rectangle(shown), IDENTITY)}"
            return space._replace(clips=space.clips + line)
    return space._replace(clips=f"{space.clips} clip {_path(clip, space.matrix)}")


def _fills_trim(box: Box, space: _Space) -> bool:
    return space.trim is not None and _rounded(box) == _rounded(space.trim)


def _upright(outline: Outline, matrix: Matrix) -> Box | None:
    """The outline's box, if it is a rectangle with level sides."""
    if [segment[0] for segment in outline] != ["m", "l", "l", "l", "h"]:
        return None
    points = [matrix.apply(*segment[1:]) for segment in outline[:4]]
    sides = zip(points, [*points[1:], points[0]], strict=True)
    is_level = all(min(abs(x2 - x1), abs(y2 - y1)) < 1e-6 for (x1, y1), (x2, y2) in sides)
    return Box.around(points) if is_level else None


def _paint(paint: Colour | Gradient, matrix: Matrix) -> str:
    if isinstance(paint, Colour):
        return "sampled" if isinstance(paint, Sampled) else str(paint)
    reach = max(map(abs, paint.coordinates)) or 1
    stops = " ".join(f"{_rounded([at * 1000])} {colour}" for at, colour in paint.stops)
    coordinates = _rounded(value * 10_000 / reach for value in paint.coordinates)
    return f"gradient {coordinates} at {_placing(paint.matrix.then(matrix), reach)} {stops}"


def _placing(matrix: Matrix, unit: float) -> str:
    return _rounded((*(value * unit for value in matrix[:4]), matrix.e, matrix.f))


def _path(outline: Outline, matrix: Matrix) -> str:
    a, b, c, d, e, f = matrix
    e, f = e + _NUDGE, f + _NUDGE
    parts = []
    for segment in outline:
        parts.append(segment[0])
        for index in range(1, len(segment), 2):
            x, y = segment[index], segment[index + 1]
            parts.append(f"{round(a * x + c * y + e)} {round(b * x + d * y + f)}")
    return " ".join(parts)


def _rounded(values: Iterable[float]) -> str:
    return " ".join([str(round(value + _NUDGE)) for value in values])
