"""Card text: **bold**, *italic*, line breaks and {icon}. Everything else is literal."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from deckgen.colours import Colour
from deckgen.layout import normal_key

# Stars must hug their words and stand outside them, so `2 * 3` and `2*3*4` stay sums.
_EMPHASIS = re.compile(r"(?<!\*)(\*\*\*|\*\*|(?<![A-Za-z0-9])\*)(?=[^\s*])(.*?[^\s*](?:\*\*|\*)??)\1(?!\*)", re.DOTALL)
_ICON = re.compile(r"(?<!\{)\{([^\W\d][\w -]*)\}(?!\})")


class Span(NamedTuple):
    """Text in one style. An icon's `text` is its name."""

    text: str
    bold: bool = False
    italic: bool = False
    is_icon: bool = False
    colour: Colour | None = None  # None takes the block's


def parse_markup(text: str, icons: Container[str], bold: bool = False, italic: bool = False) -> list[Span]:
    if "*" not in text:
        return list(_with_icons(text, icons, bold, italic))
    spans: list[Span] = []
    position = 0
    for match in _EMPHASIS.finditer(text):
        stars = len(match[1])
        spans += _with_icons(text[position : match.start()], icons, bold, italic)
        spans += parse_markup(match[2], icons, bold or stars > 1, italic or stars != 2)
        position = match.end()
    return [*spans, *_with_icons(text[position:], icons, bold, italic)]


def unknown_icons(text: str, icons: Container[str]) -> list[str]:
    return [name for name in _ICON.findall(text) if normal_key(name) not in icons] if "{" in text else []


def _with_icons(text: str, icons: Container[str], bold: bool, italic: bool) -> Iterator[Span]:
    position = 0
    for match in _ICON.finditer(text) if "{" in text else ():
        if (name := normal_key(match[1])) in icons:
            if match.start() > position:
                yield Span(text[position : match.start()], bold, italic)
            yield Span(name, bold, italic, is_icon=True)
            position = match.end()
    if position < len(text):
        yield Span(text[position:], bold, italic)
