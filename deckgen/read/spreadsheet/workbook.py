"""Reads one sheet of an Excel workbook, as Excel shows it.

openpyxl knows Excel's dates and built-in formats. Its readers refuse Strict Open XML and any style that they do not
expect, and the fast one leaves out hidden rows and merged cells, so the few elements that matter are read here.
"""

import bisect
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601

from deckgen.base import limits
from deckgen.base.problems import BadInput, Place, Problem, shortened, suggest
from deckgen.read.spreadsheet.cell_format import UnknownFormat, raised_or_lowered, shown
from deckgen.read.spreadsheet.table import MOST_ROWS, Row, Table, column_index, column_letter, too_many_rows

SAVE_AS_XLSX = "open it and save a copy as Excel Workbook (.xlsx): File > Save As, or in Numbers File > Export To"
PICTURE_FILES = "save each picture as a file beside the list, and type its file name in a Picture column"
_MOST_CELLS = 10_000_000
_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F)_", re.IGNORECASE)
_RANGE = re.compile(r"([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})")
_PICTURE_FORMULA = re.compile(r"(?:_xlfn\.)?(?:IMAGE|DISPIMG)\(")
_YES = ("1", "true")
_MARKS = {"superscript": "^", "subscript": "_"}


@dataclass(kw_only=True)
class Sheet(Table):
    name: str
    other_sheets: list[str]
    has_loose_pictures: bool = False
    struck_rows: list[int] = field(default_factory=list)  # which are not among `rows`


# A piece of a cell's text, and its effect: "strike", one of _MARKS, "" for none, or None for the cell's own.
Run = tuple[str, str | None]


class _Style(NamedTuple):
    number_format: str = "General"
    is_date: bool = False
    effect: str = ""


