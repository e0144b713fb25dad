"""`deckgen preview`."""

import time
from contextlib import suppress
from pathlib import Path

import click

from deckgen.cli import options


@click.command("preview")
@click.argument("deck", type=options.ANY_PATH, required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="The port to listen on; 0 finds a free one.")
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
def command(deck: Path | None, port: int | None, no_open: bool) -> None:
    """Make, edit and order a deck in the browser. With no DECK, start one or choose one from this folder."""
    import webbrowser

    from deckgen.preview.server import serving

    with suppress(KeyboardInterrupt), serving(deck, port) as address:
        click.echo(f"The preview is at {address}\nLeave this running while you use it. Press Ctrl-C to stop.")
        if not no_open:
            webbrowser.open(address)
        while True:
            time.sleep(3600)  # unlike waiting on a lock, this can be interrupted on Windows too
