"""`deckgen new`."""

from pathlib import Path

import click

from deckgen.cli import people


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--from",
    "source",
    type=click.Choice(["lab2024", "llama", "blank"], case_sensitive=False),
    default="lab2024",
    show_default=True,
    help="Start from Danger Llamas, from L.L.A.M.A., or from a deck with no game.",
)
@click.option("--title", metavar="TEXT", default="", help="The deck's name, for its backs, box and rulebook.")
@people.people_options
def command(folder: Path, source: str, title: str, photos: Path | None, listed: Path | None) -> None:
    """Start a deck of your own in the folder DIR."""
    from deckgen.cli.report import print_problems
    from deckgen.problems import plural, shown_path
    from deckgen.starter.new_deck import as_typed, new_deck

    with people.sources(photos, listed) as sources:
        made = new_deck(folder, source, sources, title)
    print_problems(list(made.imported.problems))
    click.echo(f"Made a deck of {plural(made.card_count, 'card')}.")
    people.print_names(made.imported)
    if made.remark:
        click.echo(made.remark)
    people.print_framing(made.imported, as_typed(made.deck))
    click.echo(f"\n  {shown_path(made.deck)}: the title, subtitle and rules; open it in a text editor")
    if made.card_list:
        click.echo(f"  {shown_path(made.card_list)}: a row for each card's name and text; open it in Excel")
    click.echo(f"\nTo make the files to print, run:\n  deckgen build {as_typed(made.deck)}")
    people.print_unmatched(made.imported)
