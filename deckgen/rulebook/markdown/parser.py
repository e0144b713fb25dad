"""Markdown to blocks. Whatever cannot be shown is reported, never dropped."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from deckgen.draw.context import DrawContext
from deckgen.draw.text.markup import Span
from deckgen.problems import suggest
from deckgen.rulebook.markdown.document import (
    CALLOUTS,
    CONTAINERS,
    MARKERS,
    Block,
    Container,
    Gallery,
    Heading,
    Listing,
    Marker,
    Prose,
    Table,
)
from deckgen.rulebook.markdown.inline import InlineReader
from deckgen.rulebook.template.source import Source

_DEEPEST = 6  # lists and boxes inside one another
_CELL_BORDER = re.compile(r"(?<!\\)\|")


class _Parser(MarkdownIt):
    """Addresses are names of files and cards, so they stay as typed."""

    def __init__(self) -> None:
        super().__init__("commonmark", {"html": False, "maxNesting": 40})
        self.enable("table").disable("reference")
        self.block.ruler.before("table", "directive", _directive, {"alt": ["paragraph", "blockquote", "list"]})

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return True


def _directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line such as `::: tip A title`, or the bare `:::` that closes it."""
    begin = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith(":::", begin):
        return False
    if not silent:
        name, _, title = state.src[begin : state.eMarks[start]].strip(": \t").partition(" ")
        token = state.push("directive", "", 0)
        token.info, token.map = name.lower(), [start, start + 1]
        token = state.push("inline", "", 0)
        token.content, token.map, token.children = title.strip(), [start, start + 1], []
        state.line = start + 1
    return True


def read_markdown(source: Source, context: DrawContext) -> list[Block] | None:
    """None when it is nested too deeply to read."""
    try:
        return _Reader(source, context).blocks(0)
    except _TooDeep:
        return None


class _TooDeep(Exception):
    pass


class _Reader:
    def __init__(self, source: Source, context: DrawContext) -> None:
        self._source, self._problems = source, context.problems
        self._inline = InlineReader(source, context)
        self._tokens: Iterator[Token] = iter(_Parser().parse(source.markdown))
        self._lines = source.markdown.split("\n")

    def blocks(self, depth: int) -> list[Block]:
        """Up to the token that closes the list item or quotation we are in."""
        whole: list[Block] = []
        opened: list[tuple[Container, int]] = []
        for token in self._tokens:
            if token.nesting < 0:
                break
            line = token.map[0] if token.map else 0
            inside = opened[-1][0].blocks if opened else whole
            if depth + len(opened) > _DEEPEST:
                self._error(line, "lists and boxes are nested too deeply here", f"use at most {_DEEPEST} levels")
                raise _TooDeep
            if token.type != "directive":
                inside += self._block(token, line, depth + len(opened))
                continue
            name, title = token.info, self._inline.prose(next(self._tokens).children or [], line)
            if title.spans and name in (*MARKERS, *CONTAINERS) and name not in CALLOUTS:
                self._error(line, f'"::: {name}" takes no title', "put the words on a line of their own")
            if name in ("cover", "back", "page") and (depth or opened):
                self._error(line, f'"::: {name}" cannot go inside a list or box', 'close the box above with ":::"')
                name = name if name == "page" else "note"
            if name in MARKERS:
                inside.append(Marker(name, title.place))
            elif name:
                if name not in CONTAINERS:
                    shown = self._source.restored(name)
                    self._error(line, f'there is no box called "{shown}"', suggest(shown, [*CONTAINERS, *MARKERS]))
                container = Container(name if name in CONTAINERS else "note", title, [])
                inside.append(container)
                opened.append((container, line))
            elif opened:
                opened.pop()
            else:
                self._error(line, 'this ":::" has no box to close', 'remove it, or open a box above with "::: note"')
        for container, line in opened:
            self._error(line, f'this "::: {container.kind}" is never closed', 'end it with ":::" on a line of its own')
        return whole

    def _block(self, token: Token, line: int, depth: int) -> Sequence[Block]:
        place = self._source.places[line]
        if token.type == "paragraph_open":
            return self._inline.parts(self._content(), line)
        if token.type == "heading_open":
            return [Heading(int(token.tag[1]), self._inline.prose(self._content(), line))]
        if token.type in ("bullet_list_open", "ordered_list_open"):
            items = []
            while (item := next(self._tokens, None)) and item.nesting > 0:
                items.append(self.blocks(depth + 1))
            return [Listing(items, int(token.attrs.get("start", 1)) if token.tag == "ol" else None)]
        if token.type == "blockquote_open":
            return [Container("note", Prose([], place), self.blocks(depth + 1))]
        if token.type == "table_open":
            return [self._table(line)]
        if token.type in ("fence", "code_block"):
            text = self._source.restored(token.content).rstrip("\n")
            kept = re.sub(r"(?m)^ +", lambda indent: "\xa0" * len(indent[0]), text)
            return [Container("note", Prose([], place), [Prose([Span(kept)], place)])]
        return [Marker("rule", place)]

    def _content(self) -> list[Token]:
        inline, _closing = next(self._tokens), next(self._tokens)
        return inline.children or []

    def _table(self, first_line: int) -> Table:
        rows: list[list[list[Prose | Gallery]]] = []
        aligns: list[str] = []
        line = first_line
        for token in self._tokens:
            if token.type == "table_close":
                break
            if token.type == "tr_open":
                line = token.map[0] if token.map else line
                cells = _CELL_BORDER.split(self._lines[line].lstrip("> \t").removeprefix("|"))
                if rows and any(cell.strip() for cell in cells[len(aligns) :]):
                    message = f"this row has more cells than the table's {len(aligns)} headings"
                    self._error(line, message, "add a heading, or write \\| for a bar inside a cell")
                rows.append([])
            elif token.type in ("th_open", "td_open"):
                rows[-1].append(self._inline.parts(self._content(), line))
                if token.tag == "th":
                    align = str(token.attrs.get("style", "left")).removeprefix("text-align:")
                    aligns.append("centre" if align == "center" else align)
        return Table(rows, aligns, self._source.places[first_line])

    def _error(self, line: int, message: str, hint: str) -> None:
        self._problems.error("bad-markdown", message, self._source.places[line], hint)
