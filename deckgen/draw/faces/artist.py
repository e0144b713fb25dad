"""Drawing a face: each part of a layout in turn, with a card's values filled in."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from deckgen.base.colours import WHITE, Blend, Colour
from deckgen.base.files import is_bundled
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, Value
from deckgen.base.units import Size
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.faces.backgrounds import Backgrounds, collide
from deckgen.draw.faces.checks import (
    content_cause,
    origin_of,
    warn_if_blank,
    warn_if_cropped,
    warn_if_cut,
    warn_of_hidden_text,
)
from deckgen.draw.faces.crowd import draw_crowd
from deckgen.draw.faces.fields import FieldValues, filled
from deckgen.draw.faces.graphic_parts import (
    draw_cards,
    draw_medallion,
    draw_picture,
    draw_qr_code,
    draw_shape,
    with_gradient,
)
from deckgen.draw.faces.parts import NOTHING, Component, DrawnPart, PartPlan, ResolvedPart, Surface
from deckgen.draw.faces.text_parts import draw_text
from deckgen.draw.pictures.framing import Page
from deckgen.model.cast import split_person_field
from deckgen.model.deck import Card, Pile
from deckgen.model.drawing import Box, Drawing, Group, Item, Shape, moved, rectangle, turned
from deckgen.model.geometry import Interior
from deckgen.model.layout import FIELD, PROPERTIES, Layout, Property, fields_in

# Enough for every shop preset, so that a face is the same whichever shop prints it.
LEAST_BLEED = 4.0
_CARDS_PER_REPORT = 200


class Face(NamedTuple):
    """A card with its drawn front and back."""

    card: Card
    front: Drawing
    back: Drawing | None

    @property
    def back_key(self) -> str | None:
        """Equal for cards that look alike from behind; None with no back."""
        return self.back.key if self.back else None


def by_pile(faces: Iterable[Face]) -> dict[Pile, list[Face]]:
    piles: dict[Pile, list[Face]] = {}
    for face in faces:
        piles.setdefault(face.card.pile, []).append(face)
    return piles


def draw_faces(
    context: DrawContext,
    cards: Sequence[Card],
    low_ink: bool = False,
    bleed: float = 0,
    progress: Callable[[str], None] = lambda doing: None,
) -> list[Face]:
    """The cards or tokens that are switched on, each at its pile's size."""
    artist_of = cache(lambda pile: FaceArtist(context, pile, low_ink, bleed=bleed))
    faces: list[Face] = []
    for start in range(0, len(cards), _CARDS_PER_REPORT):
        progress(f"Drawing card {start + 1:,} of {len(cards):,}")
        for pile, own in groupby(cards[start : start + _CARDS_PER_REPORT], lambda card: card.pile):
            faces += artist_of(pile).faces(own)
    return faces


def _has_like_sides(card: Card) -> bool:
    return card.pile.is_tokens and card.back is card.layout


class _AnchorEnd(NamedTuple):
    """Where a part that is `below` another starts."""

    y: float
    takes_gap: bool  # not when it takes the place of an absent part


