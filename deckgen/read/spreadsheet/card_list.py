"""Reads a `spreadsheet:` entry of the deck: a card for each row of a workbook, a CSV file or a YAML list."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from deckgen.base import limits
from deckgen.base.files import Files
from deckgen.base.problems import BadInput, Fix, Place, Problem, Problems, Value, YamlPath, plural, shortened
from deckgen.model.cast import PERSON
from deckgen.read.encoding import FILE_NAME, decode, report_guessed_encoding
from deckgen.read.entries import Batch, Entry, Templates, read_fields
from deckgen.read.keys import LIST_KEYS
from deckgen.read.spreadsheet.cell_markup import leftover_markup, with_our_markup
from deckgen.read.spreadsheet.columns import card_rows, find_header, header_key, known_headers, map_columns
from deckgen.read.spreadsheet.delimited import read_delimited, unguarded
from deckgen.read.spreadsheet.table import UNDER_LIST, ListOptions, Row, Table, column_letter, name_rows, too_many_rows
from deckgen.read.value_types import read_keys
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.nodes import Items, Section, as_list, as_section, is_blank, list_paths

_WORKBOOK_ENDINGS = (".xlsx", ".xls", ".ods", ".numbers")
_TOLERANCE_SECONDS = 5  # files copied or exported together differ by a little

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SHEETS_TRIED = 3
_SET_ENCODING = (
    f'add {{lines}} {UNDER_LIST}, whichever reads rightly; if none does, save the list as UTF-8 ("CSV UTF-8" in Excel)'
)

_PLAIN_CELL = re.compile(r"\w[\w ,.:!?'-]{0,500}")  # as most are: nothing to convert or report
_LINE_END = re.compile(r"\r\n?|\x0b")
_LINE_MARK_AFTER_WORD = re.compile(r"(?:^|\s)[^\s\\$]*[\w.,!?]\\n")
_EXCEL_ERROR = re.compile(r"#(?:N/A|REF!|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!|#{3,})")


def read_card_list(section: Section, files: Files, problems: Problems) -> Batch:
    own = Problems()
    options = ListOptions(**read_keys(section.only(LIST_KEYS), LIST_KEYS, "a card list", own))
    if is_blank(section.nodes["spreadsheet"]):
        own.error("missing-file", '"spreadsheet" names no file', section.place, "write its name, such as team.xlsx")
    shared = read_fields(section, problems, tuple(LIST_KEYS))
    batch = Batch()
    if (typed := options.spreadsheet) and not own.fail():
        place = typed.place
        try:
            path = files.find(typed.text, place.file.parent)
            is_workbook = path.suffix.lower().startswith(".xls")
            data = files.read(path, limits.WORKBOOK_UNZIPPED_BYTES if is_workbook else limits.TEXT_FILE_BYTES)
            place = Place(path, 1)
            rows: list[Row] = []
            if path.suffix.lower() in (".yaml", ".yml", ".json"):
                batch = _read_yaml_list(path, data, options, own)
            else:
                table = read_table_file(path, data, options, own)
                place, rows = table.top, table.rows
                batch = _table_cards(table, options, own)
            _report_newer_copy(path, rows, typed, files, own)
            awaits_people = "name" in batch.columns and "kind" in shared and shared["kind"].text == PERSON
            if not (batch.entries or awaits_people or own.fail()):
                hint = 'the first row names the columns, and cards follow; if it is a card, add "header: no"'
                own.error("no-cards", "this list has no cards in it", place, f"{hint} {UNDER_LIST}")
        except BadInput as bad:
            own.add(bad.at(options.sheet.place if options.sheet and bad.code == "missing-sheet" else place))
        batch.named_at = typed.place
        batch.encoding, batch.chosen_headers = options.encoding, _expected_headers(options.columns)
    _add_shared(batch, shared, own)
    batch.keys += [(name, section.keys[name]) for name in shared]
    batch.complete &= not own.fail()
    problems.extend(own)
    return batch


def _add_shared(batch: Batch, shared: dict[str, Value], problems: Problems) -> None:
    """A row's own cell beats a key beside the list, unless the key is built from it, as `name: Dr $name` is."""
    templates = Templates(shared, dict.fromkeys([*batch.columns, *dict(batch.keys)]), batch.renamed)
    if batch.entries and not templates.check("this list", problems):
        batch.entries.clear()
    batch.shared = shared
    batch.in_templates = set().union(*templates.uses.values())
    built_from_own = {name for name, uses in templates.uses.items() if name in uses}
    for entry in batch.entries:
        entry.cells = {name: value for name, value in entry.values.items() if value.text}
        if shared:
            entry.shared = templates.fill(entry.cells, problems)
            entry.values = entry.shared | entry.cells
            for name in built_from_own:
                entry.values[name] = entry.shared[name]
    for name, uses in templates.uses.items():
        for used in uses:
            if used not in shared:
                _report_empty_cells(batch, name, used, problems)


