"""What a game gives the playtest: its bots, its engine and what to measure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from deckgen.model import Deck, Rules, Wrinkle

ROUND_CAP = 200


class IllegalMove(Exception):
    """A bot broke the rules."""


class Outcome(NamedTuple):
    """How one simulated game went."""

    winners: list[int]  # seats, the first player being 0; none when the game reached the round cap
    tallies: Mapping[str, float]  # `rounds`, `turns`, and whatever else the game counts


@dataclass(frozen=True)
class Measure:
    key: str  # in the JSON
    title: str  # of its column
    caption: str  # of its chart, if it has one
    tally: str
    per: str  # game, player, or round
    is_share: bool = False
    rises: str = ""  # a finding's words when it goes up; empty to make no findings of it
    falls: str = ""
    decimals: int = 1

    def show(self, value: float) -> str:
        return f"{value:.{self.decimals_for(value)}{'%' if self.is_share else 'f'}}"

    def decimals_for(self, value: float) -> int:
        """Rare events get a decimal, or two that differ would both read 1%."""
        return int(value < 0.095) if self.is_share else self.decimals


ROUNDS = Measure(
    "mean_rounds",
    "Rounds",
    "Rounds in a game",
    "rounds",
    "game",
    rises="games take more rounds",
    falls="games take fewer rounds",
)
TURNS = Measure("mean_turns", "Turns", "", "turns", "game", decimals=0)


Play = Callable[[Random], Outcome]


@dataclass(frozen=True)
class Simulator:
    styles: Mapping[str, Callable[[Random], Any]]  # each makes a bot
    seat: Callable[[Deck, Sequence[Any]], Play]  # one bot for each player
    measures: tuple[Measure, ...] = (ROUNDS, TURNS)
    table_sizes: Callable[[Rules], list[int]] = lambda rules: list(rules.players)
    # The wrinkles that try this one on its own; none if, alone, it changes nothing that bots can play.
    alone: Callable[[str, Rules], dict[str, Wrinkle]] = lambda name, rules: {name: rules.wrinkles[name]}
    not_simulated: Callable[[Deck], list[str]] = lambda deck: []
