"""Reports fields and columns that nothing prints, and fields that a layout prints and no card has."""

import re
from collections.abc import Collection, Sequence

from deckgen.base.problems import Problems, Value, nearest, shortened, suggest
from deckgen.model.cast import CHOICE, PERSON, SEAT, SEAT_FIELDS, split_person_field
from deckgen.model.conditions import comparable
from deckgen.model.deck import Card
from deckgen.model.layout import DERIVED_FIELDS, Layout
from deckgen.read.deck.portraits import portrait_fields
from deckgen.read.entries import Batch
from deckgen.read.keys import CARD_KEYS, DECK_KEYS, LIST_KEYS
from deckgen.read.layouts import Layouts, fields_of
from deckgen.read.spreadsheet.columns import NUMBERING, are_whole_numbers, bare, translated_field
from deckgen.read.spreadsheet.table import UNDER_LIST

_ALWAYS_USED = ("name", "kind", "id", "count", "layout", "back", "photo_check", "import_id")
_CONTENT = ("role", "text", "power", "picture")
_COUNTS = ("qty", "quantity", "copies")
_MOST_COMPARED = 200
_ENOUGH_PROBLEMS = 5000  # finding the nearest name for each is slow

_ASKS_FOR_COUNT = re.compile(
    r"how_many(?:_times)?|amount|times|.*(?:copies|qty|quantity).*"
    r"|(?:how_many|number|num|no|times|#)_(?:\w+_)?(?:cards|each|print|printed|need|needed|deck)"
)
_MOST_COPIES = 100  # a column with larger numbers is not taken for a count


def person_fields(cards: Sequence[Card]) -> list[str]:
    """The fields of people that these cards show."""
    used = fields_of(*{face for card in cards for face in (card.layout, card.back)})
    return sorted({found[1] for found in map(split_person_field, used) if found})


def report_unused_fields(
    batches: list[Batch],
    cards: list[list[Card]],
    needed: set[str],
    layouts: Layouts,
    problems: Problems,
    of_people: Collection[str] | None,
) -> None:
    """`needed` are the fields that the game, the groups and the checks use; `of_people` is None without a cast."""
    for batch, own_cards in zip(batches, cards, strict=True):
        faces = {face for card in own_cards for face in (card.layout, card.back) if face}
        printed = needed.union(*(face.fields for face in faces))
        if of_people is not None and any(card.kind == PERSON for card in own_cards):
            printed |= {SEAT, CHOICE, *of_people}
        printed |= {name for header, name in batch.renamed.items() if header in printed}
        used = {*_ALWAYS_USED, *printed, *portrait_fields(*faces), *batch.in_templates}
        problems.extend(problem for name, problem in batch.cell_problems if name in used)
        if faces and not faces & layouts.broken:
            warn_of_unused(batch.keys, used, "card", problems)
            if batch.columns:
                lacks_names = "name" in fields_of(*faces) and not any(card.name for card in own_cards)
                report_unused_columns(batch, used, lacks_names, problems)
            if len({card.layout for card in own_cards}) > 1:
                content = [name for name in _CONTENT if name in used and name not in batch.in_templates]
                _report_unused_cells(batch, own_cards, content, problems)


def _report_unused_cells(batch: Batch, cards: Sequence[Card], names: Sequence[str], problems: Problems) -> None:
    """Other rows print these columns, but this row's layout does not."""
    for card in cards:
        for name in names:
            value = card.written.get(name)
            is_printed = name in fields_of(card.layout, card.back)
            is_renamed = name in batch.renamed.values() and card.layout.fields & batch.renamed.keys()
            if card.count and value and value.text and not (is_printed or is_renamed):
                message = f'the {name} of {card.label} is not printed: the "{card.layout.name}" layout has no {name}'
                hint = "remove it, or use another layout"
                problems.warning("unused-field", message, value.place, hint, card.identity)


