"""What a rulebook says, before it is laid out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckgen.draw.text.markup import Span
from deckgen.problems import Place

CALLOUTS = ("note", "tip", "example", "warning")
CONTAINERS = (*CALLOUTS, "beside", "small", "dedication", "cover", "back")
MARKERS = ("page",)


class Prose(NamedTuple):
    spans: Sequence[Span]
    place: Place


class Heading(NamedTuple):
    level: int
    text: Prose


class Image(NamedTuple):
    address: str  # a file, or one of card:, pile:, token: and figure:
    caption: Prose
    width: float | None
    badge: str


class Gallery(NamedTuple):
    images: Sequence[Image]


class Listing(NamedTuple):
    items: Sequence[Sequence["Block"]]
    start: int | None  # None has bullets


class Table(NamedTuple):
    rows: Sequence[Sequence[Sequence[Prose | Gallery]]]  # the header first
    aligns: Sequence[str]
    place: Place


class Container(NamedTuple):
    kind: str  # one of CONTAINERS
    title: Prose
    blocks: list["Block"]


class Marker(NamedTuple):
    kind: str  # one of MARKERS, or "rule"
    place: Place


Block = Prose | Heading | Gallery | Listing | Table | Container | Marker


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
