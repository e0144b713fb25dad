"""What openpyxl's fast reader leaves out of a sheet: hidden rows, merged cells, pictures and uncalculated formulas.

Its full reader has them, but builds every cell of a merged range, so a tiny file can take all the memory.
"""

import re
from dataclasses import dataclass, field
from typing import IO, NamedTuple
from xml.parsers import expat

from deckgen.read.spreadsheet.table import column_index

Cell = tuple[int, int]  # row from 1, column from 0

_ADDRESS = re.compile(r"([A-Z]{1,3})(\d{1,7})")


class Merge(NamedTuple):
    first_row: int
    last_row: int
    column: int


@dataclass
class Survey:
    last_row: int = 0  # that holds anything
    last_column: int = 0
    hidden_rows: set[int] = field(default_factory=set)
    merges: list[Merge] = field(default_factory=list)  # only those that span rows
    formulas: dict[Cell, str | None] = field(default_factory=dict)  # each one's stored result
    pictures: set[Cell] = field(default_factory=set)
    has_drawing: bool = False


def survey_sheet(xml: IO[bytes]) -> Survey:
    surveyor = _Surveyor()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.CharacterDataHandler = surveyor.start, surveyor.text
    parser.ParseFile(xml)
    return surveyor.survey


class _Surveyor:
    def __init__(self) -> None:
        self.survey = Survey()
        self._row = self._column = 0
        self._columns: dict[str, int] = {}
        self._is_text = False
        self._tag = ""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        survey = self.survey
        self._tag = tag = tag.rpartition(":")[2]
        if tag == "c":
            letters = attributes.get("r", "").rstrip("0123456789")[:4]
            if letters and letters not in self._columns:
                self._columns[letters] = column_index(letters)
            self._column = self._columns.get(letters, self._column + 1)
            self._is_text = attributes.get("t") == "str"
            if "vm" in attributes:
                survey.pictures.add((self._row, self._column))
        elif tag in ("v", "is", "f") and self._row:
            survey.last_row = max(survey.last_row, self._row)
            survey.last_column = max(survey.last_column, self._column)
            if tag == "f":
                survey.formulas[self._row, self._column] = "" if self._is_text else None
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
            if attributes.get("hidden") in ("1", "true"):
                survey.hidden_rows.add(self._row)
        elif tag == "mergeCell":
            corners = _ADDRESS.findall(attributes.get("ref", ""))
            if len(corners) == 2 and corners[0][1] != corners[1][1]:
                survey.merges.append(Merge(int(corners[0][1]), int(corners[1][1]), column_index(corners[0][0])))
        elif tag == "drawing":
            survey.has_drawing = True
        elif tag == "extLst":
            self._row = 0  # its formulas are rules for validation and colouring, not cells

    def text(self, text: str) -> None:
        cell = (self._row, self._column)
        if self._tag in ("v", "t") and cell in self.survey.formulas and text.strip():
            self.survey.formulas[cell] = text
        elif self._tag == "f" and self._row and re.match(r"(?:_xlfn\.)?(?:IMAGE|DISPIMG)\(", text):
            self.survey.pictures.add(cell)
