"""Which rows of a table are cards, and which are titles, totals and notes."""

import re
from collections.abc import Sequence

from deckgen.problems import Place, Problems
from deckgen.read.spreadsheet.columns import Columns
from deckgen.read.spreadsheet.table import Row, column_letter, name_rows
from deckgen.read.yaml.syntax import CODE_FENCE

_TOTAL = re.compile(
    r"(?:grand |sub ?)?(?:totals?|sum|summe|gesamt|insgesamt|somme|suma|totale|soma|totaal|razem)(?: cards)? ?:?",
    re.IGNORECASE,
)
_NUMERIC = re.compile(r"[\d.,\s%-]*")
_NOTE = re.compile(r"(?:notes?|source|nb|todo)\b.*|[#*(].*|(?:\S+\s+){4}.*|.*:.*", re.IGNORECASE | re.DOTALL)


def card_rows(rows: Sequence[Row], header: Row | None, columns: Columns, top: Place, problems: Problems) -> list[Row]:
    """The rows under the header that are cards. Whatever else is left out is reported."""

    def warn(code: str, found: list[Row], message: str, hint: str) -> None:
        if found:
            numbers = [row.number for row in found]
            problems.warning(code, message.format(name_rows(numbers)), top.at_line(numbers[0]), hint)

    body = [row for row in rows if header is None or row.number > header.number]
    if header:
        above = [row for row in rows if row.number < header.number and row.filled >= max(header.filled, 2)]
        hint = "move the header to the top, if that is a card"
        warn("loose-rows", above, f"left out {{}}, above the header in row {header.number}", hint)
        repeats = [row for row in body if row.cells == header.cells]
        warn("loose-rows", repeats, "left out {}, where the header is repeated", "delete the extra header")
        body = [row for row in body if row.cells != header.cells] if repeats else body
        _report_unnamed_columns(body, header, columns, top, problems)

    used = sorted(set(columns.fields.values()))
    body = [row for row in body if any(map(row.cell, used)) and not CODE_FENCE.fullmatch(row.cells[0])]
    cards, notes, doubtful = _classify_rows(body, columns)
    hint = "a card needs a name and belongs with the others; notes are safest on another sheet"
    warn("loose-rows", notes, "left out {}, which seemed to hold notes or totals and no card's name", hint)
    hint = "give it a name and put it with the others, or delete it if it is only a note"
    warn("odd-rows", doubtful, "printing {} as a card, though it has no name or stands apart from the table", hint)
    return cards


def _classify_rows(body: list[Row], columns: Columns) -> tuple[list[Row], list[Row], list[Row]]:
    """The cards, the notes, and those of the cards that might be notes."""

    def get(row: Row, name: str) -> str:
        return row.cell(columns.fields[name]) if name in columns.fields else ""

    end = len(body)
    while end > 1 and body[end - 1].filled == 1:
        end -= 1
    # Lone cells after a blank row, under rows that are fuller, are apart from the table.
    gaps = (index for index in range(max(end, 1), len(body)) if body[index].number > body[index - 1].number + 1)
    apart = next(gaps, len(body)) if body and body[end - 1].filled > 1 else len(body)
    last_named = max((index for index in range(apart) if get(body[index], "name")), default=None)

    cards: list[Row] = []
    notes: list[Row] = []
    doubtful: list[Row] = []
    for index, row in enumerate(body):
        name, kind = get(row, "name"), get(row, "kind")
        if index and (index >= len(body) - 5 or not name) and _is_total(row):
            is_card = False
        elif index >= apart:
            text = "".join(row.cells).strip()
            is_card = bool(name or kind or last_named is None) and not _NOTE.fullmatch(text)
            if is_card:
                doubtful.append(row)
        elif name or last_named is None or (kind and not _NOTE.fullmatch(kind)):
            is_card = True
        else:
            is_card = row.filled > 1 and (index < last_named or bool(get(row, "picture")))
            if is_card:
                doubtful.append(row)
        (cards if is_card else notes).append(row)
    return cards, notes, doubtful


def _is_total(row: Row) -> bool:
    words = [cell.strip() for cell in row.cells if not _NUMERIC.fullmatch(cell) and not cell.startswith("=")]
    return len(words) == 1 and row.filled > 1 and bool(_TOTAL.fullmatch(words[0]))


def _report_unnamed_columns(body: list[Row], header: Row, columns: Columns, top: Place, problems: Problems) -> None:
    used = set(columns.fields.values())
    first = next(column for column in range(len(header.cells) + 1) if column not in used and not header.cell(column))
    found: dict[int, list[int]] = {}
    for row in body:
        if "".join(row.cells[first:]).strip():
            for column in range(first, len(row.cells)):
                if row.cell(column) and column not in used and not header.cell(column):
                    found.setdefault(column, []).append(row.number)
    for column, numbers in sorted(found.items())[:10]:
        message = f"column {column_letter(column)} has no header, so what it holds in {name_rows(numbers)} is left out"
        hint = f"name the column in row {header.number}, or clear it"
        if column >= len(header.cells):
            hint += '; if a comma has split some text and pushed the cells along, put "quotes" round that text'
        problems.warning("unnamed-column", message, top.at_line(numbers[0]), hint)
