"""Drawing items as PDF operators, with everything that repeats embedded once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any, Protocol

from deckgen.colours import Colour
from deckgen.drawing import (
    IDENTITY,
    Font,
    Gradient,
    Group,
    Item,
    Matrix,
    Outline,
    Picture,
    Pixels,
    Shape,
    Text,
    moved,
    outline_bounds,
)
from deckgen.export.pdf.extensions import PdfFile, number
from deckgen.export.pdf.fonts import RISE, EmbeddedFont, with_rises
from deckgen.units import POINT

_SEGMENTS = {"m": "%.3f %.3f m", "l": "%.3f %.3f l", "c": "%.3f %.3f %.3f %.3f %.3f %.3f c", "h": "h"}
_COLOUR_OPERATORS = {"DeviceRGB": "rg", "DeviceCMYK": "k"}
# Text space is in points, so that a reader shows true type sizes; it is flipped back upright.
_UPRIGHT, _SLANTED = (f"{POINT:.7f} 0 {slant * POINT:.7f} {-POINT:.7f}" for slant in (0, 0.2))
_THICKENING = 0.03  # ems

# What a content stream uses: names by resource kind.
Uses = dict[tuple[str, str], Any]
Stops = tuple[tuple[float, Colour], ...]


@dataclass(slots=True, eq=False)
class PressText(Text):
    """Text with the treatments that only a press needs."""

    overprints: bool = False  # the inks that it does not use stay under it
    filling: Sequence[Item] = ()  # shows through the letters, in place of their colour

    @staticmethod
    def of(text: Text, overprints: bool = False, filling: Sequence[Item] = ()) -> "PressText":
        look = text.size, text.colour, text.slanted, text.thickened
        return PressText(text.x, text.y, text.words, *look, overprints, filling)


class Inks(Protocol):
    """The colour space that a PDF is painted in."""

    @property
    def space(self) -> str: ...

    def components(self, colour: Colour, is_text: bool) -> tuple[float, ...]:
        """Each from 0 to 1."""

    def stops(self, stops: Stops) -> Stops:
        """A gradient's stops, with any more that it needs to look the same in these inks."""

    def image(self, pixels: Pixels) -> tuple[dict[str, Any], bytes]:
        """An image's own stream entries (Filter, and Decode if need be) and its encoded samples."""


class Rgb:
    space = "DeviceRGB"

    def components(self, colour: Colour, is_text: bool) -> tuple[float, ...]:
        return tuple(channel / 255 for channel in colour)

    def stops(self, stops: Stops) -> Stops:
        return stops

    def image(self, pixels: Pixels) -> tuple[dict[str, Any], bytes]:
        return {"Filter": "/DCTDecode" if pixels.is_jpeg else "/FlateDecode"}, pixels.colour