def read_sheet(path: Path, data: bytes, wanted: str | None) -> Sheet:
    """The sheet of that name or number, else the first that is not hidden. Raises BadInput."""
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            return _Workbook(archive).sheet(path, wanted)
    except (BadInput, MemoryError):
        raise
    except Exception as error:  # a damaged archive, or XML with anything missing
        raise BadInput("bad-spreadsheet", "this workbook is damaged, or is not an Excel file", SAVE_AS_XLSX) from error


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        if not any(name.startswith("xl/") and name.endswith(".xml") for name in archive.namelist()):
            raise BadInput("bad-spreadsheet", "deckgen cannot read this kind of spreadsheet", SAVE_AS_XLSX)
        # zipfile never unpacks more than the size that an entry declares.
        size = sum(entry.file_size for entry in archive.infolist() if not entry.filename.startswith("xl/media/"))
        if size > limits.WORKBOOK_UNZIPPED_BYTES:
            message = f"this workbook unpacks to {size // limits.MB:,} MB, over the limit of "
            message += f"{limits.WORKBOOK_UNZIPPED_BYTES // limits.MB} MB"
            raise BadInput("too-large", message, "copy the cards to a new workbook, or save the sheet as CSV")

        [main] = self._links("", "officeDocument").values()
        *_, book = self._elements(main)
        self._epoch = MAC_EPOCH if _is_set(book.find("workbookPr"), "date1904") else WINDOWS_EPOCH
        self._asks_to_calculate = _is_set(book.find("calcPr"), "fullCalcOnLoad")
        parts = self._links(main, "worksheet")
        self._parts: dict[str, str] = {}  # by the sheet's name
        self._visible: list[str] = []
        for tab in book.iterfind("sheets/sheet"):
            if part := next((parts.get(link) for key, link in tab.items() if key.endswith("}id")), None):
                self._parts[tab.attrib["name"]] = part
                if tab.get("state", "visible") == "visible":
                    self._visible.append(tab.attrib["name"])
        self._styles: dict[str, _Style] = {}
        for part in self._links(main, "styles").values():
            *_, styles = self._elements(part)
            self._styles = _read_styles(styles)
        self._strings: list[list[Run]] = []
        for part in self._links(main, "sharedStrings").values():
            for element in self._elements(part):
                if element.tag == "si":
                    self._strings.append(_runs(element))
                    element.clear()

    def _elements(self, part: str) -> Iterator[Element]:
        """Each as it ends, so the root is last. Tags lose their namespace, which is another in Strict Open XML."""
        with self._archive.open(part) as xml:
            for _, element in iterparse(xml):
                element.tag = element.tag.rpartition("}")[2]
                yield element

    def _links(self, part: str, kind: str) -> dict[str, str]:
        """The parts of one kind that a part refers to, by their ids."""
        folder, name = posixpath.split(part)
        paths = {
            link.attrib["Id"]: posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            for link in self._elements(posixpath.join(folder, "_rels", f"{name}.rels"))
            if link.get("Type", "").endswith(f"/{kind}")
        }
        stored = {name.lower(): name for name in self._archive.namelist()}
        return {link: stored[path.lower()] for link, path in paths.items() if path.lower() in stored}

    def _choose(self, wanted: str | None) -> str:
        visible = self._visible or list(self._parts)
        if wanted is None:
            return visible[0]
        for name in self._parts:
            if name.strip().casefold() == wanted.casefold():
                return name
        if wanted in map(str, range(1, len(visible) + 1)):
            return visible[int(wanted) - 1]
        raise BadInput("missing-sheet", f'the workbook has no sheet called "{wanted}"', suggest(wanted, self._parts))

    def sheet(self, path: Path, wanted: str | None) -> Sheet:
        name = self._choose(wanted)
        others = [other for other in self._visible if other != name]
        sheet = Sheet(Place(path, 1, sheet=name if others else ""), name=name, other_sheets=others)
        merges, hidden_columns = [], []
        results: dict[tuple[int, int], str | None] = {}  # of the formulas, by row and column
        number = width = 0
        for element in self._elements(self._parts[name]):
            if element.tag == "row":
                number = int(element.get("r", number + 1))
                width = max(width, self._add_row(element, number, sheet, results))
                element.clear()
                if len(sheet.rows) > MOST_ROWS:
                    raise too_many_rows(f'the sheet "{name}"')
                if min(number, MOST_ROWS) * width > _MOST_CELLS and sheet.rows and sheet.rows[-1].number == number:
                    message = f'the sheet "{name}" reaches as far as {column_letter(width - 1)}{number}, '
                    message += f"over the limit of {_MOST_CELLS:,} cells"
                    raise BadInput("too-large", message, "copy the cards to a new workbook")
            elif element.tag == "col" and _is_set(element, "hidden"):
                hidden_columns.append(range(int(element.attrib["min"]) - 1, int(element.attrib["max"])))
            elif element.tag == "mergeCell":
                merges.append(element.get("ref", ""))
            elif element.tag == "drawing":
                sheet.has_loose_pictures = any(part.startswith("xl/media/") for part in self._archive.namelist())
        sheet.hidden_columns = {column for span in hidden_columns for column in span[:width]}
        # Programs that cannot calculate store 0 for every formula and ask Excel to work it out on opening.
        are_placeholders = self._asks_to_calculate and set(results.values()) == {"0"}
        _report_uncalculated([cell for cell, result in results.items() if result is None or are_placeholders], sheet)
        _fill_merged(merges, sheet)
        return sheet

    def _add_row(self, row: Element, number: int, sheet: Sheet, results: dict[tuple[int, int], str | None]) -> int:
        """Returns how many columns it takes up."""
        if _is_set(row, "hidden"):
            sheet.hidden_rows.add(number)
        texts: list[str] = []
        place, column, has_words, found = sheet.top.at_line(number), -1, False, []
        for cell in row.findall("c"):
            letters = cell.get("r", "").rstrip("0123456789")[:4]
            column = column_index(letters) if letters else column + 1
            formula = cell.findtext("f")
            if "vm" in cell.attrib or (formula and _PICTURE_FORMULA.match(formula)):
                message = f"cell {column_letter(column)}{number} holds a picture, "
                message += "and pictures inside a workbook cannot be used"
                found.append((column, Problem("error", "embedded-picture", message, place, PICTURE_FILES)))
                continue
            if formula is not None:
                result = cell.findtext("v") or cell.findtext("is/t")
                results[number, column] = result or ("" if cell.get("t") == "str" else None)
            if len(cell) and (text := self._text(cell, place, column, found)):
                texts += [""] * (column + 1 - len(texts))
                texts[column] = text
                has_words |= cell.get("t") != "b" and not text.isspace()  # a checkbox cannot be struck out
        if not has_words and any(problem.code == "struck-out" for _, problem in found):
            sheet.struck_rows.append(number)
            return 0
        sheet.cell_problems += found
        if "".join(texts).strip():
            sheet.rows.append(Row(number, texts))
        return len(texts)

    def _text(self, cell: Element, row: Place, column: int, found: list[tuple[int, Problem]]) -> str:
        kind, saved = cell.get("t", "n"), cell.findtext("v")
        style = self._styles.get(cell.get("s", "0")) or _Style()
        runs: list[Run]
        if (inline := cell.find("is")) is not None:
            runs = _runs(inline)
        elif not saved:
            return ""
        elif kind == "s":
            runs = self._strings[int(saved)]
        else:
            try:
                runs = [(shown(self._value(kind, saved, style), style.number_format), None)]
            except UnknownFormat as unknown:
                runs = [(str(unknown), None)]
                message = f'cell {column_letter(column)}{row.line} will print as "{unknown}", '
                message += "which may not be how Excel shows it"
                hint = "to print it another way, type it with an apostrophe first, as in '3 May 2024"
                found.append((column, Problem("warning", "cell-format", message, row, hint)))
        return _joined(runs, style.effect, row, column, found)

    def _value(self, kind: str, saved: str, style: _Style) -> object:
        if kind == "b":
            return saved in _YES
        if kind == "d":
            return from_ISO8601(saved)
        if kind != "n":
            return _unescaped(saved)
        number = int(saved) if saved.lstrip("-").isdecimal() else float(saved)
        if not style.is_date:
            return number
        try:
            return from_excel(number, self._epoch, is_timedelta_format(style.number_format))
        except (OverflowError, ValueError):
            return "#VALUE!"


