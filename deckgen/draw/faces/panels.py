"""Box panels and covers: layouts that show the deck, as a fan of cards, a grid of faces or a heap of tokens."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from deckgen.base.colours import INK, PALETTE, WHITE, Colour, OwnColours, luminance, parse_colour, readable_ink
from deckgen.base.problems import BadInput, Value
from deckgen.base.units import Size, normal_key
from deckgen.draw.context import DrawContext
from deckgen.draw.faces.artist import Face, FaceArtist, by_pile
from deckgen.draw.faces.checks import person_origin
from deckgen.draw.faces.fields import initials
from deckgen.draw.faces.parts import Component, ResolvedPart
from deckgen.draw.pictures.library import Look
from deckgen.draw.pictures.sources import DRAWING_NAME
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import Style
from deckgen.model.deck import Card, Pile
from deckgen.model.drawing import Box, Drawing, Group, Item, Matrix, Outline, Shape, ellipse, moved, turned
from deckgen.model.geometry import union
from deckgen.model.portrait import Portrait

_PALEST_BOX = 0.45  # luminance; cream lettering is lost on anything paler
_SHORT_SUBTITLE, _LONG_SUBTITLE = 11, 40  # characters
_LONG_BLURB = 90
_SMALLEST_FACE = 5.5  # mm across; any smaller, and nobody can tell who it is
_USUAL_FAN = 5
_OUR_CHARACTERS = "art/characters/"
_SMALL = 0.8  # of the size that a layout was designed for
_NEAREST_PIVOT = 1.3  # card heights below a card's top
_WIDEST_STEP = 0.85  # card widths from one to the next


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
    as_picture: Callable[[Drawing], Drawing] = lambda front: front  # prepares each card of a fan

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
        characters = (face.card for face in self.faces if face.card.kind == "character")
        switches["own_faces"] = any(map(_has_own_picture, (*characters, *deck.people)))
        switches["long_blurb"] = "blurb" in values and len(self.context.plain(values["blurb"].text)) > _LONG_BLURB
        switches["small"] = min(size.width / designed.width, size.height / designed.height) < _SMALL
        values |= {switch: Value("yes", place) for switch, is_on in switches.items() if is_on}
        component = Component(
            self.label, {key: value for key, value in values.items() if value.text}, place, None, self.spans
        )
        pile = Pile(size=size, place=deck.place_of("size"))
        artist = FaceArtist(self.context, pile, self.low_ink, 0, bleed, self._fan, self.smallest_type)
        return artist.draw(layout, component)

    def _theme(self) -> dict[str, Value]:
        fields = dict(self.context.deck.theme.fields)
        box, side = fields["box_colour"], fields["side_colour"]
        is_auto = box.text.lower() == "auto"
        colour = _commonest_colour(self.faces, self.context.deck.colours) if is_auto else parse_colour(box.text)
        fields["box_colour"] = box._replace(text=str(colour))
        if side.text.lower() == "auto":
            fields["side_colour"] = side._replace(text=str(colour.mixed(INK, 0.78)))
        return fields

    def _fan(self, part: ResolvedPart) -> list[Item]:
        shadow = None if self.low_ink else part.paint("shadow")
        if self.tokens:
            return _token_heap(self.tokens, part.box, shadow)
        faces = [face for face in self.faces if normal_key(face.card.kind) == part.get("of")] or self.faces
        count = part.get("cards", 1)
        if part.get("show") == "faces":
            people, count = self._people(faces, part.get("of")), min(count, _USUAL_FAN)
            discs = grid(len(people), part.box) if people else []
            if discs and discs[0].width >= _SMALLEST_FACE:
                return [item for card, disc in zip(people, discs, strict=True) for item in self._face(card, disc)]
            if people:
                faces = self._without(people)
        fronts = [self.as_picture(front) for front in varied_fronts(faces, count)] if faces else []
        return _card_fan(fronts, part.box, part.get("spread", 13), shadow) if fronts else []

    def _people(self, faces: Sequence[Face], kind: str | None) -> list[Card]:
        """Each person once, in alternating colours. Our drawn characters count only if the user has no pictures."""
        if seated := self.context.deck.people:
            return [person for person in seated if not person.is_figure] or list(seated)
        cards = [face.card for face in faces]
        if any(map(_has_own_picture, cards)):
            cards = [card for card in cards if not card.get("picture").startswith(_OUR_CHARACTERS)]
        if not any(card.get("picture") for card in cards):
            return []
        cards = [card for card in cards if card.get("picture") or (card.name and normal_key(card.kind) == kind)]
        for card in filter(self._stands_in, (face.card for face in self.faces)):
            if not any(self._is_same_person(card, other) for other in cards):
                cards.append(card)
        turns: Counter[str] = Counter()

        def turn(card: Card) -> int:
            turns[card.get("colour")] += 1
            return turns[card.get("colour")]

        return sorted({(card.name, card.get("picture")): card for card in cards}.values(), key=turn)

    def _stands_in(self, card: Card) -> bool:
        """Whether it has somebody's photo in place of its kind's drawing."""
        usual, own = self.context.deck.theme.card(card.kind).get("picture"), card.get("picture")
        return bool(usual) and own not in ("", usual) and not DRAWING_NAME.search(own)

    def _is_same_person(self, one: Card, other: Card) -> bool:
        """Whether two cards show the same part of one photo, whatever they and its copies are called."""
        photo = self._photo_key(one)
        if photo is None or photo != self._photo_key(other) or one.get("focus") != other.get("focus"):
            return False
        first, second = ((card.portrait or Portrait()).view for card in (one, other))
        return math.dist(first.centre, second.centre) < min(first.width, first.height, second.width, second.height) / 4

    def _photo_key(self, card: Card) -> str | None:
        with suppress(BadInput):  # reported with the card
            if path := card.values.get("picture"):
                return self.context.pictures.open(path.text, path.place.file.parent).key
        return None

    def _face(self, card: Card, disc: Box) -> list[Item]:
        """Their picture, or else their initials."""
        lighten = 0.7 if self.low_ink else 0
        if card.get("picture"):
            origin = person_origin(card, "picture") if card.seat else None  # no card may show their photo
            placed = self.context.medallion(card, disc, Look(lighten=lighten), origin=origin)
            return placed.items if placed else []
        colour = (_own_colour(card, self.context.deck.colours) or PALETTE["blue"]).mixed(WHITE, lighten)
        style = Style(disc.width * 1.5, "display", colour=readable_ink(colour), align="centre", line_height=1)
        letters = self.context.typesetter.fit([Span(initials(card.name))], style, disc.grown(-0.14 * disc.width), 1)
        return [Shape(ellipse(disc.grown(-0.014 * disc.width)), colour, INK, 0.028 * disc.width), *letters.items]

    def _without(self, people: Sequence[Card]) -> list[Face]:
        """The cards to show when not everybody fits: nobody's, so that nobody is passed over."""
        message = f"{self.label} shows no faces, since all {len(people)} would be too small to recognise"
        hint = "nothing to do; a layout of your own can give them more room"
        self.context.problems.note("faces-left-out", message, self.context.deck.place_of("cards"), hint)
        kinds = {card.kind for card in people}
        others = [face for face in self.faces if face.card.kind not in kinds and not face.card.people]
        return others or [Face(card, back, back) for card, _, back in self.faces if back]


