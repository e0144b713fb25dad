"""`deckgen new`."""

from pathlib import Path

import click

from deckgen.cli import people


class _NewCommand(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from deckgen.games import STARTERS

        with formatter.section("Choices for --from"):
            formatter.write_dl([(name, f"{one.title}: {one.about}.") for name, one in STARTERS.items()])


@click.command("new", cls=_NewCommand)
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--from", "source", metavar="NAME", help="The deck to start from. The default is the first listed below.")
@click.option("--title", metavar="TEXT", default="", help="The deck's name, for its backs, box and rulebook.")
@people.people_options
def command(folder: Path, source: str | None, title: str, photos: Path | None, listed: Path | None) -> None:
    """Start a deck of your own in the folder DIR."""
    from deckgen.cli.report import print_problems
    from deckgen.problems import plural, shown_path
    from deckgen.starter.new_deck import as_typed, new_deck

    with people.sources(photos, listed) as sources:
        made = new_deck(folder, source, sources, title)
    print_problems(list(made.imported.problems))
    click.echo(f"Made a deck of {plural(made.card_count, 'card')}.")
    people.print_names(made.imported)
    if made.size_note:
        click.echo(made.size_note)
    people.print_framing(made.imported, as_typed(made.deck))
    click.echo(f"\n  {shown_path(made.deck)}: the title, subtitle and rules; open it in a text editor")
    if made.card_list:
        click.echo(f"  {shown_path(made.card_list)}: a row for each card's name and text; open it in Excel")
    click.echo(f"\nTo make the files to print, run:\n  deckgen build {as_typed(made.deck)}")
    people.print_unmatched(made.imported)
