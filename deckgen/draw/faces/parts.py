"""One part of a layout at each stage: planned for a size, resolved with a card's values, and drawn."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from deckgen.base.colours import Blend, Colour
from deckgen.base.files import is_bundled
from deckgen.base.problems import BadInput, Place, Value
from deckgen.base.units import Size, normal_key
from deckgen.draw.context import DrawContext
from deckgen.draw.pictures.framing import Page, contained
from deckgen.draw.pictures.library import Placed, toned
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import PlacedLine, Style
from deckgen.model.cast import split_person_field
from deckgen.model.catalogue import LAYOUT_CONTEXT
from deckgen.model.deck import Card, Pile
from deckgen.model.drawing import Box, Group, Item, Shape, moved, turned
from deckgen.model.geometry import Interior
from deckgen.model.layout import Length, Part, fields_in

_SPACING = 0.12  # of a copy's shorter side, unless it is given


class Component(NamedTuple):
    """The card, token or box panel that a layout is drawn for."""

    label: str  # what messages call it
    values: Mapping[str, Value]
    place: Place
    identity: str | None = None  # of a card
    spans: Mapping[str, Sequence[Span]] = {}  # of values that are styled already
    card: Card | None = None

    @property
    def people(self) -> Sequence[Card]:
        return self.card.people if self.card else ()

    def person_of(self, field: str) -> tuple[Card, str] | None:
        """For a field such as `person_2_name`: that person, and what they call it."""
        found = split_person_field(field) if self.people else None
        return (self.people[found[0]], found[1]) if found and found[0] < len(self.people) else None

    def pictured(self, fields: Sequence[str]) -> Card | None:
        """The card or person whose picture is among these fields, and whose framing therefore applies."""
        theirs = (found[0] for found in map(self.person_of, fields) if found and found[1] == "picture")
        return self.card if "picture" in fields else next(theirs, None)


@dataclass(slots=True, eq=False)
class DrawnPart:
    """A part as it is drawn on one face."""

    items: Sequence[Item]
    key: str  # parts with equal keys look the same
    part: "ResolvedPart | None"
    bounds: Box
    # Of a shape:
    interior: Interior | None = None
    fill: Colour | None = None
    # Of a picture:
    placed: Placed | None = None
    # Of text:
    spans: Sequence[Span] = ()
    lines: Sequence[PlacedLine] = ()  # before the part is turned
    type_size: float = 0


NOTHING = DrawnPart((), "", None, Box(0, 0, 0, 0))


@dataclass(frozen=True)
class Surface:
    """What every part on one face shares."""

    context: DrawContext
    pile: Pile
    page: Page
    scale: float  # of fixed lengths, from the size that the layout was designed for
    safe_margin: float
    low_ink: bool
    fan: Callable[["ResolvedPart"], list[Item]] | None  # draws a `cards` part; only box panels and covers can
    smallest_type: float = 0  # points; no text is smaller, whatever its layout says

    @property
    def is_panel(self) -> bool:
        """Whether it is a side of a box or a cover, rather than a card or a token."""
        return self.fan is not None

    def mm(self, length: Length, relative_to: float) -> float:
        return length.fixed * self.scale + length.share * relative_to


class ResolvedPart:
    """A part's parsed properties, and the box they give it."""

    def __init__(
        self, name: str, properties: Mapping[str, Any], surface: Surface, saves_ink: bool, top: float | None
    ) -> None:
        self.name, self.surface = name, surface
        self.get: Callable[..., Any] = properties.get
        self.saves_ink = saves_ink  # the layout has no low-ink version of this part, so one is made for it
        x, width = self._extent("left", "right", "width", 0)
        y, height = self._extent("top", "bottom", "height", 1, top)
        if "row" in properties:
            (number, rows), gap = properties["row"], self.length("row_gap")
            height = (height + gap) / rows - gap
            y += (number - 1) * (height + gap)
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
        return self.surface.mm(length, min(self.surface.page.size)) if length else default * self.surface.scale

    def colour(self, key: str) -> Colour | None:
        """As it is given, if it is a plain colour."""
        colour = self.get(key)
        return colour if isinstance(colour, Colour) else None

    def paint(self, key: str, default: Colour | None = None) -> Colour | None:
        """Lightened or darkened as the part says."""
        colour = self.get(key, default)
        return self._toned(colour) if isinstance(colour, Colour) else None

    def fill(self, default: Colour | None) -> Colour | Blend | None:
        if isinstance(blend := self.get("fill"), Blend):
            return Blend(tuple(map(self._toned, blend.colours)))
        return self.paint("fill", default)

    def boxes(self, aspect: float) -> list[Box]:
        """One for each copy, if it has a `repeat`; or else its own."""
        if not (count := self.get("repeat")):
            return [self.box]
        spacing = self.length("spacing") if self.get("spacing") else None
        return _repeated_boxes(
            self.box, count, aspect, spacing, self.get("align", "centre"), self.get("valign", "middle")
        )

    def drawn(self, items: Sequence[Item], content: str, bounds: Box, **more: Any) -> DrawnPart:
        """`items`, faded, turned and clipped. `content` tells apart the different things that this part can show."""
        if self.opacity < 1:
            items = [Group(items, opacity=self.opacity)]
        if self.turn:
            items = [Group(items, self.turn)]
        if self.get("clip"):
            page = self.surface.page
            clip = page.outline(Box(0, 0, *page.size), -self.length("clip") or page.bleed, self.length("corners"))
            items = [Group(items, clip=clip)]
            if (interior := more.get("interior")) and interior.edges:
                more["interior"] = Interior([*interior.edges, *Interior.of(Shape(clip)).edges])
        return DrawnPart(items, self.key + content, self, self.on_card(bounds), **more)

    def on_card(self, box: Box) -> Box:
        return self.turn.bounds(box) if self.turn else box

    def _toned(self, colour: Colour) -> Colour:
        return toned(colour, self.get("lighten", 0), self.get("darken", 0))

    def _extent(self, near: str, far: str, side: str, axis: int, given: float | None = None) -> tuple[float, float]:
        """Its start and length along one axis. `given` takes the place of its own start."""
        available = self.surface.page.size[axis]
        lengths = map(self.get, (near, far, side))
        start, end, size = (self.surface.mm(one, available) if isinstance(one, Length) else None for one in lengths)
        start = start if given is None else given
        if size is None:
            return start or 0, available - (start or 0) - (end or 0)
        if start is None:
            start = (available - size) / 2 if end is None else available - end - size
        return start, size


