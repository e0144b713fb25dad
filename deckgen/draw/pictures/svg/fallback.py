"""Naming the font for each character of an SVG's text that its own font lacks.

Left to itself, resvg sets the whole line in the first font that has them all, whatever its width and weight. With no
such font, it prints a box if the line also has a ligature.
"""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from lxml import etree

from deckgen.draw.pictures.svg.document import SVG, tag_of
from deckgen.draw.pictures.svg.picture import quoted_family
from deckgen.draw.text.fonts import Typeface
from deckgen.draw.text.shaping import graphemes, word_in

# No font has this character, so no font has the whole of a line that ends with it.
_IN_NO_FONT = "\U0010fffd"
_UNSEEN = {"font-size": "0.0001", "letter-spacing": "0", "visibility": "hidden"}
_NO_STYLE_HINTS = dict.fromkeys(map(ord, "\ufe0e\ufe0f"))  # they ask for a kind of font, which is chosen here


class _Piece(NamedTuple):
    """Characters between two tags."""

    owner: Any
    after: Any  # the child that they follow; None at the owner's start
    text: str


class _Run(NamedTuple):
    text: str
    typeface: Typeface
    is_fallback: bool


def name_fallbacks(text: Any, own: Mapping[Any, Typeface], fallbacks: Sequence[Typeface]) -> bool:
    """`own` has the font of a <text> and of each element in it. False if a line will be drawn wrongly all the same."""
    is_right = True
    for pieces in _lines(text):
        line = [piece for piece in pieces if piece.text.strip() and piece.owner in own]
        runs = [_runs(piece.text, own[piece.owner], fallbacks) for piece in line]
        inked = [run for some in runs for run in some if run.text.strip()]
        if not any(run.is_fallback for run in inked):
            continue
        is_mixed = len({run.typeface for run in inked}) > 1
        if is_mixed and not all(map(_is_letter_by_letter, inked)):
            is_right = False
            continue
        for piece, some in zip(line, runs, strict=True):
            _rewrite(piece, some, is_mixed and piece is line[-1])
    return is_right


def _lines(text: Any) -> list[list[_Piece]]:
    """As resvg shapes them: one starts wherever a position is given."""
    lines: list[list[_Piece]] = [[]]
    for event, element in etree.iterwalk(text, ("start", "end")):
        if tag_of(element) == "textPath" or (event == "start" and {"x", "y"} & set(element.attrib)):
            lines.append([])
        if event == "start":
            lines[-1].append(_Piece(element, None, element.text or ""))
        elif element is not text:
            lines[-1].append(_Piece(element.getparent(), element, element.tail or ""))
    return lines


def _runs(text: str, own: Typeface, fallbacks: Sequence[Typeface]) -> list[_Run]:
    def first_with(part: str) -> Typeface | None:
        plain = " ".join(part.split())
        return next((face for face in (own, *fallbacks) if word_in(plain, face.font, False)), None)

    if (whole := first_with(text)) is own:
        return [_Run(text, own, False)]
    letters = {first_with(letter) for letter in set(text) if letter.isalpha()}
    if whole and letters and own not in letters:  # another script, whose spaces and stops go with it
        return [_Run(text, whole, True)]
    parts = graphemes(unicodedata.normalize("NFC", text).translate(_NO_STYLE_HINTS))
    # A character that no font has is reported with the picture.
    found = groupby(parts, lambda part: (part.strip() and first_with(part)) or own)
    return [_Run("".join(run), face, face is not own) for face, run in found]


def _is_letter_by_letter(run: _Run) -> bool:
    """In a line of several fonts, resvg garbles letters that join or stack, except in ligatures such as fi."""
    is_backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in run.text)
    word = word_in(" ".join(run.text.split()), run.typeface.font, is_backwards)
    return not word or all(text.isascii() or len(text) == len(glyphs) == 1 for text, glyphs in word.clusters)


def _rewrite(piece: _Piece, runs: Sequence[_Run], ends_mixed_line: bool) -> None:
    def spans() -> Iterator[tuple[str, dict[str, str]]]:
        for run in runs:
            style = {"font-family": quoted_family(run.typeface)} if run.is_fallback else {}
            yield run.text.rstrip() if run is runs[-1] else run.text, style
        if ends_mixed_line:
            yield _IN_NO_FONT, _UNSEEN
        yield runs[-1].text[len(runs[-1].text.rstrip()) :], {}  # which is trimmed, if it ends the text

    if piece.after is None:
        piece.owner.text, index = None, 0
    else:
        piece.after.tail, index = None, piece.owner.index(piece.after) + 1
    for text, style in spans():
        if style:
            span = etree.Element(f"{SVG}tspan", style)
            span.text = text
            piece.owner.insert(index, span)
            index += 1
        elif index:
            piece.owner[index - 1].tail = (piece.owner[index - 1].tail or "") + text
        else:
            piece.owner.text = (piece.owner.text or "") + text
