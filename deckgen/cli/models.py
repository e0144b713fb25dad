"""`deckgen models`."""

from pathlib import Path

import click


@click.command("models")
@click.option(
    "--from",
    "source",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Take them from this folder, as .tflite files or npm archives, and use no network.",
)
def command(source: Path | None) -> None:
    """Get the two small models that find faces better and cut people out of their photos."""
    from deckgen.cli.report import progress_line
    from deckgen.problems import BadInput, DeckError, Place, shown_path
    from deckgen.vision import models

    try:
        with progress_line() as progress:
            got = models.install(source, progress)
    except BadInput as error:
        raise DeckError([error.at(Place(source or models.model_folder()))]) from error
    click.echo(f"The portrait models are {'now' if got else 'already'} in {shown_path(models.model_folder())}.")
