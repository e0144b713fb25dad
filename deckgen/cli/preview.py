"""`deckgen preview`."""

from pathlib import Path

import click

from deckgen.cli import options


@click.command("preview")
@options.deck
@click.option("--port", type=click.IntRange(0, 65535), help="The port to listen on; 0 finds a free one.")
@click.option("--no-open", is_flag=True, help="Do not open the browser.")
def command(deck: Path, port: int | None, no_open: bool) -> None:
    """See the deck live in the browser, and edit its cards."""
    raise click.ClickException("the preview is not available yet")
