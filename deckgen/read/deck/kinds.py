"""Checking each card's `kind` against those that its game has."""

from deckgen.games import GAMES, Game
from deckgen.problems import BadInput, Problems, Value, plural, shortened, suggest
from deckgen.read.entries import Batch, Entry
from deckgen.read.keys import CARD_KEYS
from deckgen.read.spreadsheet.options import UNDER_LIST
from deckgen.units import normal_key


def with_kinds(batch: Batch, game: Game | None, problems: Problems) -> list[Entry]:
    """The entries that the game has a use for, each with its kind spelled the game's way."""
    if game is None:
        return batch.entries
    kinds = {normal_key(kind): kind for kind in game.kinds}
    kept, kindless, nameless = [], [], []
    for entry in batch.entries:
        typed, name = entry.values.get("kind"), entry.values.get("name")
        if typed is None or not typed.text:
            kindless.append(entry)
        elif (kind := kinds.get(normal_key(typed.text))) is None:
            problems.extend([_unknown_kind(typed.text, game).at(typed.place)])
        elif kind == game.people and not (name and name.text):
            nameless.append(entry)
        else:
            entry.values["kind"] = Value(kind, typed.place)
            kept.append(entry)

    if nameless and batch.columns and "name" not in batch.columns:
        first = batch.columns[min(batch.columns, key=CARD_KEYS.__contains__)]
        hint = (
            f'call a column Name, or add a line such as "columns: {{name: {shortened(first.text)}}}" in the deck file'
        )
        problems.error(
            "missing-name", f"{game.people}s need names, and this list has no Name column", first.place, hint
        )
    else:
        for entry in nameless:
            problems.error("missing-name", f"this {game.people} has no name", entry.place, "give it one, or remove it")

    usual = game.people or game.kinds[0]
    choices = f"the kinds are {', '.join(game.kinds)}"
    if batch.named_at and kindless:
        rows = plural(len(kindless), "card")
        message = f"{game.title} needs to know each card's kind, and this list has {rows} with none"
        hint = f'add "kind: {usual}" {UNDER_LIST}, or fill in a Kind column; {choices}'
        problems.error("missing-kind", message, kindless[0].place, hint)
    elif kindless:
        message = f"{game.title} needs to know this card's kind"
        problems.error("missing-kind", message, kindless[0].place, f'add a line such as "kind: {usual}"; {choices}')
    batch.whole &= len(kept) == len(batch.entries)
    return kept


def _unknown_kind(text: str, game: Game) -> BadInput:
    message = f'{game.title} has no kind of card called "{shortened(text)}"'
    for other in GAMES.values():
        if normal_key(text) in map(normal_key, other.kinds):
            message = f'"{text}" is a kind of card in {other.title}, but this is a {game.title} deck'
    return BadInput("unknown-kind", message, suggest(text, game.kinds))
