"""A deck's categories: those that it names, and then the other columns of numbers in its lists."""

from collections.abc import Sequence

from deckgen.base.problems import BadInput, Problems, Value, shortened
from deckgen.base.units import parse_choice
from deckgen.model.cast import CHOICE, SEAT
from deckgen.model.categories import HIGHER, LOWER, UNUSED, Category, are_figures
from deckgen.read.entries import Batch
from deckgen.read.keys import CARD_KEYS, EXACT_CARD_KEYS, LIST_KEYS
from deckgen.read.spreadsheet.columns import NUMBERING, field_named, header_key
from deckgen.read.yaml.nodes import Section, as_value

_TAKEN = {*CARD_KEYS, *EXACT_CARD_KEYS, *LIST_KEYS, SEAT, CHOICE, "focus"} - {"power", "value"}


def can_be_category(heading: str) -> bool:
    """Not if a column with this heading means something else, as Count and Photo do."""
    key = header_key(heading)
    return bool(key) and field_named(heading) not in _TAKEN and {"{", "}"}.isdisjoint(key)


def read_categories(named: Section | None, batches: Sequence[Batch], problems: Problems) -> tuple[Category, ...]:
    """With those that are marked as unused."""
    found: dict[str, Category] = {}
    if named:
        for name, node in named.nodes.items():
            heading = named.keys[name]
            with problems.catching(heading.place):
                wins = parse_choice(as_value(node, heading.text).text.strip() or HIGHER, (HIGHER, LOWER, UNUSED))
                found[header_key(heading.text)] = checked_category(heading, wins)
    for batch in batches:
        columns = sorted(batch.columns.items(), key=lambda column: batch.column_numbers[column[0]])
        for field, heading in (*columns, *batch.keys):
            key = field if field not in batch.renamed.values() else header_key(heading.text)
            cells = [value.text for entry in batch.entries if (value := entry.filled(field))]
            is_free = field not in _TAKEN and can_be_category(key) and key not in NUMBERING
            if is_free and found.keys().isdisjoint((key, header_key(heading.text))) and are_figures(cells):
                is_hidden = batch.column_numbers.get(field) in batch.hidden_columns
                found[key] = Category(key, heading, _guessed_use(heading, cells, is_hidden, problems))
    return tuple(found.values())


def _guessed_use(heading: Value, cells: Sequence[str], is_hidden: bool, problems: Problems) -> str:
    """A staff list also holds numbers that nobody wants on a card."""
    from deckgen.read.words import is_personal_record  # slow to load, and most decks name all their categories

    if not (is_hidden or is_personal_record(heading.text, cells)):
        return HIGHER
    reason = "it is hidden in the workbook" if is_hidden else "it may be private"
    message = f'the column "{shortened(heading.text)}" is not printed, since {reason}'
    problems.note("private-column", message, heading.place, "to print it, name it under `categories`")
    return UNUSED


def checked_category(heading: Value, wins: str) -> Category:
    """Raises BadInput."""
    if wins != UNUSED and not can_be_category(heading.text):
        message = f'"{shortened(heading.text)}" cannot be a category, since a column of that name means something else'
        raise BadInput("bad-category", message, "give it a longer name, with no { or }")
    return Category(header_key(heading.text), heading, wins)
