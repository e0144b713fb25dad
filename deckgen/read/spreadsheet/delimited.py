"""Reading and writing CSV and its relatives."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from deckgen.read.encoding import Decoded, decode
from deckgen.read.spreadsheet.columns import known_headers
from deckgen.read.spreadsheet.table import MOST_ROWS, Row, too_many_rows

_DELIMITERS = ",;\t|"
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")
# Apostrophes count too, so that text which really starts with one comes back unchanged.
_LIKE_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_SAMPLE_CHARACTERS = 100_000


@dataclass(frozen=True)
class Delimited:
    """A file's rows, and all that is needed to save it again the same way."""

    decoded: Decoded
    preamble: str  # Excel's `sep=;` line, which is not a row
    delimiter: str
    newline: str
    rows: list[Row]  # cells exactly as in the file; see `unguarded`
    stray_quotes: list[int]  # rows whose quotes do not pair up, and were kept as typed


def read_delimited(data: bytes, encoding: str | None = None, headers: Collection[str] = ()) -> Delimited:
    """`headers` are column names to expect besides the usual ones. Raises BadInput."""
    decoded = decode(data, encoding)
    text = decoded.text.rstrip("\x1a\0")
    declared = _SEPARATOR_LINE.match(text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda each: _fit(text, each, headers))
    stray_quotes: list[int] = []
    rows = _rows(text, delimiter, MOST_ROWS + 1, stray_quotes)
    if len(rows) > MOST_ROWS:
        raise too_many_rows()
    newline = match[0] if (match := _LINE_END.search(text)) else "\r\n"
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


def cell_pattern(delimiter: str) -> re.Pattern[str]:
    """One cell. The groups are its text if in quotes, its text if bare, and what ends it."""
    ends = re.escape(delimiter)
    return re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{ends}\r\n]*+))({ends}|\r\n?|\n|\Z)')


def _fit(text: str, delimiter: str, headers: Collection[str]) -> tuple[int, int, int]:
    """How well `delimiter` explains the top of the file: headers found, rows of equal width, and that width."""
    rows = _rows(text[:_SAMPLE_CHARACTERS], delimiter, 60, [])
    if not rows:
        return 0, 0, 0
    header = max(rows, key=lambda row: known_headers(row, headers))
    known, widths = known_headers(header, headers), Counter(len(row.cells) for row in rows)
    width = len(header.cells) if known else max(widths, key=lambda width: (width > 1, widths[width]))
    # A delimiter that is not there at all gives perfectly even rows, which only a known header makes believable.
    is_even = width > 1 and widths[width] > len(rows) / 2
    return known, len(rows) if is_even or (known and width > 1) else widths[width] * bool(known), widths[width] * width


def _rows(text: str, delimiter: str, most: int, stray_quotes: list[int]) -> list[Row]:
    def filled(records: Iterable[list[str]]) -> list[Row]:
        rows = (Row(number, cells) for number, cells in enumerate(records, 1) if "".join(cells).strip())
        return list(islice(rows, most))

    try:
        return filled(
            csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True, skipinitialspace=True)
        )
    except csv.Error:
        return filled(_forgiving_records(text, delimiter, stray_quotes))


def _forgiving_records(text: str, delimiter: str, stray_quotes: list[int]) -> Iterator[list[str]]:
    """Where the csv module would drop a stray quote, or swallow the rows after it, this keeps it as text."""
    number, cells = 1, []
    for match in cell_pattern(delimiter).finditer(text):
        in_quotes, bare, end = match.groups()
        cells.append(bare if in_quotes is None else in_quotes.replace('""', '"'))
        if bare and bare.lstrip().startswith('"') and (bare.count('"') % 2 or delimiter != "\t"):
            stray_quotes.append(number)
        if end != delimiter:
            yield cells
            number, cells = number + 1, []
