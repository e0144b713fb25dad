"""A deck's categories, and the figures that cards have in them, as people type them: 1,200, 1,5, 12% or 3 cups."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from deckgen.base.problems import BadInput, Value, shortened

HIGHER, LOWER = "higher", "lower"
UNUSED = "no"  # in place of which wins, for a column of numbers that is no category
FEWEST_CATEGORIES, MOST_CATEGORIES = 4, 6  # for a good game, and for the room on a card

_AMOUNT = re.compile(
    r"(?P<before>[^\w.,+\-−–—<>]{0,3}?)(?P<sign>[-+−–—]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ’]{0,24}\d)?)(?P<after>(?![.,])\D{0,24})"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[.,' ’])(?:\d\d,)*\d{3}(?:(?P=mark)\d{3})*")
_LIKE_A_NUMBER = re.compile(r"[^\w+]{0,3}\d\S*(?: \S+){0,2}")
_CODE_OR_DATE = re.compile(r"0\d{3}|\D*\d{10}|\d+([-/.])\d+\1\d\d(?:\d\d)?\b|\S+\.[a-z]{3,4}$")


class Category(NamedTuple):
    field: str
    heading: Value  # as typed
    wins: str = HIGHER


class Amount(NamedTuple):
    """A figure, with how it was typed."""

    number: Decimal
    before: str = ""  # such as "£"
    after: str = ""  # such as " cups"
    point: str = ""  # its decimal mark, if it has one
    grouping: str = ""  # its mark between thousands

    @property
    def unit(self) -> str:
        return (self.before + self.after).strip(" ~≈.!").casefold()

    def with_number(self, number: Decimal) -> str:
        """Another number, typed in the same way."""
        marks = str.maketrans({",": self.grouping, ".": self.point or "."})
        return self.before + f"{number:,f}".translate(marks) + self.after


def are_figures(cells: Sequence[str]) -> bool:
    """Whether a column's filled cells are mostly meant as figures, and not as dates, phone numbers or prose."""
    return (
        sum(bool(_LIKE_A_NUMBER.fullmatch(cell) and not _CODE_OR_DATE.match(cell)) for cell in cells) > len(cells) / 2
    )


def decimal_marks(cells: Sequence[str]) -> set[str]:
    """Those that can be nothing else, as in 1,5."""
    return {match[1] for cell in cells for match in re.finditer(r"([.,])(?:\d\d?|\d{4,})(?![\d.,])", cell)}


def parse_amount(text: str, points: set[str], thousands: str) -> Amount:
    """`points` are its column's `decimal_marks`, and `thousands` is the language's mark. Raises BadInput."""
    typed = shortened(text)
    no_number = BadInput("bad-figure", f'"{typed}" is not one number', "write one, such as 12, 1.5 or 3 cups")
    if not (match := _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).strip())):
        raise no_number
    if "(" in match["before"] or match["after"].strip() == "-":  # as accountants write a negative number
        raise BadInput("bad-figure", f'"{typed}" may or may not be negative', "write it like -2, or like 2")
    whole, point, fraction = match["digits"], "", ""
    grouped = _GROUPED.fullmatch(whole)
    if grouped and re.fullmatch(r"\d+[.,]\d+", whole):
        mark = grouped["mark"]
        if (mark == thousands) == (mark in points):
            readings = f"{whole.replace(mark, '')} or {whole.rstrip('0').rstrip(mark)}"
            hint = f"write {whole.replace(mark, '')}, or give it one decimal more or fewer"
            raise BadInput("bad-figure", f'"{typed}" could be read as {readings}', hint)
        grouped = None if mark in points else grouped
    if not grouped and (split := re.fullmatch(r"(.*)([.,])(\d+)", whole)):
        whole, point, fraction = split.groups()
        grouped = _GROUPED.fullmatch(whole)
    if not (grouped or whole.isdecimal() or not whole):
        raise no_number
    sign = "" if match["sign"] in ("", "+") else "-"
    number = Decimal(sign + re.sub(r"\D", "", whole) + "." + fraction)
    return Amount(number, match["before"], match["after"], point, grouped["mark"] if grouped else "")


def is_same_unit(one: str, other: str) -> bool:
    """As "cup" and "cups" are, or "min" and "minutes"; but not "m" and "mm"."""
    short, long = sorted((one, other), key=len)
    return long == short or (len(short) > 1 and long == f"{short}s") or (len(short) > 2 and long.startswith(short))
