"""What is measured in each game, and how to speak of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, isinf

from deckgen.games.simulation import Outcome
from deckgen.playtest.estimates import Estimate, mean, share


@dataclass(frozen=True)
class Measure:
    key: str  # in the JSON
    title: str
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
        return f"{value:.0%}" if self.is_share else f"{value:.{self.decimals}f}"

    def show_with_margin(self, estimate: Estimate) -> str:
        """The margin is the longer side of the interval, rounded up."""
        scale, decimals = (100, 0) if self.is_share else (1, self.decimals)
        if isinf(estimate.high):
            return f"{self.show(estimate.value)} ±?"
        margin = ceil(estimate.margin * scale * 10**decimals) / 10**decimals
        return f"{self.show(estimate.value)} ±{margin:.{decimals}f}"


_ROUNDS = Measure("mean_rounds", "Rounds", "rounds", "game", False, "games last more rounds", "games last fewer rounds")
_TURNS = Measure("mean_turns", "Turns", "turns", "game", decimals=0)

DANGER_LLAMAS_MEASURES = (
    _ROUNDS,
    _TURNS,
    Measure("runs_succeeded", "Runs made", "successes", "round", True, "more runs succeed", "fewer runs succeed"),
    Measure("self_llamas", "Self-llamas", "self_llamas", "round", True, "more self-llamas", "fewer self-llamas"),
    Measure("mean_bid", "Top bid", "bids", "round", False, "bids go higher", "bids stay lower"),
    Measure(
        "knocked_out", "Out early", "knocked_out", "player", True, "more players go out early", "fewer go out early"
    ),
)
LLAMA_MEASURES = (
    _ROUNDS,
    _TURNS,
    Measure("mean_score", "Average score", "scores", "player"),
    Measure("winning_score", "Winning score", "winning_score", "game"),
    Measure("gone_out", "Hand emptied", "gone_out", "round", True),
    Measure("tokens_ran_out", "Tokens run out", "tokens_ran_out", "game", True),
)
