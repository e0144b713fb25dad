"""`deckgen add`."""

from pathlib import Path

import click

from deckgen.cli import people


@click.command("add")
@click.argument("deck", type=click.Path(path_type=Path))
@people.people_options
def command(deck: Path, photos: Path | None, listed: Path | None) -> None:
    """Add people to DECK, and frame its photos that have no crop yet."""
    from deckgen.cli.report import print_problems
    from deckgen.problems import plural
    from deckgen.starter.add_people import add_people
    from deckgen.starter.new_deck import as_typed

    with people.sources(photos, listed) as sources:
        after, imported = add_people(deck, sources)
    print_problems(list(imported.problems))
    added = plural(len(imported.people), "card") if imported.people else "no cards"
    click.echo(f"Added {added}; the deck has {after.card_count:,}.")
    people.print_names(imported)
    people.print_framing(imported, as_typed(deck))
    people.print_unmatched(imported)
