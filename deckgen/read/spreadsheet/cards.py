"""A table's rows to cards."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from deckgen import limits
from deckgen.problems import Place, Problem, Problems, Value, shortened
from deckgen.read.entries import Batch, Entry
from deckgen.read.spreadsheet.cell_markup import leftover_markup, with_our_markup
from deckgen.read.spreadsheet.columns import Columns, find_header, map_columns
from deckgen.read.spreadsheet.delimited import unguarded
from deckgen.read.spreadsheet.headers import header_key
from deckgen.read.spreadsheet.options import ListOptions
from deckgen.read.spreadsheet.rows import card_rows
from deckgen.read.spreadsheet.table import Doubt, Row, column_letter

_LINE_END = re.compile(r"\r\n?|\x0b")
_LINE_MARK_AFTER_WORD = re.compile(r"(?:^|\s)[^\s\\$]*[\w.,!?]\\n")
_EXCEL_ERROR = re.compile(r"#(?:N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!|#{3,})")


@dataclass(frozen=True)
class CardTable:
    """Where the cards are in a table."""

    header: Row | None
    columns: Columns
    rows: list[Row]


def locate_cards(rows: Sequence[Row], options: ListOptions, top: Place, problems: Problems) -> CardTable:
    """`rows` is not empty, and `top` is the place of row 1."""
    header = rows[find_header(rows, expected_headers(options.columns))] if options.header else None
    headers = header.cells if header else []
    headers = headers + [""] * (max(len(row.cells) for row in rows) - len(headers))
    body = [row for row in rows if header is None or (row.number > header.number and row.cells != header.cells)]
    place = top.at_line(header.number if header else 1)
    columns = map_columns(headers, lambda column: (row.cell(column) for row in body), options.columns, place, problems)
    return CardTable(header, columns, card_rows(rows, header, columns, top, problems))


def expected_headers(chosen: Mapping[str, Value]) -> set[str]:
    return {header_key(value.text) for value in chosen.values() if not value.text.isdigit() and len(value.text) > 1}


def cell_text(cell: str) -> str:
    text = with_our_markup(cell if cell.isprintable() else _LINE_END.sub("\n", cell))
    return text.strip().strip("\u200b\ufeff")


def empty_batch(columns: Columns) -> Batch:
    return Batch(
        [], renamed=columns.renamed, guessed=columns.guessed, translated=columns.translated, whole=columns.whole
    )


def table_batch(table: CardTable, doubts: Sequence[Doubt], top: Place, is_csv: bool) -> Batch:
    fields = table.columns.fields
    batch = empty_batch(table.columns)
    header_row = table.header.number if table.header else 0
    for name, column in fields.items():
        header = table.header.cell(column) if table.header else ""
        batch.columns[name] = Value(header or column_letter(column), top.at_line(header_row or 1))

    found = list(doubts)
    for row in table.rows:
        place, values, width = top.at_line(row.number), {}, len(row.cells)
        for name, column in fields.items():
            if column < width and (cell := row.cells[column]) and (text := cell_text(cell)):
                may_be_wrong = text[0] == "#" or len(text) > limits.FIELD_CHARACTERS
                if may_be_wrong and (doubt := _doubt(text, row.number, column)):
                    found.append(doubt)
                    text = shortened(text)
                if leftover := markup_doubt(cell, place):
                    batch.doubts.append((name, leftover))
                values[name] = Value(unguarded(text) if is_csv and text[0] in "'=" else text, place)
        batch.entries.append(Entry(place, values))

    names = {column: name for name, column in reversed(fields.items())}
    card_numbers = {row.number for row in table.rows}
    for doubt in found:
        if (
            doubt.column in names
            and doubt.row > header_row
            and (doubt.row in card_numbers or doubt.severity == "error")
        ):
            name = names[doubt.column]
            problem = Problem(doubt.severity, doubt.code, doubt.message, top.at_line(doubt.row), doubt.hint)
            if name == "name" and doubt.code == "merged-cells":  # that makes two cards of one person
                problem = replace(problem, severity="warning", misprint="")
            batch.doubts.append((name, problem))
            batch.whole &= doubt.severity != "error" or name not in ("name", "kind", "count")
    return batch


def markup_doubt(cell: str, place: Place) -> Problem | None:
    if len(cell) > limits.FIELD_CHARACTERS or (found := leftover_markup(cell)) is None:
        return None
    message = f'the {shortened(found[0])} in "{shortened(cell)}" will be printed as typed'
    may_be_meant = found[0][0] != "<" and not _LINE_MARK_AFTER_WORD.search(cell)  # as in \nu, C:\notes, 100%natural
    return Problem("warning", "cell-markup", message, place, found[1], misprint=None if may_be_meant else cell)


def _doubt(text: str, row: int, column: int) -> Doubt | None:
    if len(text) > limits.FIELD_CHARACTERS:
        message = f"has {len(text):,} characters, over the limit of {limits.FIELD_CHARACTERS:,}"
        doubt = Doubt(row, column, "error", "too-large", message, "shorten it, or look for a missing closing quote")
    elif _EXCEL_ERROR.fullmatch(text):
        hint = "mend its formula; text that starts with = + - or @ needs an apostrophe typed before it"
        doubt = Doubt(row, column, "error", "formula", f"holds the spreadsheet error {text}", hint)
    else:
        return None
    return doubt._replace(message=f"cell {column_letter(column)}{row} {doubt.message}")
