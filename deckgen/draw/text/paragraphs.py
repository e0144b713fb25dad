"""Styled text to measured chunks: where a line may break, how to hyphenate, and which way each part runs."""

import re
import sys
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby, pairwise
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from deckgen.base.colours import Colour
from deckgen.base.languages import han_region
from deckgen.draw.text.fonts import FontChoice
from deckgen.draw.text.markup import Span
from deckgen.draw.text.shaping import Shaper, graphemes
from deckgen.model.catalogue import ENGLISH, base_language
from deckgen.model.drawing import Word

if TYPE_CHECKING:
    from budoux import Parser
    from pyphen import Pyphen

_WIDE = r"\u2e80-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"  # Korean breaks at spaces, so is not here
_NEVER_FIRST = "、。，．・：；？！ー〜々ゝゞヽヾ）］｝」』】〕〉》’”…"
_NEVER_FIRST += "ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ,.:;?!)\\]%\u3099\u309a"
_NEVER_LAST = "（［｛「『【〔〈《‘“(\\["
_LATIN_BREAKS = r"(?<= )(?! |[?!:;»](?: |$))|(?<=[^\W\d]{2}[-/])(?=[^\W\d]{2})"
_BREAKS = re.compile(_LATIN_BREAKS)
_ALL_BREAKS = (
    rf"{_LATIN_BREAKS}|(?<=[\u200b\xad—])(?! )"
    rf"|(?<![{_NEVER_LAST}])(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?![ {_NEVER_FIRST}\ufe00-\ufe0f\U000e0100-\U000e01ef])"
)
_WEB_ADDRESS = re.compile(r"://|\w@\w|\bwww\.|\w\.[a-z]{2,}(?:/|\W*$)")
# Thai, Lao, Tibetan, Burmese, Khmer, Korean, Chinese and Japanese never take a hyphen.
_NO_HYPHENS = re.compile(rf"[\u0e00-\u109f\u1780-\u17ff\uac00-\ud7af{_WIDE}]")
_LEADING_VOWELS, _TRAILING_VOWELS = "เแโใไເແໂໃໄ", "ะาๅๆฯະາໆ"  # Thai and Lao; they stay with their consonant
_THAI = re.compile("[ก-ฺเ-๎]+")
_VOWELS = "aeiouyæøœıαεηιουωаеиоуыэюяіє"
_SYLLABLE_START = re.compile(rf"(?:s?ch[lr]?|[gpstw]h|[bcfgkp]l|[bcdfgkpt]r|qu|[^\W\d_{_VOWELS}])(?=[{_VOWELS}])")
_LONG_WORD = re.compile(r"(?<![\w@./\xad])[^\W\d_]{8,60}(?![\w@/\xad]|\.\w)")  # and no part of an address
_FRENCH_SPACE = re.compile(r"(?<=«) | (?=[;:!?»%])")

ICON_ABOVE, ICON_BELOW, ICON_PADDING = 0.94, 0.24, 0.04  # ems
_ICON = "\ufffc"
_SOFT_HYPHEN = "\xad"
_LIST_MARKER = re.compile(r" *(?:[-•–]|\d{1,2}[.)]) +")
_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")


class WordBreak(NamedTuple):
    """A place to split a word that is too long for a line."""

    quality: int  # the best that fits is taken
    hyphen: bool


def _break_positions(text: str) -> list[int]:
    """The index after each place where a line may break, and then the length of `text`."""
    matches = _BREAKS.finditer(text) if text.isascii() else re.finditer(_ALL_BREAKS, text)
    return [*(match.start() for match in matches if 0 < match.start() < len(text)), len(text)]


@cache
def _thai_parser() -> "Parser":
    from budoux.parser import load_default_thai_parser

    return load_default_thai_parser()


