"""What is measured in each game, and how to speak of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, isinf

from deckgen.games.simulation import Outcome
from deckgen.playtest.estimates import Estimate, mean, share


@dataclass(frozen=True)
class Measure:
    key: str  # in the JSON
    title: str  # of its column
    caption: str  # of its chart, if it has one
    tally: str
    per: str  # game, player, or round
    is_share: bool = False
    rises: str = ""  # how a finding puts it; empty for a measure that only repeats another's news
    falls: str = ""
    decimals: int = 1

    def estimate(self, outcomes: Sequence[Outcome], players: int) -> Estimate:
        amounts = [outcome.tallies[self.tally] for outcome in outcomes]
        if self.per == "round":
            per = [outcome.tallies["rounds"] for outcome in outcomes]
        else:
            per = [players if self.per == "player" else 1] * len(outcomes)
        return (share if self.is_share else mean)(amounts, per)

    def show(self, value: float) -> str:
        return f"{value:.{self._decimals(value)}{'%' if self.is_share else 'f'}}"

    def show_with_margin(self, estimate: Estimate) -> str:
        """The margin is the longer side of the interval, rounded up."""
        scale, decimals = 100 if self.is_share else 1, self._decimals(estimate.value)
        if isinf(estimate.high):
            return f"{self.show(estimate.value)} ±?"
        margin = ceil(estimate.margin * scale * 10**decimals) / 10**decimals
        return f"{self.show(estimate.value)} ±{margin:.{decimals}f}"

    def _decimals(self, value: float) -> int:
        """Rare events get a decimal, or two that differ would both read 1%."""
        return int(value < 0.095) if self.is_share else self.decimals


_ROUNDS = Measure(
    "mean_rounds",
    "Rounds",
    "Rounds in a game",
    "rounds",
    "game",
    rises="games take more rounds",
    falls="games take fewer rounds",
)
_TURNS = Measure("mean_turns", "Turns", "", "turns", "game", decimals=0)

DANGER_LLAMAS_MEASURES = (
    _ROUNDS,
    _TURNS,
    Measure(
        "runs_succeeded",
        "Runs made",
        "Runs that succeed",
        "successes",
        "round",
        is_share=True,
        rises="more runs succeed",
        falls="fewer runs succeed",
    ),
    Measure(
        "self_llamas",
        "Self-llamas",
        "Runs that end in a self-llama",
        "self_llamas",
        "round",
        is_share=True,
        rises="self-llamas get commoner",
        falls="self-llamas get rarer",
    ),
    Measure("mean_bid", "Top bid", "The winning bid", "bids", "round", rises="bids go higher", falls="bids stay lower"),
    Measure(
        "knocked_out",
        "Out early",
        "Players out before the last round",
        "knocked_out",
        "player",
        is_share=True,
        rises="more players are knocked out",
        falls="fewer players are knocked out",
    ),
)
LLAMA_MEASURES = (
    _ROUNDS,
    _TURNS,
    Measure("mean_score", "Average score", "The average final score", "scores", "player"),
    Measure("winning_score", "Winning score", "The winner's score", "winning_score", "game"),
    Measure("gone_out", "Hand emptied", "Rounds ended by an empty hand", "gone_out", "round", is_share=True),
    Measure(
        "tokens_ran_out", "Tokens run out", "Games where the tokens run out", "tokens_ran_out", "game", is_share=True
    ),
)
