"""A game's printed words, colours and pictures, from its `words.yaml` and `theme.yaml` files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce

from deckgen.base.colours import CREAM, INK, WHITE, Colour, parse_colour
from deckgen.base.problems import Value
from deckgen.base.units import normal_key
from deckgen.model.layout import FIELD


@dataclass(frozen=True)
class Words:
    texts: Mapping[str, Value] = field(default_factory=dict)  # under dotted, normalised keys: "box.rules_card"

    def __call__(self, key: str, /, **fields: object) -> str:
        return self.value(key, **fields).text

    def value(self, key: str, /, **fields: object) -> Value:
        """The text with its `$fields` filled in, and where it is written."""
        text, place = self.texts[normal_key(key)]
        return Value(FIELD.sub(lambda match: str(fields.get(normal_key(match[1] or match[2] or ""), "$")), text), place)

    def counted(self, key: str, count: int, /, **fields: object) -> str:
        """The text given for exactly this number; else the `one` or the `other` form."""
        forms = (f"{key}.{form}" for form in (count, "one" if count == 1 else "other", "other"))
        return self(next(form for form in forms if normal_key(form) in self.texts), count=f"{count:,}", **fields)

    def get(self, key: str, default: str) -> str:
        return self(key) if normal_key(key) in self.texts else default

    def listed(self, things: Iterable[object], last: str = "and") -> str:
        """Such as "a, b and c"; with `last` empty, "a, b, c"."""
        *others, final = [*map(str, things)] or [""]
        if not others:
            return final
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