def _has_own_picture(card: Card) -> bool:
    return bool(card.get("picture")) and not (card.is_figure or card.get("picture").startswith(_OUR_CHARACTERS))


def varied_fronts(faces: Sequence[Face], most: int) -> list[Drawing]:
    """Cards that differ as much as possible: one of each colour in turn, and of each layout. All are of one pile."""
    piles = by_pile(faces)
    faces = piles[max(piles, key=lambda pile: (not pile.name, len(piles[pile])))]
    left = {face.front.key: (index, face) for index, face in reversed(list(enumerate(faces)))}
    layouts: Counter[object] = Counter()
    colours: Counter[str] = Counter()
    chosen: list[tuple[int, int, Drawing]] = []
    shown: set[Card] = set()

    def sameness(numbered: tuple[int, Face]) -> tuple[int, ...]:
        """Cards with somebody new on them come first, and drawn figures last."""
        index, (card, _, _) = numbered
        is_new = bool(card.people) and card.people[0] not in shown
        return card.is_figure, not is_new, colours[card.get("colour")], layouts[card.layout], index

    while left and len(chosen) < most:
        index, face = min(left.values(), key=sameness)
        shown.update(face.card.people[:1])
        layouts[face.card.layout] += 1
        colours[face.card.get("colour")] += 1
        chosen.append((colours[face.card.get("colour")], index, face.front))
        del left[face.front.key]
    fronts = [front for _, _, front in sorted(chosen, key=lambda one: one[:2])]
    return [*fronts, faces[0].back] if len(fronts) < min(most, 3) and faces[0].back else fronts


def _commonest_colour(faces: Sequence[Face], own: OwnColours) -> Colour:
    used = Counter(colour for face in faces if (colour := _colour_of(face, own)))
    return next((colour for colour, _ in used.most_common() if 0.03 < luminance(colour) < _PALEST_BOX), PALETTE["blue"])


def _own_colour(card: Card, own: OwnColours) -> Colour | None:
    with suppress(BadInput):  # reported with the card, if its layout uses it
        return parse_colour(card.get("colour"), own) if card.get("colour") else None
    return None


