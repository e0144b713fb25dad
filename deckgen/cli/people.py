"""What `deckgen new` and `deckgen add` share: their options, the offer of the models, and their summary."""

import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from deckgen.starter.people import PeopleImport, Sources


def people_options(command: Callable[..., Any]) -> Callable[..., Any]:
    photos = click.option(
        "--photos",
        metavar="FOLDER",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="Make a card of each photo in this folder, named after its file.",
    )
    listed = click.option(
        "--list",
        "listed",
        metavar="FILE",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="Make a card of each person in this spreadsheet or form export, and match the photos to them.",
    )
    return photos(listed(command))


@contextmanager
def sources(photos: Path | None, listed: Path | None) -> Iterator["Sources"]:
    from deckgen.cli.report import progress_line
    from deckgen.starter.people import Sources

    with progress_line() as progress:
        yield Sources(photos, listed, _offer_models, progress)


def _is_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _offer_models() -> None:
    from deckgen.problems import BadInput, Problems
    from deckgen.vision import models

    if all(models.installed(Problems())) or not (_is_terminal() and models.is_first_offer()):
        return
    click.echo(textwrap.fill(f"With {models.ABOUT}, deckgen can cut people out of their photos.", 100))
    if click.confirm("Your photos stay on this computer. Download the models now?", default=True):
        try:
            models.install()
        except BadInput as error:
            click.echo(f"warning: {error.message}\n  hint: {error.hint}", err=True)


def print_framing(imported: "PeopleImport", deck: str) -> None:
    from deckgen.problems import plural

    if imported.framed:
        click.echo(
            f"Framed {plural(imported.framed, 'face')}"
            + (f", and cut out {imported.cut_out}." if imported.cut_out else ".")
        )
    if imported.lacks_models:
        advice = "To cut people out of their backgrounds, run `deckgen models`, clear the Crop column, and run"
        click.echo(
            textwrap.fill(f"{advice} `deckgen add {deck}`.", 100, break_long_words=False, break_on_hyphens=False)
        )


def print_unmatched(imported: "PeopleImport") -> None:
    from deckgen.cli.report import printable

    lists = {"No photo": imported.without_photo, "No person": [photo.name for photo in imported.spare_photos]}
    for heading, names in lists.items():
        if names:
            click.echo(printable(f"\n{heading} for:\n" + "\n".join(f"  {name}" for name in names)))


def print_names(imported: "PeopleImport") -> None:
    from deckgen.cli.report import printable
    from deckgen.problems import plural

    if names := [person.name for person in imported.people]:
        source = plural(len(names), "answer" if imported.sources.listed else "photo")
        click.echo(printable(textwrap.fill(f"From {source}: {', '.join(names)}.", 100)))
