"""Editing a CSV file in place. An edit is returned only once the deck reader has read it back as meant."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from deckgen.edit.files import SavedText, cannot_edit
from deckgen.read.spreadsheet.delimited import cell_pattern, csv_text, guarded, read_delimited


class _Record(NamedTuple):
    cells: list[tuple[int, int]]  # where each starts and ends, quotes included
    end: int  # after its line break


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


class CsvEditor:
    """Rows are numbered as a spreadsheet shows them, and columns from 0. Each edit returns the file's new bytes."""

    def __init__(self, data: bytes, path: Path, encoding: str | None = None, headers: Collection[str] = ()) -> None:
        self._saved, self._path = SavedText(data, path, encoding), path
        self._encoding, self._headers = encoding, headers
        self._file = read_delimited(data, encoding, headers)
        self._cells = {row.number: row.cells for row in self._file.rows}
        self._records = self._find_records()

    @property
    def width(self) -> int:
        """The number of columns in use."""
        return max(len(_trimmed(cells)) for cells in self._cells.values())

    def cells(self, number: int) -> list[str]:
        return self._cells[number]

    def set(self, number: int, texts: Mapping[int, str]) -> bytes:
        """`texts` are by column."""
        return self._checked(self._put(number, texts), self._cells | {number: self._row_with(number, texts)})

    def add_columns(self, header_row: int, names: Sequence[str]) -> bytes:
        """To the right of everything. The rows below get empty cells, so that the table stays square."""
        headers = dict(enumerate(names, self.width))
        last, splices = max(headers), list(self._put(header_row, headers))
        for number, cells in self._cells.items():
            if number > header_row and len(cells) <= last:
                splices += self._put(number, {last: ""})
        return self._checked(splices, self._cells | {header_row: self._row_with(header_row, headers)})

    def insert_row(self, beside: int, texts: Mapping[int, str], above: bool = False) -> bytes:
        width = max(len(self._cells[beside]), max(texts) + 1)
        cells = [guarded(texts.get(column, "")) for column in range(width)]
        line, newline = csv_text([cells], self._file.delimiter, ""), self._file.newline
        spans = self._records[beside].cells
        new, at, line = (beside, spans[0][0], line + newline) if above else (beside + 1, spans[-1][1], newline + line)
        moved = {number + 1 if number >= new else number: row for number, row in self._cells.items()}
        return self._checked([_Splice(at, at, line)], moved | {new: cells})

    def remove_row(self, number: int) -> bytes:
        record = self._records[number]
        moved = {other - 1 if other > number else other: row for other, row in self._cells.items() if other != number}
        return self._checked([_Splice(record.cells[0][0], record.end, "")], moved)

    def _find_records(self) -> dict[int, _Record]:
        text, delimiter = self._saved.text.rstrip("\x1a\0"), self._file.delimiter
        records: dict[int, _Record] = {}
        cells = []
        for match in cell_pattern(delimiter).finditer(text, len(self._file.preamble)):
            cells.append((match.start(), match.start(3)))
            if match[3] != delimiter:
                records[len(records) + 1], cells = _Record(cells, match.end()), []
        if not self._cells.keys() <= records.keys():
            raise cannot_edit(self._path)
        return records

    def _row_with(self, number: int, texts: Mapping[int, str]) -> list[str]:
        cells = self._cells[number] + [""] * (max(texts) + 1 - len(self._cells[number]))
        return [guarded(texts[column]) if column in texts else cell for column, cell in enumerate(cells)]

    def _put(self, number: int, texts: Mapping[int, str]) -> Iterator[_Splice]:
        """From left to right. A row that is too short gets the cells that it lacks."""
        cells = self._records[number].cells
        for column in sorted({*texts, *range(len(cells), max(texts))}):
            start, end = cells[column] if column < len(cells) else (cells[-1][1], cells[-1][1])
            old, cell = self._saved.text[start:end], guarded(texts.get(column, ""))
            # Other separators are quoted too, or the reader might take one for this file's separator.
            if old.lstrip(" ").startswith('"') or re.search(r'^ |[",;|\t\r\n]', cell):
                cell = '"' + cell.replace('"', '""') + '"'
            indent = " " * (len(old) - len(old.lstrip(" ")))
            yield _Splice(start, end, (indent if column < len(cells) else self._file.delimiter) + cell)

    def _checked(self, splices: Iterable[_Splice], expected: Mapping[int, list[str]]) -> bytes:
        pieces, position = [], 0
        for start, end, text in splices:
            pieces += [self._saved.text[position:start], text]
            position = end
        data = self._saved.encoded_or_utf8("".join(pieces) + self._saved.text[position:])
        edited = read_delimited(data, self._encoding, self._headers)
        found = {row.number: _trimmed(row.cells) for row in edited.rows}
        if found != {number: _trimmed(cells) for number, cells in expected.items()}:
            raise cannot_edit(self._path)
        return data


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((index + 1 for index, cell in enumerate(cells) if cell), default=0)]
