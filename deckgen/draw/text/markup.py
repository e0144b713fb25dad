"""Card text: **bold**, *italic*, line breaks and {icon}. Everything else is literal."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from deckgen.base.colours import Colour
from deckgen.base.units import normal_key

_STARS = re.compile(r"\*+")
_LIKE_ICON = re.compile(r"(?<!\{)\{([^\W\d][\w -]*)\}(?!\})")
_SYMBOL = "[\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff]?"
# An icon may have any name. One that is an emoji needs no braces.
_ICON = re.compile(rf"(?<!\{{)\{{([^{{}}]+)\}}(?!\}})|([\U0001f1e6-\U0001f1ff]{{2}}|{_SYMBOL}(?:\u200d{_SYMBOL})*)")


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
    position, depth = 0, {1: 0, 2: 0}
    for start, stars, change in [*_emphasis_marks(text), (len(text), 1, 0)]:
        spans += _with_icons(text[position:start], icons, bold or depth[2] > 0, italic or depth[1] > 0)
        depth[stars] += change
        position = start + stars
    return spans


def without_markup(text: str, icons: Container[str]) -> str:
    """As it reads when printed, with an icon's name in place of the icon."""
    return "".join(span.text.replace("_", " ") if span.is_icon else span.text for span in parse_markup(text, icons))


def _emphasis_marks(text: str) -> list[tuple[int, int, int]]:
    """The position and length of each run of stars that has a partner, with +1 if it opens and -1 if it closes.

    Stars must touch their words, and a single one cannot open inside a word, so `2 * 3` and `2*3*4` stay sums.
    """
    marks = []
    waiting: list[tuple[int, int]] = []
    for run in _STARS.finditer(text):
        start, end = run.span()
        if end - start > 3:
            continue
        before, after = text[start - 1 : start].strip(), text[end : end + 1].strip()
        while before and waiting and start < end:
            first, last = waiting.pop()
            stars = min(last - first, end - start, 2)
            marks += [(last - stars, stars, 1), (start, stars, -1)]
            start += stars
            if last - stars > first:
                waiting.append((first, last - stars))
        if after and start < end and not (end - start == 1 and before.isascii() and before.isalnum()):
            waiting.append((start, end))
    return sorted(marks)


def has_unpaired_stars(parsed: str) -> bool:
    """Whether text that has been through `parse_markup` still looks as if it meant to be bold."""
    return "**" in parsed and bool(re.search(r"(?<![\w*])\*\*[^\W\d]|[^\W\d]\*\*(?![\w*])", parsed))


def unknown_icons(text: str, icons: Container[str]) -> list[str]:
    return [name for name in _LIKE_ICON.findall(text) if normal_key(name) not in icons]


def _with_icons(text: str, icons: Container[str], bold: bool, italic: bool) -> Iterator[Span]:
    position = searched = 0
    while match := _ICON.search(text, searched):
        typed = normal_key(match[1] or match[2])
        plain = typed.removesuffix("\ufe0f")  # keyboards differ on whether an emoji ends with this
        if name := next((name for name in (typed, plain, plain + "\ufe0f") if name in icons), None):
            if match.start() > position:
                yield Span(text[position : match.start()], bold, italic)
            yield Span(name, bold, italic, is_icon=True)
            position = match.end()
        searched = match.end() if name or match[2] else match.start() + 1
    if position < len(text):
        yield Span(text[position:], bold, italic)
