"""Markdown to blocks: what a rulebook says, before it is laid out. Whatever cannot be shown is reported."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from deckgen.base.colours import PALETTE
from deckgen.base.problems import Place, Value, suggest
from deckgen.base.units import parse_length
from deckgen.draw.context import DrawContext
from deckgen.draw.text.markup import Span, parse_markup, unknown_icons
from deckgen.read.encoding import report_garbled
from deckgen.rulebook.source import PLACEHOLDER, Source

CALLOUTS = ("note", "tip", "example", "warning")
CONTAINERS = (*CALLOUTS, "beside", "small", "dedication", "cover", "back")
_DIRECTIVES = (*CONTAINERS, "page")

_DEEPEST = 6  # lists and boxes inside one another
_CELL_BORDER = re.compile(r"(?<!\\)\|")

_UNSUPPORTED = {
    "HTML": re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?: [^<>]{0,200})?/?>|<!--"),
    "strikethrough": re.compile(r"~~\S"),
    "a footnote or a link by reference": re.compile(r"\[\^\w+\]|^\[[^\]]{1,200}\]: "),
    "a picture whose name has a space, unless the name is in <angle brackets>": re.compile(r"!\[[^\]]{0,200}\]\("),
}
_WIDTH = re.compile(r"\s*(\d+(?:\.\d+)?\s*(?:mm|cm|in)\b)?\s*(.*)", re.DOTALL)


class Paragraph(NamedTuple):
    spans: list[Span]
    place: Place


class Heading(NamedTuple):
    level: int
    text: Paragraph


class Image(NamedTuple):
    address: str  # a file, or one of card:, pile:, token: and figure:
    caption: Paragraph
    width: float | None
    badge: str


class Gallery(NamedTuple):
    images: list[Image]


class ItemList(NamedTuple):
    items: Sequence[Sequence["Block"]]
    start: int | None  # None has bullets


Cell = Sequence[Paragraph | Gallery]


class Table(NamedTuple):
    rows: Sequence[Sequence[Cell]]  # the header first
    aligns: Sequence[str]
    place: Place


class Container(NamedTuple):
    kind: str  # one of CONTAINERS
    title: Paragraph
    blocks: list["Block"]


class Marker(NamedTuple):
    kind: str  # "page" or "rule"


Block = Paragraph | Heading | Gallery | ItemList | Table | Container | Marker


def plain_text(spans: Sequence[Span]) -> str:
    return " ".join("".join(span.text for span in spans if not span.is_icon).split())


def titles(blocks: Sequence[Block]) -> Iterator[str]:
    """Of the chapters, sections and boxes, in order."""
    for block in blocks:
        if isinstance(block, Heading):
            yield plain_text(block.text.spans)
        elif isinstance(block, Container):
            if block.title.spans:
                yield plain_text(block.title.spans)
            yield from titles(block.blocks)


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
        self._source, self._problems, self._icons = source, context.problems, context.icons
        self._tokens: Iterator[Token] = iter(_Parser().parse(source.markdown))
        self._lines = source.markdown.split("\n")

    def blocks(self, depth: int) -> list[Block]:
        """Up to the token that closes the list item or quotation we are in."""
        top_level: list[Block] = []
        opened: list[tuple[Container, int]] = []
        for token in self._tokens:
            if token.nesting < 0:
                break
            line = token.map[0] if token.map else 0
            inside = opened[-1][0].blocks if opened else top_level
            if depth + len(opened) > _DEEPEST:
                self._error(line, "lists and boxes are nested too deeply here", f"use at most {_DEEPEST} levels")
                raise _TooDeep
            if token.type != "directive":
                inside += self._block(token, line, depth + len(opened))
                continue
            name, title = token.info, self._prose(next(self._tokens).children or [], line)
            if title.spans and name in _DIRECTIVES and name not in CALLOUTS:
                self._error(line, f'"::: {name}" takes no title', "put the words on a line of their own")
            if name in ("cover", "back", "page") and (depth or opened):
                self._error(line, f'"::: {name}" cannot go inside a list or box', 'close the box above with ":::"')
                name = name if name == "page" else "note"
            if name == "page":
                inside.append(Marker(name))
            elif name:
                if name not in CONTAINERS:
                    shown = self._source.restored(name)
                    self._error(line, f'there is no box called "{shown}"', suggest(shown, _DIRECTIVES))
                container = Container(name if name in CONTAINERS else "note", title, [])
                inside.append(container)
                opened.append((container, line))
            elif opened:
                opened.pop()
            else:
                self._error(line, 'this ":::" has no box to close', 'remove it, or open a box above with "::: note"')
        for container, line in opened:
            self._error(line, f'this "::: {container.kind}" is never closed', 'end it with ":::" on a line of its own')
        return top_level

    def _block(self, token: Token, line: int, depth: int) -> Sequence[Block]:
        place = self._place(line)
        if token.type == "paragraph_open":
            return self._parts(self._content(), line)
        if token.type == "heading_open":
            return [Heading(int(token.tag[1]), self._prose(self._content(), line))]
        if token.type in ("bullet_list_open", "ordered_list_open"):
            items = []
            while (item := next(self._tokens, None)) and item.nesting > 0:
                items.append(self.blocks(depth + 1))
            return [ItemList(items, int(token.attrs.get("start", 1)) if token.tag == "ol" else None)]
        if token.type == "blockquote_open":
            return [Container("note", Paragraph([], place), self.blocks(depth + 1))]
        if token.type == "table_open":
            return [self._table(line)]
        if token.type in ("fence", "code_block"):
            text = self._source.restored(token.content).rstrip("\n")
            kept = re.sub(r"(?m)^ +", lambda indent: "\xa0" * len(indent[0]), text)
            return [Container("note", Paragraph([], place), [Paragraph([Span(kept)], place)])]
        return [Marker("rule")]

    def _content(self) -> list[Token]:
        inline, _closing = next(self._tokens), next(self._tokens)
        return inline.children or []

    def _table(self, first_line: int) -> Table:
        rows: list[list[Cell]] = []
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
                rows[-1].append(self._parts(self._content(), line))
                if token.tag == "th":
                    align = str(token.attrs.get("style", "left")).removeprefix("text-align:")
                    aligns.append("centre" if align == "center" else align)
        return Table(rows, aligns, self._place(first_line))

    def _error(self, line: int, message: str, hint: str) -> None:
        self._problems.error("bad-markdown", message, self._place(line), hint)

    def _parts(self, tokens: Sequence[Token], line: int) -> list[Paragraph | Gallery]:
        """A paragraph's text, split wherever it has pictures."""
        parts: list[Paragraph | Gallery] = []
        for item, at in self._read(tokens, line):
            last = parts[-1] if parts else None
            if isinstance(item, Image):
                if isinstance(last, Gallery):
                    last.images.append(item)
                else:
                    parts.append(Gallery([item]))
            elif isinstance(last, Paragraph):
                last.spans.append(item)
            elif item.text.strip():
                parts.append(Paragraph([item], self._place(at)))
        return parts

    def _prose(self, tokens: Sequence[Token], line: int) -> Paragraph:
        """A heading's or caption's text, which may not hold pictures."""
        items = [item for item, _ in self._read(tokens, line)]
        if any(isinstance(item, Image) for item in items):
            self._error(line, "a heading or caption cannot hold a picture", "give the picture a paragraph of its own")
        return Paragraph([item for item in items if isinstance(item, Span)], self._place(line))

    def _place(self, line: int) -> Place:
        return self._source.places[min(line, len(self._source.places) - 1)]

    def _read(self, tokens: Sequence[Token], line: int) -> Iterator[tuple[Span | Image, int]]:
        bold = italic = 0
        link = tokens[0] if tokens else None
        for token in tokens:
            found: Sequence[Span | Image] = []
            if token.type == "text":
                found = list(self._text(token.content, bold > 0, italic > 0, line))
            elif token.type in ("softbreak", "hardbreak"):
                found = [Span(" " if token.type == "softbreak" else "\n")]
                line += 1
            elif token.tag == "strong":
                bold += token.nesting
            elif token.tag == "em":
                italic += token.nesting
            elif token.type == "code_inline":
                found = [Span(self._source.restored(token.content), True, colour=PALETTE["purple"])]
            elif token.type == "image":
                found = [self._image(token, line)]
            elif token.type == "link_open":
                link = token
            elif token.type == "link_close" and link and link.markup != "autolink":
                # Paper cannot be clicked, so the address is printed.
                shown = [str(text) for text in link.attrs.values() if text and not str(text).startswith("#")]
                found = [Span(f" ({self._source.restored(', '.join(shown))})")] if shown else []
            yield from ((item, line) for item in found)

    def _text(self, text: str, bold: bool, italic: bool, line: int) -> Iterator[Span]:
        icons, problems = self._icons, self._problems
        for what, pattern in _UNSUPPORTED.items():
            if pattern.search(text):
                message = f"rulebooks cannot show {what}, so this prints as typed"
                hint = "docs/rulebooks.md lists what works; if you mean it to print, put it in `backticks`"
                problems.warning(
                    "unsupported-markdown", message, self._place(line), hint, misprint=self._source.restored(text)
                )
        for index, piece in enumerate(PLACEHOLDER.split(text)):
            if index % 2:
                yield from parse_markup(self._source.values[int(piece)], icons, bold, italic)
                continue
            for name in unknown_icons(piece, icons):
                hint = suggest(name, [icon.replace("_", "-") for icon in icons]) + " (a variable takes two braces)"
                message = f"{{{name}}} is not an icon, so it prints as typed"
                problems.warning("unknown-icon", message, self._place(line), hint, misprint=name)
            report_garbled(Value(piece, self._place(line)), problems)
            for part in re.split(r"(\*)", piece):  # any star that Markdown left is meant to print
                yield from parse_markup(part, icons, bold, italic)

    def _image(self, token: Token, line: int) -> Image:
        restored = self._source.restored
        caption = self._prose(token.children or [], line)
        title = _WIDTH.fullmatch(restored(str(token.attrs.get("title", ""))))
        assert title
        width = None
        if title[1]:
            with self._problems.catching(caption.place):
                width = max(parse_length(title[1]), 3)
        return Image(restored(str(token.attrs["src"])), caption, width, plain_text([Span(title[2])]))
