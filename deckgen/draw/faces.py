"""A layout and a card's values make a face."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from deckgen.cache import digest
from deckgen.colours import WHITE, Colour
from deckgen.draw.face_problems import Subject, blame_for, warn_if_blank, warn_of_hidden_text
from deckgen.draw.fields import filled, filled_spans, initials
from deckgen.draw.framing import Page
from deckgen.draw.grounds import Cover, collide, ground_under, hides
from deckgen.draw.markup import has_unpaired_stars, unknown_icons
from deckgen.draw.parts import Bench, Drawn, Plan, Resolved, draw_picture, draw_shape, draw_text, text_style
from deckgen.draw.studio import Blame, Studio
from deckgen.drawing import Box, Drawing, Item, Shape, rectangle
from deckgen.layout import PROPERTIES, Case, Layout, Part, fields_in, parse_focus, parse_paint
from deckgen.model import Card, Token
from deckgen.problems import BadInput, Place, Value, suggest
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


class FaceArtist:
    """Draws faces of one size, reporting what is wrong with them."""

    def __init__(self, studio: Studio, size: Size, low_ink: bool = False, safe_margin: float | None = None) -> None:
        deck = studio.deck
        self._studio = studio
        self._page = Page(size, max(LEAST_BLEED, deck.print.shop.bleed, deck.print.sheet_bleed or 0))
        self._low_ink = low_ink
        self._safe_margin = deck.print.shop.safe_margin if safe_margin is None else safe_margin
        self._key = f"{size} {low_ink} {studio.fonts.key}"
        self._plans: dict[Layout, list[Plan]] = {}
        self._grounds: dict[Colour, Shape] = {}
        self._backs: dict[tuple[Any, ...], Drawing] = {}
        own = {"deck_title": Value(deck.title, deck.place_of("title"))}
        own["deck_subtitle"] = Value(deck.subtitle, deck.place_of("subtitle"))
        self._deck_values = {name: value for name, value in own.items() if value.text}

    def faces(self, cards: Iterable[Card]) -> list[Face]:
        """The cards that are switched on."""
        # Fronts first, so that their photos are being prepared while the backs' art is read.
        fronts = [(card, self.front(card)) for card in cards if card.count]
        return [Face(card, front, self.back(card)) for card, front in fronts]

    def front(self, card: Card) -> Drawing:
        warn_if_blank(card, self._planned(card.layout), self._studio.problems)
        return self.draw(card.layout, Subject(card.label, card.values, card.place, card.identity))

    def back(self, card: Card) -> Drawing | None:
        if card.back is None:
            return None
        used = card.back.fields
        shown = [(name, value.text, value.place.file) for name, value in card.values.items() if name in used]
        key = (card.back, *shown, "initials" in used and card.name)
        if key not in self._backs:
            subject = Subject("the back", card.values, self._studio.deck.place_of("back"))
            self._backs[key] = self.draw(card.back, subject)
        return self._backs[key]

    def token(self, token: Token) -> Drawing:
        return self.draw(token.layout, Subject("a token", token.values, token.place))

    def draw(self, layout: Layout, subject: Subject) -> Drawing:
        values = {**layout.defaults, **self._deck_values}
        for case in layout.cases:
            if _is_on(case, subject.values):
                values.update(case.defaults)
        values.update(subject.values)
        if "initials" in layout.fields and "name" in values and (letters := initials(values["name"].text)):
            values.setdefault("initials", Value(letters, values["name"].place))
        subject = Subject(subject.label, values, subject.place, subject.identity)

        paper = WHITE
        if layout.background:
            colour = self._parse("background", layout.background, parse_paint, subject)
            paper = colour if isinstance(colour, Colour) and not self._low_ink else WHITE
        items: list[Item] = [] if paper == WHITE else [self._ground(paper)]
        keys = [self._key, str(paper)]
        covers: list[Cover] = []
        texts: list[tuple[Plan, Box, float]] = []
        for plan in self._planned(layout):
            part = plan.part
            if (part.only_if or part.unless) and not _is_on(part, values):
                continue
            drawn = self._part(plan, subject, covers, paper)
            items += drawn.items
            keys.append(drawn.key)
            if drawn.cover:
                covers.append(drawn.cover)
                for text, ink, _ in texts:
                    if hides(drawn.cover, ink):
                        warn_of_hidden_text(text, part.name, subject, "is hidden behind", self._studio.problems)
            elif drawn.ink:
                for text, ink, size in texts:
                    # The same words twice make a shadow, and far larger ones a watermark.
                    is_alike = 0.4 < size / drawn.type_size < 2.5 and text.content_fields != plan.content_fields
                    if is_alike and collide(ink, drawn.ink):
                        warn_of_hidden_text(text, part.name, subject, "runs into", self._studio.problems)
                texts.append((plan, drawn.ink, drawn.type_size))
        return Drawing(self._page.size, items, self._page.bleed, digest("\0".join(keys)))

    def _planned(self, layout: Layout) -> list[Plan]:
        if layout not in self._plans:
            size, designed = self._page.size, layout.designed_for or self._page.size
            scale = min(size.width / designed.width, size.height / designed.height)
            bench = Bench(self._studio, self._page, scale, self._safe_margin, self._low_ink)
            self._plans[layout] = [Plan(part, bench) for part in layout.parts]
        return self._plans[layout]

    def _ground(self, colour: Colour) -> Shape:
        if colour not in self._grounds:
            self._grounds[colour] = Shape(rectangle(Box(0, 0, *self._page.size).grown(self._page.bleed)), colour)
        return self._grounds[colour]

    def _part(self, plan: Plan, subject: Subject, covers: list[Cover], paper: Colour) -> Drawn:
        values = subject.values
        styling = tuple([values[name].text if name in values else "" for name in plan.style_fields])
        part = plan.resolved.get(styling) or self._resolve(plan, styling, subject)
        if part is None or part.get("hide"):
            return Drawn()
        if plan.content is None:
            return plan.drawn.get(styling) or plan.drawn.setdefault(styling, draw_shape(part))

        given = [values[name] for name in plan.content_fields if name in values]
        if plan.content_fields and not given:
            return Drawn()
        if plan.part.kind == "text":
            ground = ground_under(part.on_card(part.box), covers, paper)
            key: tuple[Any, ...] = (part, ground, filled(plan.content.text, values))
        else:
            own_focus = values.get("focus") if "picture" in plan.content_fields else None
            focus = self._parse("focus", own_focus, parse_focus, subject, literal=True) if own_focus else None
            path = Value(filled(plan.content.text, values), _path_origin(plan.content, given))
            key = (part, focus, path.text, path.place.file)
        if known := plan.drawn.get(key):
            return known

        blame, reported = blame_for(plan, subject), len(self._studio.problems)
        try:
            if plan.part.kind == "text":
                drawn = self._text(plan, part, ground, values, blame)
            else:
                drawn = draw_picture(part, path, focus or part.get("focus"), blame)
        except BadInput as error:  # an unknown font
            self._studio.problems.extend([error.at(plan.properties.get("font", plan.content).place)])
            return Drawn()
        # A faulty part is drawn afresh for each card, so that each is told.
        if len(self._studio.problems) == reported or not given:
            plan.drawn[key] = drawn
        return drawn

    def _text(self, plan: Plan, part: Resolved, ground: Colour, values: Mapping[str, Value], blame: Blame) -> Drawn:
        assert plan.content
        icons = self._studio.icons
        for name in unknown_icons(filled(plan.content.text, values), icons):
            message = f"{blame.what} has {{{name}}}, which is not an icon, so it prints as typed"
            hint = suggest(name, [icon.replace("_", "-") for icon in icons])
            self._studio.problems.warning("unknown-icon", message, blame.place, hint, blame.card)
        style = plan.styles.get((part, ground)) or plan.styles.setdefault((part, ground), text_style(part, ground))
        spans = filled_spans(plan.content.text, values, icons)
        if any(has_unpaired_stars(span.text) for span in spans):
            message = f"{blame.what} has a ** with no partner, so the stars are printed"
            self._studio.problems.note(
                "unpaired-stars", message, blame.place, "bold is written **like this**", blame.card
            )
        return draw_text(part, spans, ground, *style, blame) if spans else Drawn()

    def _resolve(self, plan: Plan, styling: tuple[str, ...], subject: Subject) -> Resolved | None:
        reported = len(self._studio.problems)
        parsed = {
            key: self._parse(key, value, PROPERTIES[key].parse, subject)
            for key, value in plan.properties.items()
            if value is not plan.content
        }
        properties = {key: value for key, value in parsed.items() if value is not None}
        try:
            resolved = Resolved(plan.part.name, properties, plan.bench, self._low_ink and not plan.part.low_ink)
        except BadInput as error:
            own = not is_bundled(plan.part.place.file)
            self._studio.problems.extend([error.at(plan.part.place if own else self._studio.deck.place_of("size"))])
            return None
        if len(self._studio.problems) == reported:
            plan.resolved[styling] = resolved
        return resolved

    def _parse(self, key: str, value: Value, parse: Any, subject: Subject, literal: bool = False) -> Any:
        """None when it is empty or wrong."""
        text = value.text if literal else filled(value.text, subject.values)
        try:
            return parse(text) if text.strip() else None
        except BadInput as error:
            name = key if literal else next((name for name in fields_in(value.text) if name in subject.values), key)
            place = subject.values.get(name, value).place
            self._studio.report(error, Blame(f"the {name} of {subject.label}", place, subject.identity))
            return None


def _is_on(part: Part | Case, values: Mapping[str, Value]) -> bool:
    return all(map(values.__contains__, part.only_if)) and not any(map(values.__contains__, part.unless))


def _path_origin(template: Value, given: list[Value]) -> Place:
    """A path is relative to the file that holds its beginning."""
    return given[0].place if given and template.text.startswith("$") else template.place
