"""An order's words, which the text file and the page both show."""

from collections.abc import Sequence
from dataclasses import dataclass

_LETTER_STARTS = "---------- The letter: copy all that is below this line ----------"


@dataclass(frozen=True)
class Detail:
    text: str
    picture: str = ""  # the name of one of the build's images


@dataclass(frozen=True)
class Line:
    text: str
    details: Sequence[Detail] = ()


@dataclass(frozen=True)
class Section:
    heading: str
    lines: Sequence[Line]
    first_step: int | None = None  # None for facts, which have no numbers

    def __str__(self) -> str:
        """A fact to a line and no columns, since email programs wrap text and change its font."""
        rows = [self.heading]
        for index, line in enumerate(self.lines):
            rows.append(f"{self.first_step + index}. {line.text}" if self.first_step else f"- {line.text}")
            rows += [f"   - {detail.text}" for detail in line.details]
        return "\n".join(rows)


@dataclass(frozen=True)
class Order:
    is_letter: bool  # to the printer; otherwise it is steps for the buyer to follow on a website
    opening: Sequence[str]  # paragraphs
    sections: Sequence[Section]
    closing: Sequence[str]
    is_whole: bool  # nothing that was asked for is left out
    preface: Sequence[Section] = ()  # what the buyer is to do with a letter
    at_home: Sequence[str] = ()  # the files that it says to print at home

    @property
    def text(self) -> str:
        return "\n\n".join([*map(str, self.preface), _LETTER_STARTS, self.body]) if self.preface else self.body

    @property
    def body(self) -> str:
        return "\n\n".join([*self.opening, *map(str, self.sections), *self.closing]) + "\n"
