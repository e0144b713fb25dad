"""The smallest changes to YAML text that might make an edit. Each method offers whole new texts, best first."""

import re
from collections.abc import Iterator, Mapping

from deckgen.edit.yaml_spans import LINE_END, Span
from deckgen.edit.yaml_spelling import Data, block_lines, in_brackets, spellings

_UP_TO_DASH = re.compile(r"(?:\s|#[^\r\n]*)*+-")
_UP_TO_COMMA = re.compile(r"(?:\s|#[^\r\n]*)*+,")
_COMMENT = re.compile(r"(?<=\s)#[^\r\n]*")


class Splicer:
    def __init__(self, text: str) -> None:
        self._text = text
        self._newline = match[0] if (match := LINE_END.search(text)) else "\n"

    def replace(self, span: Span, value: Data) -> Iterator[str]:
        text = self._text
        if span.style in ("|", ">") and isinstance(value, str) and value:
            header_end = self._line_end(span.start)
            if indent := re.search(r"[\r\n]( +)\S", text[header_end : span.end]):
                lines = (line and indent[1] + line for line in block_lines(value, span.style))
                yield text[:header_end] + "".join(self._newline + line for line in lines) + text[span.end :]
        line_end = self._line_end(span.end)
        comments = "".join(f"  {comment}" for comment in self._comments(span, span.start, span.end))
        gap = " " if span.start == span.end and text[span.start - 1] != " " else ""
        # A list may start level with its key, where brackets may not.
        gap = "  " if span.kind == "list" and not span.style and not self._column(span.start) else gap
        options = list(spellings(value, span.style if span.style in ("'", '"') else ""))
        if isinstance(value, Mapping) and len(value) == 1:
            options.insert(0, in_brackets(value)[1:-1])
        for spelled in options:
            yield text[: span.start] + gap + spelled + text[span.end : line_end] + comments + text[line_end:]

    def add_key(self, mapping: Span, key: str, value: Data) -> Iterator[str]:
        text = self._text
        if mapping.kind == "alias":
            for spelled in spellings(value):
                own = f"{{<<: {text[mapping.start : mapping.end]}, {key}: {spelled}}}"
                yield text[: mapping.start] + own + text[mapping.end :]
            return
        style = _json_style(mapping)
        pairs = [f"{in_brackets(key, style)}: {spelled}" for spelled in spellings(value, style)]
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

    def insert_item(self, items: Span, index: int, value: Data) -> Iterator[str]:
        """After the item before `index`, and in its style."""
        text = self._text
        if not items.children:
            yield text[: items.start + 1] + in_brackets(value) + text[items.start + 1 :]
            return
        above = items.children[index - 1]
        options = [in_brackets(value, _json_style(above)), in_brackets(value, '"', ascii_only=True)]
        if items.style:
            is_on_own_line = not text[self._line_start(above.start) : above.start].strip()
            gap = self._newline + " " * self._column(above.start) if is_on_own_line else " "
            yield from (f"{text[: above.end]},{gap}{spelled}{text[above.end :]}" for spelled in options)
            return
        new_line = self._newline + " " * self._column(self._dash(items, index - 1))
        if isinstance(value, Mapping) and above.style != "{":
            pairs = (f"{in_brackets(key)}: {in_brackets(item)}" for key, item in value.items())
            options.insert(0, f"{new_line}  ".join(pairs))
        at = self._line_end(above.end)
        yield from (f"{text[:at]}{new_line}- {spelled}{text[at:]}" for spelled in options)

    def remove_item(self, items: Span, index: int) -> Iterator[str]:
        """Its comments stay, since they may be about more than this item."""
        text, item = self._text, items.children[index]
        if items.style:
            start, end = item.start, item.end
            if comma := _UP_TO_COMMA.match(text, end):
                end = len(text) - len(text[comma.end() :].lstrip())
            elif index:
                start = items.children[index - 1].end
            comments = "".join(f" {comment}{self._newline}  " for comment in self._comments(item, start, end))
            yield text[:start] + comments + text[end:]
            return
        dash = self._dash(items, index)
        start, end = self._line_start(dash), self._line_end(item.end)
        kept = "".join(text[start:dash] + comment + self._newline for comment in self._comments(item, dash, end))
        line_end = LINE_END.match(text, end)
        yield text[:start] + kept + text[line_end.end() if line_end else end :]

    def _comments(self, span: Span, start: int, end: int) -> list[str]:
        letters = list(self._text[start:end])
        for scalar in span.scalars():
            first = min(self._line_end(scalar.start), scalar.end) if scalar.style in ("|", ">") else scalar.start
            for at in range(max(first, start), min(scalar.end, end)):
                letters[at - start] = "\n"
        return _COMMENT.findall("".join(letters))

    def _dash(self, items: Span, index: int) -> int:
        found = _UP_TO_DASH.match(self._text, items.children[index - 1].end if index else items.start)
        return found.end() - 1 if found else items.start

    def _line_start(self, at: int) -> int:
        return max(self._text.rfind("\n", 0, at), self._text.rfind("\r", 0, at)) + 1

    def _line_end(self, at: int) -> int:
        return match.start() if (match := LINE_END.search(self._text, at)) else len(self._text)

    def _column(self, at: int) -> int:
        return at - self._line_start(at)


def _json_style(mapping: Span) -> str:
    """A JSON card list has to stay JSON."""
    return '"' if mapping.keys and mapping.keys[0].style == '"' else ""


def _list_item(value: Data) -> str:
    return in_brackets(value)[1:-1] if isinstance(value, Mapping) and len(value) == 1 else in_brackets(value)
