"""Telling the user what went wrong, and what is going on."""

import shutil
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

from deckgen.base.problems import Problem, plural

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_QUIET_SECONDS = 0.7
# A file's text must not be able to drive the terminal.
_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160)) if code != 10}


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def print_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        severity = click.style(f"{problem.severity}:", fg=_COLOURS[problem.severity], bold=True)
        click.echo(f"{printable(str(problem.place))}: {severity} {printable(problem.explanation)}", err=True)


def tally(problems: Sequence[Problem]) -> str:
    """Such as "2 errors and 1 warning"; empty when there are only notes."""
    counts = Counter(problem.severity for problem in problems)
    return " and ".join(plural(count, kind) for kind, count in sorted(counts.items()) if kind != "note")


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Shows what a long run is doing, on a terminal only, and leaves nothing behind."""
    start, shown = time.monotonic(), 0

    def show(doing: str) -> None:
        nonlocal shown
        if sys.stderr.isatty() and time.monotonic() - start > _QUIET_SECONDS:
            doing = doing[: shutil.get_terminal_size().columns - 1]
            click.echo("\r" + doing.ljust(shown), err=True, nl=False)
            shown = len(doing)

    try:
        yield show
    finally:
        if shown:
            click.echo("\r" + " " * shown + "\r", err=True, nl=False)
