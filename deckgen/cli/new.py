"""`deckgen new`."""

import textwrap
from pathlib import Path

import click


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
@click.option(
    "--photos",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Make a character of each photo in this folder, named after its file.",
)
def command(folder: Path, source: str, photos: Path | None) -> None:
    """Start a deck of your own in the folder DIR."""
    from deckgen.problems import plural, shown_path
    from deckgen.starter.new_deck import new_deck
    from deckgen.starter.texts import as_typed

    made = new_deck(folder, source, photos)
    for problem in made.problems:
        click.echo(str(problem), err=True)
    click.echo(f"Made a deck of {plural(made.card_count, 'card')}.")
    if made.names:
        click.echo(textwrap.fill(f"From {plural(len(made.names), 'photo')}: {', '.join(made.names)}.", 100))
    if made.remark:
        click.echo(made.remark)
    click.echo(f"\n  {shown_path(made.deck)}: the title, subtitle and rules; open it in a text editor")
    if made.card_list:
        click.echo(f"  {shown_path(made.card_list)}: a row for each card's name and text; open it in Excel")
    click.echo(f"\nTo make the files to print, run:\n  deckgen build {as_typed(made.deck)}")
