"""A playtest as the terminal shows it."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from deckgen.games import Measure
from deckgen.playtest.measures import show_with_margin
from deckgen.playtest.trials import Playtest, Result
from deckgen.playtest.verdicts import CAVEAT, verdicts
from deckgen.problems import plural


def report(test: Playtest) -> Iterator[RenderableType]:
    titles = [measure.title for measure in test.measures]
    for style in test.styles:
        results = [result for result in test.results if result.bots == style]
        yield Text(f"{style.capitalize()} bots", "bold")
        yield _table(results, titles, lambda result: [_cell(test, result, one) for one in test.measures])
        own = [result for result in results if result.rule_set.label == test.labels[-1]]
        yield Text()
        yield _table(own, ["Stalled", f"% of wins by seat, first player first ({test.labels[-1]})"], _seats)
        yield Text()
    key = f"{plural(test.games, 'game')} a row, seed {test.seed}. ± covers the 95% interval."
    yield Text(key + (" * is clearly different from the base game." if len(test.labels) > 1 else ""), "dim")

    for subject, points in verdicts(test):
        yield Text(f"\n{subject}", "bold")
        findings = Table.grid(padding=(0, 1))
        for claim, evidence in points:
            findings.add_row(" -", Text.assemble(claim, (f" ({evidence})" if evidence else "", "dim")))
        yield findings
    yield Text(f"\n{CAVEAT}", "italic")


def _table(results: Sequence[Result], titles: Sequence[str], cells: Callable[[Result], list[Text]]) -> Table:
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
        table.add_row(f" {result.rule_set.label}" if comparing else str(players), *cells(result))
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
