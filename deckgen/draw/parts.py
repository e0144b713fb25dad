"""One part of a layout, with its values filled in, drawn as text, a picture or a shape."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from deckgen.colours import INK, WHITE, Colour, contrast, luminance, readable_ink
from deckgen.draw.framing import Page
from deckgen.draw.grounds import Cover
from deckgen.draw.markup import Span
from deckgen.draw.pictures import Look, toned
from deckgen.draw.studio import Blame, Studio
from deckgen.draw.text import SMALLEST_LIGHT_TYPE, SMALLEST_TYPE, Style
from deckgen.drawing import Box, Group, Item, Outline, Shape, ellipse, polygon, rectangle, turned
from deckgen.layout import Length, Part, fields_in
from deckgen.problems import BadInput, Value
from deckgen.units import POINT

_UNREADABLE_CONTRAST = 2
_MOST_ON_A_CARD = 3000  # characters


class Drawn(NamedTuple):
    items: Sequence[Item] = ()
    key: str = ""  # says what it shows, wherever its files are
    cover: Cover | None = None
    ink: Box | None = None  # of text
    type_size: float = 0


@dataclass(frozen=True)
class Bench:
    """What every part on one face shares."""

    studio: Studio
    page: Page
    scale: float  # of fixed lengths, from the size that the layout was designed for
    safe_margin: float
    low_ink: bool


class Resolved:
    """A part's parsed properties, and the box they give it."""

    def __init__(self, name: str, properties: Mapping[str, Any], bench: Bench, saves_ink: bool) -> None:
        self.name, self.bench = name, bench
        self.get: Callable[..., Any] = properties.get
        self.saves_ink = saves_ink  # the layout has no low-ink version of this part, so one is made for it
        (x, width), (y, height) = self._span("left", "right", "width", 0), self._span("top", "bottom", "height", 1)
        self.box = Box(x, y, width, height)
        if min(width, height) < (0 if "shape" in properties else 0.01):
            message = f'the part "{name}" has no room on a card of {bench.page.size}'
            raise BadInput("no-room", message, "use a larger size, or a layout with smaller margins")
        self.turn = turned(properties["rotate"], *self.box.centre) if properties.get("rotate") else None
        self.key = f"{bench.scale:.4f} {sorted(properties.items())}"

    def length(self, key: str, default: float = 0) -> float:
        """For lengths with no direction, a share is of the card's shorter side."""
        length = self.get(key)
        return self._mm(length, min(self.bench.page.size)) if length else default * self.bench.scale

    def paint(self, key: str, default: Colour | None = None) -> Colour | None:
        colour = self.get(key, default)
        return toned(colour, self.get("lighten", 0), self.get("darken", 0)) if isinstance(colour, Colour) else None

    def finished(self, items: Sequence[Item]) -> Sequence[Item]:
        return [Group(items, self.turn)] if self.turn else items

    def on_card(self, box: Box) -> Box:
        return self.turn.bounds(box) if self.turn else box

    def _mm(self, length: Length, whole: float) -> float:
        return length.fixed * self.bench.scale + length.share * whole

    def _span(self, near: str, far: str, extent: str, axis: int) -> tuple[float, float]:
        whole = self.bench.page.size[axis]
        start, end, size = (
            self._mm(length, whole) if isinstance(length := self.get(key), Length) else None
            for key in (near, far, extent)
        )
        if size is None:
            return start or 0, whole - (start or 0) - (end or 0)
        if start is None:
            start = (whole - size) / 2 if end is None else whole - end - size
        return start, size


class Plan:
    """A part, with all that is the same from card to card worked out once."""

    def __init__(self, part: Part, bench: Bench) -> None:
        self.part, self.bench = part, bench
        self.properties = {**part.properties, **part.low_ink} if bench.low_ink else part.properties
        self.content = self.properties.get("text") or self.properties.get("picture")
        self.content_fields = fields_in(self.content.text) if self.content else []
        styling = (value for value in self.properties.values() if value is not self.content)
        self.style_fields = [name for value in styling for name in fields_in(value.text)]
        self.resolved: dict[tuple[str, ...], Resolved | None] = {}
        self.styles: dict[tuple[Resolved, Colour], tuple[Style, float]] = {}
        self.drawn: dict[tuple[Any, ...], Drawn] = {}


def draw_shape(part: Resolved) -> Drawn:
    if not (part.box.width and part.box.height):
        return Drawn()
    kind, outline = part.get("shape"), part.get("outline")
    box = part.bench.page.run_on(part.box) if kind in ("rectangle", "ribbon") and not part.turn else part.box
    stroke = outline if isinstance(outline, Colour) else None
    fill = part.paint("fill", None if stroke else INK)
    if part.saves_ink and fill:
        fill, stroke = WHITE, stroke or (fill if luminance(fill) < 0.8 else None)
    width = part.length("outline_width", 0.3)
    shape = Shape(_outline(kind, box, part.length("corners")), fill, stroke if width else None, width, join=1)
    covers = fill and (not part.turn or part.get("rotate") % 90 == 0)
    return Drawn(
        part.finished([shape]), part.key, Cover(part.name, part.on_card(box), fill) if fill and covers else None
    )


