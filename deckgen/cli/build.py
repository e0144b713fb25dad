"""`deckgen build`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckgen.cli import options

if TYPE_CHECKING:
    from deckgen.pipeline.run import Outcome


@click.command("build")
@options.deck
@options.output
@click.option(
    "--only",
    multiple=True,
    metavar="NAME,NAME",
    help="Some of press, sheets, rulebook, tokens, box, proof, images, tts, share, mockup.",
)
@options.players
@options.wrinkles
@options.paper
@options.sides
@options.shop
@click.option("--sets", metavar="N", help="How many sets the order asks for.")
@click.option("--reprint", is_flag=True, help="Reprint what has changed since the latest order.")
@click.option(
    "--cards", multiple=True, metavar="PATTERN", help='Reprint the cards with this name or id, such as "*wizard*".'
)
@click.option(
    "--changed-since", type=options.ANY_PATH, metavar="MANIFEST", help="Reprint what differs from an earlier build."
)
@click.option("--guides", is_flag=True, help="Show the bleed, trim and safe lines on the proof.")
@options.strict
@options.as_json
def command(
    deck: Path,
    output: Path | None,
    only: tuple[str, ...],
    players: str | None,
    wrinkles: tuple[str, ...],
    paper: str | None,
    sides: str | None,
    shop: str | None,
    sets: str | None,
    reprint: bool,
    cards: tuple[str, ...],
    changed_since: Path | None,
    guides: bool,
    strict: bool,
    as_json: bool,
) -> None:
    """Check a deck, then write the files to print."""
    from deckgen.cli.report import print_problems, progress_line, tally
    from deckgen.games import GAMES
    from deckgen.pipeline.reporting import stops_build
    from deckgen.pipeline.run import Request, run
    from deckgen.settings import Overrides

    names = [name.strip().lower() for listed in only for name in listed.split(",")]
    overrides = Overrides(players, wrinkles or None, paper, sides, shop, sets)
    with progress_line() as progress:
        outcome = run(
            Request(deck, overrides, strict, output, names, cards, changed_since, guides, progress, reprint), write=True
        )
    result = outcome.result
    quiet = {code for game in GAMES.values() for code in game.quiet_notes}
    print_problems([problem for problem in result.problems if problem.code not in quiet])
    if as_json:
        click.echo(json.dumps(result.to_json()))
    elif not result.ok:
        click.echo(f"Nothing was written: {tally(result.problems)}.", err=True)
        errors = [problem for problem in result.problems if problem.severity == "error"]
        if errors and not any(stops_build(problem, only_proof=True) for problem in errors):
            click.echo("To see the cards as they are, add `--only proof`.", err=True)
    elif outcome.written:
        _print_summary(outcome, deck, output)
    else:
        unchanged = any(problem.code == "nothing-changed" for problem in result.problems)
        click.echo("Nothing changed, so nothing was written." if unchanged else "Nothing was written.")
    raise SystemExit(0 if result.ok else 1)


def _print_summary(outcome: "Outcome", deck: Path, output: Path | None) -> None:
    from deckgen.cli.report import print_table, tally
    from deckgen.problems import listed, shown_path

    lines: dict[tuple[str, str], list[str]] = {}
    for file in outcome.written:
        lines.setdefault((file.name.rpartition("/")[0], file.about), []).append(file.name)
    click.echo(f"Built {outcome.result.title} in {shown_path(outcome.folder)}\n")
    print_table([(f"{folder}/" if names[1:] else names[0], about) for (folder, about), names in lines.items()])
    if found := tally(outcome.result.problems):
        click.echo(f"\nRead the {found} above first.")
    if for_shop := dict.fromkeys(file.name.split("/")[0] for file in outcome.written if file.for_shop):
        words = ["deckgen ordered", _typed(deck), *(("-o", _typed(output)) if output else ())]
        click.echo(f"\nOnce you have ordered, run this so that you can reprint later: {' '.join(words)}")
        paths = listed(shown_path(outcome.folder / name) for name in for_shop)
        click.secho(f"\nSend {paths} to the printer.", bold=True)


def _typed(path: Path) -> str:
    return f'"{path}"' if " " in str(path) else str(path)
