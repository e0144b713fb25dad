"""Reads one sheet of an Excel workbook, as Excel shows it."""

import bisect
import re
import warnings
import zipfile
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from typing import IO, Any
from xml.parsers import expat

from deckgen.base import limits
from deckgen.base.problems import BadInput, suggest
from deckgen.read.spreadsheet.cell_format import UnknownFormat, shown
from deckgen.read.spreadsheet.table import MOST_ROWS, CellProblem, Row, column_index, column_letter, too_many_rows

SAVE_AS_XLSX = "open it and save a copy as Excel Workbook (.xlsx): File > Save As, or in Numbers File > Export To"
PICTURE_FILES = "save each picture as a file beside the list, and type its file name in a Picture column"
_EXCEL_ROWS = 1_048_576
_MOST_CELLS = 10_000_000
_ESCAPE = re.compile("_x(00[01][0-9A-Fa-f])_")

Cell = tuple[int, int]  # row from 1, column from 0

_ADDRESS = re.compile(r"([A-Z]{1,3})(\d{1,7})")


@dataclass
class Sheet:
    name: str
    other_sheets: list[str]
    rows: list[Row] = field(default_factory=list)
    cell_problems: list[CellProblem] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    has_loose_pictures: bool = False
    hidden_columns: set[int] = field(default_factory=set)  # from 0


class _SheetMetadata:
    """What openpyxl's fast reader leaves out: what is hidden, merged cells, pictures and uncalculated formulas.

    Its full reader has them, but builds every cell of a merged range, so a tiny file can take all the memory.
    """

    def __init__(self, xml: IO[bytes]) -> None:
        self.last_row = self.last_column = 0  # the last that are not empty
        self.hidden_rows: set[int] = set()
        self.hidden_columns: list[range] = []
        self.merges: list[tuple[int, int, int]] = []  # the first row, last row and column of those that span rows
        self.formulas: dict[Cell, str | None] = {}  # each one's stored result
        self.pictures: set[Cell] = set()
        self.has_drawing = False
        self._row = self._column = 0
        self._column_index = cache(column_index)
        self._is_text = False
        self._tag = ""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.ParseFile(xml)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._tag = tag = tag.rpartition(":")[2]
        if tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")[:4]
            self._column = self._column_index(letters) if letters else self._column + 1
            self._is_text = attributes.get("t") == "str"
            if "vm" in attributes:
                self.pictures.add((self._row, self._column))
        elif tag in ("v", "is", "f") and self._row:
            self.last_row = max(self.last_row, self._row)
            self.last_column = max(self.last_column, self._column)
            if tag == "f":
                self.formulas[self._row, self._column] = "" if self._is_text else None
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
            if attributes.get("hidden") in ("1", "true"):
                self.hidden_rows.add(self._row)
        elif tag == "col" and attributes.get("hidden") in ("1", "true"):
            self.hidden_columns.append(range(int(attributes["min"]) - 1, int(attributes["max"])))
        elif tag == "mergeCell":
            corners = _ADDRESS.findall(attributes.get("ref", ""))
            if len(corners) == 2 and corners[0][1] != corners[1][1]:
                self.merges.append((int(corners[0][1]), int(corners[1][1]), column_index(corners[0][0])))
        elif tag == "drawing":
            self.has_drawing = True
        elif tag == "extLst":
            self._row = 0  # its formulas are rules for validation and colouring, not cells

    def _text(self, text: str) -> None:
        cell = (self._row, self._column)
        if self._tag in ("v", "t") and cell in self.formulas and text.strip():
            self.formulas[cell] = text
        elif self._tag == "f" and self._row and re.match(r"(?:_xlfn\.)?(?:IMAGE|DISPIMG)\(", text):
            self.pictures.add(cell)


