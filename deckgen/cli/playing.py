"""The commands that explain and try out a game's rules."""

import json
import shutil
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deckgen.base.files import Files
from deckgen.base.problems import DeckError, OptionError, Problems, shown_path
from deckgen.cli import options
from deckgen.cli.report import print_problems, progress_line

if TYPE_CHECKING:
    from deckgen.games import Option
    from deckgen.model.deck import Deck
    from deckgen.playtest.trials import Playtest

_MOST_GAMES = 100_000


@click.command("wrinkles")
def wrinkles_command() -> None:
    """Explain the games' optional rules."""
    from deckgen.games import GAMES

    for game in GAMES.values():
        if not game.wrinkles:
            continue
        click.echo(f"The wrinkles of {game.title}\n")
        for spec in game.wrinkles.values():
            click.secho(spec.name, bold=True, fg="cyan")
            _say(spec.about, 2)
            for option in spec.options:
                _explain(option)
            click.echo()
        click.echo(game.advice)


def _explain(option: "Option") -> None:
    detail = {
        "number": f" (default {option.default})",
        "list": " (one or more, in [brackets])",
        "colours": f", such as {{green: {next(iter(option.choices), '')}}}",
    }.get(option.shape, "")
    _say(f"{option.name}: {option.about}{detail}", 2, hang=2)
    defaults = option.default if isinstance(option.default, tuple) else (option.default,)
    width = max(map(len, option.choices), default=0) + 2
    for choice, meaning in option.choices.items():
        _say(f"{choice:{width}}{meaning}{' (default)' if choice in defaults else ''}", 6, hang=width)


def _say(text: str, indent: int, hang: int = 0) -> None:
    width = max(min(shutil.get_terminal_size().columns, 100), 50) - 1
    click.echo(textwrap.fill(text, width, initial_indent=" " * indent, subsequent_indent=" " * (indent + hang)))


@click.command("playtest")
@options.deck
@click.option(
    "--games",
    type=click.IntRange(1, _MOST_GAMES),
    metavar="N",
    help="Games for each row of results. The default is 1000, or fewer in a big comparison.",
)
@click.option("--seed", type=int, default=1, metavar="N", help="The same seed always gives the same games.")
@click.option("--compare", is_flag=True, help="Set each wrinkle beside the base game, and chart it in a PDF.")
@options.players
@options.wrinkles
@options.output
@options.as_json
def playtest_command(
    deck: Path, games: int | None, seed: int, compare: bool, output: Path | None, as_json: bool, **overrides: Any
) -> None:
    """Let bots play the deck, to see what its wrinkles do."""
    from deckgen.model.settings import Overrides
    from deckgen.pipeline.result import problem_json
    from deckgen.playtest.report import playtest_json
    from deckgen.playtest.trials import playtest
    from deckgen.read.deck.reader import read_deck

    if output and not compare:
        raise OptionError("-o says where the PDF goes, and only --compare makes one")
    files, problems = Files(), Problems()
    read = read_deck(deck, files, problems, Overrides(**overrides))
    try:
        if read is None or problems.fail():
            raise DeckError(problems)
        print_problems([problem for problem in problems if problem.severity == "warning"])
        with progress_line() as show:
            test = playtest(read, games, seed, compare, lambda done, total: show(f"Played {done:,} of {total:,}"))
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


def _print_report(test: "Playtest") -> None:
    from rich.console import Console

    from deckgen.playtest.report import report

    console = Console(highlight=False)
    for part in report(test):
        console.print(part)


def _write_page(deck: "Deck", test: "Playtest", files: Files, folder: Path | None) -> Path:
    from deckgen.pipeline.writing import write_file
    from deckgen.playtest.page import playtest_pdf

    problems = Problems()
    path = (folder or Path("output") / deck.stem) / f"{deck.stem}-playtest.pdf"
    content = playtest_pdf(deck, test, files, problems)
    if problems.fail():
        raise DeckError(problems)
    print_problems(problems)
    if kept := write_file(path, content, files.used):
        click.echo(f"The file that was there is kept as {shown_path(kept)}.", err=True)
    return path
