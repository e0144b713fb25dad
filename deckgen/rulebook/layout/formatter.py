"""Setting a rulebook's text at one size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deckgen.colours import INK, Colour
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.faces.artist import Face
from deckgen.draw.sheets.tokens import TokenFace
from deckgen.draw.text.typesetter import SMALLEST_TYPE, Style, missing_from
from deckgen.drawing import Box, Item
from deckgen.model import Deck
from deckgen.problems import Place
from deckgen.resources import Files, is_bundled
from deckgen.rulebook.layout.strips import NEVER, UGLY, Column, Strip
from deckgen.rulebook.markdown.document import Prose
from deckgen.theme import Theme
from deckgen.units import POINT

BOOK_TYPE = 9.0  # points
_MOST_LISTED = 8
_SHORT_PARAGRAPH = 6  # lines; never parted


@dataclass(frozen=True)
class BookInputs:
    """What a rulebook is made from."""

    context: DrawContext
    files: Files
    roots: Sequence[Path]  # the folders that its templates may reach
    theme: Theme
    faces: Mapping[str, Face]  # by identity
    tokens: Sequence[TokenFace]
    missing: set[str] = field(default_factory=set)  # characters already reported
    outlines_cards: bool = False  # the words on pictures of cards are drawn, and not set


@dataclass(frozen=True)
class Formatter:
    inputs: BookInputs
    size: float  # of the body text, in points
    tallest: float  # the height of the page's text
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
    def is_cramped(self) -> bool:
        """The type may not shrink to suit a narrow page, so tables and pictures must be arranged to suit the type."""
        return self.smallest > 0

    def style(self, ratio: float = 1, colour: Colour = INK, font: str = "text", bold: bool = False) -> Style:
        leading = 1.1 if font == "display" else 1.24 if self.compact else 1.38
        return Style(
            max(round(self.size * ratio, 1), SMALLEST_TYPE, self.smallest),
            font,
            bold,
            False,
            colour,
            self.align,
            leading,
        )

    def lines(self, prose: Prose, style: Style, column: Column) -> list[Strip]:
        """A strip for each line. Neither the first nor the last is left alone on a page."""
        typesetter = self.context.typesetter
        lines = typesetter.lines(prose.spans, style, max(column.width, 1))
        self.report_missing(missing_from(lines), prose.place)
        em, strips = style.size * POINT, []
        usual = style.line_height / 2 + 0.34
        for index, line in enumerate(lines):
            above, below = max(usual, line.above), max(style.line_height - usual, line.below)
            items = typesetter.draw_line(line, style, column.x, above * em, column.width)
            cost = NEVER if index in (1, len(lines) - 1) or len(lines) <= _SHORT_PARAGRAPH else UGLY
            strips.append(Strip((above + below) * em, items, break_cost=cost if index else 0))
        return strips

    def widths(self, prose: Prose, style: Style) -> tuple[float, float]:
        """Of its longest word, and of all of it unbroken."""
        lines = self.context.typesetter.lines(prose.spans, style, 1e6)
        word = max((chunk.width for line in lines for chunk in line.chunks), default=0)
        return word * style.size * POINT + 0.01, max(line.width for line in lines) * style.size * POINT + 0.01

    def label(self, text: str, box: Box, size: float, colour: Colour = INK, align: str = "centre") -> list[Item]:
        """A few words in the display face, shrunk to fit."""
        style = Style(max(size, self.smallest), "display", colour=colour, align=align, line_height=1)
        origin = Origin(f'the label "{text}"', self.deck.place_of("game"))
        return self.context.text(text, box, style, origin, floor=max(self.smallest, 1))

    def report_missing(self, characters: str, place: Place) -> None:
        """Each character once, where it was typed, unless a card has said so already."""
        context, told = self.inputs.context, self.inputs.missing
        new = [character for character in dict.fromkeys(characters) if character not in told]
        told.update(new)
        by_source: dict[Origin, str] = {}
        for character in new[:_MOST_LISTED]:
            source = self._typed_at(character, place)
            by_source[source] = by_source.get(source, "") + character
        for source, own in by_source.items():
            if not any((known.code, known.place) == ("missing-glyph", source.place) for known in context.problems):
                context.report_missing(own, source)

    def blamed(self, place: Place) -> Place:
        """A user cannot mend a built-in template, so its problems go to the deck."""
        return self.deck.place_of("rulebook", "game") if is_bundled(place.file) else place

    def origin(self, what: str, place: Place) -> Origin:
        return Origin(what, self.blamed(place))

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
