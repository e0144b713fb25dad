"""Fields that cards have and nothing prints, and fields that layouts print and no card has."""

from collections.abc import Collection, Iterable, Sequence

from deckgen.games.game import Game
from deckgen.layout import DERIVED_FIELDS, Layout
from deckgen.model import Card, Token
from deckgen.problems import Problems, Value, suggest
from deckgen.read.entries import Batch
from deckgen.read.keys import CARD_KEYS, DECK_KEYS
from deckgen.read.layouts import Layouts
from deckgen.read.nodes import shortened

_ALWAYS_USED = ("name", "kind", "id", "count", "layout", "back")


def report_unused_fields(
    batches: list[Batch], cards: list[list[Card]], game: Game | None, layouts: Layouts, problems: Problems
) -> None:
    printed: dict[Layout, frozenset[str]] = {}
    for batch, own_cards in zip(batches, cards, strict=True):
        faces = {face for card in own_cards for face in (card.layout, card.back) if face}
        if not faces or faces & layouts.broken:
            continue
        printed |= {face: face.fields for face in faces if face not in printed}
        used = {*_ALWAYS_USED, *(game.fields if game else ())}.union(*(printed[face] for face in faces))
        warn_of_unused(batch.keys, used, "card", problems)
        if unused := [header for name, header in batch.columns.items() if name not in used]:
            names = ", ".join(f'"{shortened(header.text)}"' for header in unused[:20])
            message = f"nothing prints the column{'s' * (len(unused) > 1)} {names}{' and more' * (len(unused) > 20)}"
            free = [name for name in CARD_KEYS if name in used and name not in (*batch.columns, *_ALWAYS_USED[1:])]
            example = f"columns: {{{'text' if 'text' in free or not free else free[0]}: {shortened(unused[0].text)}}}"
            hint = f'to print one, add a line such as "{example}" under "spreadsheet:" in the deck file'
            problems.note("unused-columns", message, unused[0].place, hint)


def warn_of_unused(keys: Iterable[tuple[str, Value]], used: Collection[str], noun: str, problems: Problems) -> None:
    reported = set()
    for name, key in keys:
        if name not in used and name not in reported:
            reported.add(name)
            hint = suggest(name, sorted(set(used) - DERIVED_FIELDS))
            if name in DECK_KEYS and name != "title":
                hint = f'"{name}" is a setting of the whole deck: give it a line of its own, with no indent'
            elif name in CARD_KEYS:
                hint = f"this {noun}'s layout has no place for it: remove it, or use a layout that has ${name}"
            elif name in ("qty", "quantity", "copies"):
                hint = 'did you mean "count"?'
            message = f'nothing uses this {noun}\'s "{shortened(key.text)}", so it will not be printed'
            problems.warning("unused-field", message, key.place, hint)


def report_missing_fields(
    batches: list[Batch], pieces: Sequence[Card | Token], layouts: Layouts, problems: Problems
) -> None:
    if not any(layouts.own_fields.values()) or not pieces:
        return
    known = set(DERIVED_FIELDS).union(*(piece.values for piece in pieces))
    known.update(name for batch in batches for name in (*batch.columns, *dict(batch.keys)))
    for layout, fields in layouts.own_fields.items():
        for field in fields:
            if field.text not in known and field.text not in layout.defaults:
                message = f'this layout uses the field "{shortened(field.text)}", which no card has'
                problems.warning("unknown-field", message, field.place, suggest(field.text, sorted(known)))
