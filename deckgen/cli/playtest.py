"""`deckgen playtest`."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckgen.cli import options

if TYPE_CHECKING:
    from deckgen.model import Deck
    from deckgen.playtest.trials import Playtest
    from deckgen.resources import Files

MOST_GAMES = 100_000


@click.command("playtest")
@options.deck
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    metavar="N",
    help="Games for each row of results. The default is 1000, or fewer in a big comparison.",
)
@click.option("--seed", type=int, default=1, metavar="N", help="The same seed always gives the same games.")
@click.option("--compare", is_flag=True, help="Set each wrinkle beside the base game, and chart it in a PDF.")
@options.players
@options.wrinkles
@options.output
@options.as_json
def command(
    deck: Path,
    games: int | None,
    seed: int,
    compare: bool,
    players: str | None,
    wrinkles: tuple[str, ...],
    output: Path | None,
    as_json: bool,
) -> None:
    """Let bots play the deck, to see what its wrinkles do."""
    from deckgen.cli.report import print_problems
    from deckgen.pipeline.result import problem_json
    from deckgen.playtest.report import playtest_json
    from deckgen.playtest.trials import playtest
    from deckgen.problems import DeckError, OptionError, Problems, shown_path
    from deckgen.read.deck.reader import read_deck
    from deckgen.resources import Files
    from deckgen.settings import Overrides

    if output and not compare:
        raise OptionError("-o says where the PDF goes, and only --compare makes one")
    files, problems = Files(), Problems()
    read = read_deck(deck, files, problems, Overrides(players, wrinkles or None))
    try:
        if read is None or problems.fail():
            raise DeckError(problems)
        print_problems([problem for problem in problems if problem.severity == "warning"])
        with _progress_bar() as progress:
            test = playtest(read, games, seed, compare, progress)
    except DeckError as error:
        if as_json:
            click.echo(json.dumps({"seed": seed, "results": [], "problems": list(map(problem_json, error.problems))}))
        raise
    if not as_json:
        _print_report(test)
    written = [shown_path(_write_page(read, test, files, output))] if compare else []
    if as_json:
        click.echo(json.dumps(playtest_json(test) | {"files": written}))
    elif written:
        click.echo(f"The charts are in {written[0]}")


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Playing", total=None)
        yield lambda played, total: bar.update(task, completed=played, total=total)


def _print_report(test: "Playtest") -> None:
    from rich.console import Console

    from deckgen.playtest.report import report

    console = Console(highlight=False)
    for part in report(test):
        console.print(part)


def _write_page(deck: "Deck", test: "Playtest", files: "Files", folder: Path | None) -> Path:
    from deckgen.atomic import write_atomically
    from deckgen.cli.report import print_problems
    from deckgen.pipeline.writing import cannot_write
    from deckgen.playtest.page import playtest_pdf
    from deckgen.problems import DeckError, Place, Problems

    problems = Problems()
    path = (folder or Path("output") / deck.stem) / f"{deck.stem}-playtest.pdf"
    content = playtest_pdf(deck, test, files, problems)
    if not problems.fail():
        try:
            write_atomically(path, content)
        except OSError as error:
            problems.extend([cannot_write(error, path.parent).at(Place(deck.path))])
    if problems.fail():
        raise DeckError(problems)
    print_problems(list(problems))
    return path