def read_sheet(data: bytes, wanted: str | None) -> Sheet:
    """The sheet of that name or number, else the first that is not hidden. Raises BadInput."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of features that it would lose on saving
            return _read(archive, data, wanted)
    except BadInput:
        raise
    except Exception as error:  # a damaged workbook can raise anything from inside openpyxl
        raise BadInput("bad-spreadsheet", "this workbook is damaged, or is not an Excel file", SAVE_AS_XLSX) from error


def _read(archive: zipfile.ZipFile, data: bytes, wanted: str | None) -> Sheet:
    names = archive.namelist()
    if not any(name.startswith("xl/") and name.endswith(".xml") for name in names):
        raise BadInput("bad-spreadsheet", "deckgen cannot read this kind of spreadsheet", SAVE_AS_XLSX)
    # zipfile never unpacks more than the size that an entry declares.
    parts = (entry for entry in archive.infolist() if not entry.filename.startswith("xl/media/"))
    size = sum(entry.file_size for entry in parts)
    if size > limits.WORKBOOK_UNZIPPED_BYTES:
        message = f"this workbook unpacks to {size // limits.MB:,} MB, over the limit of "
        message += f"{limits.WORKBOOK_UNZIPPED_BYTES // limits.MB} MB"
        raise BadInput("too-large", message, "copy the cards to a new workbook, or save the sheet as CSV")

    from openpyxl import load_workbook

    workbook = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    source = _choose(workbook.worksheets, wanted)
    others = [other.title for other in workbook.worksheets if other is not source and other.sheet_state == "visible"]
    with source._get_source() as xml:
        metadata = _SheetMetadata(xml)
    if metadata.last_row > _EXCEL_ROWS or min(metadata.last_row, MOST_ROWS) * metadata.last_column > _MOST_CELLS:
        corner = f"{column_letter(metadata.last_column)}{metadata.last_row}"
        message = f'the sheet "{source.title}" reaches as far as {corner}, over the limit of {_MOST_CELLS:,} cells'
        raise BadInput("too-large", message, "copy the cards to a new workbook")
    # Programs that cannot calculate store 0 for every formula and ask Excel to work it out on opening.
    settings = archive.read("xl/workbook.xml") if "xl/workbook.xml" in names else b""
    if set(metadata.formulas.values()) == {"0"} and b'fullCalcOnLoad="1"' in settings:
        metadata.formulas = dict.fromkeys(metadata.formulas)

    has_pictures = metadata.has_drawing and any(name.startswith("xl/media/") for name in names)
    sheet = Sheet(source.title, others, hidden_rows=metadata.hidden_rows, has_loose_pictures=has_pictures)
    sheet.hidden_columns = {column for span in metadata.hidden_columns for column in span[: metadata.last_column + 1]}
    if metadata.last_row:
        _read_rows(source, metadata, sheet)
        _fill_merged(metadata, sheet)
    return sheet


def _choose(sheets: list[Any], wanted: str | None) -> Any:
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"] or sheets
    if wanted is None:
        return visible[0]
    for sheet in sheets:
        if sheet.title.strip().casefold() == wanted.casefold():
            return sheet
    if wanted in map(str, range(1, len(visible) + 1)):
        return visible[int(wanted) - 1]
    titles = [sheet.title for sheet in sheets]
    raise BadInput("missing-sheet", f'the workbook has no sheet called "{wanted}"', suggest(wanted, titles))


def _read_rows(source: Any, metadata: _SheetMetadata, sheet: Sheet) -> None:
    unreadable: dict[int, list[CellProblem]] = {}
    uncalculated = {cell for cell, result in metadata.formulas.items() if result is None}
    for row, column in sorted(metadata.pictures | uncalculated):
        address = f"cell {column_letter(column)}{row}"
        if (row, column) in metadata.pictures:
            message = f"{address} holds a picture, and pictures inside a workbook cannot be used"
            cell_problem = CellProblem(row, column, "error", "embedded-picture", message, PICTURE_FILES)
        else:
            message = f"{address} is a formula whose result was not saved with the file"
            hint = "open it in Excel or LibreOffice, and save it"
            cell_problem = CellProblem(row, column, "error", "formula", message, hint)
        unreadable.setdefault(row, []).append(cell_problem)

    source.reset_dimensions()  # some programs record the wrong size
    for number, cells in enumerate(source.iter_rows(max_row=metadata.last_row), 1):
        if not cells:
            continue
        texts = [
            "" if cell.value is None else _text(cell, number, column, sheet)
            for column, cell in enumerate(cells[: metadata.last_column + 1])
        ]
        for cell_problem in unreadable.get(number, ()):
            texts[cell_problem.column] = ""
            sheet.cell_problems.append(cell_problem)
        if "".join(texts).strip():
            sheet.rows.append(Row(number, texts))
            if len(sheet.rows) > MOST_ROWS:
                raise too_many_rows(f'the sheet "{sheet.name}"')


def _text(cell: Any, row: int, column: int, sheet: Sheet) -> str:
    if isinstance(cell.value, str):
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), cell.value) if "_x" in cell.value else cell.value
    try:
        return shown(cell.value, cell.number_format or "General")
    except UnknownFormat as unknown:
        address = f"cell {column_letter(column)}{row}"
        message = f'{address} will print as "{unknown.plain}", which may not be how Excel shows it'
        hint = "to print it another way, type it with an apostrophe first, as in '3 May 2024"
        sheet.cell_problems.append(CellProblem(row, column, "warning", "cell-format", message, hint))
        return unknown.plain


def _fill_merged(metadata: _SheetMetadata, sheet: Sheet) -> None:
    """A cell merged down several rows belongs to each of them."""
    numbers = [row.number for row in sheet.rows]
    budget = _MOST_CELLS  # real merges never overlap, so only a damaged file runs out
    for first, last, column in metadata.merges:
        rows = sheet.rows[bisect.bisect_left(numbers, first) : bisect.bisect_right(numbers, last)]
        budget -= len(rows)
        if budget < 0:
            raise ValueError("merged cells overlap")
        if len(rows) > 1 and rows[0].number == first and (text := rows[0].cell(column)):
            for row in rows[1:]:
                row.cells.extend([""] * (column + 1 - len(row.cells)))
                row.cells[column] = text
            letter = column_letter(column)
            message = f"cells {letter}{first} to {letter}{last} are merged, so each of those cards gets their value"
            hint = "unmerge them if that is not what you meant"
            sheet.cell_problems.append(CellProblem(rows[1].number, column, "note", "merged-cells", message, hint))
