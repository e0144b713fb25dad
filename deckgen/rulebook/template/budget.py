"""The time and memory that one template may use."""

import re
import time
from collections.abc import ItemsView, Iterable, KeysView, Mapping, Sized, ValuesView
from typing import Any

from deckgen import limits
from deckgen.problems import BadInput

_LARGEST_VALUE = 2 * limits.TEMPLATE_OUTPUT_CHARACTERS  # with room for the marks of `source`
_ALL_VALUES = 50 * _LARGEST_VALUE
_LARGEST_NUMBER_BITS = 1_000
_WIDEST_PADDING = 1_000
_ENDLESS_WORD = re.compile(r"[^\s|\-\u0e00-\u0eff\u2e80-\ud7ff]{80,}")  # Thai and CJK break without spaces
_ENDLESS_WORDS = 20_000
_WIDE_FIELD = re.compile(r"\*|\d{4}")


def too_much() -> BadInput:
    message = f"the template makes too much: the limit is {limits.TEMPLATE_OUTPUT_CHARACTERS:,} characters"
    return BadInput("too-large", message, "look for a very long loop, or text or a number that is multiplied")


class Budget:
    """Counted at each step, since signals and memory caps work neither on every system nor on every thread."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + limits.TEMPLATE_SECONDS
        self._work_deadline = time.thread_time() + limits.TEMPLATE_SECONDS
        self._spent = 0

    def charge(self, value: Any) -> Any:
        """Counts a value that the template has made, and hands it back."""
        # The clock is quick to read; the time really worked decides, so that a busy computer fails nothing.
        if time.monotonic() > self._deadline and time.thread_time() > self._work_deadline:
            message = f"the template is still running after the limit of {limits.TEMPLATE_SECONDS} seconds"
            raise BadInput("too-slow", message, "look for loops inside loops, or a macro that calls itself")
        self._spent += len(value) if type(value) is str and len(value) < 1000 else weight(value)
        if self._spent > _ALL_VALUES:
            raise too_much()
        return value


def weight(value: Any) -> int:
    """Roughly how long a value is when written out. Raises BadInput when it is over the limit."""
    total, waiting = 0, [value]
    while waiting:
        item = waiting.pop()
        total += 1
        if isinstance(item, str):
            total += len(item)
        elif isinstance(item, int):
            total += item.bit_length() // 3 if item.bit_length() <= _LARGEST_NUMBER_BITS else _LARGEST_VALUE
        elif isinstance(item, dict):
            waiting += [*item, *item.values()]
        elif isinstance(item, list | tuple | KeysView | ValuesView | ItemsView):
            waiting += item
        elif isinstance(item, range):
            total += len(item)
        if total + len(waiting) > _LARGEST_VALUE:
            raise too_much()
    return total


def check_output(text: str) -> None:
    if len(text) > limits.TEMPLATE_OUTPUT_CHARACTERS:
        raise too_much()
    # A word wider than the page is broken letter by letter, which is slow.
    if sum(map(len, _ENDLESS_WORD.findall(text))) > _ENDLESS_WORDS:
        message = f"the rulebook has over {_ENDLESS_WORDS:,} characters in words too long for a line"
        raise BadInput("too-large", message, "check that it is the right file, and that no picture is pasted into it")


def check_arithmetic(operator: str, left: Any, right: Any) -> None:
    """Refuses arithmetic whose result would be too large to make at all."""
    if operator == "**" and isinstance(left, int) and isinstance(right, int):
        if abs(left) > 1 and (left.bit_length() - 1) * right > _LARGEST_NUMBER_BITS:
            raise too_much()
    elif operator == "*":
        for repeated, times in ((left, right), (right, left)):
            repeats = isinstance(repeated, str | list | tuple) and isinstance(times, int)
            if repeats and weight(repeated) * times > 2 * _LARGEST_VALUE:
                raise too_much()
    elif operator == "%" and isinstance(left, str):
        check_format(left, right)


def check_format(pattern: Any, values: Any) -> None:
    text = str(pattern)
    fields = re.findall(r"%[^a-zA-Z%]*", re.sub(r"%\([^)]{0,200}\)", "%", text))
    odd = any("(" in field or ")" in field or _WIDE_FIELD.search(field) for field in fields)
    if odd or len(fields) * (weight(values) + _WIDEST_PADDING) > _LARGEST_VALUE or re.search(r"%\([^)]{0,200}\(", text):
        raise too_much()


def check_growth(name: str, subject: Any, arguments: Iterable[Any], named: Mapping[str, Any]) -> None:
    """Refuses a filter or method whose one call could make far more than it was given."""
    given = [*arguments, *named.values()]
    number = max((abs(argument) for argument in given if isinstance(argument, int)), default=0)
    if name == "replace":
        old, new = (str(named.get(key, given[at] if at < len(given) else "")) for at, key in enumerate(("old", "new")))
        made = str(subject).count(old) * len(new)
    elif name == "join":
        made = len(subject) * weight(given) if isinstance(subject, Sized) else weight(given)
    elif name == "indent":
        made = (len(str(subject).splitlines()) + 1) * (number + weight(given))
    elif name in ("batch", "center", "slice"):
        made = number
    elif name == "round":
        made = number * _LARGEST_VALUE // _LARGEST_NUMBER_BITS
    elif name in ("strip", "trim"):  # it makes nothing, but looks for each character among those given
        made = weight(subject) * weight(given) * _LARGEST_VALUE // _ALL_VALUES
    else:
        return
    if made > _LARGEST_VALUE:
        raise too_much()
