"""A playtest as `--json` prints it."""

from math import isinf
from typing import Any

from deckgen.games import ROUND_CAP
from deckgen.playtest.estimates import Estimate
from deckgen.playtest.trials import Playtest, Result
from deckgen.playtest.verdicts import verdicts


def playtest_json(test: Playtest) -> dict[str, Any]:
    return {
        "seed": test.seed,
        "results": [_result(test, result) for result in test.results],
        "round_cap": ROUND_CAP,
        "findings": [f"{subject}: {point}" for subject, points in verdicts(test) for point in points],
        "not_simulated": list(test.not_simulated),
        "not_dealt": test.undealt,
    }


def _result(test: Playtest, result: Result) -> dict[str, Any]:
    figures = result.figures
    return {
        "players": result.players,
        "label": result.rule_set.label,
        "wrinkles": list(result.rule_set.rules.wrinkles),
        "bots": result.bots,
        "games": result.games,
        "stalled": result.stalled,
        **{measure.key: figures[measure.key].value if figures else None for measure in test.measures},
        "win_share": [seat.value for seat in result.win_share],
        "intervals": {
            **{key: _interval(estimate) for key, estimate in figures.items()},
            "stalled_share": _interval(result.stalled_share),
            "win_share": [_interval(seat) for seat in result.win_share],
        },
        "differs_from_base": [measure.key for measure in test.measures if test.change(result, measure)],
    }


def _interval(estimate: Estimate) -> list[float | None]:
    return [estimate.low, None if isinf(estimate.high) else estimate.high]
