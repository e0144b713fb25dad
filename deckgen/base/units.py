"""Parses the simple values that users type: keys, choices, numbers, lengths and sizes.

Everything inside deckgen is in millimetres, except type sizes, which are in points.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from deckgen.base import limits
from deckgen.base.problems import BadInput, shortened, suggest

INCH = 25.4
POINT = INCH / 72
_UNITS = {"mm": 1.0, "cm": 10.0, "in": INCH, "inch": INCH, "inches": INCH, "pt": POINT}
_NUMBER = r"([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+))"
_MEASURE = re.compile(_NUMBER + r"\s*([a-z%]*)")
_WHOLE_NUMBER = re.compile(r"\+?(\d{1,18})(?:[.,]0{1,2})?")  # not "1.000", which may be a thousand


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{round(self.width, 2):g} x {round(self.height, 2):g} mm"


CARD_SIZES = {
    "poker": Size(63.5, 88.9),
    "bridge": Size(57.15, 88.9),
    "tarot": Size(69.85, 120.65),
    "mini": Size(44.45, 63.5),
    "square": Size(88.9, 88.9),
    "tcg": Size(63, 88),
}
PAPER_SIZES = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "a3": Size(297, 420),
    "a5": Size(148, 210),
    "legal": Size(215.9, 355.6),
    "tabloid": Size(279.4, 431.8),
    "sra3": Size(320, 450),
    "12x18": Size(304.8, 457.2),
}


@lru_cache(maxsize=4096)
def normal_key(key: str) -> str:
    """Keys ignore case and treat space, hyphen and underscore alike."""
    words = re.split(r"[\s_-]+", key.strip().casefold())
    return "_".join({"color": "colour", "colors": "colours", "center": "centre"}.get(word, word) for word in words)


def parse_choice(text: str, choices: Iterable[str]) -> str:
    """Which of `choices` the user means, spelled as keys may be."""
    options = {normal_key(choice): choice for choice in choices}
    if normal_key(text) not in options:
        raise BadInput("bad-choice", f'"{text}" is not one of the choices here', suggest(text, options.values()))
    return options[normal_key(text)]


def parse_yes_no(text: str) -> bool:
    answer = text.strip().lower()
    if answer not in ("yes", "true", "on", "no", "false", "off"):
        raise BadInput("bad-choice", f'"{text}" is not yes or no', "write yes or no")
    return answer in ("yes", "true", "on")


def parse_whole(text: str, low: int, high: int) -> int:
    match = _WHOLE_NUMBER.fullmatch(text.strip())
    if not match or not low <= int(match[1]) <= high:
        hint = f"write a whole number from {low} to {high}, in digits"
        raise BadInput("bad-number", f'"{shortened(text)}" will not do here', hint)
    return int(match[1])


def parse_count(text: str, most: int) -> int:
    match = _WHOLE_NUMBER.fullmatch(text.strip())
    if not match and not text.strip().isdecimal():
        hint = "write a whole number in digits, such as 2; 0 leaves it out"
        raise BadInput("bad-count", f'"{shortened(text)}" is not a number of copies', hint)
    if not match or int(match[1]) > most:
        message = f"a count of {shortened(text)} is over the limit of {most:,}"
        raise BadInput("too-large", message, "check that this is the number of copies to print")
    return int(match[1])


def _measure(text: str) -> tuple[float, str] | None:
    match = _MEASURE.fullmatch(text.strip().lower().replace("−", "-"))
    return (float(match[1].replace(",", ".")), match[2]) if match else None


def parse_length(text: str) -> float:
    """Millimetres from `3mm` or `0.125 in`."""
    number, unit = _measure(text) or (0.0, "?")
    if unit in _UNITS or (unit == "" and number == 0):
        length = number * _UNITS.get(unit, 0)
    elif unit == "":
        raise BadInput("bad-length", f'the length "{text}" has no unit', f"write {text}mm, or use cm, in or pt")
    else:
        raise BadInput("bad-length", f'"{text}" is not a length', "write a number and a unit: 3mm, 1cm, 0.5in or 9pt")
    if abs(length) > limits.LENGTH_MM:
        raise BadInput("too-large", f'"{text}" is over the limit of {limits.LENGTH_MM} mm', "check the unit")
    return length


def parse_number(text: str, unit: str = "", low: float = 0, high: float = 100) -> float:
    """A number from `low` to `high`, which may be followed by `unit`."""
    number, found = _measure(text.replace("°", "deg")) or (0.0, "?")
    if found not in ("", unit) or not low <= number <= high:
        raise BadInput("bad-number", f'"{text}" will not do here', f"write a number from {low:g} to {high:g}{unit}")
    return number


def parse_size(text: str, named: dict[str, Size], least: float = 10) -> Size:
    """One of the `named` sizes, or `70mm x 120mm`, or `2.5 x 3.5 in`."""
    cleaned = text.strip().lower()
    if cleaned in named:
        return named[cleaned]
    sides = re.split(r"\s*[x×]\s*", cleaned)
    measures = [measure for side in sides if (measure := _measure(side))]
    if len(sides) != 2 or len(measures) != 2:
        hint = suggest(cleaned, named, otherwise=f"choose from {', '.join(named)}, or give a size such as 70mm x 120mm")
        raise BadInput("bad-size", f'there is no size called "{text}"', hint)
    size = Size(parse_length(sides[0] + ("" if measures[0][1] else measures[1][1])), parse_length(sides[1]))
    if min(size) < least:
        hint = f"each side must be at least {least:g}mm; check the unit"
        raise BadInput("bad-size", f"{size} is too small to print", hint)
    return size


def is_one_measure(text: str) -> bool:
    return _measure(text) is not None
