"""A rendered template, with the author's Markdown told apart from the values put into it.

The template's own text travels through Jinja between marks that give its file and line. Whatever comes out unmarked
is a value. Markdown sees only a placeholder, so no title or name can become a heading, a table or a picture.
"""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from deckgen.base.hashes import digest
from deckgen.base.problems import Place

# Unicode's noncharacters, which are reserved for uses like this one.
_OPEN, _TEXT, _CLOSE, KEEP_NEWLINE, _VALUE, _END_VALUE = map(chr, range(0xFDD0, 0xFDD6))
_MARKS = re.compile(f"[{_OPEN}-{_END_VALUE}]")
_OWN_TEXT = re.compile(f"{_OPEN}(\\d{{1,12}}):(\\d{{1,7}}){_TEXT}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
PLACEHOLDER = re.compile(f"{_VALUE}(\\d+){_END_VALUE}")


class Source(NamedTuple):
    markdown: str
    places: list[Place]  # of each line
    values: list[str]  # by the number in the placeholder

    def restored(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda match: self.values[int(match[1])], text)


def file_number(path: Path) -> int:
    """Digits, because they come through a filter such as `upper` unchanged."""
    return int(digest(str(path))[:8], 16)


def marked(text: str, path: Path, line: int) -> str:
    return f"{_OPEN}{file_number(path)}:{line}{_TEXT}{text.replace(KEEP_NEWLINE, '')}{_CLOSE}"


def without_marks(text: str) -> str:
    return _MARKS.sub("\ufffd", text)


def unpack(rendered: str, files: Mapping[int, Path], start: Place) -> Source:
    lines, places = [[""]], [start]
    values: list[str] = []
    here, blank = start, True

    def add_value(text: str) -> None:
        if text.isascii() and text.isdecimal():  # so that `{{ loop.index }}.` can number a list
            lines[-1].append(text)
        elif text:
            lines[-1].append(f"{_VALUE}{len(values)}{_END_VALUE}")
            values.append(without_marks(text))

    position = 0
    for match in _OWN_TEXT.finditer(rendered):
        add_value(rendered[position : match.start()])
        position = match.end()
        for offset, text in enumerate(without_marks(match[3]).split("\n")):
            here = Place(files.get(int(match[1]), start.file), int(match[2]) + offset)
            if offset:
                lines.append([])
                places.append(here)
                blank = True
            if blank:
                places[-1], blank = here, not text.strip()
            lines[-1].append(text)
    add_value(rendered[position:])
    return Source("\n".join(map("".join, lines)), places, values)