def _thai_word_ends(text: str) -> Iterator[int]:
    """Thai puts spaces only between phrases, so a model finds the words."""
    for phrase in _THAI.finditer(text):
        for end in accumulate(map(len, _thai_parser().parse(phrase[0])), initial=phrase.start()):
            before, after = text[end - 1 : end], text[end : end + 1]
            starts_word = after.isalnum() and after not in _TRAILING_VOWELS
            if starts_word and before not in _LEADING_VOWELS + _NEVER_LAST + "\"'«\xa0\u202f\u2060":
                yield end


@cache
def _dictionary(language: str) -> "Pyphen | None":
    """Of hyphenation. English has none: any deck that names no language is taken to be in it."""
    if base_language(language) == ENGLISH:
        return None
    import pyphen

    known = pyphen.language_fallback(language)
    return pyphen.Pyphen(lang=known, left=3, right=3) if known else None


def _word_breaks(letters: Sequence[str], in_address: bool, dictionary: "Pyphen | None") -> dict[int, WordBreak]:
    """How good a break would be before each letter but the first, and whether it needs a hyphen.

    Where the dictionary has no break, a syllable is taken to start at the consonant before a vowel.
    """
    unaccented = "".join(unicodedata.normalize("NFD", letter.lower())[0] for letter in letters)
    syllables = {match.start() for match in _SYLLABLE_START.finditer(unaccented)}
    words = re.finditer(r"[^\W\d_]+", "".join(letter[0] for letter in letters))
    proper = {word.start() + at for word in words for at in dictionary.positions(word[0])} if dictionary else set()
    length = len(unaccented.rstrip(" .,:;?!)’”"))
    breaks = {}
    for index in range(1, len(letters)):
        before, after = letters[index - 1][0], letters[index][0]
        is_inside_word = before.isalnum() and after.isalnum()
        if in_address:  # a hyphen would be read as part of it
            breaks[index] = WordBreak(int(after in "./?#&@_" and before not in ":/"), False)
        elif _NO_HYPHENS.match(before) or _NO_HYPHENS.match(after):
            is_clean = before not in _LEADING_VOWELS + _NEVER_LAST and after not in _TRAILING_VOWELS + _NEVER_FIRST
            breaks[index] = WordBreak(2 if is_clean else 0, False)
        elif before == "–" and after.isalpha():
            breaks[index] = WordBreak(3, False)
        elif not is_inside_word:
            is_clean = after not in "'’”»" + _NEVER_FIRST and before not in "'’«" + _NEVER_LAST
            breaks[index] = WordBreak(2 if is_clean else -1, before in "'’" or after in "'’")
        elif index in proper:
            breaks[index] = WordBreak(3, True)
        elif 2 <= index <= length - 3:
            breaks[index] = WordBreak(2 if index in syllables else 1, True)
        else:
            breaks[index] = WordBreak(0, True)
    return breaks


def _direction_levels(text: str) -> tuple[int, list[int] | None]:
    """The paragraph's bidi level and each character's; odd is right to left. None when all run left to right."""
    kinds = [] if text.isascii() else [unicodedata.bidirectional(character) for character in text]
    backwards = kinds.count("R") + kinds.count("AL")
    if not backwards and "AN" not in kinds:
        return 0, None

    from bidi import algorithm

    # The first letter decides unless outnumbered, so an English sentence may open with an Arabic name.
    opens_left = next((kind == "L" for kind in kinds if kind in ("L", "R", "AL")), True)
    base = int(backwards > kinds.count("L") * (3 if opens_left else 1))
    storage = {**algorithm.get_empty_storage(), "base_level": base, "base_dir": "LR"[base]}
    # python-bidi predates the isolate controls and has no class for unassigned characters: both count as neutral.
    kinds = ["ON" if kind in ("LRI", "RLI", "FSI", "PDI", "") else kind for kind in kinds]
    storage["chars"] = [{"level": base, "type": kind, "orig": kind, "index": i} for i, kind in enumerate(kinds)]
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    resolved = {character["index"]: character["level"] for character in storage["chars"]}
    levels: list[int] = []
    for index in range(len(text)):  # joiners drop out of the algorithm, and go with what they follow
        levels.append(resolved.get(index, levels[-1] if levels else base))
    # Brackets that ran different ways would both open, or both close.
    for match in re.finditer(r"\([^()]*\)|\[[^\[\]]*\]", text):
        first, last = match.start(), match.end() - 1
        levels[first] = levels[last] = min(levels[first], levels[last])
    return base, levels


