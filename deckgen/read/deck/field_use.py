"""Fields that cards have and nothing prints, and fields that layouts print and no card has."""

from collections.abc import Collection, Iterable, Sequence

from deckgen.conditions import comparable
from deckgen.layout import DERIVED_FIELDS, Layout
from deckgen.model import Card, Token
from deckgen.problems import Problems, Value, nearest, shortened, suggest
from deckgen.read.deck.list_columns import report_unused_columns
from deckgen.read.deck.portraits import portrait_fields
from deckgen.read.entries import Batch
from deckgen.read.keys import CARD_KEYS, DECK_KEYS, LIST_KEYS
from deckgen.read.layouts.finder import Layouts

_ALWAYS_USED = ("name", "kind", "id", "count", "layout", "back")
_CONTENT = ("role", "text", "power", "picture")
_MOST_COMPARED = 200
_ENOUGH_PROBLEMS = 5000  # finding the nearest name for each is slow


def report_unused_fields(
    batches: list[Batch], cards: list[list[Card]], needed: set[str], layouts: Layouts, problems: Problems
) -> None:
    """`needed` are the fields that the game, the groups and the checks use."""
    for batch, own_cards in zip(batches, cards, strict=True):
        faces = {face for card in own_cards for face in (card.layout, card.back) if face}
        printed = needed.union(*(face.fields for face in faces))
        printed |= {name for header, name in batch.renamed.items() if header in printed}
        used = {*_ALWAYS_USED, *printed, *portrait_fields(*faces), *batch.in_templates}
        problems.extend(problem for name, problem in batch.doubts if name in used)
        if faces and not faces & layouts.broken:
            warn_of_unused(batch.keys, used, "card", problems)
            lacks_names = any("name" in face.fields for face in faces) and not any(card.name for card in own_cards)
            report_unused_columns(batch, used, lacks_names, problems)
            content = [name for name in _CONTENT if name in used and name not in batch.in_templates]
            _report_unused_cells(batch, own_cards, content, problems)


def _report_unused_cells(batch: Batch, cards: Sequence[Card], names: Sequence[str], problems: Problems) -> None:
    """Other rows print these columns, but this row's layout does not."""
    if len({card.layout for card in cards}) < 2:
        return
    for card in cards:
        for name in names:
            value = card.written.get(name)
            is_printed = any(name in face.fields for face in (card.layout, card.back) if face)
            is_renamed = name in batch.renamed.values() and card.layout.fields & batch.renamed.keys()
            if card.count and value and value.text and not (is_printed or is_renamed):
                message = f'the {name} of {card.label} is not printed: the "{card.layout.name}" layout has no {name}'
                problems.warning(
                    "unused-field", message, value.place, "remove it, or use another layout", card.identity
                )


def warn_of_unused(keys: Iterable[tuple[str, Value]], used: Collection[str], noun: str, problems: Problems) -> None:
    for name, key in keys:
        if name not in used and len(problems) < _ENOUGH_PROBLEMS:
            known = sorted({*used, *LIST_KEYS} - DERIVED_FIELDS)
            hint = suggest(name, known, otherwise=f"remove it, or use a layout that has ${name}")
            if name in DECK_KEYS and name != "title":
                hint = f'"{name}" is a setting of the whole deck: give it a line of its own, with no indent'
            elif name in LIST_KEYS:
                hint = 'it goes with a "spreadsheet:" line, in the same entry'
            elif name in CARD_KEYS:
                hint = f"this {noun}'s layout has no place for it: remove it, or use a layout that has ${name}"
            elif name == "for_each":
                hint = "write it like for_each: {suit: [hearts, spades]}"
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
    known.update(name for batch in batches for name in (*batch.columns, *dict(batch.keys), *batch.renamed))
    known.discard("count")
    for layout, fields in layouts.own_fields.items():
        warn_of_unknown_fields(layout, fields, known, "no card has", problems)


def report_misspelt_values(pieces: Sequence[Card | Token], problems: Problems) -> None:
    """A card's value that is very like one that its layout tests for, and so takes the wrong branch unnoticed."""
    by_layout: dict[Layout, list[Card | Token]] = {}
    for piece in pieces:
        by_layout.setdefault(piece.layout, []).append(piece)
    for layout, own in by_layout.items():
        tested: dict[str, dict[str, Value]] = {}
        for condition in layout.conditions:
            tested.setdefault(condition.field.text, {}).update(condition.wanted or {})
        for field, wanted in tested.items():
            given = {
                comparable(one.values[field].text): one.values[field] for one in own if wanted and field in one.values
            }
            # Numbered values, such as "level 1" and "level 2", are alike on purpose.
            others = [text for text in given if text not in wanted and not any(map(str.isdigit, text))][:_MOST_COMPARED]
            for text in (text for text in others if nearest(text, wanted, cutoff=0.85)):
                message = f'the layout never tests for the {field} "{shortened(given[text].text)}"'
                hint = suggest(text, [value.text for value in wanted.values()])
                problems.warning("unknown-value", message, given[text].place, hint)


def warn_of_unknown_fields(
    layout: Layout, fields: Sequence[Value], known: set[str], lack: str, problems: Problems
) -> None:
    given = known.union(layout.defaults, *(case.defaults for case in layout.cases))
    for field in fields:
        if field.text not in given:
            message = f'this layout uses the field "{shortened(field.text)}", which {lack}'
            problems.warning("unknown-field", message, field.place, suggest(field.text, sorted(known)))
