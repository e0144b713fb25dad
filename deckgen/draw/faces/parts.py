"""One part of a layout, with its values filled in, and drawing it as a picture or a shape."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from deckgen.colours import CREAM, INK, WHITE, Blend, Colour, luminance
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.faces import plates, repeats
from deckgen.draw.faces.shapes import shape_outline, spread
from deckgen.draw.pictures.framing import Page, contained
from deckgen.draw.pictures.library import Look, Placed, toned
from deckgen.draw.pictures.qr import qr_code
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import SetLine, Style
from deckgen.drawing import IDENTITY, Box, Group, Item, Shape, rectangle, turned
from deckgen.geometry import Interior, extent, union
from deckgen.layout import Length, Part, fields_in, normal_key
from deckgen.portrait import Portrait
from deckgen.problems import BadInput, Value
from deckgen.units import Size


@dataclass(slots=True, eq=False)
class Drawn:
    """A part as it is drawn on one face."""

    items: Sequence[Item]
    key: str  # equal keys are equal `items`
    part: "Resolved | None"
    bounds: Box
    # Of a shape:
    interior: Interior | None = None
    fill: Colour | None = None
    # Of a picture:
    placed: Placed | None = None
    # Of text:
    spans: Sequence[Span] = ()
    lines: Sequence[SetLine] = ()  # before the part is turned
    type_size: float = 0


NOTHING = Drawn((), "", None, Box(0, 0, 0, 0))


@dataclass(frozen=True)
class Surface:
    """What every part on one face shares."""

    context: DrawContext
    page: Page
    scale: float  # of fixed lengths, from the size that the layout was designed for
    safe_margin: float
    low_ink: bool
    fan: Callable[["Resolved"], list[Item]] | None  # draws a `cards` part; only box panels and covers can


class Resolved:
    """A part's parsed properties, and the box they give it."""

    def __init__(
        self, name: str, properties: Mapping[str, Any], surface: Surface, saves_ink: bool, top: float | None
    ) -> None:
        self.name, self.surface = name, surface
        self.get: Callable[..., Any] = properties.get
        self.saves_ink = saves_ink  # the layout has no low-ink version of this part, so one is made for it
        (x, width), (y, height) = self._span("left", "right", "width", 0), self._span("top", "bottom", "height", 1, top)
        self.box = Box(x, y, width, height)
        if min(width, height) < (0 if "shape" in properties else 0.01):
            message = f'the part "{name}" has no room on a card of {surface.page.size}'
            raise BadInput("no-room", message, "use a larger size, or a layout with smaller margins")
        self.top = y
        if properties.get("turn", 0) % 180:
            self.box = Box(x + (width - height) / 2, y + (height - width) / 2, height, width)
        self.degrees = properties.get("rotate", 0) + properties.get("turn", 0)
        self.turn = turned(self.degrees, *self.box.centre) if self.degrees else None
        self.opacity: float = properties.get("opacity", 1)
        self.properties = properties
        self.key = f"{surface.scale:.4f} {sorted(properties.items())} {top}"

    def length(self, key: str, default: float = 0) -> float:
        """For lengths with no direction, a share is of the card's shorter side."""
        length = self.get(key)
        return self._mm(length, min(self.surface.page.size)) if length else default * self.surface.scale

    def paint(self, key: str, default: Colour | None = None) -> Colour | None:
        colour = self.get(key, default)
        return toned(colour, self.get("lighten", 0), self.get("darken", 0)) if isinstance(colour, Colour) else None

    def fill(self, default: Colour | None) -> Colour | Blend | None:
        if isinstance(blend := self.get("fill"), Blend):
            return Blend(
                tuple(toned(colour, self.get("lighten", 0), self.get("darken", 0)) for colour in blend.colours)
            )
        return self.paint("fill", default)

    def places(self, aspect: float) -> list[Box]:
        """Its box, or else one for each copy that it repeats."""
        if not (count := self.get("repeat")):
            return [self.box]
        spacing = self.length("spacing") if self.get("spacing") else None
        return repeats.places(
            self.box, count, aspect, spacing, self.get("align", "centre"), self.get("valign", "middle")
        )

    def finished(self, items: Sequence[Item]) -> Sequence[Item]:
        if self.opacity < 1:
            items = [Group(items, opacity=self.opacity)]
        return [Group(items, self.turn)] if self.turn else items

    def on_card(self, box: Box) -> Box:
        return self.turn.bounds(box) if self.turn else box

    def _mm(self, length: Length, whole: float) -> float:
        return length.fixed * self.surface.scale + length.share * whole

    def _span(self, near: str, far: str, extent: str, axis: int, given: float | None = None) -> tuple[float, float]:
        whole = self.surface.page.size[axis]
        start, end, size = (
            self._mm(length, whole) if isinstance(length := self.get(key), Length) else None
            for key in (near, far, extent)
        )
        start = start if given is None else given
        if size is None:
            return start or 0, whole - (start or 0) - (end or 0)
        if start is None:
            start = (whole - size) / 2 if end is None else whole - end - size
        return start, size


