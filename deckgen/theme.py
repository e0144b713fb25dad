"""A game's colours and pictures, from its `theme.yaml` files."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from deckgen.colours import CREAM, INK, WHITE, Colour, parse_colour
from deckgen.problems import Value
from deckgen.units import normal_key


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
