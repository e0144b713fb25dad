"""A playtest's conclusions, and its results as terminal tables and as JSON."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, isinf
from typing import Any, NamedTuple

from rich.console import RenderableType
from rich.markup import escape
from rich.table import Table
from rich.text import Text

from deckgen.base.problems import listed, player_counts, plural
from deckgen.games import ROUND_CAP, Measure
from deckgen.playtest.trials import BASE_GAME, FEWEST_TO_COMPARE, Estimate, Playtest, Result, show_with_margin

CAVEAT = "These are bots following rules of thumb. People are cleverer, hold grudges and will play differently."

Pair = tuple[Result, Result]  # the base game, and another rule set at the same table


class Conclusion(NamedTuple):
    claim: str
    evidence: str = ""

    def __str__(self) -> str:
        return f"{self.claim} ({self.evidence})" if self.evidence else self.claim


def topics(test: Playtest) -> list[tuple[str, list[Conclusion]]]:
    """Each subject, such as a rule set or the seats, with the conclusions about it."""
    found = {label: list(_conclusions(test, label)) for label in test.labels}
    found["seats"] = _seat_conclusions(test)
    found["not simulated"] = [Conclusion(part, "its effect is unknown") for part in test.not_simulated]
    return [(subject, conclusions) for subject, conclusions in found.items() if conclusions]


def _conclusions(test: Playtest, label: str) -> Iterator[Conclusion]:
    results = [result for result in test.results if result.rule_set.label == label]
    if label != BASE_GAME and BASE_GAME in test.labels and results:
        yield from _differences(test, results)
    if stalled := sum(result.stalled for result in results):
        total = sum(result.games for result in results)
        yield Conclusion("some games stall", f"{stalled:,} of {total:,} were stopped after {ROUND_CAP} rounds")
    finished = [result for result in results if result.figures]
    yield from (_how_often(measure, finished) for measure in test.measures if measure.happens and finished)
    if label in test.undealt:
        yield Conclusion(f"not tried with {player_counts(test.undealt[label])}", "too few cards for these rules alone")


def _how_often(measure: Measure, results: list[Result]) -> Conclusion:
    worst = max(results, key=lambda result: result.figures[measure.key].value)
    if often := worst.figures[measure.key].value:
        return Conclusion(measure.happens, f"in {often:.1%} of games {_players_and_bots(worst)}")
    return Conclusion(measure.never_happens, f"in {sum(result.games for result in results):,} games")


def _differences(test: Playtest, results: list[Result]) -> list[Conclusion]:
    paired = [(base, result) for result in results if (base := test.base_of(result))]
    if not paired:
        evidence = f"it takes {FEWEST_TO_COMPARE} finished, here and in the base game"
        return [Conclusion("too few games to compare", evidence)]
    conclusions = []
    for measure in test.measures:
        up, down = ([pair for pair in paired if test.change(pair[1], measure) == way] for way in (1, -1))
        clear, contrary = sorted((up, down), key=len, reverse=True)
        # Among many trials, one that stands out alone may be luck.
        if not measure.rises or len(clear) < (2 if len(paired) > 2 else 1):
            continue
        if contrary:
            evidence = f"clearly up in {len(up)} of {len(paired)} trials, and down in {len(down)}"
            conclusions.append(Conclusion(f"{measure.caption.lower()}: up at some tables, down at others", evidence))
        else:
            conclusions.append(_difference(measure.rises if up else measure.falls, measure, clear, paired))
    return conclusions or [Conclusion("no steady difference from the base game", "more games might show a small one")]


def _difference(claim: str, measure: Measure, clear: list[Pair], paired: list[Pair]) -> Conclusion:
    """Quotes the median difference, not the largest."""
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
    evidence = f"{before} to {after} {_players_and_bots(result)}; clear in {len(clear)} of {len(paired)} trials"
    return Conclusion(claim, evidence)


def _seat_conclusions(test: Playtest) -> list[Conclusion]:
    """Under the deck's own rules: seats that every style of bot finds clearly better than a fair share."""
    own = [result for result in test.results if result.rule_set.label == test.labels[-1] and result.has_enough_games]
    conclusions = []
    for players in dict.fromkeys(result.players for result in own):
        tables = [result for result in own if result.players == players]
        lucky = [seat for seat in range(players) if all(one.win_share[seat].low > 1 / players for one in tables)]
        if lucky and len(tables) == len(test.styles):
            seats = f"seat {lucky[0] + 1} wins" if len(lucky) == 1 else f"seats {listed(s + 1 for s in lucky)} win"
            shares = listed(f"{one.win_share[lucky[0]].value:.0%}" for one in tables)
            conclusions.append(
                Conclusion(f"with {players} players, {seats} more often", f"{shares}, against {1 / players:.0%}")
            )
    return conclusions or ([Conclusion("none has a clear advantage with both styles of bot")] if own else [])


