"""Setting a rulebook's text at one size, and the theme's ornaments that go with it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deckgen.base.colours import INK, WHITE, Colour
from deckgen.base.files import Files, is_bundled
from deckgen.base.problems import Place, Value
from deckgen.base.units import POINT
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.faces.artist import Face
from deckgen.draw.pictures.framing import Page
from deckgen.draw.pictures.library import Look
from deckgen.draw.text.markup import parse_markup
from deckgen.draw.text.typesetter import SMALLEST_TYPE, Style, missing_from
from deckgen.model.deck import Deck
from deckgen.model.drawing import Box, Drawing, Item, Shape, line, polygon, rectangle
from deckgen.model.theme import Theme
from deckgen.rulebook.markdown import Paragraph
from deckgen.rulebook.pagination import BAD_BREAK, NO_BREAK, OUTLINE, Column, Flowable

BOOK_TYPE = 9.0  # points
_MOST_LISTED = 8
_SHORT_PARAGRAPH = 6  # lines; never split across pages

_TILE = 1.7  # times the band's height

LEAST_ASIDE = 32.0
_TALLEST_ASIDE = 62.0


@dataclass(frozen=True)
class BookInputs:
    """What a rulebook is made from."""

    context: DrawContext
    files: Files
    roots: Sequence[Path]  # the folders that its templates may reach
    theme: Theme
    faces: Mapping[str, Face]  # by identity
    tokens: Sequence[Face]
    missing: set[str] = field(default_factory=set)  # characters already reported
    as_picture: Callable[[Drawing], Drawing] = lambda face: face  # prepares a card or token to be shown small


@dataclass(frozen=True)
class Formatter:
    inputs: BookInputs
    size: float  # of the body text, in points
    page_height: float  # the height of the page's text
    compact: bool = False  # for card-sized pages
    align: str = "left"
    smallest: float = 0  # points; no label shrinks below it either
    picture_scale: float = 1  # for a text whose widths were chosen for a larger page

    @property
    def context(self) -> DrawContext:
        return self.inputs.context

    @property
    def deck(self) -> Deck:
        return self.inputs.context.deck

    @property
    def theme(self) -> Theme:
        return self.inputs.theme

    @property
    def em(self) -> float:
        return self.size * POINT

    @property
    def scale(self) -> float:
        """Pictures grow and shrink with the type."""
        return self.size / BOOK_TYPE

    @property
    def is_pocket(self) -> bool:
        """In the pocket booklet the type may not shrink, so tables and pictures are rearranged to fit."""
        return self.smallest > 0

    def style(self, ratio: float = 1, colour: Colour = INK, font: str = "text", bold: bool = False) -> Style:
        leading = 1.1 if font == "display" else 1.24 if self.compact else 1.38
        size = max(round(self.size * ratio, 1), SMALLEST_TYPE, self.smallest)
        return Style(size, font, bold, colour=colour, align=self.align, line_height=leading)

    def lines(self, prose: Paragraph, style: Style, column: Column) -> list[Flowable]:
        """A flowable for each line. Neither the first nor the last is left alone on a page."""
        typesetter = self.context.typesetter
        lines = typesetter.lines(prose.spans, style, max(column.width, 1))
        self.report_missing(missing_from(lines), prose.place)
        em, flowables = style.size * POINT, []
        usual = style.line_height / 2 + 0.34
        for index, text_line in enumerate(lines):
            above, below = max(usual, text_line.above), max(style.line_height - usual, text_line.below)
            items = typesetter.draw_line(text_line, style, column.x, above * em, column.width)
            cost = NO_BREAK if index in (1, len(lines) - 1) or len(lines) <= _SHORT_PARAGRAPH else BAD_BREAK
            flowables.append(Flowable((above + below) * em, items, break_cost=cost if index else 0))
        return flowables

    def widths(self, prose: Paragraph, style: Style) -> tuple[float, float]:
        """The width of its longest word, and of its longest line before wrapping."""
        lines = self.context.typesetter.lines(prose.spans, style, 1e6)
        word = max((chunk.width for text_line in lines for chunk in text_line.chunks), default=0)
        return word * style.size * POINT + 0.01, max(text_line.width for text_line in lines) * style.size * POINT + 0.01

    def label(self, text: str, box: Box, size: float, colour: Colour = INK, align: str = "centre") -> list[Item]:
        """A few words in the display font, shrunk to fit."""
        style = Style(max(size, self.smallest), "display", colour=colour, align=align, line_height=1)
        origin = Origin(f'the label "{text}"', self.deck.place_of("game"))
        return self.context.text(text, box, style, origin, floor=max(self.smallest, 1))

    def report_missing(self, characters: str, place: Place) -> None:
        """Each character once, where it was typed, unless a card has said so already."""
        context, reported = self.context, self.inputs.missing
        new = [character for character in dict.fromkeys(characters) if character not in reported]
        reported.update(new)
        by_source: dict[Origin, str] = {}
        for character in new[:_MOST_LISTED]:
            source = self._typed_at(character, place)
            by_source[source] = by_source.get(source, "") + character
        for source, own in by_source.items():
            if not any((known.code, known.place) == ("missing-glyph", source.place) for known in context.problems):
                context.report_missing(own, source)

    def editable_place(self, place: Place) -> Place:
        """A user cannot edit a built-in template, so its problems go to the deck."""
        return self.deck.place_of("rulebook", "game") if is_bundled(place.file) else place

    def origin(self, what: str, place: Place) -> Origin:
        return Origin(what, self.editable_place(place))

    def _typed_at(self, character: str, place: Place) -> Origin:
        deck = self.deck
        for key, text in (("title", deck.title), ("subtitle", deck.subtitle), ("link", deck.link)):
            if character in text:
                return Origin(f"the deck's {key}", deck.place_of(key))
        for card in deck.cards:
            for key, value in card.values.items():
                if character in value.text:
                    return Origin(f"the {key} of {card.label}", value.place, card.identity)
        return self.origin("the rulebook", place)


def band(formatter: Formatter, box: Box, corners: float = 0, page: Page | None = None) -> list[Item]:
    """The theme's patterned band. Given the `page`, it runs on into the bleed. In low ink it is only a line."""
    theme, middle = formatter.theme, box.centre[1]
    if theme.low_ink:
        return [Shape(line(box.x, middle, box.right, middle), None, theme.accent, OUTLINE)]
    return _placed(formatter, theme.fields["band"], box, Look(corners=corners, tile=_TILE * box.height), page)


