"""Tests of a card's fields: a layout's `only_if` and `unless`, and a check's `where`."""

import re
import unicodedata
from collections.abc import Container, Mapping
from functools import lru_cache
from typing import NamedTuple

from deckgen.base.problems import Value

# With how Excel saves a tick box in other languages.
_YES = ("yes", "true", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar", "prawda")
_NO = ("no", "false", "falsch", "faux", "falso", "onwaar", "fałsz")
_OFF = ("no", "0", "n", "off", "nein", "non", "não", "nee", "nie")
_NUMBER = re.compile(r"([-+]?)(\d+)(?:[.,]0{1,2})?")


@lru_cache(maxsize=4096)
def comparable(text: str) -> str:
    """Equal for values that mean the same: Elf and elf, 2 and 2.0, yes and TRUE."""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if number := _NUMBER.fullmatch(plain):
        return number[1].strip("+") + (number[2].lstrip("0") or "0")
    return "yes" if plain in _YES else "no" if plain in _NO else plain


class Condition(NamedTuple):
    """That a card has a field, or has one of some values in it."""

    field: Value  # its normalised name
    wanted: Mapping[str, Value] | None = None  # by their comparable form; an empty one stands for no value

    def holds(self, values: Mapping[str, Value], printed: Container[str] = ()) -> bool:
        """A field that is not `printed` is a switch, which `no`, `FALSE` and `0` turn off."""
        value = values.get(self.field.text)
        if self.wanted is not None:
            return (comparable(value.text) if value else "") in self.wanted
        return value is not None and (self.field.text in printed or comparable(value.text) not in _OFF)
