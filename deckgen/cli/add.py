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
    from deckgen.starter.texts import as_typed

    with people.sources(photos, listed) as sources:
        after, intake = add_people(deck, sources)
    print_problems(list(intake.problems))
    added = plural(len(intake.people), "card") if intake.people else "no cards"
    click.echo(f"Added {added}; the deck has {after.card_count:,}.")
    people.print_names(intake)
    people.print_framing(intake, as_typed(deck))
    people.print_unmatched(intake)
