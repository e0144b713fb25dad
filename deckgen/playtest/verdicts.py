"""What a playtest found, in plain words."""

from collections.abc import Iterator
from typing import NamedTuple

from deckgen.games import ROUND_CAP, Measure
from deckgen.playtest.rule_sets import BASE_GAME
from deckgen.playtest.trials import FEWEST_TO_JUDGE, Playtest, Result
from deckgen.problems import listed, player_counts

CAVEAT = "These are bots following rules of thumb. People bluff better, hold grudges and will play differently."

Pair = tuple[Result, Result]  # the base game, and another rule set at the same table


class Point(NamedTuple):
    claim: str
    evidence: str = ""

    def __str__(self) -> str:
        return f"{self.claim} ({self.evidence})" if self.evidence else self.claim


class Verdict(NamedTuple):
    subject: str
    points: list[Point]


def verdicts(test: Playtest) -> list[Verdict]:
    found = [Verdict(label, list(_points(test, label))) for label in test.labels]
    found.append(Verdict("seats", _seat_points(test)))
    unknown = [Point(part, "its effect is unknown") for part in test.not_simulated]
    found.append(Verdict("not simulated", unknown))
    return [verdict for verdict in found if verdict.points]


def _points(test: Playtest, label: str) -> Iterator[Point]:
    results = [result for result in test.results if result.rule_set.label == label]
    if label != BASE_GAME and BASE_GAME in test.labels and results:
        yield from _differences(test, results)
    if stalled := sum(result.stalled for result in results):
        total = sum(result.games for result in results)
        yield Point("some games stall", f"{stalled:,} of {total:,} were stopped after {ROUND_CAP} rounds")
    short = [result for result in results if "tokens_ran_out" in result.figures]
    if short:
        worst = max(short, key=lambda result: result.figures["tokens_ran_out"].value)
        often = worst.figures["tokens_ran_out"].value
        if often:
            yield Point("the tokens can run out", f"in {often:.1%} of games {_table(worst)}")
        else:
            yield Point("the tokens never ran out", f"in {sum(result.games for result in short):,} games")
    if label in test.undealt:
        yield Point(f"not tried with {player_counts(test.undealt[label])}", "too few cards for these rules alone")


def _differences(test: Playtest, results: list[Result]) -> list[Point]:
    paired = [
        (base, result)
        for result in results
        if (base := test.base_of(result)) and base.can_be_judged and result.can_be_judged
    ]
    if not paired:
        return [Point("too few games to compare", f"it takes {FEWEST_TO_JUDGE} finished, here and in the base game")]
    points = []
    for measure in test.measures:
        up, down = ([pair for pair in paired if test.change(pair[1], measure) == way] for way in (1, -1))
        clear, contrary = sorted((up, down), key=len, reverse=True)
        # Among many trials, one that stands out alone may be luck.
        if not measure.rises or len(clear) < (2 if len(paired) > 2 else 1):
            continue
        if contrary:
            evidence = f"clearly up in {len(up)} of {len(paired)} trials, and down in {len(down)}"
            points.append(Point(f"{measure.caption.lower()}: up at some tables, down at others", evidence))
        else:
            points.append(_difference(measure.rises if up else measure.falls, measure, clear, paired))
    return points or [Point("no steady difference from the base game", "more games might show a small one")]


def _difference(claim: str, measure: Measure, clear: list[Pair], paired: list[Pair]) -> Point:
    """Quotes the middling case, not the most striking."""
    by_size = sorted(
        clear, key=lambda pair: abs(pair[1].figures[measure.key].value - pair[0].figures[measure.key].value)
    )
    base, result = by_size[(len(by_size) - 1) // 2]
    before, after = (measure.show(one.figures[measure.key].value) for one in (base, result))
    styles = {one.bots for _, one in clear}
    if len(styles) == 1:
        claim += f" with {result.bots} bots"
    if len(clear) < 0.75 * sum(one.bots in styles for _, one in paired):
        claim += ", at some tables"
    evidence = f"{before} to {after} {_table(result)}; clear in {len(clear)} of {len(paired)} trials"
    return Point(claim, evidence)


def _seat_points(test: Playtest) -> list[Point]:
    """Under the deck's own rules: seats that every style of bot finds clearly better than a fair share."""
    own = [result for result in test.results if result.rule_set.label == test.labels[-1] and result.can_be_judged]
    points = []
    for players in dict.fromkeys(result.players for result in own):
        tables = [result for result in own if result.players == players]
        lucky = [seat for seat in range(players) if all(one.win_share[seat].low > 1 / players for one in tables)]
        if lucky and len(tables) == len(test.styles):
            seats = f"seat {lucky[0] + 1} wins" if len(lucky) == 1 else f"seats {listed(s + 1 for s in lucky)} win"
            shares = listed(f"{one.win_share[lucky[0]].value:.0%}" for one in tables)
            points.append(Point(f"with {players} players, {seats} more often", f"{shares}, against {1 / players:.0%}"))
    return points or ([Point("none has a clear advantage with both styles of bot")] if own else [])


def _table(result: Result) -> str:
    return f"with {result.players} {result.bots} bots"
