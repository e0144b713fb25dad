"""Drawing items on ReportLab's canvas, with everything that repeats embedded once."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from reportlab.lib.colors import CMYKColorSep
from reportlab.pdfgen.canvas import FILL_EVEN_ODD, FILL_NON_ZERO
from reportlab.pdfgen.pathobject import PDFPathObject

from deckgen.base.colours import Colour
from deckgen.base.units import POINT
from deckgen.export.pdf.extensions import ExtendedCanvas, Samples
from deckgen.export.pdf.fonts import EmbeddedFont
from deckgen.model.drawing import (
    IDENTITY,
    Box,
    Font,
    Gradient,
    Group,
    Item,
    Outline,
    Picture,
    Pixels,
    Shape,
    Text,
    outline_bounds,
)
from deckgen.model.geometry import extent

_THICKENING = 0.03  # ems
_FILL, _FILL_AND_STROKE, _CLIP = 0, 2, 7  # PDF's text rendering modes
_HARD_STOP = 1e-5  # a gradient's stops must all differ
_MOST_ART = 300
# A build puts the same drawings in half a dozen files, so what the canvas made of each is kept by its key.
_RGB_ART: dict[str, str] = {}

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


class InkLine(NamedTuple):
    """A line for the press in exactly these inks. A spot colour overprints, so that the art under it stays whole."""

    outline: Outline
    cmyk: tuple[float, float, float, float]  # of a spot colour, only how it is shown
    width: float
    spot: str = ""


class Inks(Protocol):
    """The colour space that a PDF is painted in."""

    def components(self, colour: Colour, is_text: bool) -> tuple[float, ...]:
        """Each from 0 to 1."""

    def stops(self, stops: Stops) -> Stops:
        """A gradient's stops, with any more that it needs to look the same in these inks."""

    def image(self, pixels: Pixels) -> Samples: ...


class Rgb:
    def components(self, colour: Colour, is_text: bool) -> tuple[float, ...]:
        return colour.red / 255, colour.green / 255, colour.blue / 255

    def stops(self, stops: Stops) -> Stops:
        return stops

    def image(self, pixels: Pixels) -> Samples:
        return Samples("RGB", (pixels.width, pixels.height), pixels.colour, pixels.alpha)


