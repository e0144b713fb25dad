"""What a text's own letters show of its language, for raising it to capitals and choosing its Han characters' forms."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

_MICRO = "\xb5"
_GREEK = "Ά-ώἀ-ῼ"
_GREEK_WORD = re.compile(f"[{_GREEK}]+")
_SHOWS_GREEK = re.compile(f"[{_GREEK}]{{3}}|[Ά-ΐά-ΰϊ-ώἀ-ῼ]|^[^A-Za-z]*[{_GREEK}]{{2}}[^A-Za-z]*$")
_TURKISH_LETTER = re.compile("[ıİğĞşŞ]")
_TURKISH_WORDS = {"bir", "iki", "için", "gibi"}
_ROMANIAN = re.compile(r"[ăţț]|\bşi\b|(escu|eanu)\b", re.IGNORECASE)  # often typed with Turkish's ş

_HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff]")
_CHINESE = re.compile(f"{_HAN.pattern}{{6}}|{_HAN.pattern}[，。]")  # more than a name, and yet no kana
_NATIONAL_SETS = {"ja": "shift_jis", "zh-Hans": "gb2312", "zh-Hant": "big5"}


def capitals(text: str) -> str:
    return pieces_in_capitals([text])[0]


def pieces_in_capitals(pieces: Sequence[str]) -> list[str]:
    """Each piece of one text, raised by the rules of the whole."""
    pieces = [unicodedata.normalize("NFC", piece) for piece in pieces]
    letters = iter(_raised("".join(pieces)))
    return ["".join(islice(letters, len(piece))) for piece in pieces]


def first_capital(text: str) -> str:
    return mended_capitals(text, text[:1].title() + text[1:])


def mended_capitals(text: str, changed: str) -> str:
    """`changed`, which is `text` with some words given a capital, but with symbols as typed and Turkish's İ."""
    if len(changed) != len(text):
        return changed
    letters = zip(text, changed, _raised(text), strict=True)
    return "".join(right if new.isupper() and right in (old, "İ") else new for old, new, right in letters)


def _raised(text: str) -> list[str]:
    """The capital of each character."""
    letters = [character if character == _MICRO else character.upper() for character in text]
    if text.isascii() and _TURKISH_WORDS.isdisjoint(text.lower().split()):
        return letters
    for word in _turkish_words(text):
        for index in range(*word.span()):
            if text[index] == "i":
                letters[index] = "İ"
    is_greek = _SHOWS_GREEK.search(text)
    for word in _GREEK_WORD.finditer(text):
        start, end = word.span()
        # Raised, the symbols of "5 μl" and "α-tubulin" would read as M and A.
        touches_latin = re.search(f"[A-Za-z]-?{word[0]}|{word[0]}-?[A-Za-z]", text[max(start - 2, 0) : end + 2])
        is_symbol = not is_greek or (touches_latin and not _SHOWS_GREEK.search(word[0]))
        letters[start:end] = word[0] if is_symbol else _greek_capitals(word[0])
    return letters


def _turkish_words(text: str) -> list[re.Match[str]]:
    """All the words of a Turkish text; in any other, those of its Turkish names."""
    words = [] if _ROMANIAN.search(text) else list(re.finditer(r"\w+", text))
    found = []
    for is_name, group in groupby(words, lambda word: word[0][0].isupper()):
        run = list(group)
        is_full_name = is_name and len(run) > 1  # Bir Singh is not Turkish
        has_turkish_word = not is_full_name and any(word[0].lower() in _TURKISH_WORDS for word in run)
        if has_turkish_word or any(_TURKISH_LETTER.search(word[0]) for word in run):
            if not is_name:
                return words
            found += run
    return found


def _greek_capitals(word: str) -> Iterator[str]:
    """Accents go, but one that kept two vowels apart leaves a diaeresis: Μάιος is ΜΑΪΟΣ."""
    if word in ("ή", "Ή"):  # "or", which would otherwise read as "the"
        yield "Ή"
        return
    before, was_accented = "", False
    for letter in word:
        base, *marks = list(unicodedata.normalize("NFD", letter.upper()))
        is_parted = was_accented and not marks and before + base in ("ΑΙ", "ΕΙ", "ΟΙ", "ΥΙ", "ΑΥ", "ΕΥ", "ΟΥ")
        yield unicodedata.normalize("NFC", base + "\u0308") if is_parted or "\u0308" in marks else base
        before, was_accented = base, "\u0301" in marks


def han_region(text: str, usual: str = "") -> str:
    """Whose forms of Han characters `text` needs: ja, ko, zh-Hans or zh-Hant. It is `usual` if that may be right."""
    if re.search("[\u3040-\u30ff]", text):
        return "ja"
    if re.search("[\uac00-\ud7af]", text):
        return "ko"
    han = "".join(_HAN.findall(text))
    possible = [region for region, codec in _NATIONAL_SETS.items() if b"?" not in han.encode(codec, "replace")]
    if not possible or usual in possible:
        return usual
    if possible[0] == "ja" and len(possible) > 1:
        return possible[1] if _CHINESE.search(text) else usual
    return possible[0]


def usual_han_region(texts: Iterable[str]) -> str:
    """The region that most of the texts with Han characters show, if there is one."""
    regions = Counter(han_region(text) for text in texts if not text.isascii() and _HAN.search(text))
    return next((region for region, count in regions.items() if count > regions.total() / 2), "")