def _report_empty_cells(batch: Batch, name: str, used: str, problems: Problems) -> None:
    gaps = [one for one in batch.entries if used not in one.cells and name not in one.cells and one.values[name].text]
    if gaps:
        example = shortened(gaps[0].values[name].text)
        message = f'the {name} of {plural(len(gaps), "card")} has no {used} to fill in: "{example}"'
        problems.note("empty-field", message, gaps[0].place, f"fill in the {used}, or give the row its own {name}")


def _report_newer_copy(path: Path, rows: list[Row], typed: Value, files: Files, problems: Problems) -> None:
    """Spreadsheet programs often save a CSV file's edits as a workbook beside it."""
    for ending in _WORKBOOK_ENDINGS if path.suffix.lower() != ".xlsx" else ():
        copy = path.with_suffix(ending)
        files.used.add(copy)
        with suppress(OSError):
            saved = copy.stat().st_mtime
            if saved > path.stat().st_mtime + _TOLERANCE_SECONDS and not _holds_same(copy, rows, files):
                message = f"{copy.name} is newer than {path.name}, which is the one being printed"
                other = typed._replace(text=os.path.splitext(typed.text)[0] + ending)
                fixes = [Fix(label=f"use {copy.name} from now on", list_file=other)] if ending == ".xlsx" else []
                fix = f'write "spreadsheet: {other.text}" here' if fixes else f"export it as {path.name}"
                version = f"{copy.name} of {datetime.fromtimestamp(saved, UTC):%Y-%m-%d %H:%M}"
                hint = f"if your edits are in {copy.name}, {fix}"
                problems.warning(
                    "newer-copy", message, typed.place, hint, subject=path.name, misprint=version, fixes=fixes
                )


def _holds_same(workbook: Path, rows: list[Row], files: Files) -> bool:
    def texts(rows: list[Row]) -> list[dict[int, str]]:
        return [{column: cell.strip() for column, cell in enumerate(row.cells) if cell.strip()} for row in rows]

    try:
        data = files.read(workbook, limits.WORKBOOK_UNZIPPED_BYTES)
        return texts(read_table_file(workbook, data, ListOptions(), Problems()).rows) == texts(rows)
    except BadInput:
        return False


def _table_cards(file: Table, options: ListOptions, problems: Problems) -> Batch:
    if not options.header and not options.columns:
        hint = f'add a line such as "columns: {{name: 1, text: 2}}" {UNDER_LIST}'
        raise BadInput("missing-column", "with no header row, the deck must say what each column holds", hint)
    if not file.rows:
        return Batch()
    rows, top = file.rows, file.top
    header = rows[find_header(rows, _expected_headers(options.columns))] if options.header else None
    headers = header.cells if header else []
    headers = headers + [""] * (max(len(row.cells) for row in rows) - len(headers))
    body = [row for row in rows if header is None or (row.number > header.number and row.cells != header.cells)]
    place = top.at_line(header.number if header else 1)
    batch = map_columns(headers, lambda column: (row.cell(column) for row in body), options.columns, place, problems)
    batch.header_row, batch.hidden_columns = header.number if header else None, file.hidden_columns
    for name, column in batch.column_numbers.items():
        batch.columns[name] = Value(headers[column].strip() or column_letter(column), place)
    cards = card_rows(rows, header, batch.column_numbers, top, problems)
    if len(cards) > limits.CARDS:
        raise too_many_rows()
    _report_hidden_rows(cards, batch.column_numbers, file, problems)
    _add_rows(batch, cards, file)
    return batch


def _report_hidden_rows(cards: list[Row], columns: Mapping[str, int], file: Table, problems: Problems) -> None:
    count, name = columns.get("count"), columns.get("name")
    hidden = [row for row in cards if row.number in file.hidden_rows and (count is None or row.cell(count) != "0")]
    if numbers := [row.number for row in hidden]:
        message = f"printing {name_rows(numbers)} too, though hidden or filtered out in the workbook"
        hint = "unhide them; to leave a card out, delete its row or give it a count of 0"
        names = ", ".join(" ".join(row.cells) if name is None else row.cell(name) for row in hidden)
        problems.warning("hidden-rows", message, file.top.at_line(numbers[0]), hint, misprint=names)


