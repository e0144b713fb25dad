"""Setting a rulebook's text at one size."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deckgen.colours import INK, Colour
from deckgen.draw.faces import Face
from deckgen.draw.markup import Span
from deckgen.draw.studio import Blame, Studio
from deckgen.draw.text import SMALLEST_TYPE, Style, missing_from
from deckgen.draw.token_sheets import TokenFace
from deckgen.drawing import Box, Item
from deckgen.problems import Place
from deckgen.resources import Files, is_bundled
from deckgen.rulebook.document import Prose
from deckgen.rulebook.strips import NEVER, UGLY, Column, Strip
from deckgen.rulebook.theme import Theme
from deckgen.units import POINT

BOOK_TYPE = 9.0  # points
_MOST_LISTED = 8
_SHORT_PARAGRAPH = 6  # lines; never parted


@dataclass(frozen=True)
class Desk:
    """What a rulebook is made from."""

    studio: Studio
    files: Files
    root: Path  # the folder of the user's template
    theme: Theme
    faces: Mapping[str, Face]  # by identity
    tokens: Sequence[TokenFace]
    missing: set[str] = field(default_factory=set)  # characters already reported


@dataclass(frozen=True)
class Pen:
    desk: Desk
    size: float  # of the body text, in points
    tallest: float  # the height of the page's text
    compact: bool = False  # for card-sized pages
    align: str = "left"

    @property
    def em(self) -> float:
        return self.size * POINT

    @property
    def scale(self) -> float:
        """Pictures grow and shrink with the type."""
        return self.size / BOOK_TYPE

    def style(self, ratio: float = 1, colour: Colour = INK, font: str = "text", bold: bool = False) -> Style:
        leading = 1.1 if font == "display" else 1.24 if self.compact else 1.38
        return Style(max(round(self.size * ratio, 1), SMALLEST_TYPE), font, bold, False, colour, self.align, leading)

    def lines(self, prose: Prose, style: Style, column: Column) -> list[Strip]:
        """A strip for each line. Neither the first nor the last is left alone on a page."""
        typesetter = self.desk.studio.typesetter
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
        lines = self.desk.studio.typesetter.lines(prose.spans, style, 1e6)
        word = max((chunk.width for line in lines for chunk in line.chunks), default=0)
        return word * style.size * POINT + 0.01, max(line.width for line in lines) * style.size * POINT + 0.01

    def label(self, text: str, box: Box, size: float, colour: Colour = INK, align: str = "centre") -> list[Item]:
        """A few words of our own in the display face, shrunk to fit."""
        style = Style(size, "display", colour=colour, align=align, line_height=1)
        return self.desk.studio.typesetter.fit([Span(text)], style, box, floor=2).items

    def report_missing(self, characters: str, place: Place) -> None:
        """Each character once, where it was typed, unless a card has said so already."""
        studio, told = self.desk.studio, self.desk.missing
        new = [character for character in dict.fromkeys(characters) if character not in told]
        told.update(new)
        by_origin: dict[Blame, str] = {}
        for character in new[:_MOST_LISTED]:
            origin = self._origin(character, place)
            by_origin[origin] = by_origin.get(origin, "") + character
        for origin, own in by_origin.items():
            if not any((known.code, known.place) == ("missing-glyph", origin.place) for known in studio.problems):
                studio.report_missing(own, origin)

    def blame(self, what: str, place: Place) -> Blame:
        """A user cannot mend a built-in template, so its problems go to the deck."""
        deck = self.desk.studio.deck
        return Blame(what, deck.place_of("rulebook", "game") if is_bundled(place.file) else place)

    def _origin(self, character: str, place: Place) -> Blame:
        deck = self.desk.studio.deck
        for key, text in (("title", deck.title), ("subtitle", deck.subtitle), ("link", deck.link)):
            if character in text:
                return Blame(f"the deck's {key}", deck.place_of(key))
        for card in deck.cards:
            for key, value in card.values.items():
                if character in value.text:
                    return Blame(f"the {key} of {card.label}", value.place, card.identity)
        return self.blame("the rulebook", place)
