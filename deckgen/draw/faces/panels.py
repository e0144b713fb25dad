"""Box panels and covers: layouts that show the deck, where a card's layout shows a card."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from deckgen.colours import INK, PALETTE, Colour, OwnColours, luminance, parse_colour
from deckgen.draw.context import DrawContext
from deckgen.draw.faces.artist import Face, FaceArtist
from deckgen.draw.faces.fan import fan, grid, heap
from deckgen.draw.faces.parts import Resolved
from deckgen.draw.faces.problems import Subject
from deckgen.draw.pictures.library import Look
from deckgen.draw.text.markup import Span
from deckgen.drawing import Drawing, Group, Item, Shape
from deckgen.layout import normal_key
from deckgen.model import Card
from deckgen.problems import BadInput, Value
from deckgen.units import Size

_PALEST_BOX = 0.45  # luminance; cream lettering is lost on anything paler
_SHORT_SUBTITLE, _LONG_SUBTITLE = 11, 40  # characters
_LONG_BLURB = 90
_SMALL = 0.8  # of the size that a layout was designed for


@dataclass(frozen=True)
class PanelArtist:
    context: DrawContext
    label: str  # what messages call it: "the box"
    faces: Sequence[Face]
    low_ink: bool
    values: Mapping[str, Value] = field(default_factory=dict)  # an empty one takes a field away
    spans: Mapping[str, Sequence[Span]] = field(default_factory=dict)  # of values that are styled already
    tokens: Sequence[Drawing] = ()  # shown in place of the cards
    smallest_type: float = 0  # points

    def draw(self, name: str, size: Size, bleed: float = 0, **switches: bool) -> Drawing:
        """The deck's layout of this name, with each of `switches` as a field that is there or not."""
        deck = self.context.deck
        layout, place = deck.panels[name], deck.place_of()
        designed = layout.designed_for or size
        values = {**self._theme(), "link": Value(deck.link, deck.place_of("link"))}
        values["dedication"] = Value(deck.dedication, deck.place_of("dedication"))
        values |= {"deck_subtitle": Value(deck.subtitle, deck.place_of("subtitle")), **self.values}
        length = len(self.context.plain(values["deck_subtitle"].text))
        switches |= {"short_subtitle": 0 < length <= _SHORT_SUBTITLE, "long_subtitle": length > _LONG_SUBTITLE}
        switches["own_mascot"] = "mascot" in values and values["mascot"].text in deck.stand_ins
        switches["long_blurb"] = "blurb" in values and len(self.context.plain(values["blurb"].text)) > _LONG_BLURB
        switches["small"] = min(size.width / designed.width, size.height / designed.height) < _SMALL
        values |= {switch: Value("yes", place) for switch, is_on in switches.items() if is_on}
        subject = Subject(
            self.label, {key: value for key, value in values.items() if value.text}, place, None, self.spans
        )
        return FaceArtist(self.context, size, self.low_ink, 0, bleed, self._fan, self.smallest_type).draw(
            layout, subject
        )

    def _theme(self) -> dict[str, Value]:
        fields = dict(self.context.deck.theme.fields)
        box, side = fields["box_colour"], fields["side_colour"]
        colour = (
            _commonest_colour(self.faces, self.context.deck.colours)
            if box.text.lower() == "auto"
            else parse_colour(box.text)
        )
        fields["box_colour"] = box._replace(text=str(colour))
        if side.text.lower() == "auto":
            fields["side_colour"] = side._replace(text=str(colour.mixed(INK, 0.78)))
        return fields

    def _fan(self, part: Resolved) -> list[Item]:
        shadow = None if self.low_ink else part.paint("shadow")
        if self.tokens:
            return heap(self.tokens, part.box, shadow)
        faces = [face for face in self.faces if normal_key(face.card.kind) == part.get("of")] or self.faces
        if part.get("show") == "faces" and (pictured := _pictured(faces)[: part.get("cards", 1)]):
            look = Look(lighten=0.7 * self.low_ink)
            discs = zip(pictured, grid(len(pictured), part.box), strict=True)
            placings = (self.context.medallion(card, box, look) for card, box in discs)
            return [item for placed in placings if placed for item in placed.items]
        count = min(part.get("cards", 1), 5) if part.get("show") == "faces" else part.get("cards", 1)
        return fan(varied_fronts(faces, count), part.box, part.get("spread", 13), shadow) if faces else []


def _pictured(faces: Sequence[Face]) -> list[Card]:
    """The cards with the user's own pictures, or else those with ours, ordered so that their colours alternate."""
    cards = [face.card for face in faces if face.card.get("picture")]
    own = [card for card in cards if not card.get("picture").startswith("art/characters/")] or cards
    turns: Counter[str] = Counter()

    def turn(card: Card) -> int:
        turns[card.get("colour")] += 1
        return turns[card.get("colour")]

    return sorted(own, key=turn)


def varied_fronts(faces: Sequence[Face], most: int) -> list[Drawing]:
    """Cards that look as unlike as may be: a card of each colour in turn, and of each layout."""
    left = {face.front.key: (index, face) for index, face in reversed(list(enumerate(faces)))}
    layouts: Counter[object] = Counter()
    colours: Counter[str] = Counter()
    chosen: list[tuple[int, int, Drawing]] = []
    while left and len(chosen) < most:
        index, face = min(
            left.values(), key=lambda one: (colours[one[1].card.get("colour")], layouts[one[1].card.layout], one[0])
        )
        layouts[face.card.layout] += 1
        colours[face.card.get("colour")] += 1
        chosen.append((colours[face.card.get("colour")], index, face.front))
        del left[face.front.key]
    fronts = [front for _, _, front in sorted(chosen, key=lambda one: one[:2])]
    return [*fronts, faces[0].back] if len(fronts) < min(most, 3) and faces[0].back else fronts


def _commonest_colour(faces: Sequence[Face], own: OwnColours) -> Colour:
    used = Counter(colour for face in faces if (colour := _colour_of(face, own)))
    return next((colour for colour, _ in used.most_common() if 0.03 < luminance(colour) < _PALEST_BOX), PALETTE["blue"])


def _colour_of(face: Face, own: OwnColours) -> Colour | None:
    if typed := face.card.get("colour"):
        with suppress(BadInput):  # reported with the card, if its layout uses it
            return parse_colour(typed, own)
    first = face.front.items[0] if face.front.items else None
    first = first.items[0] if face.card.layout.turn and isinstance(first, Group) and first.items else first
    return first.fill if isinstance(first, Shape) and isinstance(first.fill, Colour) else None