class Painter:
    def __init__(self, canvas: ExtendedCanvas, inks: Inks) -> None:
        self._canvas, self._inks = canvas, inks
        self._components = lru_cache(maxsize=None)(inks.components)
        self._fonts: dict[Font, EmbeddedFont] = {}
        self._forms: dict[str, str] = {}
        self._faded: dict[Group, str] = {}
        self._stroke: tuple[Any, ...] = ()  # as last set, while that is known to hold

    def paint(self, items: Iterable[Item]) -> None:
        for item in items:
            if isinstance(item, Text):
                self._text(item)
            elif isinstance(item, Shape):
                self._shape(item)
            elif isinstance(item, Group):
                self._group(item)
            else:
                self._picture(item)

    def paint_page(self, items: Iterable[Item]) -> None:
        self._stroke = ()
        self.paint(items)

    def paint_line(self, line: InkLine) -> None:
        with self._saved_state() as canvas:
            if line.spot:
                canvas.setStrokeOverprint(True)
            canvas.setStrokeColor(CMYKColorSep(*line.cmyk, spotName=line.spot) if line.spot else line.cmyk)
            canvas.setLineWidth(line.width)
            canvas.drawPath(_path(line.outline))

    def finish(self) -> None:
        for font in self._fonts.values():
            font.embed(self._canvas)

    @contextmanager
    def _saved_state(self) -> Iterator[ExtendedCanvas]:
        self._canvas.saveState()
        yield self._canvas
        self._canvas.restoreState()
        self._stroke = ()

    def _group(self, group: Group) -> None:
        canvas = self._canvas
        canvas.saveState()
        if group.matrix is not IDENTITY:
            canvas.transform(*group.matrix)
        if group.clip:
            canvas.clipPath(_path(group.clip), stroke=0, fillMode=FILL_NON_ZERO)
        if group.opacity < 1:
            form = self._faded.get(group) or self._faded_form(group)
            canvas.setFillAlpha(group.opacity)
            canvas.setStrokeAlpha(group.opacity)
            canvas.doForm(form)
        elif group.key is None:
            self.paint(group.items)
        else:
            canvas.doForm(self._forms.get(group.key) or self._new_form(group.key, group))
        canvas.restoreState()
        self._stroke = ()

    def _faded_form(self, group: Group) -> str:
        self._faded[group] = name = f"faded{len(self._faded)}"
        box = (extent(Group(group.items)) or Box(0, 0, 0, 0)).grown(1)
        self._canvas.beginForm(name, box.x, box.y, box.right, box.bottom)
        self._stroke = ()
        self.paint(group.items)
        self._canvas.endForm(fades_as_one=True)
        return name

    def _new_form(self, key: str, group: Group) -> str:
        self._forms[key] = name = f"art{len(self._forms)}"
        # Another use may be clipped differently, so the form's box is generous.
        box = outline_bounds(group.clip or (("l", 0, 0, 1000, 1000),))
        box = box.grown(max(box.width, box.height, 50))
        self._canvas.beginForm(name, box.x, box.y, box.right, box.bottom)
        self._stroke = ()
        if isinstance(self._inks, Rgb) and (known := _RGB_ART.get(key)):
            self._canvas.addLiteral(known)
        else:
            self.paint(group.items)
            if isinstance(self._inks, Rgb) and len(_RGB_ART) < _MOST_ART and (code := self._canvas.portable_code()):
                _RGB_ART[key] = code
        self._canvas.endForm()
        return name

    def _shape(self, shape: Shape) -> None:
        if shape.fill_opacity == shape.stroke_opacity == 1 and not (shape.dash or shape.mitre_limit):
            self._fill_and_stroke(shape)
            return
        with self._saved_state() as canvas:
            canvas.setFillAlpha(shape.fill_opacity)
            canvas.setStrokeAlpha(shape.stroke_opacity)
            if shape.mitre_limit:
                canvas.setMiterLimit(shape.mitre_limit)
            if any(shape.dash) and min(shape.dash) >= 0:
                canvas.setDash(list(shape.dash))
            self._fill_and_stroke(shape)

    def _fill_and_stroke(self, shape: Shape) -> None:
        if not shape.outline:
            return
        canvas, fill, stroke, path = self._canvas, shape.fill, shape.stroke, _path(shape.outline)
        rule = FILL_EVEN_ODD if shape.even_odd else FILL_NON_ZERO
        if isinstance(fill, Gradient):
            with self._saved_state():
                canvas.clipPath(path, stroke=0, fillMode=rule)
                self._gradient(fill)
            fill = None
        if fill:
            canvas.setFillColor(self._components(fill, False))
        if stroke:
            self._set_stroke(self._components(stroke, False), shape.stroke_width, shape.cap, shape.join)
        if fill or stroke:
            canvas.drawPath(path, stroke=bool(stroke), fill=bool(fill), fillMode=rule)

    def _set_stroke(self, components: tuple[float, ...], width: float, cap: int, join: int) -> None:
        if self._stroke != (components, width, cap, join):
            self._stroke = components, width, cap, join
            self._canvas.setStrokeColor(components)
            self._canvas.setLineWidth(width)
            self._canvas.setLineCap(cap)
            self._canvas.setLineJoin(join)

    def _gradient(self, gradient: Gradient) -> None:
        stops = self._inks.stops(gradient.stops)
        colours, last = [self._components(colour, False) for _, colour in stops], len(stops) - 1
        positions = [at * (1 - last * _HARD_STOP) + index * _HARD_STOP for index, (at, _) in enumerate(stops)]
        self._canvas.transform(*gradient.matrix)
        if len(gradient.coordinates) == 4:
            self._canvas.linearGradient(*gradient.coordinates, colours, [*positions[:-1], 1])
        else:
            self._canvas.radialGradient(*gradient.coordinates[3:], colours, [*positions[:-1], 1])

    def _text(self, text: Text) -> None:
        canvas, font, components = self._canvas, text.words[0].font, self._components(text.colour, True)
        if font not in self._fonts:
            self._fonts[font] = EmbeddedFont(font, f"F{len(self._fonts) + 1}", canvas.version)
        shown = self._fonts[font].shown(text)
        canvas.setFillColor(components)
        if not (text.thickened or isinstance(text, PressText)):
            canvas.addLiteral(shown)
            return
        weight = text.size * POINT * _THICKENING if text.thickened else 0
        if isinstance(text, PressText) and text.filling:
            # A clip cannot be stroked, so thickened letters are shown four times, a little apart.
            for x, y in {(x, y): None for x in (-weight / 2, weight / 2) for y in (-weight / 2, weight / 2)}:
                with self._saved_state():
                    canvas.translate(x, y)
                    canvas.addLiteral(f"{_CLIP} Tr {shown}")
                    canvas.translate(-x, -y)
                    self.paint(text.filling)
            return
        with self._saved_state():
            if isinstance(text, PressText) and text.overprints:
                canvas.setStrokeOverprint(True)
                canvas.setFillOverprint(True)
                canvas.setOverprintMask(1)
            if weight:
                self._set_stroke(components, weight, 0, 1)
            canvas.addLiteral(f"{_FILL_AND_STROKE if weight else _FILL} Tr {shown}")

    def _picture(self, picture: Picture) -> None:
        box = picture.box
        with self._saved_state() as canvas:
            canvas.transform(1, 0, 0, -1, box.x, box.bottom)
            canvas.draw_image(picture.key, lambda: self._inks.image(picture.pixels()), box.width, box.height)


def _path(outline: Outline) -> Any:
    return _cached_path(outline if isinstance(outline, tuple) else tuple(map(tuple, outline)))


@lru_cache(maxsize=20_000)
def _cached_path(outline: tuple[tuple[Any, ...], ...]) -> Any:
    path = PDFPathObject()
    steps = {"m": path.moveTo, "l": path.lineTo, "c": path.curveTo, "h": path.close}
    for before, (kind, *at) in zip((("m",), *outline), outline, strict=False):
        # A circle's sides have no length, and such a line makes PDFium cut off a see-through stroke.
        if not (kind == "l" and before[0] in "lc" and abs(before[-2] - at[0]) + abs(before[-1] - at[1]) < 1e-9):
            steps[kind](*at)
    return path
