"""`deckgen wrinkles`."""

import shutil
import textwrap
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from deckgen.games import Option


@click.command("wrinkles")
def command() -> None:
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