class Inline(NamedTuple):
    """A word or an icon. Measures are in ems."""

    content: Word | str
    width: float
    look: tuple[bool, bool, Colour | None]  # slanted, thickened, colour
    level: int


class Run(NamedTuple):
    span: Span
    level: int


class Chunk(NamedTuple):
    """The text between two places where a line may break."""

    pieces: tuple[Inline, ...]
    spaces: tuple[Inline, ...]  # after it, unless it ends the line
    width: float
    space_width: float
    above: float
    below: float
    missing: str
    runs: tuple[Run, ...]
    hyphenated: "Chunk | None" = None  # as it is at the end of a line, if it ends in a soft hyphen

    @property
    def text(self) -> str:
        return "".join(run.span.text for run in self.runs)


class Paragraph(NamedTuple):
    chunks: list[Chunk]
    level: int
    mixed: bool  # whether anything runs right to left
    font: FontChoice
    hang: float = 0  # the indent of its lines after the first


def in_visual_order(pieces: Sequence[Inline]) -> list[Inline]:
    """One line's pieces from left to right."""
    ordered = list(pieces)
    for depth in range(max((piece.level for piece in pieces), default=0), 0, -1):
        start = 0
        for index in range(len(ordered) + 1):
            if index == len(ordered) or ordered[index].level < depth:
                ordered[start:index] = ordered[start:index][::-1]
                start = index + 1
    return ordered


