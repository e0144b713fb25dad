"""Which row is the header, and which column feeds which field."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from deckgen import limits
from deckgen.layout import normal_key
from deckgen.problems import BadInput, Place, Problems, Value, suggest
from deckgen.read.keys import CARD_KEYS
from deckgen.read.spreadsheet.table import Row, column_index, column_letter
from deckgen.read.yaml.nodes import shortened

# Other headers for our fields, the likeliest first. "Number" and "No." are left out: they are as often an id.
_OTHER_NAMES = {
    "count": "qty quantity copies counts number_of_copies no_of_copies num_copies card_count",
    "name": "full_name fullname card_name cardname names display_name character_name title card_title first_name",
    "picture": "photo image img pic portrait art artwork illustration pictures photos images photograph "
    "picture_file photo_file image_file picture_path photo_path image_path",
    "text": "card_text rules_text rules description body effect joke quote caption flavour_text flavor_text",
    "role": "job_title job position",
    "colour": "card_colour",
    "power": "special_power superpower ability",
    "kind": "card_kind",
}
_KNOWN = frozenset([*CARD_KEYS, *" ".join(_OTHER_NAMES.values()).split()])
_DECORATION = re.compile(r"[\u200b-\u200f\ufeff.]|\([^()]*\)$")
_ROWS_SEARCHED = 100
_LONGEST_HEADER = 200


@dataclass
class Columns:
    fields: dict[str, int] = field(default_factory=dict)  # the column of each field, from 0
    renamed: dict[str, str] = field(default_factory=dict)  # the field of each header that is not its name
    guessed: list[str] = field(default_factory=list)  # the fields that `columns` did not name
    whole: bool = True


def header_key(header: str) -> str:
    """A header as a field name."""
    return normal_key(unicodedata.normalize("NFC", header).strip(" \t\u200b\ufeff")).strip("_")


def _bare(header: str) -> str:
    """`@count`, `Qty.` and `Photo (optional)`, without the trimmings."""
    return header_key(_DECORATION.sub("", header.strip()).strip(" @*:'\"")) if len(header) < _LONGEST_HEADER else ""


def known_headers(row: Row, others: Collection[str] = ()) -> int:
    cells = [cell for cell in row.cells if 0 < len(cell) < 40 or cell in others][:100]
    return len(
        ({*map(_bare, cells), *map(header_key, cells)} if others else set(map(_bare, cells))) & {*_KNOWN, *others}
    )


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
    is_under_list = widest == 1 and best > 0 and _bare("".join(top[best].cells)) not in ("name", "full_name", "text")
    return best if known[best] and not is_under_table and not is_under_list else first_wide


def map_columns(headers: Sequence[str], chosen: Mapping[str, Value], place: Place, problems: Problems) -> Columns:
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
    free = {index: _bare(headers[index]) for index, key in enumerate(keys) if key and index not in taken}
    for name in CARD_KEYS:
        names = [name, *_OTHER_NAMES.get(name, "").split()]
        candidates = [index for index, bare in free.items() if bare in names]
        candidates.sort(key=lambda index: (names.index(free[index]), keys[index] != name))
        if name in chosen or not candidates:
            continue
        first = candidates[0]
        rivals = [index for index in candidates if name == "count" or keys[index] == keys[first]]
        if len(rivals) > 1:
            both = " and ".join(f'"{headers[index].strip()}" ({column_letter(index)})' for index in sorted(rivals)[:5])
            choice = column_letter(first) if keys.count(keys[first]) > 1 else headers[first].strip()
            hint = f'rename one, or add "columns: {{{name}: {choice}}}" under "spreadsheet:" in the deck file'
            problems.error("ambiguous-column", f"the columns {both} could each be the {name}", place, hint)
            columns.whole = False
        columns.fields[name] = first
        columns.guessed.append(name)
        for index in rivals:
            del free[index]

    columns.renamed = {keys[index]: name for name, index in columns.fields.items() if keys[index] not in ("", name)}
    for index in free:
        # A column whose field is taken gets a name that no layout uses, and so is reported as unused.
        is_taken = keys[index] in columns.fields or keys[index] in chosen
        if is_taken and keys[index] not in CARD_KEYS and keys[index] not in chosen:
            message = f'two columns are called "{shortened(headers[index])}"; only the first can be printed'
            problems.warning("ambiguous-column", message, place, f"rename column {column_letter(index)}")
        columns.fields[f"{keys[index]} {column_letter(index)}" if is_taken else keys[index]] = index
    return columns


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
