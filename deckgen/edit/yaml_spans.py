"""Where each part of a YAML file lies in its text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import yaml

from deckgen.layout import normal_key
from deckgen.problems import Problems
from deckgen.read.yaml.syntax import LOADER, tidy_lines

LINE_END = re.compile(r"\r\n?|\n")
_ANCHOR_AND_TAG = re.compile(r"(?:[&!][^\s,\[\]{}]*(?:\s+(?:#[^\r\n]*\s+)*|$))*")


@dataclass(slots=True, eq=False)
class Span:
    """`start` and `end` leave out any anchor before it, and the blank lines and comments after."""

    kind: Literal["scalar", "alias", "list", "mapping"]
    start: int
    end: int
    style: str = ""  # how it opens: a quote, | or >, a bracket, or nothing
    text: str = ""
    anchor: str = ""
    keys: list["Span"] = field(default_factory=list)
    children: list["Span"] = field(default_factory=list)  # a list's items, or the value of each key

    def child(self, step: str | int) -> "Span | None":
        if isinstance(step, int):
            return self.children[step] if self.kind == "list" and step < len(self.children) else None
        pairs = zip(self.keys, self.children, strict=False)
        return next((child for key, child in pairs if normal_key(key.text) == step), None)

    def scalars(self) -> Iterator["Span"]:
        if self.kind == "scalar":
            yield self
        for part in (*self.keys, *self.children):
            yield from part.scalars()


def read_spans(text: str) -> Span:
    """The top of a file that the deck reader accepts. Raises yaml.YAMLError."""
    line_starts = [0, *(match.end() for match in LINE_END.finditer(text)), len(text)]
    events: Iterator[Any] = yaml.parse("\n".join(tidy_lines(text, Path(), Problems())), LOADER)

    def offset(mark: Any) -> int:
        return int(line_starts[mark.line] + mark.column)

    def span_of(event: Any) -> Span:
        start, end = offset(event.start_mark), offset(event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            return Span("alias", start, end)
        if (event.anchor or event.tag) and (properties := _ANCHOR_AND_TAG.match(text, start, end)):
            start = properties.end()
        if isinstance(event, yaml.ScalarEvent):
            end = start + len(text[start:end].rstrip(" \t\r\n"))
            return Span("scalar", start, end, event.style or "", event.value, event.anchor or "")
        parts = []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            parts.append(span_of(inner))
        is_list = isinstance(event, yaml.SequenceStartEvent)
        style = "" if not event.flow_style else "[" if is_list else "{"
        # The pair in [a: b] is a mapping with no braces of its own.
        end = offset(inner.end_mark) if style and text[start] == style else parts[-1].end
        if is_list:
            return Span("list", start, end, style, "", event.anchor or "", [], parts)
        return Span("mapping", start, end, style, "", event.anchor or "", parts[::2], parts[1::2])

    tops = [span_of(event) for event in events if isinstance(event, yaml.NodeEvent)]
    return next((top for top in tops if top.kind != "scalar"), Span("scalar", 0, 0))
