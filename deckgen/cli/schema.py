"""`deckgen schema`."""

import json

import click


@click.command("schema")
def command() -> None:
    """Print the JSON Schema of a deck file, for editors."""
    from deckgen.read.schema import deck_schema

    click.echo(json.dumps(deck_schema(), indent=2))
