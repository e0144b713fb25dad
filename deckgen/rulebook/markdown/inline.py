"""The inside of a Markdown paragraph, as styled text and pictures."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from deckgen.colours import PALETTE
from deckgen.draw.context import DrawContext
from deckgen.draw.text.markup import Span, parse_markup, unknown_icons
from deckgen.problems import BadInput, Place, Value, suggest
from deckgen.read.encoding import report_garbled
from deckgen.rulebook.markdown.document import Gallery, Image, Prose, plain_text
from deckgen.rulebook.template.source import STAND_IN, Source
from deckgen.units import parse_length

_UNSUPPORTED = {
    "HTML": re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?: [^<>]{0,200})?/?>|<!--"),
    "strikethrough": re.compile(r"~~\S"),
    "a footnote or a link by reference": re.compile(r"\[\^\w+\]|^\[[^\]]{1,200}\]: "),
    "a picture whose name has a space, unless the name is in <angle brackets>": re.compile(r"!\[[^\]]{0,200}\]\("),
}
_WIDTH = re.compile(r"\s*(\d+(?:\.\d+)?\s*(?:mm|cm|in)\b)?\s*(.*)", re.DOTALL)


class InlineReader:
    def __init__(self, source: Source, context: DrawContext) -> None:
        self._source, self._context = source, context

    def parts(self, tokens: Sequence[Token], line: int) -> list[Prose | Gallery]:
        """A paragraph's text, parted wherever it has pictures."""
        parts: list[Prose | Gallery] = []
        spans: list[Span] = []
        images: list[Image] = []
        for item, at in [*self._read(tokens, line), (None, line)]:
            if isinstance(item, Span) and (spans or item.text.strip()):
                parts += [Gallery(images)] if images else []
                images, line = [], line if spans else at
                spans.append(item)
            elif not isinstance(item, Span):
                parts += [Prose(spans, self._place(line))] if spans else []
                spans = []
                images += [item] if item else []
        return [*parts, Gallery(images)] if images else parts

    def prose(self, tokens: Sequence[Token], line: int) -> Prose:
        """For where there is room only for text."""
        items = [item for item, _ in self._read(tokens, line)]
        if any(isinstance(item, Image) for item in items):
            message, hint = "a heading or caption cannot hold a picture", "give the picture a paragraph of its own"
            self._context.problems.error("bad-markdown", message, self._place(line), hint)
        return Prose([item for item in items if isinstance(item, Span)], self._place(line))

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
        icons, problems = self._context.icons, self._context.problems
        for what, pattern in _UNSUPPORTED.items():
            if pattern.search(text):
                message = f"rulebooks cannot show {what}, so this prints as typed"
                hint = "docs/rulebooks.md lists what works; if you mean it to print, put it in `backticks`"
                problems.warning(
                    "unsupported-markdown", message, self._place(line), hint, misprint=self._source.restored(text)
                )
        for index, piece in enumerate(STAND_IN.split(text)):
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
        caption = self.prose(token.children or [], line)
        title = _WIDTH.fullmatch(restored(str(token.attrs.get("title", ""))))
        assert title
        try:
            width = max(parse_length(title[1]), 3) if title[1] else None
        except BadInput as error:
            self._context.problems.extend([error.at(caption.place)])
            width = None
        return Image(restored(str(token.attrs["src"])), caption, width, plain_text([Span(title[2])]))