def _is_set(element: Element | None, attribute: str, default: str = "0") -> bool:
    return element is not None and element.get(attribute, default) in _YES


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text


def _read_styles(styles: Element) -> dict[str, _Style]:
    """By their numbers. Only what changes a cell's meaning is looked at, so no other oddity can stop the reading."""

    def listed(holder: str, tag: str) -> dict[str, Element]:
        # Some programs wrap an entry in alternatives.
        entries = (next(child.iter(tag), child) for child in styles.iterfind(f"{holder}/*"))
        return {str(number): entry for number, entry in enumerate(entries)}

    codes: dict[str | None, str | None] = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    codes |= {code.get("numFmtId"): code.get("formatCode") for code in styles.iterfind("numFmts/numFmt")}
    effects = {number: _effect(font) for number, font in listed("fonts", "font").items()}
    found = {}
    for number, style in listed("cellXfs", "xf").items():
        code = codes.get(style.get("numFmtId")) or "General"
        found[number] = _Style(code, is_date_format(code), effects.get(style.get("fontId", "0"), ""))
    return found


def _effect(font: Element) -> str:
    if _is_set(font.find("strike"), "val", default="1"):
        return "strike"
    return next((name for name in _MARKS if font.find(f"vertAlign[@val='{name}']") is not None), "")


def _runs(string: Element) -> list[Run]:
    runs: list[Run] = []
    for run in [string, *string.findall("r")]:
        if text := run.findtext("t"):
            font = run.find("rPr")
            runs.append((_unescaped(text), None if font is None else _effect(font)))
    return runs


def _joined(runs: list[Run], cell_effect: str, row: Place, column: int, found: list[tuple[int, Problem]]) -> str:
    """A cell's text without what is struck out, and with raised and lowered characters, as in 10⁶ and H₂O."""
    text = struck = ""
    for piece, own_effect in runs:
        effect = cell_effect if own_effect is None else own_effect
        if effect == "strike":
            struck += piece
        elif not effect:
            text += piece.removeprefix(" ") if struck and text.endswith(" ") else piece
        elif (moved := raised_or_lowered(piece, effect)) or len(runs) == 1:  # alone, it means the same on the line
            text += moved or piece
        else:
            words = piece.strip()
            text += piece.replace(words, f"{_MARKS[effect]}({words})")
            message = f'cell {column_letter(column)}{row.line} has "{shortened(words)}" in {effect}, '
            message += f'which would print as "{_MARKS[effect]}({shortened(words)})"'
            hint = "write it another way; only digits, + - = ( ) and some letters can be raised or lowered"
            found.append((column, Problem("warning", "cell-format", message, row, hint, misprint=words)))
    if struck.strip():
        message = f'left out "{shortened(struck)}", which is struck out in cell {column_letter(column)}{row.line}'
        hint = "to print it, remove the line through it; to leave the card out, strike out its whole row"
        found.append((column, Problem("note", "struck-out", message, row, hint)))
    return text


def _report_uncalculated(cells: list[tuple[int, int]], sheet: Sheet) -> None:
    rows = {row.number: row for row in sheet.rows}
    for number, column in cells:
        message = f"cell {column_letter(column)}{number} is a formula whose result was not saved with the file"
        hint = "open it in Excel or LibreOffice, and save it"
        sheet.cell_problems.append((column, Problem("error", "formula", message, sheet.top.at_line(number), hint)))
        if number in rows and rows[number].cell(column):
            rows[number].cells[column] = ""
    if cells:
        sheet.rows = [row for row in sheet.rows if row.filled]


def _fill_merged(merges: list[str], sheet: Sheet) -> None:
    """A cell merged down several rows belongs to each of them."""
    numbers = [row.number for row in sheet.rows]
    budget = _MOST_CELLS  # real merges never overlap, so only a damaged file runs out
    for merge in filter(None, map(_RANGE.fullmatch, merges)):
        letter, first, last = merge[1], int(merge[2]), int(merge[3])
        column = column_index(letter)
        rows = sheet.rows[bisect.bisect_left(numbers, first) : bisect.bisect_right(numbers, last)]
        budget -= len(rows)
        if budget < 0:
            raise ValueError("merged cells overlap")
        if len(rows) > 1 and rows[0].number == first and (text := rows[0].cell(column)):
            for row in rows[1:]:
                row.cells.extend([""] * (column + 1 - len(row.cells)))
                row.cells[column] = text
            message = f"cells {letter}{first} to {letter}{last} are merged, so each of those cards gets their value"
            hint = "unmerge them if that is not what you meant"
            place = sheet.top.at_line(rows[1].number)
            sheet.cell_problems.append((column, Problem("note", "merged-cells", message, place, hint)))
