"""Editing a YAML file in place, leaving every other byte alone.

`_read_spans` finds where each node lies in the text. `_Splicer` proposes edited texts, the most natural first, and
`YamlEditor` keeps the first that parses to the intended value.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

import yaml

from deckgen.base.problems import BadInput, Problems, Value, YamlPath
from deckgen.base.units import normal_key
from deckgen.edit.files import SavedText, cannot_edit
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.mistakes import LOADER, tidy_lines
from deckgen.read.yaml.nodes import Items, Node

_LINE_END = re.compile(r"\r\n?|\n")
_ANCHOR_AND_TAG = re.compile(r"(?:[&!][^\s,\[\]{}]*(?:\s+(?:#[^\r\n]*\s+)*|$))*")
_UP_TO_DASH = re.compile(r"(?:\s|#[^\r\n]*)*+-")
_UP_TO_COMMA = re.compile(r"(?:\s|#[^\r\n]*)*+,")
_COMMENT = re.compile(r"(?<=\s)#[^\r\n]*")
YamlData: TypeAlias = "str | Sequence[YamlData] | Mapping[str, YamlData]"

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n"}
_SIMPLE = re.compile(r"[A-Za-z0-9][A-Za-z0-9_ -]*(?<! )")


@dataclass(slots=True, eq=False)
class _Span:
    """Where a node lies in the text, without its anchor or the blank lines and comments after it."""

    kind: Literal["scalar", "alias", "list", "mapping"]
    start: int
    end: int
    style: str = ""  # how it opens: a quote, | or >, a bracket, or nothing
    text: str = ""
    anchor: str | None = None
    keys: list["_Span"] = field(default_factory=list)
    children: list["_Span"] = field(default_factory=list)  # a list's items, or the value of each key

    def child(self, step: str | int) -> "_Span | None":
        if isinstance(step, int):
            return self.children[step] if self.kind == "list" and step < len(self.children) else None
        pairs = zip(self.keys, self.children, strict=False)
        return next((child for key, child in pairs if normal_key(key.text) == step), None)

    def scalars(self) -> Iterator["_Span"]:
        if self.kind == "scalar":
            yield self
        for part in (*self.keys, *self.children):
            yield from part.scalars()


def _read_spans(text: str) -> _Span:
    """The span of the document's top node. Raises yaml.YAMLError."""
    line_starts = [0, *(match.end() for match in _LINE_END.finditer(text)), len(text)]
    events: Iterator[Any] = yaml.parse("\n".join(tidy_lines(text, Path(), Problems())), LOADER)

    def offset(mark: Any) -> int:
        return int(line_starts[mark.line] + mark.column)

    def span_of(event: Any) -> _Span:
        start, end = offset(event.start_mark), offset(event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            return _Span("alias", start, end)
        if (event.anchor or event.tag) and (properties := _ANCHOR_AND_TAG.match(text, start, end)):
            start = properties.end()
        if isinstance(event, yaml.ScalarEvent):
            end = start + len(text[start:end].rstrip(" \t\r\n"))
            return _Span("scalar", start, end, event.style or "", event.value, event.anchor)
        parts = []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            parts.append(span_of(inner))
        is_list = isinstance(event, yaml.SequenceStartEvent)
        style = "" if not event.flow_style else "[" if is_list else "{"
        # The pair in [a: b] is a mapping with no braces of its own.
        end = offset(inner.end_mark) if style and text[start] == style else parts[-1].end
        if is_list:
            return _Span("list", start, end, style, anchor=event.anchor, children=parts)
        return _Span("mapping", start, end, style, anchor=event.anchor, keys=parts[::2], children=parts[1::2])

    tops = [span_of(event) for event in events if isinstance(event, yaml.NodeEvent)]
    return next((top for top in tops if top.kind != "scalar"), _Span("scalar", 0, 0))


class YamlEditor:
    """Each method returns the file's new bytes, or raises BadInput."""

    def __init__(self, data: bytes, path: Path, encoding: str | None = None) -> None:
        self._saved, self._path = SavedText(data, path, encoding), path
        self._problems = Problems()
        self.top = parse_yaml(self._saved.text, path, self._problems)
        self._splicer = _Splicer(self._saved.text)
        try:
            self._spans = _read_spans(self._saved.text)
        except yaml.YAMLError:
            raise cannot_edit(path) from None

    def set(self, route: YamlPath, value: YamlData) -> bytes:
        """A key that is missing, or only inherited through `<<`, is added."""
        *parents, last = route
        holder = self._span(tuple(parents))
        if old := holder.child(last):
            texts = self._splicer.replace(old, value)
        elif isinstance(last, str) and holder.kind in ("mapping", "alias"):
            texts = self._splicer.add_key(holder, last, value)
        else:
            raise cannot_edit(self._path)

        def change(tree: Any, edited: Any) -> None:
            found = _follow(edited, route)
            # Text under | or > ends with a line break, which is not printed.
            _follow(tree, tuple(parents))[last] = found if found == f"{value}\n" else _normalised(value)

        return self._first_verified(texts, change, route)

    def insert(self, route: YamlPath, index: int, value: YamlData) -> bytes:
        def change(tree: Any, edited: Any) -> None:
            _follow(tree, route).insert(index, _normalised(value))

        return self._first_verified(self._splicer.insert_item(self._list(route), index, value), change, route)

    def remove(self, route: YamlPath, index: int | str) -> bytes:
        """An item of a list, or a key."""

        def change(tree: Any, edited: Any) -> None:
            del _follow(tree, route)[index]
            if route and _follow(edited, route) == "" and not _follow(tree, route):  # a key with no items left
                _follow(tree, route[:-1])[route[-1]] = ""

        holder = self._list(route) if isinstance(index, int) else self._span(route)
        at = holder.children.index(self._span((*route, index)))
        return self._first_verified(self._splicer.remove_item(holder, at), change, (*route, index))

    def _span(self, route: YamlPath) -> _Span:
        span: _Span | None = self._spans
        for step in route:
            span = span.child(step) if span else None
        if span is None:
            raise cannot_edit(self._path)
        return span

    def _list(self, route: YamlPath) -> _Span:
        if (span := self._span(route)).kind != "list":
            raise cannot_edit(self._path)
        return span

    def _first_verified(self, texts: Iterable[str], change: Callable[[Any, Any], None], route: YamlPath) -> bytes:
        """The first text that parses to the old tree with `change` applied, preferring one with no new warning."""
        warned = None
        for text in texts:
            problems = Problems()
            try:
                data = self._saved.encoded(text)
                expected, edited = _plain(self.top), _plain(parse_yaml(text, self._path, problems))
                change(expected, edited)
            except (BadInput, LookupError, TypeError):
                continue
            if edited == expected and not problems.fail():
                if len(problems) <= len(self._problems):
                    return data
                warned = warned or data
        if warned is None:
            raise self._error_at(route)
        return warned

    def _error_at(self, route: YamlPath) -> BadInput:
        span: _Span | None = self._spans
        for step in route:
            span = span.child(step) if span else None
            if span and span.anchor:
                message = f'other parts of {self._path.name} copy this one through "&{span.anchor}", so it was left'
                return BadInput("shared-value", message, "change it in a text editor, where you can see what shares it")
        return cannot_edit(self._path)


def _plain(node: Node | None) -> Any:
    """The node as dicts, lists and strings. Each alias becomes a separate copy."""
    if node is None:
        return None
    if isinstance(node, Value):
        return node.text
    if isinstance(node, Items):
        return [_plain(item) for item in node.nodes]
    return {name: _plain(item) for name, item in node.nodes.items()}


def _normalised(value: YamlData) -> Any:
    if isinstance(value, Mapping):
        return {normal_key(key): _normalised(item) for key, item in value.items()}
    return value if isinstance(value, str) else [_normalised(item) for item in value]


def _follow(tree: Any, route: YamlPath) -> Any:
    for step in route:
        tree = tree[step]
    return tree


class _Splicer:
    """Each method yields whole new texts that may make the edit, best first."""

    def __init__(self, text: str) -> None:
        self._text = text
        line_end = _LINE_END.search(text)
        self._newline = line_end[0] if line_end else "\n"

    def replace(self, span: _Span, value: YamlData) -> Iterator[str]:
        text = self._text
        if span.style in ("|", ">") and isinstance(value, str) and value:
            header_end = self._line_end(span.start)
            if indent := re.search(r"[\r\n]( +)\S", text[header_end : span.end]):
                lines = (indent[1] + line if line else "" for line in _block_lines(value, span.style))
                yield text[:header_end] + "".join(self._newline + line for line in lines) + text[span.end :]
        line_end = self._line_end(span.end)
        comments = "".join(f"  {comment}" for comment in self._comments(span, span.start, span.end))
        gap = " " if span.start == span.end and text[span.start - 1] != " " else ""
        # A list may start level with its key, where brackets may not.
        gap = "  " if span.kind == "list" and not span.style and not self._column(span.start) else gap
        options = list(_spellings(value, span.style if span.style in ("'", '"') else ""))
        if isinstance(value, Mapping) and len(value) == 1:
            options.insert(0, _list_item(value))
        elif isinstance(value, Mapping) and value and span.kind == "mapping" and not span.style:
            new_line = self._newline + " " * self._column(span.start)
            options.insert(0, new_line.join(_list_item({key: inner}) for key, inner in value.items()))
        for spelling in options:
            yield text[: span.start] + gap + spelling + text[span.end : line_end] + comments + text[line_end:]

    def add_key(self, mapping: _Span, key: str, value: YamlData) -> Iterator[str]:
        text = self._text
        if mapping.kind == "alias":
            for spelling in _spellings(value):
                own = f"{{<<: {text[mapping.start : mapping.end]}, {key}: {spelling}}}"
                yield text[: mapping.start] + own + text[mapping.end :]
            return
        style = _json_style(mapping)
        pairs = [f"{_flow_style(key, style)}: {spelling}" for spelling in _spellings(value, style)]
        if mapping.style:
            at, comma = (mapping.children[-1].end, ", ") if mapping.children else (mapping.start + 1, "")
            yield from (text[:at] + comma + pair + text[at:] for pair in pairs)
            return
        first = mapping.keys[0].start
        new_line = self._newline + " " * self._column(first)
        if isinstance(value, list) and value:
            pairs.insert(0, f"{key}:" + "".join(f"{new_line}  - {_list_item(item)}" for item in value))
        # After the last simple value, so that a deck's new setting does not land under all its cards.
        simple = [child for child in mapping.children if child.kind in ("scalar", "alias")]
        at = self._line_end((simple or mapping.children)[-1].end)
        yield from (text[:at] + new_line + pair + text[at:] for pair in pairs)
        yield from (text[:first] + pair + new_line + text[first:] for pair in pairs)

    def insert_item(self, items: _Span, index: int, value: YamlData) -> Iterator[str]:
        """In the style of its neighbour."""
        text = self._text
        if not items.children:
            yield text[: items.start + 1] + _flow_style(value) + text[items.start + 1 :]
            return
        above = items.children[max(index - 1, 0)]
        options = [_flow_style(value, _json_style(above)), _flow_style(value, '"', ascii_only=True)]
        if items.style:
            is_on_own_line = not text[self._line_start(above.start) : above.start].strip()
            gap = self._newline + " " * self._column(above.start) if is_on_own_line else " "
            at, form = (above.end, ",{gap}{item}") if index else (above.start, "{item},{gap}")
            yield from (text[:at] + form.format(gap=gap, item=spelling) + text[at:] for spelling in options)
            return
        dash = self._dash(items, max(index - 1, 0))
        new_line = self._newline + " " * self._column(dash)
        if isinstance(value, Mapping) and above.style != "{":
            pairs = (f"{_flow_style(key)}: {_flow_style(item)}" for key, item in value.items())
            options.insert(0, f"{new_line}  ".join(pairs))
        at, form = (self._line_end(above.end), "{gap}- {item}") if index else (dash, "- {item}{gap}")
        yield from (text[:at] + form.format(gap=new_line, item=spelling) + text[at:] for spelling in options)

    def remove_item(self, items: _Span, index: int) -> Iterator[str]:
        """Its comments stay, since they may be about more than this item."""
        text, item = self._text, items.children[index]
        if items.style:
            start, end = (items.keys or items.children)[index].start, item.end
            if comma := _UP_TO_COMMA.match(text, end):
                end = len(text) - len(text[comma.end() :].lstrip())
            elif index:
                start = items.children[index - 1].end
            comments = "".join(f" {comment}{self._newline}  " for comment in self._comments(item, start, end))
            yield text[:start] + comments + text[end:]
            return
        dash = items.keys[index].start if items.keys else self._dash(items, index)
        start, end = self._line_start(dash), self._line_end(item.end)
        kept = "".join(text[start:dash] + comment + self._newline for comment in self._comments(item, dash, end))
        line_end = _LINE_END.match(text, end)
        yield text[:start] + kept + text[line_end.end() if line_end else end :]

    def _comments(self, span: _Span, start: int, end: int) -> list[str]:
        letters = list(self._text[start:end])
        for scalar in span.scalars():
            first = min(self._line_end(scalar.start), scalar.end) if scalar.style in ("|", ">") else scalar.start
            for at in range(max(first, start), min(scalar.end, end)):
                letters[at - start] = "\n"
        return _COMMENT.findall("".join(letters))

    def _dash(self, items: _Span, index: int) -> int:
        found = _UP_TO_DASH.match(self._text, items.children[index - 1].end if index else items.start)
        return found.end() - 1 if found else items.start

    def _line_start(self, at: int) -> int:
        return max(self._text.rfind("\n", 0, at), self._text.rfind("\r", 0, at)) + 1

    def _line_end(self, at: int) -> int:
        return match.start() if (match := _LINE_END.search(self._text, at)) else len(self._text)

    def _column(self, at: int) -> int:
        return at - self._line_start(at)


def _json_style(mapping: _Span) -> str:
    """A JSON card list has to stay JSON."""
    return '"' if mapping.keys and mapping.keys[0].style == '"' else ""


def _list_item(value: YamlData) -> str:
    return _flow_style(value)[1:-1] if isinstance(value, Mapping) and len(value) == 1 else _flow_style(value)


def _spellings(value: YamlData, style: str = "") -> Iterator[str]:
    """Ways to write a value, the most natural first. `style` is the quote that the old value had, if any."""
    if not isinstance(value, str):
        yield _flow_style(value, style)
        yield _flow_style(value, '"', ascii_only=True)
        return
    if style == "'" and "\n" not in value:
        yield "'" + value.replace("'", "''") + "'"
    elif not style and value and not re.search("[\n?:]", value):  # YAML readers disagree about a bare ? or :
        yield value
    yield _double_quoted(value)
    yield _double_quoted(value, ascii_only=True)  # any encoding can hold this


def _flow_style(value: YamlData, style: str = "", ascii_only: bool = False) -> str:
    if isinstance(value, str):
        is_simple = not style and _SIMPLE.fullmatch(value) and value.lower() != "null"
        return value if is_simple else _double_quoted(value, ascii_only)
    if isinstance(value, Mapping):
        pairs = (f"{_flow_style(key, style)}: {_flow_style(item, style, ascii_only)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    return "[" + ", ".join(_flow_style(item, style, ascii_only) for item in value) + "]"


def _double_quoted(text: str, ascii_only: bool = False) -> str:
    def escaped(letter: str) -> str:
        is_invisible = unicodedata.category(letter) in ("Cc", "Cn", "Zl", "Zp") or letter == "\ufeff"
        if letter in _ESCAPES or not (is_invisible or (ascii_only and not letter.isascii())):
            return _ESCAPES.get(letter, letter)
        return f"\\u{ord(letter):04x}" if ord(letter) <= 0xFFFF else f"\\U{ord(letter):08x}"

    return '"' + "".join(map(escaped, text)) + '"'


def _block_lines(text: str, style: str) -> list[str]:
    """The lines under a | or a >. In the second, a line break is written as a blank line."""
    return (re.sub(r"\n+", lambda breaks: breaks[0] + "\n", text) if style == ">" else text).split("\n")
