"""A game's printed words, colours and pictures, from its `words.yaml` and `theme.yaml` files."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce

from deckgen.base.colours import CREAM, INK, WHITE, Colour, parse_colour
from deckgen.base.files import is_bundled
from deckgen.base.languages import first_capital
from deckgen.base.problems import Value
from deckgen.base.units import normal_key
from deckgen.model.catalogue import ENGLISH, Catalogue, base_language, filled
from deckgen.model.layout import FIELD

# Before its own sound, Spanish "y" becomes "e" and "o" becomes "u", which Babel leaves out: "e Inés", "u ocho".
_SPANISH_AND = "e", re.compile(r"(?i)\W*(i|h?í|hi(?![aeoáéó])|y[^\Waeiouáéíóú])")
_SPANISH_OR = "u", re.compile(r"(?i)\W*(h?[oó]|8|11(?!\d))")


@dataclass(frozen=True)
class Words:
    """The built-in texts are English, and are translated as they are asked for. The user's print as typed."""

    texts: Mapping[str, Value] = field(default_factory=dict)  # under dotted, normalised keys: "box.rules_card"
    catalogue: Catalogue = field(default_factory=Catalogue)
    nouns: Mapping[str, str] = field(default_factory=dict)  # fields that every sentence may use, such as $a_cat

    def __call__(self, key: str, /, **fields: object) -> str:
        return self.value(key, **fields).text

    def value(self, key: str, /, **fields: object) -> Value:
        """The text with its `$fields` filled in, and where it is written."""
        return self._translated(key, self.texts[normal_key(key)].text, fields)

    def joined(self, key: str, parts: Mapping[str, str]) -> str:
        """A sentence whose fields are other words, with these keys. It is translated whole."""
        return self._translated(key, self.in_english(key, parts), {}).text

    def in_english(self, key: str, parts: Mapping[str, str]) -> str:
        def part(match: re.Match[str]) -> str:
            part_key = parts.get(normal_key(match[1] or match[2] or ""))
            if part_key is None:
                return match[0]
            text = self.texts[normal_key(part_key)].text
            return first_capital(text) if match[0][1].isupper() else text

        return FIELD.sub(part, self.texts[normal_key(key)].text)

    def _translated(self, key: str, text: str, fields: Mapping[str, object]) -> Value:
        place = self.texts[normal_key(key)].place
        if not self.is_own(key) and (found := self.catalogue.find(text, normal_key(key))):
            text, place = found.text(), found.place
        return Value(self.filled(text, fields), place)

    def filled(self, text: str, fields: Mapping[str, object]) -> str:
        return filled(text, {**self.nouns, **fields})

    def is_own(self, key: str) -> bool:
        return not is_bundled(self.texts[normal_key(key)].place.file)

    def counted(self, key: str, count: int, /, **fields: object) -> str:
        """The text given for exactly this number; else the language's plural for it."""
        key, fields = normal_key(key), {"count": self.number(count), **fields}
        forms = (f"{key}.{form}" for form in (count, "one" if count == 1 else "other", "other"))
        form = next(form for form in forms if form in self.texts)
        if form == f"{key}.{count}" or self.is_own(form) or f"{key}.one" not in self.texts:
            return self(form, **fields)
        one, other = self.texts[f"{key}.one"].text, self.texts[f"{key}.other"].text
        return self.filled(self.catalogue.plural(one, other, count, key), fields)

    def get(self, key: str, default: str) -> str:
        return self(key) if normal_key(key) in self.texts else default

    def section(self, key: str) -> dict[str, str]:
        """Every text under a key, by the rest of its own."""
        start = f"{normal_key(key)}."
        return {name.removeprefix(start): self(name) for name in self.texts if name.startswith(start)}

    def number(self, number: float) -> str:
        if self.catalogue.language == ENGLISH:
            return f"{number:,}".removesuffix(".0")
        from babel.numbers import format_decimal

        return format_decimal(number, locale=self.catalogue.language)

    def listed(self, things: Iterable[object], last: str = "and") -> str:
        """Such as "a, b and c"; with `last` empty, "a, b, c"."""
        *others, final = [*map(str, things)] or [""]
        if not others:
            return final
        if last and self.catalogue.language != ENGLISH and not self.is_own(f"lists.{last}"):
            from babel.lists import format_list

            word, sound = _SPANISH_OR if last == "or" else _SPANISH_AND
            if base_language(self.catalogue.language) == "es" and sound.match(final):
                return f"{', '.join(others)} {word} {final}"
            return format_list([*others, final], "or" if last == "or" else "standard", self.catalogue.language)
        start = reduce(lambda start, thing: self("lists.comma", start=start, next=thing), others)
        return self(f"lists.{last}", start=start, last=final) if last else self("lists.comma", start=start, next=final)

    def players(self, counts: Sequence[int]) -> str:
        """Such as "7 players", "7 to 9 players" or "8, 10 or 12 players"."""
        if len(counts) == 1:
            return self.counted("players.exactly", counts[0])
        if len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1:
            return self("players.range", fewest=counts[0], most=counts[-1])
        return self("players.listed", counts=self.listed(counts, "or"))


@dataclass(frozen=True)
class Theme:
    fields: Mapping[str, Value] = field(default_factory=dict)  # the layouts of the box and covers can use them all
    asides: Mapping[str, Value] = field(default_factory=dict)  # pictures, under the same names as their words
    cards: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    low_ink: bool = False

    def card(self, name: str) -> dict[str, str]:
        """The fields that cards of this kind have by default."""
        return {key: value.text for key, value in self.cards.get(normal_key(name), {}).items()}

    @property
    def accent(self) -> Colour:
        return parse_colour(self.fields["heading_colour"].text)

    @property
    def dark(self) -> Colour:
        return parse_colour(self.fields["dark_colour"].text)

    @property
    def on_dark(self) -> Colour:
        return INK if self.low_ink else CREAM

    def fill(self, colour: Colour) -> Colour:
        """What a large area of `colour` is printed as."""
        return WHITE if self.low_ink else colour
