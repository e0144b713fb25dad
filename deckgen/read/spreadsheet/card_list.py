"""A `spreadsheet:` entry of the deck, to a card for each row."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from deckgen import limits
from deckgen.problems import BadInput, Place, Problems, Value
from deckgen.read.encoding import decode, report_doubts
from deckgen.read.entries import Batch, Entry, read_fields
from deckgen.read.keys import LIST_KEYS
from deckgen.read.spreadsheet.cards import (
    cell_text,
    empty_batch,
    expected_headers,
    locate_cards,
    markup_doubt,
    table_batch,
)
from deckgen.read.spreadsheet.columns import known_headers, map_columns
from deckgen.read.spreadsheet.delimited import read_delimited
from deckgen.read.spreadsheet.table import Doubt, Row, name_rows
from deckgen.read.yaml.forms import read_keys
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.nodes import Items, Section, as_list, as_section, is_blank
from deckgen.resources import Files

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WORKBOOK_ENDINGS = (".xlsx", ".xls", ".ods", ".numbers")
_SAME_MOMENT_SECONDS = 60  # files copied or exported together differ by a little
_SHEETS_TRIED = 3
_UNDER = 'under "spreadsheet:" in the deck file'
_SET_ENCODING = f'save it as "CSV UTF-8", or add a line such as "encoding: windows-1252" {_UNDER}'


def read_card_list(section: Section, files: Files, problems: Problems) -> Batch:
    own = Problems()
    options = read_keys(section.only(LIST_KEYS), LIST_KEYS, "a card list", own)
    if is_blank(section.nodes["spreadsheet"]):
        own.error("missing-file", '"spreadsheet" names no file', section.place, "write its name, such as team.xlsx")
    shared = read_fields(section, problems, tuple(LIST_KEYS))
    batch = Batch([])
    if not own.fail():
        typed: Value = options["spreadsheet"]
        place = typed.place
        try:
            path = files.find(typed.text, place.file.parent)
            is_workbook = path.suffix.lower().startswith(".xls")
            data = files.read(path, limits.WORKBOOK_UNZIPPED_BYTES if is_workbook else limits.TEXT_FILE_BYTES)
            place = Place(path, 1)
            batch = _read_file(path, data, options, own)
            _warn_of_newer_copy(path, typed.place, files, own)
            if not batch.entries and not own.fail():
                hint = f'the first row names the columns, and cards follow; if it is a card, add "header: no" {_UNDER}'
                own.error("no-cards", "this list has no cards in it", place, hint)
        except BadInput as bad:
            is_about_sheet = bad.code == "missing-sheet"
            own.extend([bad.at(options["sheet"].place if is_about_sheet else place)])
        batch.named_at = typed.place
    for entry in batch.entries if shared else ():
        entry.values = shared | {name: value for name, value in entry.values.items() if value.text}
    batch.shared = shared
    batch.keys += [(name, section.keys[name]) for name in shared]
    batch.whole &= not own.fail()
    problems.extend(own)
    return batch


def _warn_of_newer_copy(path: Path, place: Place, files: Files, problems: Problems) -> None:
    """A spreadsheet program likes to save a CSV file's edits as a workbook beside it."""
    for ending in _WORKBOOK_ENDINGS if path.suffix.lower() != ".xlsx" else ():
        copy = path.with_suffix(ending)
        files.used.add(copy)
        with suppress(OSError):
            if copy.stat().st_mtime > path.stat().st_mtime + _SAME_MOMENT_SECONDS:
                message = f"{copy.name} is newer than {path.name}, which is the one being printed"
                fix = f'write "spreadsheet: {copy.name}" here' if ending == ".xlsx" else f"export it as {path.name}"
                problems.warning("newer-copy", message, place, f"if your edits are in {copy.name}, {fix}")


def _read_file(path: Path, data: bytes, options: Mapping[str, Any], problems: Problems) -> Batch:
    chosen: dict[str, Value] = options.get("columns", {})
    encoding = options["encoding"].text.strip() if "encoding" in options else None
    has_header = options.get("header", True)
    ending = path.suffix.lower()
    if ending in (".yaml", ".yml", ".json"):
        return _read_yaml_list(path, data, encoding, chosen, problems)
    if not has_header and not chosen:
        hint = f'add a line such as "columns: {{name: 1, text: 2}}" {_UNDER}'
        raise BadInput("missing-column", "with no header row, the deck must say what each column holds", hint)

    rows, doubts, hidden, is_csv = read_rows(path, data, options, problems)
    if not rows:
        return Batch([])

    table = locate_cards(rows, has_header, chosen, path, problems)
    if numbers := [row.number for row in table.rows if row.number in hidden]:
        message = f"printing {name_rows(numbers)} too, though hidden or filtered out in the workbook"
        hint = "unhide them; to leave a card out, delete its row or give it a count of 0"
        problems.warning("hidden-rows", message, Place(path, numbers[0]), hint)
    return table_batch(table, doubts, path, is_csv)