def _players_and_bots(result: Result) -> str:
    return f"with {result.players} {result.bots} bots"


def report(test: Playtest) -> Iterator[RenderableType]:
    titles = [measure.title for measure in test.measures]
    for style in test.styles:
        results = [result for result in test.results if result.bots == style]
        yield Text(f"{style.capitalize()} bots", "bold")
        yield _table(test, results, titles, lambda result: [_cell(test, result, one) for one in test.measures])
        own = [result for result in results if result.rule_set.label == test.labels[-1]]
        yield Text()
        by_seat = f"% of wins by seat, first player first ({escape(test.title(test.labels[-1]))})"
        yield _table(test, own, ["Stalled", by_seat], _seats)
        yield Text()
    key = f"{plural(test.games, 'game')} a row, seed {test.seed}. ± covers the 95% interval."
    yield Text(key + (" * is clearly different from the base game." if len(test.labels) > 1 else ""), "dim")

    for subject, conclusions in topics(test):
        yield Text(f"\n{test.title(subject)}", "bold")
        findings = Table.grid(padding=(0, 1))
        for claim, evidence in conclusions:
            findings.add_row(" -", Text.assemble(claim, (f" ({evidence})" if evidence else "", "dim")))
        yield findings
    yield Text(f"\n{CAVEAT}", "italic")


def _table(
    test: Playtest, results: Sequence[Result], titles: Sequence[str], cells: Callable[[Result], list[Text]]
) -> Table:
    comparing = len({result.rule_set.label for result in results}) > 1
    table = Table(box=None, pad_edge=False, padding=(0, 1 if comparing else 2, 0, 0), header_style="underline")
    table.add_column("" if comparing else "Players", no_wrap=True)
    for title in titles:
        table.add_column(title, overflow="fold")
    players = 0
    for result in results:
        if comparing and result.players != players:
            table.add_row(Text(f"{result.players} players", "cyan"))
        players = result.players
        table.add_row(Text(f" {test.title(result.rule_set.label)}") if comparing else str(players), *cells(result))
    return table


def _cell(test: Playtest, result: Result, measure: Measure) -> Text:
    if not result.figures:
        return Text("-")
    shown = show_with_margin(measure, result.figures[measure.key])
    return Text(f"{shown}*", "bold") if test.change(result, measure) else Text(f"{shown} ")


def _seats(result: Result) -> list[Text]:
    stalled = f"{result.stalled_share.value:.0%} ±{ceil(100 * result.stalled_share.margin)}"
    shares = " ".join(f"{100 * seat.value:2.0f}" for seat in result.win_share)
    margin = max((ceil(100 * seat.margin) for seat in result.win_share), default=0)
    return [Text(stalled), Text(f"{shares}  ±{margin}" if shares else "-")]


def playtest_json(test: Playtest) -> dict[str, Any]:
    return {
        "seed": test.seed,
        "results": [_result(test, result) for result in test.results],
        "round_cap": ROUND_CAP,
        "findings": [f"{subject}: {conclusion}" for subject, conclusions in topics(test) for conclusion in conclusions],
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