class Plan:
    """A part, with all that is the same from card to card worked out once."""

    def __init__(self, part: Part, surface: Surface) -> None:
        self.part, self.surface = part, surface
        self.properties = {**part.properties, **part.low_ink} if surface.low_ink else part.properties
        self.content = self.properties.get(part.kind) if part.kind in ("text", "picture", "qr") else None
        self.key = normal_key(part.name)
        self.anchor = normal_key(self.properties["below"].text) if "below" in self.properties else None
        self.is_repeated = "repeat" in self.properties
        self.content_fields = fields_in(self.content.text) if self.content else []
        styling = (value for value in self.properties.values() if value is not self.content)
        self.style_fields = [name for value in styling for name in fields_in(value.text)]
        self.resolved: dict[tuple[Any, ...], Resolved | None] = {}
        self.styles: dict[tuple[Resolved, Colour], tuple[Style, float]] = {}
        self.cards_shown: int | None = None  # how many of the deck's cards have something to put in it
        self.drawn: dict[tuple[Any, ...], Drawn] = {}


def draw_shape(part: Resolved) -> Drawn:
    if not (part.box.width and part.box.height):
        return NOTHING
    kind, outline, page = part.get("shape"), part.get("outline"), part.surface.page
    stroke = outline if isinstance(outline, Colour) else None
    fill = part.fill(None if stroke else INK)
    if part.saves_ink and fill:
        darkest = min(fill.colours, key=luminance) if isinstance(fill, Blend) else fill
        fill, stroke = WHITE, stroke or (darkest if luminance(darkest) < 0.8 else None)
    width, boxes = part.length("outline_width", 0.3), part.places(1)
    runs_on = kind in ("rectangle", "ribbon") and not part.get("repeat")
    box = page.run_on(part.box, part.turn) if runs_on else boxes[0]
    path = shape_outline(kind, box, part.length("corners"), part.get("sides"))
    # A gradient spans the part as it was asked for, however far that runs into the bleed.
    paint = spread(fill, rectangle(part.box) if runs_on else path, part.get("gradient", "down"))
    shape = Shape(path, paint, stroke if width else None, width, join=1)
    items = repeats.copies([shape], boxes)
    bounds = part.on_card(union(map(extent, items)) or box)
    if isinstance(fill, Blend) or part.opacity < 1 or len(items) > 1:  # no one colour lies under text here
        return Drawn(part.finished(items), part.key, part, bounds)
    return Drawn(part.finished(items), part.key, part, bounds, Interior.of(shape, part.turn or IDENTITY), fill)


def draw_picture(
    part: Resolved, path: Value, focus: tuple[float, float] | None, portrait: Portrait | None, origin: Origin
) -> Drawn:
    tint, own_bleed, outline = part.get("tint"), part.get("own_bleed"), part.get("outline")
    rim = part.get("rim", CREAM if portrait and portrait.cutout else "none")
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
        tile.fixed * part.surface.scale + tile.share * part.box.height if (tile := part.get("tile")) else 0,
        portrait,
        (WHITE if part.surface.low_ink else rim) if portrait and isinstance(rim, Colour) else None,
        part.surface.fan is not None,
    )
    context, page = part.surface.context, part.surface.page
    boxes = part.places(_aspect(part, path) if part.get("repeat") else 1)
    margin = plates.MARGIN * min(boxes[0][2:]) if part.get("plate") else 0
    frame = boxes[0].grown(-margin) if margin else boxes[0]
    turn = None if part.degrees % 180 == 0 and page.is_filled_by(part.box) else part.turn
    if (placed := context.picture(path, frame, look, origin, None if part.get("repeat") else page, turn)) is None:
        return NOTHING
    items = [plates.plate_for(placed, margin, context.render), *placed.items] if margin else [*placed.items]
    if isinstance(outline, Colour):
        items.append(Shape(rectangle(placed.shown, look.corners), None, outline, part.length("outline_width", 0.3)))
    items = repeats.copies(items, boxes)
    bounds = part.on_card(union(map(extent, items)) or part.box)
    return Drawn(part.finished(items), part.key + placed.key, part, bounds, placed=placed)


def draw_cards(part: Resolved) -> Drawn:
    """Raises BadInput on a card."""
    if part.surface.fan is None:
        raise BadInput("bad-part", f'the part "{part.name}" shows cards, which only a box or cover can', "remove it")
    items = part.surface.fan(part)
    shown = "".join(item.key for item in items if isinstance(item, Group) and item.key)
    return Drawn(part.finished(items), part.key + shown, part, part.on_card(part.box))


def draw_code(part: Resolved, link: str) -> Drawn:
    """Raises BadInput when the link is too long to scan."""
    box = contained(Size(1, 1), part.box, "centre", "middle")
    return Drawn(part.finished(qr_code(link, box)), part.key + link, part, part.on_card(box))


def _aspect(part: Resolved, path: Value) -> float:
    """Of one copy of a repeated picture."""
    with suppress(BadInput):  # reported when it is placed
        width, height = part.surface.context.pictures.open(path.text, path.place.file.parent).size
        return 1 if part.get("fit") == "fill" else width / height
    return 1
