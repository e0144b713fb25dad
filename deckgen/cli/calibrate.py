import click


@click.command("calibrate")
def command() -> None:
    """Make a test sheet that lines up backs with fronts."""
    raise click.ClickException("the test sheet is not available yet")
