"""`deckgen preview`."""

import time
from contextlib import suppress
from pathlib import Path

import click

from deckgen.cli import options


@click.command("preview")
@options.deck
@click.option("--port", type=click.IntRange(0, 65535), help="The port to listen on; 0 finds a free one.")
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
def command(deck: Path, port: int | None, no_open: bool) -> None:
    """See the deck live in the browser, and edit its cards."""
    import webbrowser

    from deckgen.preview.server import serving

    with suppress(KeyboardInterrupt), serving(deck, port) as address:
        click.echo(f"The preview is at {address}\nLeave this running while you use it. Press Ctrl-C to stop.")
        if not no_open:
            webbrowser.open(address)
        while True:
            time.sleep(3600)  # unlike waiting on a lock, this can be interrupted on Windows too
