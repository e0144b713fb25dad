"""Styled text to measured chunks, ready to be broken into lines at any size."""

import re
import sys
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby
from operator import itemgetter
from typing import NamedTuple

from deckgen.colours import Colour
from deckgen.draw.text.fonts import FontChoice
from deckgen.draw.text.markup import Span
from deckgen.draw.text.segments import (
    WordBreak,
    direction_levels,
    han_region,
    is_web_address,
    unbreakable_ends,
    word_breaks,
)
from deckgen.draw.text.shaping import Shaper, graphemes
from deckgen.drawing import Word

ICON_ABOVE, ICON_BELOW, ICON_PADDING = 0.94, 0.24, 0.04  # ems
_ICON = "\ufffc"
_SOFT_HYPHEN = "\xad"
_LIST_MARKER = re.compile(r" *(?:[-•–]|\d{1,2}[.)]) +")
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")


class Piece(NamedTuple):
    """A word or an icon. Measures are in ems."""

    content: Word | str
    width: float
    look: tuple[bool, bool, Colour | None]  # slanted, thickened, colour
    level: int


class Run(NamedTuple):
    span: Span
    level: int


class Chunk(NamedTuple):
    """What must stay on one line."""

    pieces: tuple[Piece, ...]
    spaces: tuple[Piece, ...]  # after it, unless it ends the line
    width: float
    space_width: float
    above: float
    below: float
    missing: str
    runs: tuple[Run, ...]
    hyphenated: "Chunk | None" = None  # as it is at the end of a line, if it ends in a soft hyphen


class Paragraph(NamedTuple):
    chunks: list[Chunk]
    level: int
    mixed: bool  # whether anything runs right to left
    font: FontChoice
    hang: float = 0  # the indent of its lines after the first


def hanging(paragraph: Paragraph) -> Paragraph:
    """A list item, with its lines starting after its dash or number. Any other paragraph is left as it is."""
    text, width = "", 0.0
    for chunk in paragraph.chunks[: min(len(paragraph.chunks) - 1, 2)]:  # spaces before the marker are a chunk
        text += "".join(run.span.text for run in chunk.runs)
        width += chunk.width + chunk.space_width
        if _LIST_MARKER.fullmatch(text):
            return paragraph._replace(hang=width)
    return paragraph


def _between_spaces(chunks: Sequence[Chunk]) -> list[list[Chunk]]:
    words: list[list[Chunk]] = [[]]
    for chunk in chunks:
        words[-1].append(chunk)
        if chunk.spaces:
            words.append([])
    return words


