"""A layout and a card's values make a face."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from deckgen.cache import digest
from deckgen.colours import WHITE, Blend, Colour
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.faces.backgrounds import Backgrounds, collide
from deckgen.draw.faces.fields import filled
from deckgen.draw.faces.graphic_parts import draw_cards, draw_code, draw_picture, draw_shape
from deckgen.draw.faces.parts import NOTHING, Drawn, Plan, Resolved, Surface
from deckgen.draw.faces.problems import (
    Subject,
    content_cause,
    origin_of,
    warn_if_blank,
    warn_if_cropped,
    warn_of_hidden_text,
)
from deckgen.draw.faces.shapes import spread
from deckgen.draw.faces.text_parts import draw_text
from deckgen.draw.faces.values import FieldValues
from deckgen.draw.pictures.framing import Page
from deckgen.drawing import Box, Drawing, Group, Item, Shape, moved, rectangle, turned
from deckgen.geometry import Interior
from deckgen.layout import FIELD, PROPERTIES, Layout, Property, fields_in
from deckgen.model import Card, Token
from deckgen.problems import BadInput, Place, Value
from deckgen.resources import is_bundled
from deckgen.units import Size

# Enough for every shop preset, so that a face is the same whichever shop prints it.
LEAST_BLEED = 4.0


class Face(NamedTuple):
    """A card, drawn."""

    card: Card
    front: Drawing
    back: Drawing | None

    @property
    def back_key(self) -> str | None:
        """Equal for cards that look alike from behind; None with no back."""
        return self.back.key if self.back else None


class _End(NamedTuple):
    """Where a part that is `below` another starts."""

    y: float
    takes_gap: bool  # not when it takes the place of an absent part


class FaceArtist:
    """Draws faces of one size, reporting what is wrong with them."""

    def __init__(
        self,
        context: DrawContext,
        size: Size,
        low_ink: bool = False,
        safe_margin: float | None = None,
        bleed: float = 0,
        fan: Callable[[Resolved], list[Item]] | None = None,
        smallest_type: float = 0,
    ) -> None:
        deck = context.deck
        self._context = context
        self._page = Page(size, max(LEAST_BLEED, deck.print.shop.bleed, bleed))
        self._low_ink, self._fan, self._smallest_type = low_ink, fan, smallest_type
        self._safe_margin = deck.print.shop.safe_margin if safe_margin is None else safe_margin
        self._key = f"{size} {self._page.bleed} {low_ink} {smallest_type} {context.fonts.key}"
        self._plans: dict[Layout, list[Plan]] = {}
        self._papers: dict[tuple[Colour | Blend, int], Drawn] = {}
        self._backgrounds = Backgrounds(context.render)
        self._backs: dict[tuple[Any, ...], Drawing] = {}
        self._values = FieldValues(deck)

    def faces(self, cards: Iterable[Card]) -> list[Face]:
        """The cards that are switched on."""
        # Fronts first, so that their photos are being prepared while the backs' art is read.
        fronts = [(card, self.front(card)) for card in cards if card.count]
        return [Face(card, front, self.back(card)) for card, front in fronts]

    def front(self, card: Card) -> Drawing:
        warn_if_blank(card, self._planned(card.layout), self._context.problems)
        values = self._values.numbered(card, card.layout)
        return self.draw(card.layout, Subject(card.label, values, card.place, card.identity, {}, card.portrait))

    def back(self, card: Card) -> Drawing | None:
        if card.back is None:
            return None
        used, values = card.back.fields, self._values.numbered(card, card.back)
        shown = [(name, value.text, value.place.file) for name, value in values.items() if name in used]
        key = (card.back, *shown, "initials" in used and card.name, "picture" in used and card.portrait)
        if key not in self._backs:
            subject = Subject("the back", values, self._context.deck.place_of("back"), portrait=card.portrait)
            if used & card.values.keys() - {"back"}:
                subject = subject._replace(label=f"the back of {card.label}", identity=card.identity)
            parts = self.parts(card.back, subject)
            warn_if_cropped(parts, card.values.get("back"), self._context.problems)
            self._backs[key] = self._joined(card.back, parts)
        return self._backs[key]

    def token(self, token: Token) -> Drawing:
        return self.draw(token.layout, Subject("a token", token.values, token.place))

    def draw(self, layout: Layout, subject: Subject) -> Drawing:
        return self._joined(layout, self.parts(layout, subject))

    def _joined(self, layout: Layout, parts: list[Drawn]) -> Drawing:
        key = digest("\0".join([self._key + f" {layout.turn}" * bool(layout.turn), *[drawn.key for drawn in parts]]))
        size, items = self._page.size, [item for drawn in parts for item in drawn.items]
        if layout.turn:
            width, height = self._page_of(layout).size
            centred = moved((size.width - width) / 2, (size.height - height) / 2)
            items = [Group(items, centred.then(turned(layout.turn, size.width / 2, size.height / 2)))]
        return Drawing(size, items, self._page.bleed, key)

    def parts(self, layout: Layout, subject: Subject) -> list[Drawn]:
        """The background, and then each part that is switched on."""
        values, shown = self._values.of(layout, subject.values)
        subject = subject._replace(values=values)
        parts = [self._paper(layout, subject)]
        below = parts.copy()
        texts: list[tuple[Plan, Drawn]] = []
        ends: dict[str, _End] = {}
        for plan, is_on in zip(self._planned(layout), shown, strict=True):
            above = ends.get(plan.anchor) if plan.anchor else None
            drawn = self._part(plan, subject, below, above) if is_on else NOTHING
            if plan.key in layout.anchors:
                absent = None if drawn.items or above else self._resolved(plan, subject, None)
                ends[plan.key] = (
                    _End(drawn.bounds.bottom, True)
                    if drawn.items
                    else above or _End(absent.top if absent else 0, False)
                )
            if is_on:
                parts.append(drawn)
            if drawn.lines:
                for earlier, text in texts:
                    # Overlap is meant when the words are the same (a shadow) or far larger (a watermark).
                    is_alike = 0.4 < text.type_size / drawn.type_size < 2.5
                    if is_alike and earlier.content_fields != plan.content_fields and collide(text, drawn):
                        warn_of_hidden_text(earlier, plan, subject, "runs into")
                texts.append((plan, drawn))
            elif drawn.items:
                below.append(drawn)
                for earlier, text in texts:
                    if self._backgrounds.hides(drawn, text):
                        warn_of_hidden_text(earlier, plan, subject, "is hidden behind")
        return parts

    def _page_of(self, layout: Layout) -> Page:
        """The card the way up that the layout is designed."""
        return self._page._replace(size=self._page.size.turned()) if layout.turn % 180 else self._page

    def _planned(self, layout: Layout) -> list[Plan]:
        if layout not in self._plans:
            page = self._page_of(layout)
            size, designed = page.size, layout.designed_for or page.size
            if layout.turn % 180:  # it may give the size that it is designed for either way round
                size, designed = Size(*sorted(size)), Size(*sorted(designed))
            scale = min(size.width / designed.width, size.height / designed.height)
            surface = Surface(
                self._context, page, scale, self._safe_margin, self._low_ink, self._fan, self._smallest_type
            )
            self._plans[layout] = [Plan(part, surface) for part in layout.parts]
        return self._plans[layout]

    def _paper(self, layout: Layout, subject: Subject) -> Drawn:
        typed = layout.background
        paint = self._parse("background", typed, PROPERTIES["fill"], subject) if typed else None
        paint = paint if isinstance(paint, Colour | Blend) and not self._low_ink else WHITE
        if (paint, layout.turn) not in self._papers:
            trim = Box(0, 0, *self._page_of(layout).size)
            box = trim.grown(self._page.bleed)
            items = [] if paint == WHITE else [Shape(rectangle(box), spread(paint, rectangle(trim)))]
            self._papers[paint, layout.turn] = paper = Drawn(items, str(paint), None, box)
            if isinstance(paint, Colour):
                paper.interior, paper.fill = Interior([(0, 0, 0)]), paint
        return self._papers[paint, layout.turn]

    def _part(self, plan: Plan, subject: Subject, below: list[Drawn], above: _End | None) -> Drawn:
        values, kind = subject.values, plan.part.kind
        given = [values[name] for name in plan.content_fields if name in values]
        if plan.content_fields and not given and plan.anchor:  # absent, so it needs no room
            return NOTHING
        if (part := self._resolved(plan, subject, above)) is None or part.get("hide"):
            return NOTHING
        if not part.opacity or (plan.is_repeated and not part.get("repeat")):
            return NOTHING
        if kind == "shape":
            return plan.drawn.get((part,)) or plan.drawn.setdefault((part,), draw_shape(part))
        if plan.content_fields and not given:
            return NOTHING
        try:
            if plan.content is None:
                return draw_cards(part)
            if kind == "qr":
                return draw_code(part, filled(plan.content.text, values))
            if kind == "text":
                return draw_text(plan, part, subject, below, self._backgrounds)
        except BadInput as error:
            place = (
                given[0].place
                if kind == "qr" and given
                else plan.properties.get("font", plan.content or plan.part).place
            )
            self._context.problems.extend([error.at(place)])
            return NOTHING
        return self._picture(
            plan, part, subject, Value(filled(plan.content.text, values), _path_origin(plan.content, given))
        )

    def _picture(self, plan: Plan, part: Resolved, subject: Subject, path: Value) -> Drawn:
        values = subject.values
        own_focus = values.get("focus") if "picture" in plan.content_fields else None
        focus = self._parse("focus", own_focus, PROPERTIES["focus"], subject, literal=True) if own_focus else None
        path = self._context.own_picture(path) if plan.surface.is_panel else path
        portrait = subject.portrait if "picture" in plan.content_fields else None
        key = (part, focus, portrait, path.text, path.place.file)
        if known := plan.drawn.get(key):
            return known
        reported = len(self._context.problems)
        drawn = draw_picture(part, path, focus or part.get("focus"), portrait, origin_of(plan, subject))
        # A faulty part is drawn afresh for each card, so that each is counted.
        if len(self._context.problems) == reported or not plan.content_fields:
            plan.drawn[key] = drawn
        return drawn

    def _resolved(self, plan: Plan, subject: Subject, above: _End | None) -> Resolved | None:
        values = subject.values
        styling = (above, *[values[name].text if name in values else "" for name in plan.style_fields])
        if known := plan.resolved.get(styling):
            return known
        reported = len(self._context.problems)
        parsed = {
            key: self._parse(key, value, PROPERTIES[key], subject, plan=plan)
            for key, value in plan.properties.items()
            if value is not plan.content
        }
        properties = {key: value for key, value in parsed.items() if value is not None}
        gap = properties.get("gap") if above and above.takes_gap else None
        top = above.y + (plan.surface.mm(gap, plan.surface.page.size.height) if gap else 0) if above else None
        try:
            resolved = Resolved(plan.part.name, properties, plan.surface, self._low_ink and not plan.part.low_ink, top)
        except BadInput as error:
            own = not is_bundled(plan.part.place.file)
            self._context.problems.extend([error.at(plan.part.place if own else self._context.deck.place_of("size"))])
            return None
        if len(self._context.problems) == reported:
            plan.resolved[styling] = resolved
        return resolved

    def _parse(
        self, key: str, value: Value, form: Property, subject: Subject, literal: bool = False, plan: Plan | None = None
    ) -> Any:
        """None when it is empty or wrong."""
        text = value.text if literal else filled(value.text, subject.values)
        try:
            return form.read(text, self._context.deck.colours) if text.strip() else None
        except BadInput as error:
            name = key if literal else next((name for name in fields_in(value.text) if name in subject.values), key)
            place = subject.values.get(name, value).place
            # With more than the field in it, the layout's own part of the value may be what is wrong.
            cause = content_cause(plan, key) if plan and not FIELD.fullmatch(value.text.strip()) else None
            self._context.report(error, Origin(f"the {name} of {subject.label}", place, subject.identity), cause)
            return None


def _path_origin(template: Value, given: list[Value]) -> Place:
    """A path is relative to the file that holds its beginning."""
    return given[0].place if given and template.text.startswith("$") else template.place
