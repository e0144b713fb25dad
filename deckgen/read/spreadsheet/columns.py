"""Which row is the header, and which column feeds which field."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from deckgen import limits
from deckgen.problems import BadInput, Place, Problems, Value, shortened, suggest
from deckgen.read.keys import CARD_KEYS
from deckgen.read.spreadsheet.headers import (
    OTHER_NAMES,
    TRANSLATED_NAMES,
    bare,
    header_key,
    translated_field,
    unaccented,
)
from deckgen.read.spreadsheet.options import UNDER_LIST
from deckgen.read.spreadsheet.table import Row, column_index, column_letter

_FIELD_OF = {other: name for name in CARD_KEYS for other in (name, *OTHER_NAMES.get(name, "").split())}
_WHOLE_NUMBER = re.compile(r"\d+(?:[.,]0+)?")
_ROWS_SEARCHED = 100

Cells = Callable[[int], Iterable[str]]  # those of a column, under its header


@dataclass
class Columns:
    fields: dict[str, int] = field(default_factory=dict)  # the column of each field, from 0
    renamed: dict[str, str] = field(default_factory=dict)  # the field of each header that is not its name
    guessed: list[str] = field(default_factory=list)  # the fields that `columns` did not name
    translated: list[str] = field(default_factory=list)  # the fields whose header is not in English
    whole: bool = True


def known_headers(row: Row, others: Collection[str] = ()) -> int:
    cells = [cell for cell in row.cells if 0 < len(cell) < 40 or cell in others][:100]
    keys = {*map(bare, cells), *map(header_key, cells)} if others else set(map(bare, cells))
    known = {key for key in keys if key in _FIELD_OF or key in others}
    # Each field counts once, so that the flash card "Bild, image" is not taken for a header.
    translated = set(map(translated_field, keys - known))
    return len(known) + len(translated - {None, *map(_FIELD_OF.get, known)})


def find_header(rows: Sequence[Row], others: Collection[str] = ()) -> int:
    """The index in `rows` of the column names, which may have a title above them."""
    top = rows[:_ROWS_SEARCHED]
    widest = max(row.filled for row in top)
    first_wide = next(index for index, row in enumerate(top) if row.filled > widest / 2)
    known = [known_headers(row, others) for row in top]
    best = max(range(len(top)), key=lambda index: (known[index], top[index].filled > 1))
    if known[best] > 1:
        return best
    # One familiar word further down is more likely a card called "Power" than the header.
    is_under_table = best > first_wide and top[first_wide].filled >= max(top[best].filled, 2)
    is_under_list = widest == 1 and best > 0 and bare("".join(top[best].cells)) not in ("name", "full_name", "text")
    return best if known[best] and not is_under_table and not is_under_list else first_wide


def map_columns(
    headers: Sequence[str], cells_of: Cells, chosen: Mapping[str, Value], place: Place, problems: Problems
) -> Columns:
    """`chosen` is the deck's `columns`. With no header row, each header is empty. Raises BadInput."""
    if sum(1 for header in headers if header.strip()) > limits.LIST_COLUMNS:
        message = f"this list has more columns than the limit of {limits.LIST_COLUMNS}"
        raise BadInput("too-large", message, "a list has a row for each card, and a column for each field")
    columns = Columns()
    keys = [header_key(header) if header.strip() else "" for header in headers]
    for name, typed in chosen.items():
        try:
            columns.fields[name] = _chosen_column(name, typed.text.strip(), headers, keys)
        except BadInput as bad:
            problems.extend([bad.at(typed.place)])
            columns.whole = False

    taken = set(columns.fields.values())
    free = {index: bare(headers[index]) for index, key in enumerate(keys) if key and index not in taken}
    for name in CARD_KEYS:
        names = [name, *OTHER_NAMES.get(name, "").split()]
        candidates = [index for index, key in free.items() if key in names]
        candidates.sort(key=lambda index: (names.index(free[index]), keys[index] != name))
        if name in chosen or not candidates:
            continue
        first = candidates[0]
        rivals = [index for index in candidates if name == "count" or keys[index] == keys[first]]
        if len(rivals) > 1:
            both = " and ".join(f'"{headers[index].strip()}" ({column_letter(index)})' for index in sorted(rivals)[:5])
            choice = column_letter(first) if keys.count(keys[first]) > 1 else headers[first].strip()
            hint = f'rename one, or add "columns: {{{name}: {choice}}}" {UNDER_LIST}'
            problems.error("ambiguous-column", f"the columns {both} could each be the {name}", place, hint)
            columns.whole = False
        columns.fields[name] = first
        columns.guessed.append(name)
        for index in rivals:
            del free[index]
    _map_translated(columns, free, cells_of, chosen)

    columns.renamed = {keys[index]: name for name, index in columns.fields.items() if keys[index] not in ("", name)}
    for index in free:
        # A column whose field is taken gets a name that no layout uses, and so is reported as unused.
        is_taken = keys[index] in columns.fields or keys[index] in chosen
        if is_taken and keys[index] not in CARD_KEYS and keys[index] not in chosen:
            message = f'two columns are called "{shortened(headers[index])}"; only the first can be printed'
            problems.warning("ambiguous-column", message, place, f"rename column {column_letter(index)}")
        columns.fields[f"{keys[index]} {column_letter(index)}" if is_taken else keys[index]] = index
    return columns


def are_whole_numbers(cells: Iterable[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and all(map(_WHOLE_NUMBER.fullmatch, filled))


def _map_translated(columns: Columns, free: dict[int, str], cells_of: Cells, chosen: Collection[str]) -> None:
    """Gives the fields that no English header has claimed, taking their columns out of `free`."""
    for name, others in TRANSLATED_NAMES.items():
        names = others.split()
        found = sorted((names.index(unaccented(key)), index) for index, key in free.items() if unaccented(key) in names)
        # "Menge" may hold "200 g".
        fitting = [index for _, index in found if name != "count" or are_whole_numbers(cells_of(index))]
        if fitting and name not in columns.fields and name not in chosen:
            columns.fields[name] = fitting[0]
            columns.translated.append(name)
            del free[fitting[0]]


def _chosen_column(name: str, typed: str, headers: Sequence[str], keys: list[str]) -> int:
    key = header_key(typed)
    if keys.count(key) > 1:
        hint = f"rename one, or give its letter, such as {column_letter(keys.index(key))}"
        raise BadInput("ambiguous-column", f'there are two columns called "{shortened(typed)}"', hint)
    if key in keys:
        return keys.index(key)
    if re.fullmatch("[0-9]{1,5}", typed) and 1 <= int(typed) <= len(keys):
        return int(typed) - 1
    if re.fullmatch("[A-Z]{1,2}", typed) and column_index(typed) < min(len(keys), 52):
        return column_index(typed)
    if name in keys and key in CARD_KEYS:
        hint = f'the field comes first, then the column: "{key}: {headers[keys.index(name)].strip()}"'
    elif any(keys):
        hint = suggest(typed, [shortened(header) for header in headers if header.strip()][:40])
    else:
        hint = f"with no header row, give a number from 1 to {len(keys)}"
    raise BadInput("missing-column", f'the list has no column "{shortened(typed)}"', hint)