class Rows(NamedTuple):
    rows: list[Row]
    doubts: list[Doubt]
    hidden: set[int]
    is_csv: bool


def read_rows(path: Path, data: bytes, options: Mapping[str, Any], problems: Problems) -> Rows:
    """Of a workbook or a delimited file. Raises BadInput."""
    if data.startswith((_ZIP, _OLD_OFFICE)) or path.suffix.lower() in (".xls", ".ods", ".fods", ".numbers"):
        return Rows(*_read_workbook(path, data, options, problems), False)
    encoding = options["encoding"].text.strip() if "encoding" in options else None
    delimited = read_delimited(data, encoding, expected_headers(options.get("columns", {})))
    report_doubts(delimited.decoded, path, _SET_ENCODING, problems)
    if stray := sorted(set(delimited.stray_quotes)):
        message = f"a quote mark in {name_rows(stray)} does not enclose its cell, so it will be printed"
        hint = 'check that row; in a CSV file, text with quotes in it is written "say ""hi"" twice"'
        problems.warning("stray-quote", message, Place(path, stray[0]), hint)
    return Rows(delimited.rows, [], set(), True)


def _read_workbook(
    path: Path, data: bytes, options: Mapping[str, Any], problems: Problems
) -> tuple[list[Row], list[Doubt], set[int]]:
    from deckgen.read.spreadsheet.workbook import PICTURE_FILES, SAVE_AS_XLSX, read_sheet

    if not data.startswith(_ZIP):
        what = "a workbook that has a password, or is in the old .xls format"
        what = what if path.suffix.lower() == ".xlsx" else f"this kind of spreadsheet ({path.suffix})"
        raise BadInput("bad-spreadsheet", f"deckgen cannot read {what}", SAVE_AS_XLSX)
    wanted: Value | None = options.get("sheet")
    sheet = read_sheet(data, wanted.text.strip() if wanted else None)
    if not wanted and not (sheet.rows and "columns" in options) and _is_cover_note(sheet.rows):
        later = (read_sheet(data, name) for name in sheet.other_sheets[:_SHEETS_TRIED])
        sheet = next((other for other in later if not _is_cover_note(other.rows)), sheet)
    if sheet.other_sheets and not wanted:
        others = ", ".join(f'"{name}"' for name in sheet.other_sheets[:10])
        hint = f'to read another, add a line such as "sheet: {sheet.other_sheets[0]}" {_UNDER}'
        problems.note("sheet-used", f'reading the sheet "{sheet.name}", and not {others}', Place(path, 1), hint)
    if sheet.has_loose_pictures:
        message = "the pictures pasted into this sheet will not be printed"
        problems.warning("embedded-picture", message, Place(path, 1), PICTURE_FILES)
    return sheet.rows, sheet.doubts, sheet.hidden_rows


def _is_cover_note(rows: list[Row]) -> bool:
    """Whether a sheet is empty, or holds only lines of prose."""
    is_prose = all(row.filled == 1 and not known_headers(row) for row in rows)
    return not rows or (is_prose and len(" ".join(rows[0].cells).split()) > 2)


def _read_yaml_list(
    path: Path, data: bytes, encoding: str | None, chosen: Mapping[str, Value], problems: Problems
) -> Batch:
    decoded = decode(data, encoding)
    report_doubts(decoded, path, "save it as UTF-8", problems)
    top = parse_yaml(decoded.text, path, problems)
    if isinstance(top, Section):
        top = top.nodes.get("cards", next(iter(top.nodes.values())) if len(top.nodes) == 1 else top)
    if top is None or is_blank(top):
        return Batch([])
    if not isinstance(top, Items):
        raise BadInput("wrong-shape", "this file is not a list of cards", 'start each card with a dash: "- name: Ana"')

    sections = []
    for node in as_list(top):
        try:
            sections.append(as_section(node, "this card", "- {name: Round one, count: 2}"))
        except BadInput as bad:
            problems.extend([bad.at(node.place)])
    keys: dict[str, Value] = {}
    for section in sections:
        keys |= {name: key for name, key in section.keys.items() if name not in keys}
    names, headers = list(keys), list(keys.values())
    written = [read_fields(section, problems) for section in sections]

    def cells_of(column: int) -> list[str]:
        return [card[names[column]].text for card in written if names[column] in card]

    columns = map_columns([key.text for key in headers], cells_of, chosen, top.place, problems)
    feeds: dict[str, list[str]] = {}
    for field, index in columns.fields.items():
        feeds.setdefault(names[index], []).append(field)

    batch = empty_batch(columns)
    batch.keys = [(field, headers[index]) for field, index in columns.fields.items()]
    for section, card in zip(sections, written, strict=True):
        typed = {field: value for name, value in card.items() for field in feeds.get(name, ())}
        batch.doubts += [(field, doubt) for field, value in typed.items() if (doubt := markup_doubt(*value))]
        values = {field: Value(cell_text(value.text), value.place) for field, value in typed.items()}
        batch.entries.append(Entry(section.place, values))
    return batch
