"""Where a paragraph may break, and which way each part of it runs."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T")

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
_VOWELS = "aeiouyæøœıαεηιουωаеиоуыэюяіє"
_SYLLABLE_START = re.compile(rf"(?:s?ch[lr]?|[gpstw]h|[bcfgkp]l|[bcdfgkpt]r|qu|[^\W\d_{_VOWELS}])(?=[{_VOWELS}])")


class WordBreak(NamedTuple):
    """A place to split a word that is too long for a line."""

    quality: int  # the best that fits is taken
    hyphen: bool


def unbreakable_ends(text: str) -> list[int]:
    """Where each stretch that must stay on one line ends, its trailing spaces included."""
    matches = _BREAKS.finditer(text) if text.isascii() else re.finditer(_ALL_BREAKS, text)
    return [*(match.start() for match in matches if 0 < match.start() < len(text)), len(text)]


def is_web_address(word: str) -> bool:
    return bool(_WEB_ADDRESS.search(word))


def word_breaks(letters: Sequence[str], in_address: bool) -> dict[int, WordBreak]:
    """How good a break would be before each letter but the first, and whether it needs a hyphen.

    The language is unknown, so a syllable is taken to start at the consonant before a vowel.
    """
    unaccented = "".join(unicodedata.normalize("NFD", letter.lower())[0] for letter in letters)
    syllables = {match.start() for match in _SYLLABLE_START.finditer(unaccented)}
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
        elif not is_inside_word:
            is_clean = after not in "'’”»" + _NEVER_FIRST and before not in "'’«" + _NEVER_LAST
            breaks[index] = WordBreak(2 if is_clean else -1, before in "'’" or after in "'’")
        elif 2 <= index <= length - 3:
            breaks[index] = WordBreak(2 if index in syllables else 1, True)
        else:
            breaks[index] = WordBreak(0, True)
    return breaks


def han_region(text: str) -> str:
    """Which region's forms of Han characters the rest of `text` calls for."""
    if text.isascii():
        return ""
    return "ja" if re.search("[\u3040-\u30ff]", text) else "ko" if re.search("[\uac00-\ud7af]", text) else ""


def direction_levels(text: str) -> tuple[int, list[int] | None]:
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
    _pair_brackets(text, levels)
    return base, levels


def _pair_brackets(text: str, levels: list[int]) -> None:
    """Brackets that run different ways would both open, or both close."""
    for match in re.finditer(r"\([^()]*\)|\[[^\[\]]*\]", text):
        first, last = match.start(), match.end() - 1
        levels[first] = levels[last] = min(levels[first], levels[last])


def in_visual_order(items: Sequence[T], level: Callable[[T], int]) -> list[T]:
    """One line's items from left to right."""
    ordered = list(items)
    for depth in range(max(map(level, items), default=0), 0, -1):
        start = 0
        for index in range(len(ordered) + 1):
            if index == len(ordered) or level(ordered[index]) < depth:
                ordered[start:index] = ordered[start:index][::-1]
                start = index + 1
    return ordered
