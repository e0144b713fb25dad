"""`deckgen check`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from deckgen.cli import options

if TYPE_CHECKING:
    from deckgen.model import Deck


@click.command("check")
@options.deck
@options.players
@options.wrinkles
@options.paper
@options.sides
@options.shop
@options.strict
@options.as_json
def command(
    deck: Path,
    players: str | None,
    wrinkles: tuple[str, ...],
    paper: str | None,
    sides: str | None,
    shop: str | None,
    strict: bool,
    as_json: bool,
) -> None:
    """Look for mistakes and show the deal, writing nothing."""
    from deckgen.cli.report import print_problems, progress_line, tally
    from deckgen.pipeline.run import Request, run
    from deckgen.problems import plural
    from deckgen.settings import Overrides

    with progress_line() as progress:
        overrides = Overrides(players, wrinkles or None, paper, sides, shop)
        result = run(Request(deck, overrides, strict, progress=progress), write=False).result
    if result.deck and not as_json:
        click.echo(f"{result.title}: {plural(result.deck.card_count, 'card')}")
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


def _print_composition(deck: "Deck") -> None:
    from deckgen.cli.report import print_table, printable
    from deckgen.pipeline.composition import tables

    for table in (found := tables(deck) if deck.whole else []):
        click.echo()
        print_table([[printable(cell) for cell in row] for row in table])
    if found:
        click.echo()


def _print_deal(deck: "Deck") -> None:
    from deckgen.cli.report import print_table
    from deckgen.games import GAMES

    if not (deck.game and deck.whole and GAMES[deck.game].has_deal):
        return
    game = GAMES[deck.game]
    table = game.deal_table(deck)
    if game.wrinkles:
        click.echo(f"Wrinkles: {', '.join(deck.rules.wrinkles) or 'none'}")
    click.echo()
    rows = [(str(row.players), row.hand, row.box) for row in table.rows]
    print_table([("Players", "Each is dealt", "Left over"), *rows])
    most = f"supports at most {table.most_players} players" if table.most_players else "cannot be dealt to any table"
    click.echo(f"\nWith these rules the deck {most}.")
