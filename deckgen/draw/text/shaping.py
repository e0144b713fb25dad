"""Characters to positioned glyphs, with HarfBuzz, falling back from font to font."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, groupby
from typing import NamedTuple

import uharfbuzz as hb

from deckgen.draw.text.fonts import EMOJI, FontBook, FontChoice, Typeface, bundled_typeface
from deckgen.model.drawing import Cluster, Font, Word

_SEMIBOLD = 600


class Shaped(NamedTuple):
    word: Word
    slanted: bool
    thickened: bool


class Shaper:
    def __init__(self, fonts: FontBook) -> None:
        self.fonts = fonts
        self.used: set[Typeface] = set()
        self._primary = cache(fonts.primary)

    def shape(self, text: str, choice: FontChoice, right_to_left: bool) -> tuple[list[Shaped], str]:
        """`text` as words in reading order, and the characters that no font has."""
        primary = self._primary(choice)
        # Below Greek there is one script and no emoji, so most words take this short cut.
        if max(text) < "\u0370" and (word := word_in(text, primary.font, right_to_left)):
            return [_styled(word, primary, choice)], ""

        shaped, missing = [], ""
        for run in _script_runs(text):
            for typeface, part in self._by_typeface(run, primary, choice):
                if typeface and (word := word_in(part, typeface.font, right_to_left)):
                    shaped.append(_styled(word, typeface, choice))
                    self.used.add(typeface)
                else:
                    missing += part
        return shaped, missing

    def _by_typeface(self, run: str, primary: Typeface, choice: FontChoice) -> Iterator[tuple[Typeface | None, str]]:
        def first_with(text: str, candidates: Iterable[Typeface]) -> Typeface | None:
            return next((typeface for typeface in candidates if word_in(text, typeface.font, False)), None)

        def for_grapheme(grapheme: str) -> Typeface | None:
            emoji = [bundled_typeface(EMOJI, choice)] if _is_emoji(grapheme) else []
            system = self.fonts.from_system(grapheme[0], choice)
            return first_with(grapheme, chain(emoji, [primary], self.fonts.fallbacks(choice), system))

        # A word looks best in one font, and joined scripts need it. Punctuation alone is no reason to switch.
        fallbacks = self.fonts.fallbacks(choice)
        letters = "".join(character for character in run if character.isalpha())
        primary_has_letters = not letters or first_with(letters, [primary])
        if not _is_emoji(run) and (single := first_with(run, [primary] if primary_has_letters else fallbacks)):
            yield single, run
        else:
            yield from ((typeface, "".join(part)) for typeface, part in groupby(graphemes(run), for_grapheme))


@lru_cache(maxsize=8192)
def word_in(text: str, font: Font, right_to_left: bool) -> Word | None:
    """None when the font would print a box, or nothing, for any of `text`."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character) for character in text])
    buffer.direction = "rtl" if right_to_left else "ltr"
    buffer.guess_segment_properties()
    hb.shape(font.shaper, buffer)
    by_start: dict[int, list[tuple[int, int, int, int]]] = {}
    for info, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        if info.codepoint == 0:
            return None
        by_start.setdefault(info.cluster, []).append((info.codepoint, at.x_advance, at.x_offset, at.y_offset))

    starts = sorted(by_start)
    ends = dict(zip(starts, [*starts[1:], len(text)], strict=True))
    clusters, width, above, below = [], 0, 0, 0
    for start, glyphs in by_start.items():
        shown, inked = text[start : ends[start]], False
        for glyph, advance, _, rise in glyphs:
            top, bottom = _top_and_bottom(font, glyph)
            width += advance
            if top != bottom:
                inked, above, below = True, max(above, top + rise), max(below, -bottom - rise)
        if not inked and not all(map(_is_invisible, shown)):
            return None
        clusters.append(Cluster(shown, tuple(glyphs)))
    em = font.units_per_em
    return Word(text, font, tuple(clusters), width / em, above / em, below / em)


@lru_cache(maxsize=8192)
def _top_and_bottom(font: Font, glyph: int) -> tuple[int, int]:
    extents = font.shaper.get_glyph_extents(glyph)
    return (extents.y_bearing, extents.y_bearing + extents.height) if extents else (0, 0)


def graphemes(text: str) -> list[str]:
    """What a reader sees as single characters."""
    import regex

    return regex.findall(r"\X", text)


def _styled(word: Word, typeface: Typeface, choice: FontChoice) -> Shaped:
    is_letters = not word.font.name.startswith(EMOJI)
    slanted = choice.italic and not typeface.italic and is_letters
    return Shaped(word, slanted, choice.bold and typeface.weight < _SEMIBOLD and is_letters)


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Zs", "Cf") or "\ufe00" <= character <= "\ufe0f"


def _is_emoji(text: str) -> bool:
    if max(text) < "\u231a":
        return False

    import regex

    return bool(regex.search(r"\p{Emoji_Presentation}|\ufe0f", text))


def _script_runs(text: str) -> Iterator[str]:
    """`text` cut where its script changes, since HarfBuzz shapes one script at a time."""
    if all(character < "\u0370" or not character.isalpha() for character in text):
        yield text
        return

    from fontTools.unicodedata import script

    start, current = 0, ""
    for index, character in enumerate(text):
        if (own := script(character)) not in ("Zyyy", "Zinh", "Zzzz", current):
            if current:
                yield text[start:index]
                start = index
            current = own
    yield text[start:]
