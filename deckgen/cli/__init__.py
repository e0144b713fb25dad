"""The command line: the only part of deckgen that prints or exits.

A command imports what is slow inside its function, so that `--help` answers at once.
"""

import gc
import io
import os
import sys
from typing import Any

import click

from deckgen.base.problems import DeckError, OptionError
from deckgen.base.version import __version__
from deckgen.cli.building import build_command, calibrate_command, check_command, ordered_command, translate_command
from deckgen.cli.editing import add_command, models_command, new_command, preview_command, schema_command
from deckgen.cli.playing import playtest_command, wrinkles_command
from deckgen.cli.report import print_problems

_COMMANDS = [
    new_command,
    add_command,
    preview_command,
    check_command,
    build_command,
    ordered_command,
    calibrate_command,
    translate_command,
    wrinkles_command,
    playtest_command,
    models_command,
    schema_command,
]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order of use

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OptionError as error:
            raise click.UsageError(str(error)) from error
        except DeckError as error:
            print_problems(error.problems)
            ctx.exit(1)
        except MemoryError as error:
            raise click.ClickException("out of memory; close other programs, or split the deck") from error


@click.group("deckgen", cls=_Commands, commands=_COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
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
    sys.setswitchinterval(0.0002)  # threads that decode photos need the interpreter only briefly, so let them in
    bytes(24_000_000)  # once glibc has freed this much at a time, it reuses one picture's memory for the next
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or NumPy starts a thread for each core, and they spin
    # On Windows, Click would match `--cards "*wizard*"` against file names. Of what it expands, only ~ is wanted.
    arguments = list(map(os.path.expanduser, sys.argv[1:])) if sys.platform == "win32" else None
    try:
        commands(arguments, prog_name="deckgen", windows_expand_args=False)
    finally:
        gc.freeze()  # or Python would scan them all once more as it exits
