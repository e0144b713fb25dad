"""The rows of a workbook or a delimited file, whichever it turns out to be."""

from pathlib import Path
from typing import NamedTuple

from deckgen.problems import BadInput, Place, Problems
from deckgen.read.encoding import report_doubts
from deckgen.read.spreadsheet.cards import (
    expected_headers,
)
from deckgen.read.spreadsheet.columns import known_headers
from deckgen.read.spreadsheet.delimited import read_delimited
from deckgen.read.spreadsheet.options import UNDER_LIST, ListOptions
from deckgen.read.spreadsheet.table import Doubt, Row, name_rows

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SHEETS_TRIED = 3
SET_ENCODING = (
    f'add "encoding: {{encoding}}" or "encoding: windows-1252" {UNDER_LIST}, whichever reads rightly; '
    'if neither does, save the list as UTF-8 ("CSV UTF-8" in Excel)'
)


class TableFile(NamedTuple):
    top: Place  # row 1 of the file, or of the sheet that was read
    rows: list[Row]
    doubts: list[Doubt]
    hidden: set[int]
    is_csv: bool


def read_table_file(path: Path, data: bytes, options: ListOptions, problems: Problems) -> TableFile:
    """Raises BadInput."""
    if data.startswith((_ZIP, _OLD_OFFICE)) or path.suffix.lower() in (".xls", ".ods", ".fods", ".numbers"):
        return _read_workbook(path, data, options, problems)
    delimited = read_delimited(data, options.encoding, expected_headers(options.columns))
    report_doubts(delimited.decoded, path, SET_ENCODING, problems)
    if stray := sorted(set(delimited.stray_quotes)):
        message = f"a quote mark in {name_rows(stray)} does not enclose its cell, so it will be printed"
        hint = 'check that row; in a CSV file, text with quotes in it is written "say ""hi"" twice"'
        problems.warning("stray-quote", message, Place(path, stray[0]), hint)
    return TableFile(Place(path, 1), delimited.rows, [], set(), True)


def _read_workbook(path: Path, data: bytes, options: ListOptions, problems: Problems) -> TableFile:
    from deckgen.read.spreadsheet.workbook import PICTURE_FILES, SAVE_AS_XLSX, read_sheet

    if not data.startswith(_ZIP):
        what = "a workbook that has a password, or is in the old .xls format"
        what = what if path.suffix.lower() == ".xlsx" else f"this kind of spreadsheet ({path.suffix})"
        raise BadInput("bad-spreadsheet", f"deckgen cannot read {what}", SAVE_AS_XLSX)
    wanted = options.sheet
    sheet = read_sheet(data, wanted.text.strip() if wanted else None)
    if not wanted and not (sheet.rows and options.columns) and _is_cover_note(sheet.rows):
        later = (read_sheet(data, name) for name in sheet.other_sheets[:_SHEETS_TRIED])
        sheet = next((other for other in later if not _is_cover_note(other.rows)), sheet)
    if sheet.other_sheets and not wanted:
        others = ", ".join(f'"{name}"' for name in sheet.other_sheets[:10])
        hint = f'to read another, add a line such as "sheet: {sheet.other_sheets[0]}" {UNDER_LIST}'
        problems.note("sheet-used", f'reading the sheet "{sheet.name}", and not {others}', Place(path, 1), hint)
    top = Place(path, 1, sheet=sheet.name if sheet.other_sheets else "")
    if sheet.has_loose_pictures:
        problems.warning(
            "embedded-picture", "the pictures pasted into this sheet will not be printed", top, PICTURE_FILES
        )
    return TableFile(top, sheet.rows, sheet.doubts, sheet.hidden_rows, False)


def _is_cover_note(rows: list[Row]) -> bool:
    """Whether a sheet is empty, or holds only lines of prose."""
    is_prose = all(row.filled == 1 and not known_headers(row) for row in rows)
    return not rows or (is_prose and len(" ".join(rows[0].cells).split()) > 2)
