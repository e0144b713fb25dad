"""What is wrong with a deck, where, and what would fix it.

Messages and hints are for people. Code goes by `code`, `card`, `subject` and `fixes`, and never reads the wording.
"""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypedDict, Unpack

Severity = Literal["error", "warning", "note"]
YamlPath = tuple[str | int, ...]  # normalised keys and list positions, from the top of a file

UPLOADS = "deckgen-uploads-"  # starts the name of a temporary folder of files sent from the page


class Place(NamedTuple):
    """A position in a user's file, counted from 1. In a spreadsheet, `line` is the row."""

    file: Path
    line: int | None = None
    column: int | None = None
    sheet: str = ""  # in a workbook that has several

    def at_line(self, line: int) -> "Place":
        """In the same file and sheet."""
        return Place(self.file, line, None, self.sheet)

    @property
    def sheet_note(self) -> str:
        """For the end of a message, so that `file:line:` keeps its usual form."""
        return f' (in the sheet "{self.sheet}")' if self.sheet else ""

    def __str__(self) -> str:
        return ":".join(str(part) for part in (shown_path(self.file), self.line, self.column) if part is not None)


class Value(NamedTuple):
    """Text exactly as the user typed it, and where."""

    text: str
    place: Place


class Cause(NamedTuple):
    """A line of a layout that may be behind the same problem on many cards."""

    place: Place
    subject: str  # tells apart the problems of one line
    least: int = 2  # with this many cards affected, the line is at fault and not the cards


class LostFile(NamedTuple):
    """A file that is missing because its whole folder is, or has been emptied. That is reported once."""

    path: Path
    folder: Path


class Acceptance(NamedTuple):
    """An entry of the deck's `accept` list: this misprint, on this one card or in this one file, is meant."""

    problem: str  # its code
    card: str = ""
    file: str = ""
    text: str = ""  # its `misprint`, so that a different mistake in the same place is not accepted too

    @property
    def written(self) -> dict[str, str]:
        return {key: value for key, value in self._asdict().items() if value}


@dataclass(frozen=True)
class Fix:
    """A change to the deck that would cure a problem. The page offers it as a button, and `edit/fixes.py` makes it.

    One with only a `text` is for those who edit files, so the page leaves it out.
    """

    text: str = ""  # how to make it by hand, for the hint; empty if the problem's advice says so
    label: str = ""  # of its button; the page adds words of its own for changes to a game's rules and tokens
    settings: Mapping[str, str] = field(default_factory=dict)  # such as {"print.paper": "a3"}; "" removes one
    fields: Mapping[str, str] = field(default_factory=dict)  # of the problem's card
    also: tuple[str, ...] = ()  # other cards that get those fields, by identity
    remove: tuple[str, ...] = ()  # cards, by identity
    cards: Mapping[str, int] = field(default_factory=dict)  # copies to add or take out, by `Game.counted_as`
    players: range | None = None
    options: Mapping[str, int | str] = field(default_factory=dict)  # the game's own settings, by `Setting.option`
    wrinkles: Mapping[str, Mapping[str, Any] | None] = field(default_factory=dict)  # all its options; None drops it
    tokens: Mapping[int, int] = field(default_factory=dict)  # all the tokens afterwards, by value
    follow_groups: bool = False  # clears everybody's own colour, so that their group's shows
    list_file: Value | None = None  # another file to read cards from, with the place where the old one is named
    accept: Acceptance | None = None
    is_last_resort: bool = False  # its text follows the advice


A3_PAPER = Fix(label="use A3 paper", settings={"print.paper": "a3"})
POKER_CARDS = Fix(label="use poker cards", settings={"size": "poker"})
NO_RULES_CARD = Fix(label="leave out the rules card", settings={"print.rules_card": "no"})


def removal(card: str) -> Fix:
    return Fix(label="remove this card", remove=(card,))


@dataclass(frozen=True, slots=True)
class Problem:
    severity: Severity
    code: str
    message: str
    place: Place
    advice: str = ""  # what to do, besides what the fixes' texts say
    card: str | None = None  # the identity of the card it belongs to
    cause: Cause | None = None
    subject: str = ""  # the field, setting, file or value that it is about; tells apart problems with one code
    fixes: Sequence[Fix] = field(default=(), compare=False)
    # Set on a warning when the print is known to be wrong: the words at fault, or "" if the code and card say it all.
    # Nothing was lost, so reading and editing go on. `pipeline/result.py` makes it an error unless it is accepted.
    misprint: str | None = None
    lost: LostFile | None = None

    @property
    def hint(self) -> str:
        """All that can be done, for the terminal. The page shows the advice, and buttons for the fixes."""
        first = [fix.text for fix in self.fixes if not (fix.is_last_resort or fix.accept)]
        last = [fix.text for fix in self.fixes if fix.is_last_resort]
        cures = ", or ".join(filter(None, [*first, self.advice, *last]))
        separator = " " if cures.endswith("?") else "; "
        return separator.join([cures, *(fix.text for fix in self.fixes if fix.accept)])

    @property
    def file(self) -> str:
        return shown_path(self.place.file)

    @property
    def line(self) -> int | None:
        return self.place.line

    @property
    def explanation(self) -> str:
        """What follows the place and the severity on a terminal."""
        hint = f"\n  hint: {self.hint}" if self.hint else ""
        return f"{self.message}{self.place.sheet_note}{hint}"

    def __str__(self) -> str:
        return f"{self.place}: {self.severity}: {self.explanation}"