def warn_of_unused(keys: Sequence[tuple[str, Value]], used: Collection[str], noun: str, problems: Problems) -> None:
    for name, key in keys:
        if name not in used and len(problems) < _ENOUGH_PROBLEMS:
            known = sorted({*used, *LIST_KEYS} - DERIVED_FIELDS)
            hint = suggest(name, known, otherwise=f"remove it, or use a layout that has ${name}")
            if name in ("pile", "size", "shape") and noun == "card":
                hint = 'a card has the size and shape of its "pile", which must be one of the deck\'s "piles"'
            elif name in DECK_KEYS and name != "title":
                hint = f'"{name}" is a setting of the whole deck: give it a line of its own, with no indent'
            elif name in LIST_KEYS:
                hint = 'it goes with a "spreadsheet:" line, in the same entry'
            elif name in CARD_KEYS:
                hint = f"this {noun}'s layout has no place for it: remove it, or use a layout that has ${name}"
            elif name == "for_each":
                hint = "write it like for_each: {suit: [hearts, spades]}"
            elif name in _COUNTS:
                hint = 'did you mean "count"?'
            message = f'nothing uses this {noun}\'s "{shortened(key.text)}", so it will not be printed'
            # Any other key may be the user's own note.
            is_typo = name not in CARD_KEYS and _misspelt(name, {*used} - dict(keys).keys())
            is_slip = is_typo or name in (*_COUNTS, "for_each")
            problems.warning("unused-field", message, key.place, hint, misprint=name if is_slip else None)


def report_missing_fields(
    batches: list[Batch],
    pieces: Sequence[Card],
    derived: Collection[str],
    layouts: Layouts,
    problems: Problems,
    has_cast: bool,
) -> None:
    if not any(layouts.own_fields.values()) or not pieces:
        return
    known = set(DERIVED_FIELDS).union(derived, *(piece.values for piece in pieces))
    known.update(name for batch in batches for name in (*batch.columns, *dict(batch.keys), *batch.renamed))
    known.discard("count")
    for layout, fields in layouts.own_fields.items():
        if has_cast:  # there may be too few people as yet to fill these
            known |= {*SEAT_FIELDS, "name", "picture"}
            known |= {name for name in layout.fields if (found := split_person_field(name)) and found[1] in known}
        warn_of_unknown_fields(layout, fields, known, "no card has", problems)


def report_misspelt_values(pieces: Sequence[Card], problems: Problems) -> None:
    """A card's value that is very like one that its layout tests for, and so takes the wrong branch unnoticed."""
    by_layout: dict[Layout, list[Card]] = {}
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
                misprint = given[text].text if _misspelt(text, wanted) else None  # "uncommon" is no slip for "common"
                problems.warning("unknown-value", message, given[text].place, hint, misprint=misprint)


def warn_of_unknown_fields(
    layout: Layout, fields: Sequence[Value], known: set[str], lack: str, problems: Problems
) -> None:
    given = known.union(layout.defaults, *(case.defaults for case in layout.cases))
    for field in fields:
        if field.text not in given:
            message = f'this layout uses the field "{shortened(field.text)}", which {lack}'
            # Any other field may be an optional one that no card needs yet.
            misprint = field.text if _misspelt(field.text, known - layout.fields) else None
            hint = suggest(field.text, sorted(known))
            problems.warning("unknown-field", message, field.place, hint, misprint=misprint)


def keep_own_fields(batch: Batch, fields: Collection[str]) -> None:
    """A header in another language stays the user's own field where their layout uses it, as in `$anzahl`."""
    for header, name in list(batch.renamed.items()):
        if name in batch.translated and header in fields:
            del batch.renamed[header]
            batch.translated.remove(name)
            key = batch.columns.get(name) or next(key for field, key in batch.keys if field == name)
            if batch.columns:
                batch.columns[header] = batch.columns.pop(name)
                batch.column_numbers[header] = batch.column_numbers.pop(name)
            batch.keys = [(header if typed is key else field, typed) for field, typed in batch.keys]
            batch.cell_problems = [(header if field == name else field, one) for field, one in batch.cell_problems]
            batch.in_templates = {header if field == name else field for field in batch.in_templates}
            for entry in batch.entries:
                entry.values.pop(name, None)
                if name in entry.cells:
                    entry.values[header] = entry.cells[header] = entry.cells.pop(name)
                if name in entry.shared:
                    entry.values[name] = entry.shared[name]


def report_guessed_columns(batch: Batch, problems: Problems) -> None:
    guessed = [name for name in batch.guessed if name in batch.renamed.values()] + batch.translated
    if guessed:
        headers = batch.columns or dict(reversed(batch.keys))
        readings = ", ".join(f'"{headers[name].text}" as the {name}' for name in guessed)
        hint = f'to choose otherwise, add a line such as "columns: {{{guessed[0]}: Another column}}" {UNDER_LIST}'
        problems.note("columns-used", f"reading the column {readings}", headers[guessed[0]].place, hint)


