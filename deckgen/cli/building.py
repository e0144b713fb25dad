"""The commands that check, build and order a deck."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from deckgen.base.problems import as_typed, listed, plural, shown_path
from deckgen.cli import options
from deckgen.cli.report import print_problems, print_table, printable, progress_line, tally

if TYPE_CHECKING:
    from deckgen.model.deck import Deck
    from deckgen.model.settings import Flip, Orientation
    from deckgen.pipeline.run import Outcome


@click.command("check")
@options.deck
@options.players
@options.wrinkles
@options.paper
@options.sides
@options.shop
@options.strict
@options.as_json
def check_command(deck: Path, strict: bool, as_json: bool, **overrides: Any) -> None:
    """Look for mistakes and show the deal, writing nothing."""
    from deckgen.model.settings import Overrides
    from deckgen.pipeline.run import Request, run

    with progress_line() as progress:
        result = run(Request(deck, Overrides(**overrides), strict, progress=progress), write=False).result
    if result.deck and not as_json:
        cards, tokens = result.deck.card_count, sum(token.count for token in result.deck.tokens)
        click.echo(f"{result.title}: {plural(tokens, 'token') if tokens and not cards else plural(cards, 'card')}")
        _print_deal(result.deck)
        _print_composition(result.deck)
    print_problems(result.problems)
    found = tally(result.problems)
    if as_json:
        click.echo(json.dumps(result.to_json()))
    elif result.ok:
        click.echo(f"Ready to build, with {found}." if found else "No problems: ready to build.")
    else:
        click.echo(f"Not ready to build: {found}.", err=True)
    raise SystemExit(0 if result.ok else 1)


def _print_deal(deck: "Deck") -> None:
    from deckgen.games import GAMES

    if not (deck.game and deck.is_complete and GAMES[deck.game].has_deal):
        return
    game = GAMES[deck.game]
    table = game.deal_table(deck)
    if game.wrinkles:
        names = (deck.own_names.get(name, name) for name in deck.rules.wrinkles)
        click.echo(f"Wrinkles: {', '.join(names) or 'none'}")
    click.echo()
    rows = [(str(row.players), row.hand, row.box) for row in table.rows]
    print_table([("Players", "Each is dealt", "Left over"), *rows])
    most = f"supports at most {table.most_players} players" if table.most_players else "cannot be dealt to any table"
    click.echo(f"\nWith these rules the deck {most}.")


def _print_composition(deck: "Deck") -> None:
    from deckgen.pipeline.checks import tables

    found = list(tables(deck)) if deck.is_complete else []
    for table in found:
        click.echo()
        print_table([[printable(cell) for cell in row] for row in table])
    if found:
        click.echo()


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
def build_command(
    deck: Path,
    output: Path | None,
    only: tuple[str, ...],
    reprint: bool,
    cards: tuple[str, ...],
    changed_since: Path | None,
    guides: bool,
    strict: bool,
    as_json: bool,
    **overrides: Any,
) -> None:
    """Check a deck, then write the files to print."""
    from deckgen.games import GAMES
    from deckgen.model.settings import Overrides
    from deckgen.pipeline.result import stops_build
    from deckgen.pipeline.run import Request, run

    names = [name.strip().lower() for typed in only for name in typed.split(",")]
    request = Request(deck, Overrides(**overrides), strict, output, names, cards, changed_since, guides, reprint)
    with progress_line() as progress:
        outcome = run(replace(request, progress=progress), write=True)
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
    lines: dict[tuple[str, str], list[str]] = {}
    for file in outcome.written:
        lines.setdefault((file.name.rpartition("/")[0], file.about), []).append(file.name)
    click.echo(f"Built {outcome.result.title} in {shown_path(outcome.folder)}\n")
    print_table([(f"{folder}/" if len(names) > 1 else names[0], about) for (folder, about), names in lines.items()])
    if found := tally(outcome.result.problems):
        click.echo(f"\nRead the {found} above first.")
    if for_shop := dict.fromkeys(file.name.rsplit("/", 1)[0] for file in outcome.written if file.for_shop):
        command = f"deckgen ordered {as_typed(deck)}" + (f" -o {as_typed(output)}" if output else "")
        click.echo(f"\nOnce you have ordered, run this so that you can reprint later: {command}")
        for file in outcome.written:
            if file.order and not file.order.is_letter:
                click.echo(
                    f"\nThe steps to follow on the shop's website are in {shown_path(outcome.folder / file.name)}."
                )
        paths = listed(shown_path(outcome.folder / name) for name in for_shop)
        click.secho(f"\nSend {paths} to the printer.", bold=True)


@click.command("ordered")
@options.deck
@click.option("-o", "--output", type=options.ANY_PATH, metavar="DIR", help="The folder that the files were built in.")
@options.as_json
def ordered_command(deck: Path, output: Path | None, as_json: bool) -> None:
    """Record that you ordered the files last built.

    The record is kept in orders/ beside the deck, and `deckgen build --reprint` starts from it.
    """
    from deckgen.pipeline.manifest import read_manifest
    from deckgen.pipeline.run import Request, record_order

    result = record_order(Request(deck, output=output))
    print_problems(result.problems)
    if as_json:
        click.echo(json.dumps(result.to_json()))
    elif result.ok:
        (path,) = result.files
        click.echo(f"The order of {read_manifest(path).summary} is recorded in {shown_path(path)}.")
    raise SystemExit(0 if result.ok else 1)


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
def calibrate_command(
    deck: Path | None, paper: str | None, flip: "Flip | None", orientation: "Orientation | None", output: Path | None
) -> None:
    """Make a test sheet that lines up backs with fronts.

    Give your DECK, and the sheet takes the paper, flip and orientation of its card sheets. Otherwise it suits poker
    cards.
    """
    from deckgen.pipeline.calibration import write_calibration

    path = output or Path("output")
    if path.suffix.lower() != ".pdf":
        path /= "calibration.pdf"
    settings, kept = write_calibration(path, deck, paper, flip, orientation)
    edge = settings.flip.replace("-", " ")
    click.echo(f"Wrote {shown_path(path)}, for {settings.orientation} sheets of {settings.paper}.")
    if kept:
        click.echo(f"The file that was there is kept as {shown_path(kept)}.")
    click.echo(f"Print it two-sided at 100%, flipped on the {edge}, then follow the steps on its back.")


@click.command("translate")
@options.deck
@click.option("--language", metavar="CODE", help="Such as it or pt-BR; by default, the deck's.")
def translate_command(deck: Path, language: str | None) -> None:
    """Write a .po file beside the deck, to add a language or change its sentences."""
    from deckgen.edit.translating import write_for_deck

    path, total, missing = write_for_deck(deck, language)
    click.echo(f"Wrote {shown_path(path)}: {missing} of {total} texts are still to translate.")