def standing_figure(formatter: Formatter, figure: Value | None, frame: Box) -> list[Item]:
    """One of the theme's figures, standing on the bottom of `frame`."""
    look = Look("contain", valign="bottom", lighten=0.6 if formatter.theme.low_ink else 0, is_ornament=True)
    return _placed(formatter, figure, frame, look, None) if figure else []


def _placed(formatter: Formatter, picture: Value, frame: Box, look: Look, page: Page | None) -> list[Item]:
    context = formatter.context
    path = context.own_picture(picture)
    placed = context.picture(path, frame, look, Origin("the rulebook's art", path.place), page)
    return placed.items if placed else []


def aside(formatter: Formatter, number: int, width: float, room: float) -> Flowable:
    """A figure with a speech bubble, to fill `room` at the foot of a short page."""
    name, picture = list(formatter.theme.asides.items())[number % len(formatter.theme.asides)]
    said = formatter.deck.words.get(f"asides.{name}", "")
    floor = room - 2.4
    side = min(floor - 5, _TALLEST_ASIDE)
    bubble_room = 59 if said else 0
    left = (width - side - bubble_room) / 2
    bubble = Box(left + side + 5, floor - side * 0.62 - 8, 54, 16)
    x, y = bubble.x + 0.6, bubble.centre[1]
    tail = polygon((x, y - 2.2), (x - 5, y + 2.5), (x, y + 2.2), closed=False)
    style = Style(10.5, "display", align="centre", line_height=1.1)
    items: list[Item] = [
        *standing_figure(formatter, picture, Box(left, floor - side + 0.2, side, side)),
        *band(formatter, Box(0, floor, width, 2.4), 1.2),
    ]
    if said:
        context = formatter.context
        origin = Origin(f"what {name} says", formatter.deck.words.value(f"asides.{name}").place)
        items += [Shape(rectangle(bubble, 5), WHITE, INK, 0.5), Shape(tail, WHITE, INK, 0.5, join=1)]
        items += context.text(parse_markup(said, context.icons), bubble.grown(-2.5), style, origin)
    return Flowable(room, items)