def read_table_file(path: Path, data: bytes, options: ListOptions, problems: Problems) -> Table:
    """Raises BadInput."""
    if data.startswith((_ZIP, _OLD_OFFICE)) or path.suffix.lower() in (".xls", ".ods", ".fods", ".numbers"):
        return _read_workbook(path, data, options, problems)
    delimited = read_delimited(data, options.encoding, _expected_headers(options.columns))
    report_guessed_encoding(delimited.decoded, path, _SET_ENCODING, problems)
    for row in delimited.stray_quotes:
        message = f"a quote mark in row {row.number} does not enclose its cell, so it will be printed"
        hint = 'check that row; in a CSV file, text with quotes in it is written "say ""hi"" twice"'
        # A pair of quotes is a quotation. One alone was meant to enclose its cell.
        unpaired = " ".join(cell for cell in row.cells if cell.count('"') % 2)
        problems.warning("stray-quote", message, Place(path, row.number), hint, misprint=unpaired or None)
    return Table(Place(path, 1), delimited.rows, is_csv=True)


def _read_workbook(path: Path, data: bytes, options: ListOptions, problems: Problems) -> Table:
    from deckgen.read.spreadsheet.workbook import PICTURE_FILES, SAVE_AS_XLSX, read_sheet

    if not data.startswith(_ZIP):
        what = f"this kind of spreadsheet ({path.suffix})"
        if path.suffix.lower() == ".xlsx":
            what = "a workbook that has a password, or is in the old .xls format"
        raise BadInput("bad-spreadsheet", f"deckgen cannot read {what}", SAVE_AS_XLSX)
    wanted = options.sheet
    sheet = read_sheet(path, data, wanted.text.strip() if wanted else None)
    is_summary = _is_summary(sheet.rows, sheet.other_sheets)
    if not wanted and (is_summary or (not (sheet.rows and options.columns) and _is_cover_note(sheet.rows))):
        later = (read_sheet(path, data, name) for name in sheet.other_sheets[:_SHEETS_TRIED])
        sheet = next((other for other in later if not _is_cover_note(other.rows)), sheet)
    if sheet.other_sheets and not wanted:
        others = ", ".join(f'"{name}"' for name in sheet.other_sheets[:10])
        hint = f'to read another, add a line such as "sheet: {sheet.other_sheets[-1]}" {UNDER_LIST}'
        problems.note("sheet-used", f'reading the sheet "{sheet.name}", and not {others}', Place(path, 1), hint)
    top = sheet.top
    if struck := sheet.struck_rows:
        message = f"left out {name_rows(struck)}, where everything is struck out"
        problems.warning("struck-out", message, top.at_line(struck[0]), "delete the row, or remove the line through it")
    if sheet.has_loose_pictures:
        message = "the pictures pasted into this sheet will not be printed"
        # Where the sheet names picture files too, the pasted ones are only reminders.
        has_files = any(FILE_NAME.search(cell) for row in sheet.rows for cell in row.cells)
        problems.warning("embedded-picture", message, top, PICTURE_FILES, misprint=None if has_files else "")
    return sheet


def _is_summary(rows: list[Row], other_sheets: list[str]) -> bool:
    """Whether a sheet is the contents that Numbers puts first, which has one shape in every language.

    Under a notice and three headers, each of its sheets has a row, and then each table with its worksheet's name.
    """
    return [row.filled for row in rows[:4]] == [1, 3, 1, 2] and any(
        cell.strip() in map(str.strip, other_sheets) for cell in rows[3].cells
    )


def _is_cover_note(rows: list[Row]) -> bool:
    """Whether a sheet is empty, or holds only lines of prose."""
    is_prose = all(row.filled == 1 and not known_headers(row) for row in rows)
    return not rows or (is_prose and len(" ".join(rows[0].cells).split()) > 2)


def _expected_headers(chosen: Mapping[str, Value]) -> set[str]:
    return {header_key(value.text) for value in chosen.values() if not value.text.isdigit() and len(value.text) > 1}


def cell_text(cell: str) -> str:
    text = with_our_markup(cell if cell.isprintable() else _LINE_END.sub("\n", cell))
    return text.strip().strip("\u200b\ufeff")


