"""Rows of text, whichever kind of file they came from, and the options for reading them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from deckgen.base import limits
from deckgen.base.problems import BadInput, Place, Problem, Value, listed

MOST_ROWS = limits.CARDS + 1000  # room for a title, the header and notes

UNDER_LIST = 'under "spreadsheet:" in the deck file'  # where a hint says to put one of these


class Row(NamedTuple):
    """A row that is not empty."""

    number: int  # as the user's spreadsheet program shows it
    cells: list[str]
    spaced: tuple[int, ...] = ()  # in a CSV file, the cells that follow a separator and a space, with no quotes

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


@dataclass
class Table:
    """A CSV file, or one sheet of a workbook."""

    top: Place  # its row 1
    rows: list[Row] = field(default_factory=list)
    is_csv: bool = False
    # Each with its column, from 0. It matters only if a card uses that column.
    cell_problems: list[tuple[int, Problem]] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)  # from 0


class ListOptions(NamedTuple):
    """The keys of LIST_KEYS, with their defaults."""

    spreadsheet: Value | None = None
    columns: Mapping[str, Value] = {}
    sheet: Value | None = None
    encoding: str | None = None
    header: bool = True


def too_many_rows(table: str = "this list") -> BadInput:
    message = f"{table} has more rows than the limit of {limits.CARDS:,} cards"
    return BadInput("too-large", message, "split it into several decks")


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@cache
def column_index(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters.upper()))) - 1


def name_rows(numbers: Sequence[int]) -> str:
    """As in `row 4`, or `rows 4, 5 and 9`."""
    shown = [str(number) for number in numbers[:10]]
    if len(numbers) > 10:
        shown.append(f"{len(numbers) - 10:,} more")
    return f"{'rows' if len(numbers) > 1 else 'row'} {listed(shown)}"
