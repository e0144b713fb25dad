"""Reading and writing CSV and its relatives."""

import codecs
import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice

from deckgen.read.encoding import Decoded, decode
from deckgen.read.spreadsheet.columns import known_headers
from deckgen.read.spreadsheet.table import MOST_ROWS, Row, too_many_rows

_DELIMITERS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
# Apostrophes count too, so that text which really starts with one comes back unchanged.
_LIKE_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_SAMPLE_CHARACTERS, _SAMPLE_LINES = 100_000, 60


@dataclass(frozen=True)
class Delimited:
    """A file's rows, and all that is needed to save it again the same way."""

    decoded: Decoded
    preamble: str  # Excel's `sep=;` line, which is not a row
    delimiter: str
    newline: str
    rows: list[Row]  # cells exactly as in the file; see `unguarded`
    stray_quotes: list[Row]  # rows with quotes that enclose no cell, and were kept as typed


def read_delimited(data: bytes, encoding: str | None = None, headers: Collection[str] = ()) -> Delimited:
    """`headers` are extra column names to expect. The result is cached: never change it. Raises BadInput."""
    return _read_cached(data, encoding, frozenset(headers))


@lru_cache(maxsize=8)  # so that an edit or a reload parses only what has changed
def _read_cached(data: bytes, encoding: str | None, headers: frozenset[str]) -> Delimited:
    decoded = decode(data, encoding)
    text = decoded.text.rstrip("\x1a\0")
    declared = _SEPARATOR_LINE.match(text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else _separator(text, headers)
    stray_quotes: list[Row] = []
    filled = (row for row in _records(text, delimiter, stray_quotes) if "".join(row.cells).strip())
    rows = list(islice(filled, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise too_many_rows()
    line_end = _LINE_END.search(text)
    newline = line_end[0] if line_end else "\r\n"
    return Delimited(decoded, declared[0] if declared else "", delimiter, newline, rows, stray_quotes)


def guarded(text: str) -> str:
    """Text that a spreadsheet program will not run as a formula."""
    return "'" + text if _LIKE_FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    if cell.startswith("'") and _LIKE_FORMULA.match(cell):
        return cell[1:]
    # Other programs keep 007 as text by writing ="007".
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2 else cell


def csv_text(rows: Iterable[Sequence[str]], delimiter: str = ",", newline: str = "\r\n") -> str:
    """Rows whose cells are already `guarded`."""
    lines = []
    for row in rows:
        line = io.StringIO()
        csv.writer(line, delimiter=delimiter).writerow(row)
        lines.append(line.getvalue().removesuffix("\r\n") + newline)
    return "".join(lines)


def csv_for_excel(rows: Iterable[Sequence[str]]) -> bytes:
    """A new file. Without the byte-order mark, Excel garbles accents."""
    return codecs.BOM_UTF8 + csv_text([guarded(cell) for cell in row] for row in rows).encode("utf-8")


def _separator(text: str, headers: Collection[str]) -> str:
    """The one that the header row has. With no header that we know, the one that most rows have."""
    lines = [line for line in _LINE_END.split(text[:_SAMPLE_CHARACTERS]) if line.strip()][:_SAMPLE_LINES] or [""]

    def fit(delimiter: str) -> tuple[int, int, bool, int]:
        rows = [Row(1, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))) for line in lines]
        header = max(rows, key=lambda row: known_headers(row, headers))
        known, widths = known_headers(header, headers), sorted(len(row.cells) for row in rows)
        # Rows may stop short of their header. Prose has a space after its commas, and a header has none.
        names = lines[0].split(delimiter)
        has_names = len(names) == widths[-1] > 1 and all(name.lstrip('"')[:1].isalpha() for name in names)
        # Under a lone header, a comma is part of the text.
        return known, len(header.cells) if known else widths[len(widths) // 2], has_names, -widths[-1]

    return max(_DELIMITERS, key=fit)


def _records(text: str, delimiter: str, stray_quotes: list[Row]) -> Iterator[Row]:
    lines, start = io.StringIO(text, newline=""), 0
    reader = csv.reader(iter(lines.readline, ""), delimiter=delimiter, strict=True, skipinitialspace=True)
    for number in count(1):
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:  # in its lax mode, the reader would drop a stray quote, or swallow the rows after it
            lines.seek(start)
            cells, has_stray = _cells_as_typed(lines.readline().rstrip("\r\n"), delimiter)
            if has_stray:
                stray_quotes.append(Row(number, cells))
        end = lines.tell()
        yield Row(number, cells, _spaced(text[start:end], delimiter))
        start = end


def _spaced(record: str, delimiter: str) -> tuple[int, ...]:
    if f"{delimiter} " not in record:
        return ()
    bare = (match[2] or "" for match in cell_pattern(delimiter).finditer(record))
    return tuple(column for column, text in enumerate(bare) if column and text.startswith(" ") and text.strip())


def _cells_as_typed(line: str, delimiter: str) -> tuple[list[str], bool]:
    """A line's cells, keeping the quotes that do not enclose one; and whether there are any to warn of."""
    found = [match.groups() for match in cell_pattern(delimiter).finditer(line + "\n")][:-1]
    bare = [text for _, text, _ in found if text and text.lstrip().startswith('"')]
    cells = [text if in_quotes is None else in_quotes.replace('""', '"') for in_quotes, text, _ in found]
    return cells, any(text.count('"') % 2 or delimiter != "\t" for text in bare)


def cell_pattern(delimiter: str) -> re.Pattern[str]:
    """One cell. The groups are its text if in quotes, its text if bare, and what ends it."""
    ends = re.escape(delimiter)
    return re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{ends}\r\n]*+))({ends}|\r\n?|\n|\Z)')
