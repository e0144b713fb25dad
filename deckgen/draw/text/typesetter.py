"""Breaking text into lines, shrinking it to fit, and placing it."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from deckgen.base.colours import INK, Colour
from deckgen.base.units import POINT
from deckgen.draw.text.fonts import FontChoice
from deckgen.draw.text.markup import Span
from deckgen.draw.text.paragraphs import (
    ICON_ABOVE,
    ICON_BELOW,
    ICON_PADDING,
    Chunk,
    Inline,
    Measurer,
    Paragraph,
    in_visual_order,
    with_hanging_indent,
)
from deckgen.draw.text.shaping import Shaper
from deckgen.model.catalogue import ENGLISH
from deckgen.model.drawing import Box, Group, Item, Matrix, Text, walk
from deckgen.model.geometry import extent

SMALLEST_TYPE = 6.0  # points
SMALLEST_LIGHT_TYPE = 8.0  # ink spreads into light letters on a dark background
_CAP_HEIGHT = 0.68
_SHRINK_STEP = 0.96
_SLIGHT_SHRINK = 0.8
_SQUEEZES = (0.92, 0.84)
_HEADING_HEADROOM = 1.25
_TOLERANCE = 1e-6

Inks = Sequence[tuple[Colour, Colour]]  # each line's colour and background, in place of the style's


class Style(NamedTuple):
    size: float = 9  # points
    font: str = "text"  # "text", "display" or one of the deck's
    bold: bool = False
    italic: bool = False
    colour: Colour = INK
    align: str = "left"  # left, centre, right; a right-to-left paragraph takes left to mean its own start
    line_height: float = 1.25
    background: Colour | None = None  # None takes it to be white under dark text, and dark under light
    hang: bool = False  # whether list items get a hanging indent, in `fit`


class Line(NamedTuple):
    """Measures are in ems."""

    chunks: list[Chunk]
    width: float
    above: float
    below: float
    paragraph: Paragraph
    hang: float = 0  # blank at its start, and part of its width


class PlacedLine(NamedTuple):
    """A line, positioned and drawn."""

    box: Box  # round its ink
    items: Sequence[Item]

    def letters(self) -> list[Box]:
        """The room that each letter or icon takes."""
        boxes: list[Box | None] = []
        for item, matrix in walk(self.items):
            if not isinstance(item, Text):
                continue
            em, x = item.size * POINT, item.x
            for word in item.words:
                for text, glyphs in word.clusters:
                    width = sum(glyph[1] for glyph in glyphs) * em / word.font.units_per_em
                    if width and text.strip():
                        letter = Box(x, item.y - word.above * em, width, (word.above + word.below) * em)
                        boxes.append(matrix.bounds(letter))
                    x += width
        boxes += [extent(item) for item in self.items if not any(isinstance(one, Text) for one, _ in walk([item]))]
        return [box for box in boxes if box]


class Fitted(NamedTuple):
    items: list[Item]  # empty when it does not fit
    fits: bool
    size: float
    ink: Box  # what the text really covers
    missing: str  # characters that no font has
    split_word: bool
    lines: Sequence[PlacedLine] = ()


class Typesetter:
    def __init__(
        self,
        shaper: Shaper,
        icon_aspect: Callable[[str], float],
        draw_icon: Callable[[str, Box, Style], Sequence[Item]],
        language: str = ENGLISH,
    ) -> None:
        self._measurer = Measurer(shaper, icon_aspect, language)
        self._draw_icon = draw_icon

    def lines(self, spans: Sequence[Span], style: Style, width: float) -> list[Line]:
        """For flowing text: lines at most `width` mm wide. Pass them to `missing_from`, so no character is lost."""
        lines = self._flowed(spans, style, width)
        # Words are hyphenated only where it saves a line, and never in a heading.
        if len(lines) > 1 and style.font != "display" and (soft := self._measurer.with_soft_hyphens(spans)):
            return min(lines, self._flowed(soft, style, width), key=len)
        return lines

    def _flowed(self, spans: Sequence[Span], style: Style, width: float) -> list[Line]:
        room, font = width / (style.size * POINT), FontChoice(style.font, style.bold, style.italic)
        paragraphs = self._measurer.paragraphs(spans, font, room)
        return [line for one in paragraphs for line in _wrap(self._measurer.split_wider_than(one, room), room)]

    def fit(
        self,
        spans: Sequence[Span],
        style: Style,
        box: Box,
        floor: float,
        valign: str = "middle",
        inks: Inks = (),
        squeeze_from: float = SMALLEST_LIGHT_TYPE,
    ) -> Fitted:
        """The text in `box`, as large as `style.size` if it can be and never below `floor`.

        Display type of at least `squeeze_from` points may also be narrowed.
        """
        fitted = self._shrunk(spans, style, box, floor, valign, inks)
        is_cramped = not fitted.fits or fitted.split_word or fitted.size < style.size
        if is_cramped and style.font != "display" and (soft := self._measurer.with_soft_hyphens(spans)):
            hyphenated = self._shrunk(soft, style, box, floor, valign, inks)
            return max(fitted, hyphenated, key=lambda one: (one.fits, not one.split_word, one.size))
        if fitted.size < squeeze_from or style.font != "display":
            return fitted
        # A long name that may shrink no further looks better a little narrow than split or refused.
        for squeeze in _SQUEEZES:
            if fitted.fits and not fitted.split_word:
                break
            wider = box._replace(width=box.width / squeeze)
            wide = self._shrunk(spans, style._replace(size=min(floor, style.size)), wider, floor, valign, inks)
            if wide.fits and not wide.split_word:
                narrowing = Matrix(squeeze, 0, 0, 1, box.x * (1 - squeeze), 0)
                lines = [PlacedLine(narrowing.bounds(line.box), [Group(line.items, narrowing)]) for line in wide.lines]
                fitted = wide._replace(
                    items=[Group(wide.items, narrowing)], ink=narrowing.bounds(wide.ink), lines=lines
                )
        return fitted

    def _shrunk(self, spans: Sequence[Span], style: Style, box: Box, floor: float, valign: str, inks: Inks) -> Fitted:
        font, floor = FontChoice(style.font, style.bold, style.italic), min(floor, style.size)
        # A name or heading is better a little smaller than parted where it has no space.
        least = max(floor, style.size * _SLIGHT_SHRINK) if style.font == "display" else style.size
        paragraphs = self._measurer.paragraphs(spans, font, box.width / (least * POINT))
        missing = "".join([chunk.missing for paragraph in paragraphs for chunk in paragraph.chunks])
        paragraphs = list(map(with_hanging_indent, paragraphs)) if style.hang else paragraphs
        longest = max(
            [(chunk.hyphenated or chunk).width + one.hang for one in paragraphs for chunk in one.chunks], default=0
        )
        split_word = longest * floor * POINT > box.width + _TOLERANCE
        if split_word and longest * floor * POINT > box.width * (box.height / (floor * POINT) + 1) * 2:
            return Fitted([], False, floor, box, missing, split_word)  # far too long, and splitting it would be slow
        size = min(style.size, round(floor * 1.25, 1)) if split_word else style.size
        while True:
            em = size * POINT
            room = box.width / em + _TOLERANCE
            if split_word or longest <= room:
                broken = paragraphs
                if split_word:
                    broken = [self._measurer.split_wider_than(paragraph, room) for paragraph in paragraphs]
                wrapped = [_wrap(paragraph, room) for paragraph in broken]
                if sum(map(len, wrapped)) * style.line_height * em < box.height + style.line_height * em + _TOLERANCE:
                    lines = [line for own in wrapped for line in (_balanced(own) if style.align == "centre" else own)]
                    offsets = _baselines(lines, style.line_height)
                    height = (lines[0].above + offsets[-1] + lines[-1].below) * em
                    # A heading that wraps needs a margin, since its box is usually made for one line.
                    headroom = _HEADING_HEADROOM if style.font == "display" and len(lines) > 1 and size > floor else 1
                    if height * headroom <= box.height + _TOLERANCE and max([line.width for line in lines]) <= room:
                        placed, ink = self._place(lines, offsets, Style(size, *style[1:]), box, valign, inks)
                        items = [item for line in placed for item in line.items]
                        return Fitted(items, True, size, ink, missing, split_word, placed)
            if size <= floor:
                return Fitted([], False, size, box, missing, split_word)
            size = max(floor, round(min(size * _SHRINK_STEP, size - 0.1), 1))

    def draw_line(self, line: Line, style: Style, x: float, baseline: float, width: float) -> list[Item]:
        """One line, aligned in the `width` that starts at `x`."""
        em = style.size * POINT
        x += _indent(line, style, width) + (0 if line.paragraph.level else line.hang * em)
        pieces: list[Inline] = []
        for chunk in line.chunks[:-1]:
            pieces += chunk.pieces
            pieces += chunk.spaces
        pieces += line.chunks[-1].pieces if line.chunks else ()
        if line.paragraph.mixed:
            pieces = in_visual_order(pieces)

        items: list[Item] = []
        words, current = [], None
        for content, advance, look, _ in pieces:
            if isinstance(content, str):
                top, height = baseline - ICON_ABOVE * em, (ICON_ABOVE + ICON_BELOW) * em
                box = Box(x + ICON_PADDING * em, top, (advance - 2 * ICON_PADDING) * em, height)
                items += self._draw_icon(content, box, style)
                current = None
            elif current == (content.font, look):
                words.append(content)
            else:
                words, current = [content], (content.font, look)
                slanted, thickened, colour = look
                items.append(Text(x, baseline, words, style.size, colour or style.colour, slanted, thickened))
            x += advance * em
        return items

    def _place(
        self, lines: list[Line], offsets: list[float], style: Style, box: Box, valign: str, inks: Inks
    ) -> tuple[list[PlacedLine], Box]:
        em = style.size * POINT
        above, depth = lines[0].above * em, (offsets[-1] + lines[-1].below) * em
        # Align by capitals and baseline, so that cards match whatever their letters; then keep the ink in the box.
        if valign == "top":
            first = box.y + 0.8 * em
        elif valign == "bottom":
            first = box.bottom - (offsets[-1] + 0.25) * em
        else:
            first = box.y + (box.height + (_CAP_HEIGHT - offsets[-1]) * em) / 2
        first = min(max(first, box.y + above), box.bottom - depth)
        placed: list[PlacedLine] = []
        left, right = box.right, box.x
        for line, offset in zip(lines, offsets, strict=True):
            start, baseline = box.x + _indent(line, style, box.width), first + offset * em
            if line.chunks:
                if len(placed) < len(inks):
                    style = style._replace(colour=inks[len(placed)][0], background=inks[len(placed)][1])
                ink = Box(start, baseline - line.above * em, line.width * em, (line.above + line.below) * em)
                placed.append(PlacedLine(ink, self.draw_line(line, style, box.x, baseline, box.width)))
            left, right = min(left, start), max(right, start + line.width * em)
        return placed, Box(left, first - above, right - left, above + depth)


def missing_from(lines: Sequence[Line]) -> str:
    return "".join(chunk.missing for line in lines for chunk in line.chunks)


def _indent(line: Line, style: Style, width: float) -> float:
    spare = width - line.width * style.size * POINT
    if line.paragraph.hang:  # a list item keeps to its starting edge
        return spare if line.paragraph.level else 0
    if style.align == "centre":
        return spare / 2
    return spare if style.align == "right" or line.paragraph.level else 0


def _wrap(paragraph: Paragraph, room: float) -> list[Line]:
    lines = []
    chunks: list[Chunk] = []
    width = space = above = below = hang = 0.0
    for chunk in paragraph.chunks:
        _, _, own_width, own_space, own_above, own_below, _, _, hyphenated = chunk
        if chunks and width + space + (hyphenated.width if hyphenated else own_width) > room:
            if last := chunks[-1].hyphenated:
                width, chunks[-1] = width + last.width - chunks[-1].width, last
            lines.append(Line(chunks, width, above, below, paragraph, hang))
            chunks, space, above, below = [], 0.0, 0.0, 0.0
            width = hang = paragraph.hang
        chunks.append(chunk)
        width += space + own_width
        space = own_space
        above = own_above if own_above > above else above
        below = own_below if own_below > below else below
    return [*lines, Line(chunks, width, above, below, paragraph, hang)]


def _balanced(lines: list[Line]) -> list[Line]:
    """The same number of lines, of nearly equal length, so that centred text does not end in a single word."""
    while 1 < len(lines) < 6 and not lines[0].paragraph.hang:
        widest = max([line.width for line in lines])
        if lines[-1].width > 0.75 * widest:
            break
        narrower = _wrap(lines[0].paragraph, widest - 0.01)
        if len(narrower) > len(lines) or max([line.width for line in narrower]) >= widest:
            break
        lines = narrower
    return lines


def _baselines(lines: list[Line], line_height: float) -> list[float]:
    """How far each baseline is below the first. Lines move apart wherever their ink would touch."""
    steps = [max(line_height, upper.below + lower.above + 0.02) for upper, lower in pairwise(lines)]
    return list(accumulate(steps, initial=0.0))
