"""Recognising words: names however they are typed, a form's stock phrases, and contact details."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import regex
import yaml

from deckgen.base.files import TEMPLATES, folded_name

NameWords = tuple[str, ...]

EMAIL = regex.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
_LINK = r"\b(?:https?://|www\.)\S+"
_PHONE = (
    r"(?<![\w.,])(?:(?:\+|\(?0)\d(?:[ ().\-/]{0,2}\d){7,13}|\(?\d{3}\)?[ .-]\d{3}[ .-]\d{4}|[2-9]\d\d[2-9]\d{6})(?!\d)"
)
_CONTACT = regex.compile(rf"[<(\[]?(?:mailto:)?(?:{EMAIL.pattern}|{_LINK}|{_PHONE})[>)\]]?")
_ONLY_NUMBER = re.compile(r"\+?(?:[ ().\-/]*\d){7,15}")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})


@lru_cache(maxsize=4096)
def name_words(name: str) -> NameWords:
    """Equal for names that differ only in case, accents and punctuation."""
    folded = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    plain = regex.sub(r"(?<=\p{Latin})\p{Mn}+|['’]", "", folded)
    return tuple(regex.findall(r"[\p{L}\p{M}\p{N}]+", plain)) or tuple(name.split())


def spellings(name: str) -> set[NameWords]:
    """Müller is also typed Mueller, and Ana Ruiz as anaruiz."""
    spelled = {name_words(name), name_words(folded_name(name).translate(_SPELLED_OUT))} - {()}
    return spelled | {("".join(words),) for words in spelled}


def in_usual_order(account: str) -> str:
    """An account's name, such as "Jones, Katherine (Staff)", as people say it."""
    return " ".join(reversed(re.sub(r"[(\[].*", "", account).split(",", 1))).strip().replace("  ", " ")


def plain(text: str) -> str:
    """As `phrases` expects it."""
    return " ".join(name_words(text[:500]))


@cache
def _word_lists() -> dict[str, dict[str, str]]:
    return dict(yaml.load((TEMPLATES / "forms.yaml").read_bytes(), yaml.BaseLoader))


@cache
def phrases(*lists: str) -> re.Pattern[str]:
    """Matches a phrase from these lists of forms.yaml, trying them in turn. The match's `lastgroup` names its list."""
    typed = [(one.strip(), name) for name in lists for own in _word_lists()[name].values() for one in own.split(",")]
    patterns: dict[str, list[str]] = {name: [] for name in lists}
    for phrase, name in sorted(typed, key=lambda one: -len(one[0])):
        patterns[name].append(plain(phrase) + (r"\w*" if phrase.endswith("*") else ""))
    return re.compile("|".join(rf"\b(?P<{name}>{'|'.join(own)})\b" for name, own in patterns.items()))


def heading_words(heading: str) -> str:
    """Microsoft numbers a repeated heading, and Qualtrics runs its words together."""
    return plain(re.sub(r"(?<=[a-z])(?=[A-Z])|\d+", " ", heading[:500]))


def says_private(heading: str) -> bool:
    return any(
        match.lastgroup == "private" for match in phrases("not_private", "private").finditer(heading_words(heading))
    )


def most_of(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    some = cells[:200]
    return sum(1 for cell in some if test(cell)) > len(some) / 2


def is_personal_record(heading: str, cells: Sequence[str]) -> bool:
    """Whether a column of numbers is the like of salaries or phone numbers, and so no category unless asked for."""
    words = heading_words(heading)
    # "How many phone chargers?" is not about a phone number.
    if says_private(heading) or (phrases("not_a_figure").search(words) and len(words.split()) < 5):
        return True
    return most_of(cells, lambda cell: len(cell) > 8 and not without_contacts(cell))


def without_contacts(text: str) -> str:
    """Without its email addresses, links and phone numbers. Empty if it is a postal address."""
    street = re.match(r"\d{1,4}[a-z]?,? (?:[A-Z]\w+ ){0,3}([A-Z]\w+|rue)\b", text)
    if _ONLY_NUMBER.fullmatch(text) or (street and phrases("street").search(plain(street[0]))):
        return ""
    rest, found = _CONTACT.subn("", text)
    return re.sub(" +", " ", rest).strip(" ,;:-") if found else text
