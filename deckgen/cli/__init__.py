"""The command line: the only part of deckgen that prints or exits."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from deckgen.version import __version__

_COMMANDS = (
    "new",
    "add",
    "preview",
    "check",
    "build",
    "ordered",
    "calibrate",
    "wrinkles",
    "playtest",
    "models",
    "schema",
)


class _Commands(click.Group):
    """Each command is a module here, imported only when it is wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        from deckgen.cli.report import print_problems
        from deckgen.problems import DeckError, OptionError

        try:
            return super().invoke(ctx)
        except OptionError as error:
            raise click.UsageError(str(error)) from error
        except DeckError as error:
            print_problems(error.problems)
            ctx.exit(1)
        except MemoryError as error:
            raise click.ClickException("out of memory; close other programs, or use smaller pictures") from error


@click.group("deckgen", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="deckgen")
def commands() -> None:
    """Make a printable card game from a deck file.

    Start with `deckgen preview`, which does everything in your browser.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # an old console cannot show every name
            stream.reconfigure(errors="backslashreplace")
    # Drawings are many small objects with no cycles, which the default threshold would scan over and over.
    gc.set_threshold(1_000_000, 20, 100)
    sys.setswitchinterval(0.0005)  # threads that decode photos need the interpreter only briefly, so let them in
    # On Windows, Click would match `--cards "*wizard*"` against file names. Of what it expands, only ~ is wanted.
    arguments = list(map(os.path.expanduser, sys.argv[1:])) if sys.platform == "win32" else None
    try:
        commands(arguments, prog_name="deckgen", windows_expand_args=False)
    finally:
        gc.freeze()  # or Python would scan them all once more as it exits
