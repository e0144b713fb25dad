"""Arguments and flags that several commands share.

Those that override the deck are named as the fields of `Overrides`, and a command takes them as `**overrides`.
"""

from pathlib import Path

import click

# A missing deck is the deck's problem, with a hint and a JSON form, so click is not asked to check for it.
ANY_PATH = click.Path(path_type=Path, readable=False)
EXISTING_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

deck = click.argument("deck", type=ANY_PATH)
players = click.option("--players", metavar="N", help="A player count or range, such as 3-6, in place of the deck's.")
wrinkles = click.option(
    "--wrinkle",
    "wrinkles",
    multiple=True,
    callback=lambda context, option, given: given or None,
    metavar="NAME[:KEY=VALUE,...]",
    help="Replace the deck's wrinkles. Repeat it for several; `none` is the base game.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object on standard output.")
strict = click.option("--strict", is_flag=True, help="Fail on warnings too.")
output = click.option("-o", "--output", type=ANY_PATH, metavar="DIR", help="Write here instead of output/<deck name>/.")
paper = click.option("--paper", metavar="SIZE", help="Paper: a4, letter, a3, sra3, 12x18, or such as 210mmx297mm.")
sides = click.option("--sides", metavar="HOW", help="duplex, single, manual or fold.")
shop = click.option(
    "--shop", metavar="NAME", help="generic, copy-shop, drivethrucards, longpack, makeplayingcards or thegamecrafter."
)
