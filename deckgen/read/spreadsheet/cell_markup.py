"""Other card makers' markup in a cell, rewritten as ours: HTML's bold, italic and entities, and line breaks."""

import re
from collections.abc import Iterator
from itertools import groupby

from deckgen.read.encoding import FILE_NAME

_MAY_HAVE_MARKUP = re.compile(r"[<&\\%]")
_BREAK = re.compile(r"</?br\s*/?>\n?", re.IGNORECASE)
_NEW_LINE_MARK = re.compile(r"(?:(?:\\r)?\\n|%n)(?=(.?))")
_EMPHASIS = re.compile(r"<(/?)(b|strong|i|em)\s*>", re.IGNORECASE)
_STARS = {"b": 2, "strong": 2, "i": 1, "em": 1}
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_HTML_TAG = re.compile(
    r"</?(?:b|strong|i|em|u|s|p|hr|ul|ol|li|su[bp]|small|big|center|h[1-6]|span|div|font|img|a)"
    r"(?:\s+[\w-]+\s*=[^<>]*|\s*/?)>",
    re.IGNORECASE,
)
_FILE_NAME = re.compile(r"[^<\n]*" + FILE_NAME.pattern, re.IGNORECASE)
_WORD_JOINER = "\u2060"


def with_our_markup(text: str) -> str:
    return _ENTITY.sub(_character, _with_stars(_with_breaks(text))) if _has_markup(text) else text


def leftover_markup(cell: str) -> tuple[str, str] | None:
    """What looks like markup but will print as typed, and a hint."""
    if not _has_markup(cell):
        return None
    text = _with_stars(_with_breaks(cell))
    if tag := _HTML_TAG.search(text):
        return tag[0], "a cell can hold <b>bold</b>, <i>italic</i> and <br>; to print a < on purpose, write &lt;"
    if mark := _NEW_LINE_MARK.search(text):
        return mark[0], f"for a new line, write <br>; to print it on purpose, write &#{ord(mark[0][-2])};n"
    return None


def _has_markup(text: str) -> bool:
    return bool(_MAY_HAVE_MARKUP.search(text)) and not _FILE_NAME.fullmatch(text.strip())


def _with_breaks(text: str) -> str:
    # Before a small letter, a mark may be meant as typed: \nu, C:\notes, 100%natural.
    return _NEW_LINE_MARK.sub(lambda mark: mark[0] if mark[1].islower() else "\n", _BREAK.sub("\n", text))


def _character(entity: re.Match[str]) -> str:
    import html.entities

    return html.unescape(entity[0]) if entity[0][1] == "#" else html.entities.html5.get(entity[0][1:], entity[0])


def _with_stars(text: str) -> str:
    written = ""
    for stars, pieces in groupby(_runs(text), lambda run: run[1]):
        run = "".join(piece for piece, _ in pieces)
        words = run.strip()
        if not (stars and words):
            written += run
            continue
        before, _, after = run.partition(words)  # a star needs a word right beside it
        written += before
        # One star cannot open inside a word, nor any straight after another.
        if written.endswith("*") or (stars == 1 and written[-1:].isascii() and written[-1:].isalnum()):
            written += _WORD_JOINER
        written += f"{'*' * stars}{words}{'*' * stars}{after}"
    return written


def _runs(text: str) -> Iterator[tuple[str, int]]:
    """The text between paired tags, each with how many stars its style takes. A tag with no partner is text."""
    opened: dict[int, list[re.Match[str]]] = {1: [], 2: []}
    paired = []
    for tag in _EMPHASIS.finditer(text):
        waiting = opened[_STARS[tag[2].lower()]]
        if not tag[1]:
            waiting.append(tag)
        elif waiting:
            paired += [waiting.pop(), tag]
    position, depth = 0, {1: 0, 2: 0}
    for tag in sorted(paired, key=lambda tag: tag.start()):
        if tag.start() > position:
            yield text[position : tag.start()], sum(stars for stars in depth if depth[stars])
        depth[_STARS[tag[2].lower()]] += -1 if tag[1] else 1
        position = tag.end()
    yield text[position:], 0
