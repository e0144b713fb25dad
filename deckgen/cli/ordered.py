"""`deckgen ordered`."""

import json
from pathlib import Path

import click

from deckgen.cli import options


@click.command("ordered")
@options.deck
@click.option("-o", "--output", type=options.ANY_PATH, metavar="DIR", help="The folder that the files were built in.")
@options.as_json
def command(deck: Path, output: Path | None, as_json: bool) -> None:
    """Record that you ordered the files last built.

    The record is kept in orders/ beside the deck, and `deckgen build --reprint` starts from it.
    """
    from deckgen.cli.report import print_problems
    from deckgen.pipeline.manifest import read_manifest
    from deckgen.pipeline.run import Request, record_order
    from deckgen.problems import shown_path

    result = record_order(Request(deck, output=output))
    print_problems(result.problems)
    if as_json:
        click.echo(json.dumps(result.to_json()))
    elif result.ok:
        (path,) = result.files
        click.echo(f"The order of {read_manifest(path).summary} is recorded in {shown_path(path)}.")
    raise SystemExit(0 if result.ok else 1)