class _Details(TypedDict, total=False):
    subject: str
    fixes: Sequence[Fix]
    misprint: str | None


class Problems:
    """Collects everything wrong in one run, each problem once."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}

    def __iter__(self) -> Iterator[Problem]:
        return iter(list(self._found))

    def __len__(self) -> int:
        return len(self._found)

    def extend(self, problems: Iterable[Problem]) -> None:
        self._found.update(dict.fromkeys(problems))

    def add(self, problem: Problem) -> None:
        self._found[problem] = None

    @contextmanager
    def catching(self, place: Place) -> Iterator[None]:
        """A BadInput raised in the block ends it, and is added as an error at `place`."""
        try:
            yield
        except BadInput as bad:
            self.add(bad.at(place))

    def error(
        self, code: str, message: str, place: Place, hint: str, card: str | None = None, **more: Unpack[_Details]
    ) -> None:
        self.add(Problem("error", code, message, place, hint, card, **more))

    def warning(
        self, code: str, message: str, place: Place, hint: str, card: str | None = None, **more: Unpack[_Details]
    ) -> None:
        self.add(Problem("warning", code, message, place, hint, card, **more))

    def note(
        self,
        code: str,
        message: str,
        place: Place,
        hint: str = "",
        card: str | None = None,
        **more: Unpack[_Details],
    ) -> None:
        self.add(Problem("note", code, message, place, hint, card, **more))

    def fail(self) -> bool:
        """Whether there is an error among them."""
        return any(problem.severity == "error" for problem in self._found)


class BadInput(Exception):
    """Something unusable, raised by code that does not know where the user wrote it."""

    def __init__(self, code: str, message: str, hint: str, subject: str = "", fixes: Sequence[Fix] = ()) -> None:
        super().__init__(message)
        self.code, self.message, self.hint = code, message, hint
        self.subject, self.fixes = subject, fixes
        self.lost: LostFile | None = None

    def at(self, place: Place, card: str | None = None, severity: Severity = "error") -> Problem:
        code, subject, lost = self.code, self.subject, self.lost
        return Problem(severity, code, self.message, place, self.hint, card, None, subject, self.fixes, lost=lost)


class BadFile(BadInput):
    """An unusable file. `fault` is what follows its name, for a caller that has a better name for it."""

    def __init__(self, code: str, path: Path, fault: str, hint: str) -> None:
        super().__init__(code, f"{shown_path(path)} {fault}", hint, path.name)
        self.fault = fault


class DeckError(Exception):
    """The deck has problems; `problems` holds all of them."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))


@contextmanager
def stopping_at(place: Place) -> Iterator[None]:
    """A BadInput raised in the block becomes a DeckError, with its problem at `place`."""
    try:
        yield
    except BadInput as bad:
        raise DeckError([bad.at(place)]) from bad


class OptionError(ValueError):
    """A command-line flag, or the Python argument that mirrors it, is wrong."""


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The one of `known` that `word` may be a misspelling of."""
    from difflib import get_close_matches

    spellings = {name.lower(): name for name in known}
    near = get_close_matches(word.lower(), spellings, 1, cutoff)
    return spellings[near[0]] if near else None


def suggest(word: str, known: Iterable[str], cutoff: float = 0.6, otherwise: str | None = None) -> str:
    """A hint naming the nearest of `known`. When none is near it is `otherwise`, or else a list of them all."""
    names = list(known)
    if (near := nearest(word, names, cutoff)) is not None:
        return f'did you mean "{near}"?'
    return f"choose from {', '.join(names)}" if otherwise is None else otherwise


def shown_path(path: Path) -> str:
    """A path as the user would type it from the current folder. They know an upload only by its name."""
    whole = Path(os.path.abspath(path))
    if any(part.startswith(UPLOADS) for part in whole.parts):
        return whole.name
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)


def as_typed(path: Path) -> str:
    """A path for a command line, in the quotes that every shell knows."""
    shown = "".join(letter if letter.isprintable() else " " for letter in shown_path(path))
    return shown if re.fullmatch(r"[\w./\\:-]+", shown) else f'"{shown}"'


def shortened(text: str, length: int = 40) -> str:
    """Text on one line, short enough to quote in a message."""
    flat = " ".join(text.split())
    return flat if len(flat) <= length else flat[: length - 3] + "..."


def plural(count: int, noun: str, many: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def listed(words: Iterable[object], last: str = "and") -> str:
    """Such as "a, b and c"."""
    *first, final = [*map(str, words)] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def player_counts(counts: Sequence[int]) -> str:
    """Such as "7 players", "7 to 9 players" or "8, 10 or 12 players"."""
    unbroken = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
    numbers = f"{counts[0]} to {counts[-1]}" if unbroken else listed(counts, "or")
    return f"{numbers} player{'' if numbers == '1' else 's'}"