class FaceArtist:
    """Draws the faces of one pile, reporting what is wrong with them."""

    def __init__(
        self,
        context: DrawContext,
        pile: Pile,
        low_ink: bool = False,
        safe_margin: float | None = None,
        bleed: float = 0,
        fan: Callable[[ResolvedPart], list[Item]] | None = None,
        smallest_type: float = 0,
    ) -> None:
        deck, size = context.deck, pile.size
        self._context, self._pile = context, pile
        self._page = Page(size, max(LEAST_BLEED, deck.print.shop.bleed, bleed), pile.shape)
        self._low_ink, self._fan, self._smallest_type = low_ink, fan, smallest_type
        usual_margin = 0 if pile.is_tokens else deck.print.shop.safe_margin
        self._safe_margin = usual_margin if safe_margin is None else safe_margin
        self._key = f"{size} {self._page.bleed} {low_ink} {smallest_type} {context.fonts.key}{context.fonts.region}"
        if pile.shape != ("circle" if pile.is_tokens else "rectangle"):
            self._key += pile.shape
        self._plans: dict[Layout, list[PartPlan]] = {}
        self._card_backgrounds: dict[tuple[Colour | Blend, int], DrawnPart] = {}
        self._backgrounds = Backgrounds(context.render)
        self._backs: dict[tuple[Any, ...], Drawing] = {}
        self._values = FieldValues(deck, pile)

    def faces(self, cards: Iterable[Card]) -> list[Face]:
        """The cards that are switched on."""
        # Fronts first, so that their photos are being prepared while the backs' art is read.
        fronts = [(card, self.front(card)) for card in cards if card.count]
        return [Face(card, front, front if _has_like_sides(card) else self.back(card)) for card, front in fronts]

    def front(self, card: Card) -> Drawing:
        if card.pile.is_tokens:
            return self.draw(card.layout, Component(card.label, card.values, card.place))
        warn_if_blank(card, self._plans_for(card.layout), self._context.problems)
        values = self._values.of_card(card, card.layout)
        return self.draw(card.layout, Component(card.label, values, card.place, card.identity, {}, card))

    def back(self, card: Card) -> Drawing | None:
        if card.back is None:
            return None
        used, values = card.back.fields, self._values.of_card(card, card.back)
        shown = [(name, value.text, value.place.file) for name, value in values.items() if name in used]
        # People bring more than their fields: their framing, and their places in a crowd.
        people = card.people if card.people and any(map(split_person_field, used)) else ()
        key = (card.back, *shown, *people, "initials" in used and card.name, "picture" in used and card.portrait)
        if key not in self._backs:
            component = Component("the back", values, self._context.deck.place_of("back"), card=card)
            if used & card.values.keys() - {"back"}:
                identity = None if card.pile.is_tokens else card.identity
                component = component._replace(label=f"the back of {card.label}", identity=identity)
            parts = self.parts(card.back, component)
            warn_if_cropped(parts, card.values.get("back"), self._context.problems)
            self._backs[key] = self._drawing(card.back, parts)
        return self._backs[key]

    def draw(self, layout: Layout, component: Component) -> Drawing:
        return self._drawing(layout, self.parts(layout, component))

    def _drawing(self, layout: Layout, parts: list[DrawnPart]) -> Drawing:
        start = f"{self._key} {layout.turn}" if layout.turn else self._key
        key = digest("\0".join([start, *[drawn.key for drawn in parts]]))
        size, items = self._page.size, [item for drawn in parts for item in drawn.items]
        if layout.turn:
            width, height = self._page_of(layout).size
            centred = moved((size.width - width) / 2, (size.height - height) / 2)
            items = [Group(items, centred.then(turned(layout.turn, size.width / 2, size.height / 2)))]
        return Drawing(size, items, self._page.bleed, key, shape=self._pile.shape)

    def parts(self, layout: Layout, component: Component) -> list[DrawnPart]:
        """The background, and then each part that is switched on."""
        values, shown = self._values.of(layout, component.values)
        component = component._replace(values=values)
        parts = [self._card_background(layout, component)]
        below = parts.copy()
        texts: list[tuple[PartPlan, DrawnPart]] = []
        ends: dict[str, _AnchorEnd] = {}
        for plan, is_on in zip(self._plans_for(layout), shown, strict=True):
            above = ends.get(plan.anchor) if plan.anchor else None
            drawn = self._part(plan, component, below, above) if is_on else NOTHING
            if plan.key in layout.anchors:
                ends[plan.key] = self._end_of(plan, component, drawn, above)
            if is_on:
                parts.append(drawn)
            if plan.part.kind in ("picture", "qr") and self._page.shape != "rectangle":
                warn_if_cut(plan, drawn, origin_of(plan, component))
            if drawn.lines:
                for earlier, text in texts:
                    # Overlap is meant when the words are the same (a shadow) or far larger (a watermark).
                    is_alike = 0.4 < text.type_size / drawn.type_size < 2.5
                    if is_alike and earlier.content_fields != plan.content_fields and collide(text, drawn):
                        warn_of_hidden_text(earlier, plan, component, "runs into")
                texts.append((plan, drawn))
            elif drawn.items:
                below.append(drawn)
                for earlier, text in texts:
                    if self._backgrounds.hides(drawn, text):
                        warn_of_hidden_text(earlier, plan, component, "is hidden behind")
        return parts

    def _end_of(self, plan: PartPlan, component: Component, drawn: DrawnPart, above: _AnchorEnd | None) -> _AnchorEnd:
        """Its bottom; or, when it is absent, where it would have started."""
        if drawn.items:
            return _AnchorEnd(drawn.bounds.bottom, True)
        if above:
            return above
        part = self._resolved(plan, component, None)
        return _AnchorEnd(part.top if part else 0, False)

    def _page_of(self, layout: Layout) -> Page:
        """The page, turned if the layout is designed sideways."""
        return self._page._replace(size=self._page.size.turned()) if layout.turn % 180 else self._page

    def _plans_for(self, layout: Layout) -> list[PartPlan]:
        if layout not in self._plans:
            page = self._page_of(layout)
            size, designed = page.size, layout.designed_for or page.size
            if layout.turn % 180:  # it may give the size that it is designed for either way round
                size, designed = Size(*sorted(size)), Size(*sorted(designed))
            scale = min(size.width / designed.width, size.height / designed.height)
            surface = Surface(
                self._context, self._pile, page, scale, self._safe_margin, self._low_ink, self._fan, self._smallest_type
            )
            self._plans[layout] = [PartPlan(part, surface) for part in layout.parts]
        return self._plans[layout]

    def _card_background(self, layout: Layout, component: Component) -> DrawnPart:
        typed = layout.background
        paint = self._parse("background", typed, PROPERTIES["fill"], component) if typed else None
        paint = paint if isinstance(paint, Colour | Blend) and not self._low_ink else WHITE
        if (paint, layout.turn) not in self._card_backgrounds:
            trim = Box(0, 0, *self._page_of(layout).size)
            box = trim.grown(self._page.bleed)
            items = [] if paint == WHITE else [Shape(rectangle(box), with_gradient(paint, rectangle(trim)))]
            paper = DrawnPart(items, str(paint), None, box)
            self._card_backgrounds[paint, layout.turn] = paper
            if isinstance(paint, Colour):
                paper.interior, paper.fill = Interior([(0, 0, 0)]), paint
        return self._card_backgrounds[paint, layout.turn]

    def _part(
        self, plan: PartPlan, component: Component, below: list[DrawnPart], above: _AnchorEnd | None
    ) -> DrawnPart:
        values, kind = component.values, plan.part.kind
        given = [values[name] for name in plan.content_fields if name in values]
        if plan.content_fields and not given and plan.anchor:  # absent, so it needs no room
            return NOTHING
        if (part := self._resolved(plan, component, above)) is None or part.get("hide"):
            return NOTHING
        if not part.opacity or (plan.is_repeated and not part.get("repeat")):
            return NOTHING
        if kind == "shape":
            if part not in plan.drawn:
                plan.drawn[part] = draw_shape(part)
            return plan.drawn[part]
        if plan.content_fields and not given:
            return NOTHING
        if kind == "people":
            return draw_crowd(plan, part, component)
        try:
            if plan.content is None:
                return draw_cards(part)
            if kind == "qr":
                return draw_qr_code(part, filled(plan.content.text, values))
            if kind == "text":
                return draw_text(plan, part, component, below, self._backgrounds)
        except BadInput as error:
            written = given[0] if kind == "qr" and given else plan.properties.get("font", plan.content or plan.part)
            self._context.problems.add(error.at(written.place))
            return NOTHING
        # A path is relative to the file that holds its beginning.
        beginning = given[0] if given and plan.content.text.startswith("$") else plan.content
        return self._picture(plan, part, component, Value(filled(plan.content.text, values), beginning.place))

    def _picture(self, plan: PartPlan, part: ResolvedPart, component: Component, path: Value) -> DrawnPart:
        pictured = component.pictured(plan.content_fields)
        if pictured and "picture" in pictured.values and part.get("show") == "face":
            return draw_medallion(part, pictured, origin_of(plan, component))
        own_focus = component.values.get("focus") if "picture" in plan.content_fields else None
        own_focus = pictured.values.get("focus", own_focus) if pictured else own_focus
        focus = self._parse("focus", own_focus, PROPERTIES["focus"], component, literal=True) if own_focus else None
        path = self._context.own_picture(path) if plan.surface.is_panel else path
        portrait = pictured.portrait if pictured else None
        key = (part, focus, portrait, path.text, path.place.file)
        if known := plan.drawn.get(key):
            return known
        reported = len(self._context.problems)
        drawn = draw_picture(part, path, focus or part.get("focus"), portrait, origin_of(plan, component))
        # A part with a problem is not cached, so that the problem is reported for each card.
        if len(self._context.problems) == reported or not plan.content_fields:
            plan.drawn[key] = drawn
        return drawn

    def _resolved(self, plan: PartPlan, component: Component, above: _AnchorEnd | None) -> ResolvedPart | None:
        values = component.values
        styling = (above, *[values[name].text if name in values else "" for name in plan.style_fields])
        if known := plan.resolved.get(styling):
            return known
        reported = len(self._context.problems)
        parsed = {
            key: self._parse(key, value, PROPERTIES[key], component, plan=plan)
            for key, value in plan.properties.items()
            if value is not plan.content
        }
        properties = {key: value for key, value in parsed.items() if value is not None}
        saves_ink, top = self._low_ink and not plan.part.low_ink, None
        if above:
            gap = properties.get("gap") if above.takes_gap else None
            top = above.y + (plan.surface.mm(gap, plan.surface.page.size.height) if gap else 0)
        try:
            resolved = ResolvedPart(plan.part.name, properties, plan.surface, saves_ink, top)
        except BadInput as error:
            own = not is_bundled(plan.part.place.file)
            self._context.problems.add(error.at(plan.part.place if own else self._pile.place))
            return None
        if len(self._context.problems) == reported:
            plan.resolved[styling] = resolved
        return resolved

    def _parse(
        self,
        key: str,
        value: Value,
        form: Property,
        component: Component,
        literal: bool = False,
        plan: PartPlan | None = None,
    ) -> Any:
        """None when it is empty or wrong."""
        text = value.text if literal else filled(value.text, component.values)
        try:
            return form.read(text, self._context.deck.colours) if text.strip() else None
        except BadInput as error:
            name = key if literal else next((name for name in fields_in(value.text) if name in component.values), key)
            place = component.values.get(name, value).place
            # With more than the field in it, the layout's own part of the value may be what is wrong.
            cause = content_cause(plan, key) if plan and not FIELD.fullmatch(value.text.strip()) else None
            self._context.report(
                error, Origin(f"the {name} of {component.label}", place, component.identity, name), cause
            )
            return None