def _colour_of(face: Face, own: OwnColours) -> Colour | None:
    if colour := _own_colour(face.card, own):
        return colour
    first = face.front.items[0] if face.front.items else None
    first = first.items[0] if face.card.layout.turn and isinstance(first, Group) and first.items else first
    return first.fill if isinstance(first, Shape) and isinstance(first.fill, Colour) else None


def _card_fan(cards: Sequence[Drawing], box: Box, spread: float, shadow: Colour | None) -> list[Item]:
    """Cards `spread` degrees apart, opened as far as suits the shape of `box`.

    When they overlap by more than half, the first is in the middle and on top. Otherwise they run from left to right.
    """
    trim, count = Box(0, 0, *cards[0].size), len(cards)
    angle, middle = math.radians(max(spread, 0.1)), (count - 1) / 2

    def turns(pivot: float) -> list[Matrix]:
        return [turned((index - middle) * math.degrees(angle), trim.width / 2, pivot) for index in range(count)]

    def is_too_wide(pivot: float) -> bool:
        bounds = union(turn.bounds(trim) for turn in turns(pivot)) or trim
        return bounds.width * box.height > bounds.height * box.width

    nearest = max(trim.height, trim.width * 1.2) * _NEAREST_PIVOT
    farthest = max(_WIDEST_STEP * trim.width / angle, nearest)
    pivots = [nearest + (farthest - nearest) * step / 24 for step in range(25)]
    pivot = next(filter(is_too_wide, pivots), farthest)
    turned_by = turns(pivot)
    fitting = _scaled_to_fit([turn.bounds(trim) for turn in turned_by], box)
    pairs = list(zip(cards, turned_by, strict=True))
    if (pivot - trim.height / 2) * angle < trim.width / 2:
        inwards = sorted(range(count), key=lambda index: abs(index - middle))
        pairs = [(card, turned_by[index]) for card, index in zip(cards, inwards, strict=True)][::-1]
    outline = cards[0].outline(corners=min(trim.width, trim.height) / 16)
    return [
        item
        for card, turn in pairs
        for item in _with_edge_and_shadow(card, outline, turn.then(fitting), fitting.a, shadow)
    ]


def _token_heap(tokens: Sequence[Drawing], box: Box, shadow: Colour | None) -> list[Item]:
    """A rosette of tokens, with the last kind on top."""
    reach = max(max(token.size) for token in tokens) * 0.85
    spots = [(1.2 * reach * math.cos(step * math.pi / 4), reach * math.sin(step * math.pi / 4)) for step in range(8)]
    chosen = [*(tokens[step % len(tokens)] for step in range(8)), tokens[-1]]
    boxes = [
        Box(x - token.size.width / 2, y - token.size.height / 2, *token.size)
        for token, (x, y) in zip(chosen, [*spots, (0, 0)], strict=True)
    ]
    fitting = _scaled_to_fit(boxes, box)
    items: list[Item] = []
    for index in (1, 3, 5, 7, 0, 2, 4, 6, 8):
        token, spot = chosen[index], boxes[index]
        matrix = moved(spot.x, spot.y).then(turned(16 * ((index + 2) % 3 - 1), *spot.centre)).then(fitting)
        items += _with_edge_and_shadow(token, token.outline(), matrix, fitting.a, shadow)
    return items


def grid(count: int, box: Box) -> list[Box]:
    """Equal squares in centred rows, as large as fit."""
    columns = max(
        range(1, count + 1), key=lambda across: min(box.width / across, box.height / math.ceil(count / across))
    )
    rows = math.ceil(count / columns)
    side, squares = min(box.width / columns, box.height / rows), []
    for row in range(rows):
        across = count // rows + (1 if row < count % rows else 0)
        x, y = box.centre[0] - across * side / 2, box.centre[1] + (row - rows / 2) * side
        squares += [Box(x + column * side, y, side, side).grown(-0.02 * side) for column in range(across)]
    return squares


def _scaled_to_fit(boxes: Sequence[Box], room: Box) -> Matrix:
    bounds = union(boxes) or room
    scale = min(room.width / bounds.width, room.height / bounds.height)
    return moved(room.centre[0] - bounds.centre[0] * scale, room.centre[1] - bounds.centre[1] * scale, scale)


def _with_edge_and_shadow(
    drawing: Drawing, outline: Outline, matrix: Matrix, scale: float, shadow: Colour | None
) -> list[Item]:
    under = [Group([Shape(outline, shadow)], matrix.then(moved(0.5, 0.8)))] if shadow else []
    edge = Shape(outline, None, INK, 0.3 / scale, join=1)
    return [*under, Group([Shape(outline, WHITE)], matrix), drawing.placed(matrix, outline), Group([edge], matrix)]
