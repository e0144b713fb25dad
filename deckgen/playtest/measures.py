"""A game's measures, estimated from its outcomes."""

from collections.abc import Sequence
from math import ceil, isinf

from deckgen.games import Measure, Outcome
from deckgen.playtest.estimates import Estimate, mean, share


def estimate_of(measure: Measure, outcomes: Sequence[Outcome], players: int) -> Estimate:
    amounts = [outcome.tallies[measure.tally] for outcome in outcomes]
    if measure.per == "round":
        per = [outcome.tallies["rounds"] for outcome in outcomes]
    else:
        per = [players if measure.per == "player" else 1] * len(outcomes)
    return (share if measure.is_share else mean)(amounts, per)


def show_with_margin(measure: Measure, estimate: Estimate) -> str:
    """The margin is the longer side of the interval, rounded up."""
    scale, decimals = 100 if measure.is_share else 1, measure.decimals_for(estimate.value)
    if isinf(estimate.high):
        return f"{measure.show(estimate.value)} ±?"
    margin = ceil(estimate.margin * scale * 10**decimals) / 10**decimals
    return f"{measure.show(estimate.value)} ±{margin:.{decimals}f}"
