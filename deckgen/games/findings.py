"""A problem with the rules, together with the changes that would cure it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from deckgen.model import Rules
from deckgen.problems import Place, Problem, Severity


@dataclass(frozen=True)
class Fix:
    """One change to a deck, as words and as data, so that the advice can be tried before it is given."""

    text: str
    rules: Rules | None = None  # the rules afterwards, when they change
    cards: Mapping[str, int] = field(default_factory=dict)  # copies to add (or remove) by kind, or by L.L.A.M.A. rank
    tokens: Mapping[int, int] | None = None  # the tokens afterwards, by value


@dataclass(frozen=True)
class Finding:
    severity: Severity
    code: str
    message: str
    place: Place
    fixes: Sequence[Fix] = ()
    advice: str = ""  # for what no change of counts or rules expresses
    subject: str = ""  # tells apart findings with one code
    card: str | None = None

    @property
    def problem(self) -> Problem:
        hint = ", or ".join(filter(None, [*(fix.text for fix in self.fixes), self.advice]))
        return Problem(self.severity, self.code, self.message, self.place, hint, self.card)


def players_line(players: range) -> str:
    """A range as the deck file spells it."""
    return f'"players: {players[0]}-{players[-1]}"' if len(players) > 1 else f'"players: {players[0]}"'


def at_most(players: range, most: int) -> range:
    return range(min(players.start, most), most + 1)