def report_unused_columns(batch: Batch, used: Collection[str], lacks_names: bool, problems: Problems) -> None:
    unused = {name: header for name, header in batch.columns.items() if name not in used}
    if lacks_names and "name" in batch.columns:
        message = f'no card in this list has a name: the column "{shortened(batch.columns["name"].text)}" is empty'
        problems.warning("nameless-cards", message, batch.columns["name"].place, "fill it in, or delete it")
    if not unused:
        return
    first = next(iter(unused.values()))
    names = ", ".join(f'"{shortened(header.text)}"' for header in list(unused.values())[:20])
    if len(unused) > 20:
        names += " and more"
    message = f"nothing prints the {'columns' if len(unused) > 1 else 'column'} {names}"
    free = [name for name in ("name", "text", "role", "picture") if name in used and name not in batch.columns]
    # With several, pairing one with a field would be a guess that the user might copy.
    example = shortened(first.text) if len(unused) == 1 else "Its header"
    hint = f'to print one, say which field it is with a line such as "columns: {{{(free or ["text"])[0]}: {example}}}"'
    hint += f" {UNDER_LIST}"
    given = {*batch.columns, *dict(batch.keys)}
    if not given.intersection(used) - {"id", "count", "back"}:
        hint += '; if this row is itself a card, add "header: no" and give the columns by number'
        problems.error("missing-column", f"{message}, so these cards would be blank", first.place, hint)
        return

    typos = {name: near for name in unused if (near := _misspelt(name, {*used} - batch.columns.keys()))}
    for name, near in typos.items():
        complaint = f'nothing uses the column "{shortened(unused[name].text)}"'
        problems.warning("unused-field", complaint, unused[name].place, f'did you mean "{near}"?', misprint=name)
    counts = [header for name, header in unused.items() if _could_be_counts(name, batch)]
    is_of_people = CHOICE in used and SEAT in used  # whose numbers are answers, such as their age
    if counts and batch.complete and not is_of_people and "count" not in {*given, *typos.values()}:
        _warn_of_counts(max(counts, key=_asks_for_count), problems)
    if lacks_names and "name" not in {*given, *typos.values()}:
        message = f"no card in this list has a name, and {message}"
        misprint = first.text if _has_names(batch, unused) else None
        problems.warning("nameless-cards", message, first.place, hint, misprint=misprint)
    else:
        if unused.keys() <= {*_CONTENT}:  # the layout lacks these fields, so no `columns` line would help
            hint = f"these cards have no place for {'them' if len(unused) > 1 else 'it'}; nothing is deleted"
        problems.note("unused-columns", message, first.place, hint)


def _warn_of_counts(header: Value, problems: Problems) -> None:
    typed = shortened(header.text)
    message = f'each card is printed once, though the unused column "{typed}" looks like numbers of copies'
    hint = f'if it is, add "columns: {{count: {typed}}}" {UNDER_LIST}; if not, add "count: 1" there'
    misprint = header.text if _asks_for_count(header) else None  # other numbers may be ages or costs
    problems.warning("unused-count", message, header.place, hint, misprint=misprint)


def _asks_for_count(header: Value) -> bool:
    words = bare(header.text.strip("? "))
    return bool(_ASKS_FOR_COUNT.fullmatch(words)) or translated_field(words) == "count"


def _has_names(batch: Batch, unused: Collection[str]) -> bool:
    """Whether the first unused column holds what look like people's names."""
    column = next(iter(unused))
    texts = [entry.values[column].text for entry in batch.entries if column in entry.values]
    return sum(text.istitle() and 2 <= len(text.split()) <= 4 for text in texts) > len(batch.entries) / 2


def _could_be_counts(name: str, batch: Batch) -> bool:
    texts = [entry.values[name].text for entry in batch.entries if name in entry.values]
    if texts and translated_field(bare(batch.columns[name].text)) == "count":  # with a typo in one of its cells
        return True
    if name in NUMBERING or not are_whole_numbers(texts):
        return False
    numbers = {float(text.replace(",", ".")) for text in texts}
    return max(numbers) <= _MOST_COPIES and numbers != {1}


def _misspelt(name: str, missing: Collection[str]) -> str | None:
    """The one of `missing` that `name` is with letters swapped, or with one dropped or doubled."""
    for field in sorted(missing):
        if len(field) > 3:
            dropped = (field[:index] + field[index + 1 :] for index in range(1, len(field)))
            doubled = (field[: index + 1] + field[index:] for index in range(len(field)))
            if (name[:1] == field[0] and sorted(name) == sorted(field)) or name in (*dropped, *doubled):
                return field
    return None