def _add_rows(batch: Batch, cards: list[Row], file: Table) -> None:
    fields, top, header_row = batch.column_numbers, file.top, batch.header_row or 0
    cell_problems = list(file.cell_problems)
    for row in cards:
        place, values = top.at_line(row.number), {}
        for name, column in fields.items():
            cell = row.cells[column] if column < len(row.cells) else ""
            if _PLAIN_CELL.fullmatch(cell):
                values[name] = Value(cell.strip(), place)
            elif cell and (text := cell_text(cell)):
                if error := _cell_error(text, place, column):
                    cell_problems.append((column, error))
                    text = shortened(text)
                if leftover := _markup_problem(cell, place):
                    batch.cell_problems.append((name, leftover))
                # A workbook that was saved from our CSV file keeps the apostrophes.
                is_guarded = text.startswith("'") or (file.is_csv and text.startswith("="))
                values[name] = Value(unguarded(text) if is_guarded else text, place)
        batch.entries.append(Entry(place, values))

    names = {column: name for name, column in reversed(fields.items())}
    card_numbers, rows = {row.number for row in cards}, {row.number: row for row in file.rows}
    for column, problem in cell_problems:
        number, code, is_error = problem.line or 0, problem.code, problem.severity == "error"
        matters = number in card_numbers or is_error or (code == "struck-out" and number in rows)
        if column in names and number > header_row and matters:
            name = names[column]
            if name == "name" and code == "merged-cells":  # that makes two cards of one person
                problem = replace(problem, severity="warning", misprint="")
            elif name in ("name", "count") and code == "struck-out" and not rows[number].cell(column):
                problem = replace(problem, severity="warning", misprint="")  # the whole card may be meant
            batch.cell_problems.append((name, problem))
            if is_error and name in ("name", "kind", "count"):
                batch.complete = False


def _markup_problem(cell: str, place: Place) -> Problem | None:
    if len(cell) > limits.FIELD_CHARACTERS or (found := leftover_markup(cell)) is None:
        return None
    message = f'the {shortened(found[0])} in "{shortened(cell)}" will be printed as typed'
    may_be_meant = found[0][0] != "<" and not _LINE_MARK_AFTER_WORD.search(cell)  # as in \nu, C:\notes, 100%natural
    return Problem("warning", "cell-markup", message, place, found[1], misprint=None if may_be_meant else cell)


def _cell_error(text: str, row: Place, column: int) -> Problem | None:
    if len(text) > limits.FIELD_CHARACTERS:
        code, fault = "too-large", f"has {len(text):,} characters, over the limit of {limits.FIELD_CHARACTERS:,}"
        hint = "shorten it, or look for a missing closing quote"
    elif text.startswith("#") and _EXCEL_ERROR.fullmatch(text):
        code, fault = "formula", f"holds the spreadsheet error {text}"
        hint = "mend its formula; text that starts with = + - or @ needs an apostrophe typed before it"
    else:
        return None
    return Problem("error", code, f"cell {column_letter(column)}{row.line} {fault}", row, hint)


def _read_yaml_list(path: Path, data: bytes, options: ListOptions, problems: Problems) -> Batch:
    decoded = decode(data, options.encoding)
    report_guessed_encoding(decoded, path, _SET_ENCODING, problems)
    top = parse_yaml(decoded.text, path, problems)
    holder: YamlPath = ()
    if isinstance(top, Section) and ("cards" in top.nodes or len(top.nodes) == 1):
        name = "cards" if "cards" in top.nodes else next(iter(top.nodes))
        top, holder = top.nodes[name], (name,)
    if top is None or is_blank(top):
        return Batch()
    if not isinstance(top, Items):
        raise BadInput("wrong-shape", "this file is not a list of cards", 'start each card with a dash: "- name: Ana"')

    sections, items = [], []
    for node, item in zip(as_list(top), list_paths(top, holder), strict=True):
        with problems.catching(node.place):
            sections.append(as_section(node, "this card", "- {name: Round one, count: 2}"))
            items.append(item)
    keys: dict[str, Value] = {}
    for section in sections:
        keys |= {name: key for name, key in section.keys.items() if name not in keys}
    names, headers = list(keys), list(keys.values())
    written = [read_fields(section, problems) for section in sections]

    def cells_of(column: int) -> list[str]:
        return [card[names[column]].text for card in written if names[column] in card]

    batch = map_columns([key.text for key in headers], cells_of, options.columns, top.place, problems)
    feeds: dict[str, list[str]] = {}
    for field, index in batch.column_numbers.items():
        feeds.setdefault(names[index], []).append(field)
        batch.keys.append((field, headers[index]))
    batch.column_numbers = {}  # an edit finds these cards' fields by their keys
    for section, card, item in zip(sections, written, items, strict=True):
        typed = {field: value for name, value in card.items() for field in feeds.get(name, ())}
        batch.cell_problems += [(field, found) for field, value in typed.items() if (found := _markup_problem(*value))]
        values = {field: Value(cell_text(value.text), value.place) for field, value in typed.items()}
        batch.entries.append(Entry(section.place, values, item=item))
    return batch