class Measurer:
    """Shapes each different word once, however many cards it is on."""

    def __init__(self, shaper: Shaper, icon_aspect: Callable[[str], float]) -> None:
        self._shaper = shaper
        self._icon_aspect = icon_aspect
        self._chunks: dict[tuple[FontChoice, tuple[Run, ...]], Chunk] = {}
        self._plain: dict[tuple[FontChoice, Span], dict[str, Chunk]] = {}
        self._pieces: dict[tuple[FontChoice, Run], tuple[list[Piece], str]] = {}

    def paragraphs(self, spans: Sequence[Span], font: FontChoice) -> list[Paragraph]:
        lines: list[list[Span]] = [[]]
        for span in spans:
            if span.text.isascii() and span.text.isprintable():
                lines[-1].append(span)
                continue
            cleaned = unicodedata.normalize("NFC", span.text).replace("\t", " ").replace(_ICON, "\ufffd")
            first, *others = (span._replace(text=text) for text in _LINE_BREAK.split(cleaned))
            lines[-1].append(first)
            lines += [[other] for other in others]
        return [self._paragraph([span for span in line if span.text], font) for line in lines]

    def split_wider_than(self, paragraph: Paragraph, width: float) -> Paragraph:
        """The last resort for a word longer than the line: hyphenate it."""
        if all((chunk.hyphenated or chunk).width <= width for chunk in paragraph.chunks):
            return paragraph
        chunks: list[Chunk] = []
        for word in _between_spaces(paragraph.chunks):
            in_address = is_web_address("".join(run.span.text for chunk in word for run in chunk.runs))
            for chunk in word:
                if (chunk.hyphenated or chunk).width <= width:
                    chunks.append(chunk)
                else:
                    chunks += self._split(chunk, paragraph.font, width, in_address)
        return paragraph._replace(chunks=chunks)

    def _split(self, chunk: Chunk, font: FontChoice, width: float, in_address: bool) -> Iterator[Chunk]:
        letters = [
            (number, letter)
            for number, (span, _) in enumerate(chunk.runs)
            for letter in ([_ICON] if span.is_icon else graphemes(span.text))
        ]
        breaks = word_breaks([letter for _, letter in letters], in_address)
        breaks[len(letters)] = WordBreak(sys.maxsize, chunk.hyphenated is not None)

        def measured(start: int, end: int, hyphen: bool) -> Chunk:
            runs = []
            for number, group in groupby(letters[start:end], itemgetter(0)):
                span, level = chunk.runs[number]
                text = span.text if span.is_icon else "".join(letter for _, letter in group)
                runs.append(Run(span._replace(text=text), level))
            if hyphen and not span.is_icon:
                runs[-1] = Run(span._replace(text=text + _SOFT_HYPHEN), level)
            return self._chunk(tuple(runs), font)

        reach = list(accumulate((measured(at, at + 1, False).width for at in range(len(letters))), initial=0.0))
        start = 0
        while start < len(letters):
            furthest = max(bisect_right(reach, reach[start] + width) - 1, start + 1)
            best_first = sorted(range(furthest, start, -1), key=lambda end: -breaks[end].quality)
            for end in [*best_first, start + 1]:
                part = measured(start, end, breaks[end].hyphen)
                if (part.hyphenated or part).width <= width:
                    break
            yield part
            start = end

    def _paragraph(self, spans: list[Span], font: FontChoice) -> Paragraph:
        text = "".join([_ICON if span.is_icon else span.text for span in spans])
        if not text:
            return Paragraph([], 0, False, font)
        ends = unbreakable_ends(text)
        stretches = zip([0, *ends], ends, strict=False)
        if len(spans) == 1 and text.isascii():  # nearly all card text
            style = Span("", *spans[0][1:])
            known = self._plain.setdefault((font, style), {})
            words = [text[start:end] for start, end in stretches]
            for word in words:
                if word not in known:
                    known[word] = self._chunk((Run(Span(word, *style[1:]), 0),), font)
            return Paragraph([known[word] for word in words], 0, False, font)

        font = font._replace(region=han_region(text))
        base, levels = direction_levels(text)
        owners = [number for number, span in enumerate(spans) for _ in range(1 if span.is_icon else len(span.text))]
        chunks = []
        for start, end in stretches:
            runs = []
            for (owner, level), group in groupby(range(start, end), lambda i: (owners[i], levels[i] if levels else 0)):
                span, shown = spans[owner], "".join([text[index] for index in group])
                runs.append(Run(span if span.is_icon else span._replace(text=shown), level))
            chunks.append(self._chunk(tuple(runs), font))
        return Paragraph(chunks, base, levels is not None, font)

    def _chunk(self, runs: tuple[Run, ...], font: FontChoice) -> Chunk:
        if known := self._chunks.get((font, runs)):
            return known
        if any(_SOFT_HYPHEN in run.span.text for run in runs):
            return self._chunks.setdefault((font, runs), self._with_soft_hyphens(runs, font))
        pieces: list[Piece] = []
        missing = ""
        for span, level in runs:
            word = span.text.rstrip(" ")
            for text in filter(None, (word, span.text[len(word) :])):
                shaped, lacking = self._shaped(Run(Span(text, *span[1:]), level), font)
                pieces += shaped
                missing += lacking
        end = len(pieces)
        while end and isinstance(last := pieces[end - 1].content, Word) and not last.text.strip(" "):
            end -= 1
        words = [piece.content for piece in pieces]
        self._chunks[font, runs] = chunk = Chunk(
            tuple(pieces[:end]),
            tuple(pieces[end:]),
            sum([piece.width for piece in pieces[:end]]),
            sum([piece.width for piece in pieces[end:]]),
            max([word.above if isinstance(word, Word) else ICON_ABOVE for word in words], default=0),
            max([word.below if isinstance(word, Word) else ICON_BELOW for word in words], default=0),
            missing,
            runs,
        )
        return chunk

    def _with_soft_hyphens(self, runs: tuple[Run, ...], font: FontChoice) -> Chunk:
        bare = tuple(Run(span._replace(text=span.text.replace(_SOFT_HYPHEN, "")), level) for span, level in runs)
        if not runs[-1].span.text.endswith(_SOFT_HYPHEN):
            return self._chunk(bare, font)
        span, level = bare[-1]
        hyphenated = self._chunk((*bare[:-1], Run(span._replace(text=span.text + "-"), level)), font)
        return self._chunk(bare, font)._replace(hyphenated=hyphenated)

    def _shaped(self, run: Run, font: FontChoice) -> tuple[list[Piece], str]:
        span, level = run
        if span.is_icon:
            width = self._icon_aspect(span.text) * (ICON_ABOVE + ICON_BELOW) + 2 * ICON_PADDING
            return [Piece(span.text, width, (False, False, None), level)], ""
        if (font, run) not in self._pieces:
            choice = FontChoice(font.family, font.bold or span.bold, font.italic != span.italic, font.region)
            shaped, missing = self._shaper.shape(span.text, choice, level % 2 == 1)
            pieces = [Piece(word, word.width, (slant, thick, span.colour), level) for word, slant, thick in shaped]
            self._pieces[font, run] = pieces, missing
        return self._pieces[font, run]