def draw_picture(part: Resolved, path: Value, focus: tuple[float, float] | None, blame: Blame) -> Drawn:
    tint, own_bleed, outline = part.get("tint"), part.get("own_bleed"), part.get("outline")
    look = Look(
        part.get("fit", "auto"),
        focus,
        part.get("align", "centre"),
        part.get("valign", "middle"),
        part.length("corners"),
        tint if isinstance(tint, Colour) else None,
        part.get("lighten", 0),
        part.get("darken", 0),
        None if own_bleed == "auto" else own_bleed,
    )
    page = (
        part.bench.page
        if not part.turn or (part.get("rotate") % 180 == 0 and part.bench.page.is_filled_by(part.box))
        else None
    )
    placed = part.bench.studio.picture(path, part.box, look, blame, page)
    if placed is None:
        return Drawn()
    items = [*placed.items]
    if isinstance(outline, Colour):
        items.append(Shape(rectangle(placed.shown, look.corners), None, outline, part.length("outline_width", 0.3)))
    cover = None if part.turn or look.tint else Cover(part.name, placed.shown, placed.photo or placed.items)
    return Drawn(part.finished(items), part.key + placed.key, cover)


def text_style(part: Resolved, ground: Colour) -> tuple[Style, float]:
    """The style of a text part on this ground, and the size it may shrink to."""
    colour = part.paint("colour")
    if colour is None or (part.saves_ink and contrast(colour, ground) < 4.5):
        colour = readable_ink(ground)
    readable = SMALLEST_LIGHT_TYPE if luminance(colour) > luminance(ground) else SMALLEST_TYPE
    size = part.length("size", 9 * POINT) / POINT
    floor = part.length("shrink_to") / POINT if part.get("shrink_to") else readable
    if part.bench.scale < 1:  # a smaller card shrinks its type, but only so far
        size, floor = max(size, readable), max(floor * part.bench.scale, readable)
    family = part.get("font", "text")
    style = Style(
        max(round(size, 2), 1),
        family,
        part.get("bold", False),
        part.get("italic", False),
        colour,
        part.get("align", "centre"),
        part.get("line_height", 1.0 if family == "display" else 1.25),
    )
    return style, max(round(floor, 2), 1)


def draw_text(part: Resolved, spans: list[Span], ground: Colour, style: Style, floor: float, blame: Blame) -> Drawn:
    studio = part.bench.studio
    if part.get("capitals"):
        spans = [span if span.is_icon else span._replace(text=span.text.upper()) for span in spans]
    fitted = studio.typesetter.fit(spans, style, part.box, floor, part.get("valign", "middle"))
    studio.report_missing(fitted.missing, blame)
    if not fitted.fits:
        room = _characters_that_fit(part, spans, style._replace(size=fitted.size))
        shorten = f"shorten it to about {room} characters" if room else "shorten it"
        studio.report_overflow(fitted.size, blame, f'{shorten}, or give the part "{part.name}" more room in a layout')
        return Drawn()
    ink = part.on_card(fitted.ink)
    _preflight(part.bench, ink, fitted.size, style.colour, ground, blame)
    if fitted.split_word:
        message = f"{blame.what} has a word too long for one line, so it is split"
        studio.problems.note(
            "word-split", message, blame.place, "add a space or hyphen where it should break", blame.card
        )
    icons = [source.key for span in spans if span.is_icon and (source := studio.icon_source(span.text))]
    return Drawn(
        part.finished(fitted.items), f"{part.key}{[span[:4] for span in spans]}{icons}", None, ink, fitted.size
    )


def _characters_that_fit(part: Resolved, spans: list[Span], style: Style) -> int:
    opening = [span._replace(text=span.text[:_MOST_ON_A_CARD]) for span in spans]
    lines = part.bench.studio.typesetter.lines(opening, style, part.box.width)
    shown = lines[: min(int(part.box.height / (style.size * POINT * style.line_height)), len(lines) - 1)]
    return sum(len(run.span.text) for line in shown for chunk in line.chunks for run in chunk.runs) // 5 * 5


def _preflight(bench: Bench, ink: Box, size: float, colour: Colour, ground: Colour, blame: Blame) -> None:
    problems, (width, height) = bench.studio.problems, bench.page.size
    room = min(ink.x, ink.y, width - ink.right, height - ink.bottom)
    if room < -0.01:
        message = f"{blame.what} runs off the edge, so it would be cut"
        problems.error("text-off-card", message, blame.place, "move its part inwards in the layout", blame.card)
    elif room < bench.safe_margin - 0.01:
        message = f"{blame.what} is {max(room, 0):.1f} mm from the edge, where a drifting cut could clip it"
        hint = f"keep text {bench.safe_margin:.3g} mm inside the edge"
        problems.warning("outside-safe-area", message, blame.place, hint, blame.card)
    light = luminance(colour) > luminance(ground)
    if size < (smallest := SMALLEST_LIGHT_TYPE if light else SMALLEST_TYPE) - 0.01:
        message = f"{blame.what} is set at {size:g} pt, too small to print clearly"
        hint = (
            f"{'light text on a dark ground' if light else 'text'} needs {smallest:g} pt: shorten it or raise its size"
        )
        problems.warning("small-type", message, blame.place, hint, blame.card)
    if contrast(colour, ground) < _UNREADABLE_CONTRAST:
        message = f"{blame.what} can hardly be seen: it is {colour} on {ground}"
        problems.warning(
            "low-contrast", message, blame.place, "set its part's `colour` to `auto` in the layout", blame.card
        )


def _outline(kind: str, box: Box, corners: float) -> Outline:
    x, y = box.centre
    if kind == "circle":
        radius = min(box.width, box.height) / 2
        return ellipse(Box(x - radius, y - radius, 2 * radius, 2 * radius))
    if kind == "ellipse":
        return ellipse(box)
    if kind == "diamond":
        return polygon((x, box.y), (box.right, y), (x, box.bottom), (box.x, y))
    if kind == "ribbon":
        notch = min(box.height, box.width) / 4
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        return polygon(
            (left, top), (right, top), (right - notch, y), (right, bottom), (left, bottom), (left + notch, y)
        )
    return rectangle(box, corners)
