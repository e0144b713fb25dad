"""Ways to write a value in YAML, the most natural first. The caller keeps the first that reads back right."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

Data: TypeAlias = "str | Sequence[Data] | Mapping[str, Data]"

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n"}
_SIMPLE = re.compile(r"[A-Za-z0-9][A-Za-z0-9_ -]*(?<! )")


def spellings(value: Data, style: str = "") -> Iterator[str]:
    """`style` is the quote that the old value had, if any."""
    if not isinstance(value, str):
        yield in_brackets(value, style)
        yield in_brackets(value, '"', ascii_only=True)
        return
    if style == "'" and "\n" not in value:
        yield "'" + value.replace("'", "''") + "'"
    elif not style and value and not re.search("[\n?:]", value):  # YAML readers disagree about a bare ? or :
        yield value
    yield double_quoted(value)
    yield double_quoted(value, ascii_only=True)  # any encoding can hold this


def in_brackets(value: Data, style: str = "", ascii_only: bool = False) -> str:
    if isinstance(value, str):
        is_simple = not style and _SIMPLE.fullmatch(value) and value.lower() != "null"
        return value if is_simple else double_quoted(value, ascii_only)
    if isinstance(value, Mapping):
        pairs = (f"{in_brackets(key, style)}: {in_brackets(item, style, ascii_only)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    return "[" + ", ".join(in_brackets(item, style, ascii_only) for item in value) + "]"


def double_quoted(text: str, ascii_only: bool = False) -> str:
    def spelled(letter: str) -> str:
        is_unseen = unicodedata.category(letter) in ("Cc", "Cn", "Zl", "Zp") or letter == "\ufeff"
        if letter in _ESCAPES or not (is_unseen or (ascii_only and not letter.isascii())):
            return _ESCAPES.get(letter, letter)
        return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"

    return '"' + "".join(map(spelled, text)) + '"'


def block_lines(text: str, style: str) -> list[str]:
    """The lines under a | or a >. In the second, a line break is written as a blank line."""
    return (re.sub(r"\n+", lambda breaks: breaks[0] + "\n", text) if style == ">" else text).split("\n")