def with_hanging_indent(paragraph: Paragraph) -> Paragraph:
    """A list item, with its lines starting after its dash or number. Any other paragraph is left as it is."""
    text, width = "", 0.0
    for chunk in paragraph.chunks[: min(len(paragraph.chunks) - 1, 2)]:  # spaces before the marker are a chunk
        text += chunk.text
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

    def __init__(self, shaper: Shaper, icon_aspect: Callable[[str], float], language: str) -> None:
        self._shaper, self._language = shaper, language
        self._icon_aspect = icon_aspect
        self._chunks: dict[tuple[FontChoice, tuple[Run, ...]], Chunk] = {}
        self._plain: dict[tuple[FontChoice, Span], dict[str, Chunk]] = {}
        self._pieces: dict[tuple[FontChoice, Run], tuple[list[Inline], str]] = {}

    def paragraphs(self, spans: Sequence[Span], font: FontChoice, room: float) -> list[Paragraph]:
        """A paragraph with a phrase wider than `room` ems may also break between Thai words."""
        lines: list[list[Span]] = [[]]
        for span in spans:
            if base_language(self._language) == "fr":
                span = span._replace(text=_FRENCH_SPACE.sub("\xa0", span.text))
            if span.text.isascii() and span.text.isprintable():
                lines[-1].append(span)
                continue
            cleaned = unicodedata.normalize("NFC", span.text).replace("\t", " ").replace(_ICON, "\ufffd")
            first, *others = (span._replace(text=text) for text in _LINE_BREAK.split(cleaned))
            lines[-1].append(first)
            lines += [[other] for other in others]
        return [self._paragraph([span for span in line if span.text], font, room) for line in lines]

    def with_soft_hyphens(self, spans: Sequence[Span]) -> list[Span] | None:
        """With its long words free to break; None if it has none, or the language has no dictionary."""
        if (dictionary := _dictionary(self._language)) is None:
            return None

        def softened(text: str) -> str:
            return _LONG_WORD.sub(lambda word: dictionary.inserted(word[0], _SOFT_HYPHEN), text)

        soft = [span if span.is_icon else span._replace(text=softened(span.text)) for span in spans]
        return None if soft == list(spans) else soft

    def split_wider_than(self, paragraph: Paragraph, width: float) -> Paragraph:
        """The last resort for a word longer than the line: hyphenate it."""
        width -= paragraph.hang
        if all((chunk.hyphenated or chunk).width <= width for chunk in paragraph.chunks):
            return paragraph
        chunks: list[Chunk] = []
        for word in _between_spaces(paragraph.chunks):
            in_address = bool(_WEB_ADDRESS.search("".join(chunk.text for chunk in word)))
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
        breaks = _word_breaks([letter for _, letter in letters], in_address, _dictionary(self._language))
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

    def _paragraph(self, spans: list[Span], font: FontChoice, room: float) -> Paragraph:
        text = "".join([_ICON if span.is_icon else span.text for span in spans])
        if not text:
            return Paragraph([], 0, False, font)
        ends = _break_positions(text)
        if len(spans) == 1 and text.isascii():  # nearly all card text
            style = Span("", *spans[0][1:])
            known = self._plain.setdefault((font, style), {})
            words = [text[start:end] for start, end in pairwise([0, *ends])]
            for word in words:
                if word not in known:
                    known[word] = self._chunk((Run(Span(word, *style[1:]), 0),), font)
            return Paragraph([known[word] for word in words], 0, False, font)

        font = font._replace(region=han_region(text, self._shaper.fonts.region))
        paragraph = self._cut_at(ends, spans, text, font)
        if any(chunk.width > room for chunk in paragraph.chunks) and (word_ends := set(_thai_word_ends(text))):
            return self._cut_at(sorted({*ends, *word_ends}), spans, text, font)
        return paragraph

    def _cut_at(self, ends: list[int], spans: list[Span], text: str, font: FontChoice) -> Paragraph:
        base, levels = _direction_levels(text)
        owners = [number for number, span in enumerate(spans) for _ in range(1 if span.is_icon else len(span.text))]
        chunks = []
        for start, end in pairwise([0, *ends]):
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
            return self._chunks.setdefault((font, runs), self._soft_chunk(runs, font))
        pieces: list[Inline] = []
        missing = ""
        for span, level in runs:
            word = span.text.rstrip(" ")
            for text in filter(None, (word, span.text[len(word) :])):
                shaped, its_missing = self._shaped(Run(Span(text, *span[1:]), level), font)
                pieces += shaped
                missing += its_missing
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

    def _soft_chunk(self, runs: tuple[Run, ...], font: FontChoice) -> Chunk:
        bare = tuple(Run(span._replace(text=span.text.replace(_SOFT_HYPHEN, "")), level) for span, level in runs)
        if not runs[-1].span.text.endswith(_SOFT_HYPHEN):
            return self._chunk(bare, font)
        span, level = bare[-1]
        hyphenated = self._chunk((*bare[:-1], Run(span._replace(text=span.text + "-"), level)), font)
        return self._chunk(bare, font)._replace(hyphenated=hyphenated)

    def _shaped(self, run: Run, font: FontChoice) -> tuple[list[Inline], str]:
        span, level = run
        if span.is_icon:
            width = self._icon_aspect(span.text) * (ICON_ABOVE + ICON_BELOW) + 2 * ICON_PADDING
            return [Inline(span.text, width, (False, False, None), level)], ""
        if (font, run) not in self._pieces:
            choice = FontChoice(font.family, font.bold or span.bold, font.italic != span.italic, font.region)
            shaped, missing = self._shaper.shape(span.text, choice, level % 2 == 1)
            pieces = [Inline(word, word.width, (slant, thick, span.colour), level) for word, slant, thick in shaped]
            self._pieces[font, run] = pieces, missing
        return self._pieces[font, run]