class PartPlan:
    """A part at one card size, with caches of the work that cards can share."""

    def __init__(self, part: Part, surface: Surface) -> None:
        self.part, self.surface = part, surface
        self.properties = {**part.properties, **part.low_ink} if surface.low_ink else part.properties
        if (text := self.properties.get("text")) and is_bundled(text.place.file):
            translated = surface.context.deck.words.catalogue.text(text.text, LAYOUT_CONTEXT)
            self.properties = {**self.properties, "text": text._replace(text=translated)}
        self.content = self.properties.get(part.kind) if part.kind in ("text", "picture", "qr") else None
        self.key = normal_key(part.name)
        self.anchor = normal_key(self.properties["below"].text) if "below" in self.properties else None
        self.is_repeated = "repeat" in self.properties
        self.content_fields = fields_in(self.content.text) if self.content else []
        styling = (value for value in self.properties.values() if value is not self.content)
        self.style_fields = [name for value in styling for name in fields_in(value.text)]
        self.resolved: dict[tuple[Any, ...], ResolvedPart | None] = {}
        self.styles: dict[tuple[ResolvedPart, Colour], tuple[Style, float]] = {}
        self.cards_shown: int | None = None  # how many of the deck's cards have something to put in it
        self.drawn: dict[Hashable, DrawnPart] = {}


def _repeated_boxes(box: Box, count: int, aspect: float, spacing: float | None, align: str, valign: str) -> list[Box]:
    """Copies in a row, or in a column if `box` is tall. They and their spacing shrink to fit."""
    is_row = box.width >= box.height
    width, height = (box.height * aspect, box.height) if is_row else (box.width, box.width / aspect)
    step = (width if is_row else height) + (_SPACING * min(width, height) if spacing is None else spacing)
    across, down = (step, 0.0) if is_row else (0.0, step)
    natural = Size(width + across * (count - 1), height + down * (count - 1))
    row = contained(natural, box, align, valign)
    scale = row.width / natural.width
    return [
        Box(row.x + n * across * scale, row.y + n * down * scale, width * scale, height * scale) for n in range(count)
    ]


def repeated(items: Sequence[Item], boxes: Sequence[Box]) -> list[Item]:
    """`items`, which are in the first box, and a copy of them in each other box."""
    first, *others = boxes
    return [*items, *(Group(items, moved(box.x - first.x, box.y - first.y)) for box in others)]
