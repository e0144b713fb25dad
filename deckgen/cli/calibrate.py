"""`deckgen calibrate`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckgen.cli import options

if TYPE_CHECKING:
    from deckgen.settings import Flip, Orientation


@click.command("calibrate")
@click.argument("deck", type=options.ANY_PATH, required=False)
@options.paper
@click.option(
    "--flip",
    type=click.Choice(["long-edge", "short-edge"], case_sensitive=False),
    help="The edge that the printer turns the paper on; the long one unless the deck says otherwise.",
)
@click.option(
    "--orientation",
    type=click.Choice(["portrait", "landscape"], case_sensitive=False),
    help="Which way up your card sheets are; worked out if left out.",
)
@click.option(
    "-o",
    "--output",
    type=options.ANY_PATH,
    metavar="PATH",
    help="A PDF or a folder, instead of output/calibration.pdf.",
)
def command(
    deck: Path | None, paper: str | None, flip: "Flip | None", orientation: "Orientation | None", output: Path | None
) -> None:
    """Make a test sheet that lines up backs with fronts.

    Give your DECK, and the sheet takes the paper, flip and orientation of its card sheets. Otherwise it suits poker
    cards.
    """
    from deckgen.pipeline.calibration import write_calibration
    from deckgen.problems import shown_path

    path = output or Path("output")
    if path.suffix.lower() != ".pdf":
        path /= "calibration.pdf"
    settings, kept = write_calibration(path, deck, paper, flip, orientation)
    edge = settings.flip.replace("-", " ")
    click.echo(f"Wrote {shown_path(path)}, for {settings.orientation} sheets of {settings.paper}.")
    if kept:
        click.echo(f"The file that was there is kept as {shown_path(kept)}.")
    click.echo(f"Print it two-sided at 100%, flipped on the {edge}, then follow the steps on its back.")