class Painter:
    def __init__(self, file: PdfFile, inks: Inks) -> None:
        self._file, self._inks = file, inks
        self._fonts: dict[Font, tuple[str, EmbeddedFont]] = {}
        self._objects: dict[Any, tuple[str, Any]] = {}
        self._colours: dict[tuple[Colour, bool], str] = {}

    def paint(self, items: Iterable[Item], uses: Uses) -> str:
        parts = []
        for item in items:
            if isinstance(item, Text):
                parts.append(self._text(item, uses))
            elif isinstance(item, Shape):
                parts.append(self._shape(item, uses))
            elif isinstance(item, Group):
                parts.append(self._group(item, uses))
            else:
                parts.append(self._picture(item, uses))
        return "\n".join(parts)

    def finish(self) -> None:
        for _, font in self._fonts.values():
            font.finish()

    def _group(self, group: Group, uses: Uses) -> str:
        placing = "" if group.matrix is IDENTITY else _transform(group.matrix)
        clipping = f"{_path(group.clip)} W n" if group.clip else ""
        if group.key is None:
            return f"q {placing} {clipping}\n{self.paint(group.items, uses)}\nQ"
        if group.key not in self._objects:
            own: Uses = {}
            content = self.paint(group.items, own).encode("ascii")
            # Another use may be clipped differently, so the form's box is generous.
            box = outline_bounds(group.clip or (("l", 0, 0, 1000, 1000),))
            box = box.grown(max(box.width, box.height, 50))
            entries = {"Type": "/XObject", "Subtype": "/Form", "BBox": [box.x, box.y, box.right, box.bottom]}
            self._name(group.key, self._file.add_stream({**entries, "Resources": resources(own)}, content))
        return f"q {placing} {clipping} /{self._use('XObject', group.key, uses)} Do Q"

    def _shape(self, shape: Shape, uses: Uses) -> str:
        fill, stroke, path = shape.fill, shape.stroke, _path(shape.outline)
        rule = "*" if shape.even_odd else ""
        parts = ["q"]
        if shape.fill_opacity < 1 or shape.stroke_opacity < 1:
            key = (shape.fill_opacity, shape.stroke_opacity)
            if key not in self._objects:
                self._name(key, self._file.add({"Type": "/ExtGState", "ca": key[0], "CA": key[1]}))
            parts.append(f"/{self._use('ExtGState', key, uses)} gs")
        if isinstance(fill, Gradient):
            if fill not in self._objects:
                self._name(fill, self._file.add(self._shading(fill)))
            parts.append(f"q {path} W{rule} n {_transform(fill.matrix)} /{self._use('Shading', fill, uses)} sh Q")
            fill = None
        if fill:
            parts.append(self._colour(fill, False))
        if stroke:
            parts.append(
                f"{self._colour(stroke, False).upper()} {shape.stroke_width:.4f} w {shape.cap} J {shape.join} j 4 M"
            )
            if any(shape.dash):
                parts.append(f"[{' '.join(map(number, shape.dash))}] 0 d")
        if fill or stroke:
            parts += [path, f"B{rule}" if fill and stroke else f"f{rule}" if fill else "S"]
        return " ".join([*parts, "Q"])

    def _shading(self, gradient: Gradient) -> dict[str, Any]:
        steps = [(start, end) for start, end in pairwise(self._inks.stops(gradient.stops)) if end[0] > start[0]]
        blends = [
            {
                "FunctionType": 2,
                "Domain": [0, 1],
                "N": 1,
                "C0": self._inks.components(start[1], False),
                "C1": self._inks.components(end[1], False),
            }
            for start, end in steps
        ]
        bounds = [end[0] for _, end in steps[:-1]]
        stitched = {
            "FunctionType": 3,
            "Domain": [0, 1],
            "Functions": blends,
            "Bounds": bounds,
            "Encode": [0, 1] * len(steps),
        }
        return {
            "ShadingType": 2 if len(gradient.coordinates) == 4 else 3,
            "ColorSpace": f"/{self._inks.space}",
            "Coords": gradient.coordinates,
            "Extend": [True, True],
            "Function": stitched if bounds else blends[0],
        }

    def _text(self, text: Text, uses: Uses) -> str:
        font = text.words[0].font
        if font not in self._fonts:
            self._fonts[font] = f"F{len(self._fonts)}", EmbeddedFont(font, self._file)
        name, embedded = self._fonts[font]
        uses["Font", name] = embedded.reference
        known = embedded.shown
        shown = "".join([known.get(word) or embedded.show(word) for word in text.words]).replace("> <", "")
        if RISE in shown:
            shown = with_rises(shown, text.size)
        colour, slant = self._colour(text.colour, True), _SLANTED if text.slanted else _UPRIGHT
        shown = f"{colour} BT /{name} {text.size:.2f} Tf {slant} {text.x:.3f} {text.y:.3f} Tm [{shown}]TJ ET"
        weight = text.size * POINT * _THICKENING
        if isinstance(text, PressText) and text.filling:
            return self._filled(shown, self.paint(text.filling, uses), weight / 2 if text.thickened else 0)
        if text.thickened:
            shown = f"q {colour.upper()} {weight:.4f} w 1 j 2 Tr {shown} Q"
        if isinstance(text, PressText) and text.overprints:
            if "overprint" not in self._objects:
                self._name("overprint", self._file.add({"Type": "/ExtGState", "OP": True, "op": True, "OPM": 1}))
            shown = f"q /{self._use('ExtGState', 'overprint', uses)} gs {shown} Q"
        return shown

    @staticmethod
    def _filled(letters: str, filling: str, spread: float) -> str:
        if not spread:
            return f"q 7 Tr {letters} {filling} Q"
        # A clip cannot be stroked, so thickened letters are shown four times, a little apart.
        shifts = [(x, y) for x in (-spread, spread) for y in (-spread, spread)]
        return " ".join(
            f"q {_transform(moved(x, y))} 7 Tr {letters} {_transform(moved(-x, -y))} {filling} Q" for x, y in shifts
        )

    def _picture(self, picture: Picture, uses: Uses) -> str:
        if picture.key not in self._objects:
            pixels = picture.pixels()
            image = {
                "Type": "/XObject",
                "Subtype": "/Image",
                "Width": pixels.width,
                "Height": pixels.height,
                "BitsPerComponent": 8,
            }
            entries, samples = self._inks.image(pixels)
            entries = {**image, "ColorSpace": f"/{self._inks.space}", **entries}
            if pixels.alpha:
                mask = {**image, "ColorSpace": "/DeviceGray", "Filter": "/FlateDecode"}
                entries["SMask"] = self._file.add_stream(mask, pixels.alpha)
            self._name(picture.key, self._file.add_stream(entries, samples))
        box = picture.box
        placing = _transform(Matrix(box.width, 0, 0, -box.height, box.x, box.bottom))
        return f"q {placing} /{self._use('XObject', picture.key, uses)} Do Q"

    def _colour(self, colour: Colour, is_text: bool) -> str:
        if (colour, is_text) not in self._colours:
            components = " ".join(map(number, self._inks.components(colour, is_text)))
            self._colours[colour, is_text] = f"{components} {_COLOUR_OPERATORS[self._inks.space]}"
        return self._colours[colour, is_text]

    def _name(self, key: Any, reference: Any) -> None:
        self._objects[key] = f"X{len(self._objects)}", reference

    def _use(self, kind: str, key: Any, uses: Uses) -> str:
        name, uses[kind, self._objects[key][0]] = self._objects[key]
        return name


def resources(uses: Uses) -> dict[str, dict[str, Any]]:
    by_kind: dict[str, dict[str, Any]] = {}
    for (kind, name), reference in uses.items():
        by_kind.setdefault(kind, {})[name] = reference
    return by_kind


@lru_cache(maxsize=4096)
def _transform(matrix: Matrix) -> str:
    return " ".join(f"{value:.7f}".rstrip("0").rstrip(".") for value in matrix) + " cm"


def _path(outline: Outline) -> str:
    return _cached_path(outline) if isinstance(outline, tuple) else _cached_path(tuple(map(tuple, outline)))


@lru_cache(maxsize=20_000)
def _cached_path(outline: tuple[tuple[Any, ...], ...]) -> str:
    return " ".join([_SEGMENTS[segment[0]] % segment[1:] for segment in outline]).replace(".000 ", " ")
