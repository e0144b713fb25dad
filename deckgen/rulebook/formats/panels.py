"""Fitting short rules onto a fixed number of card-sized pages, in the largest type that will go."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from deckgen.draw.text.typesetter import SMALLEST_TYPE
from deckgen.drawing import Box
from deckgen.problems import shortened
from deckgen.rulebook.layout.flow import flow
from deckgen.rulebook.layout.formatter import BookInputs, Formatter
from deckgen.rulebook.layout.page_breaks import Pages, is_tidy, ways_to_break
from deckgen.rulebook.layout.strips import Column, height_of
from deckgen.rulebook.markdown.document import Block, Container, Gallery, Heading, Prose, plain_text

_LARGEST_TYPE = 9.0
_STEP = 0.25


class Filled(NamedTuple):
    formatter: Formatter
    pages: Pages
    left_out: Sequence[Container] = ()  # the `::: small` boxes, if there was no room for them


def fill_panels(
    inputs: BookInputs, blocks: Sequence[Block], text: Box, count: int, smallest: float = SMALLEST_TYPE
) -> Filled | None:
    """None when they do not fit at `smallest` points. `::: small` text is left out to avoid the tiniest type."""
    everything: list[Block] = []
    essentials: list[Block] = []
    optional: list[Container] = []
    for block in blocks:
        if isinstance(block, Container) and block.kind == "small":
            everything += block.blocks
            optional.append(block)
        else:
            everything.append(block)
            essentials.append(block)
    if smallest > SMALLEST_TYPE:
        return _fill(inputs, everything, text, count, smallest)
    if filled := _fill(inputs, everything, text, count, smallest + 0.5):
        return filled
    filled = _fill(inputs, essentials, text, count, smallest)
    return filled and filled._replace(left_out=optional)


def report_left_out(filled: Filled, what: str, has_cover: bool = True) -> None:
    """Names each thing that `what`, such as "the leaflet", had no room for."""
    names = [_opening_words(box) for box in filled.left_out if box.blocks]
    if not has_cover:
        names.insert(0, "its cover")
    if names:
        message = f"{what} has no room for {', '.join(dict.fromkeys(names))}"
        place = filled.formatter.deck.place_of("size", "game")
        filled.formatter.context.problems.note("rules-shortened", message, place, "a larger `size` gives more room")


def _opening_words(box: Container) -> str:
    first = box.blocks[0]
    if isinstance(first, Heading | Prose):
        prose = first.text if isinstance(first, Heading) else first
        return f'"{shortened(plain_text(prose.spans))}"'
    return "some pictures" if isinstance(first, Gallery) else 'what is inside "::: small"'


def _fill(inputs: BookInputs, blocks: Sequence[Block], text: Box, count: int, smallest: float) -> Filled | None:
    size = max(min(_LARGEST_TYPE, text.width / 6.4), smallest)
    while count and text.width > 15:
        formatter = Formatter(inputs, size, text.height, compact=True)
        strips = flow(formatter, blocks, Column(0, text.width))
        fullness = height_of(strips) / (count * text.height)
        if fullness <= 1 and all(strip.height <= text.height for strip in strips):
            ways = ways_to_break(strips, text.height, fill_last=True)
            fitting = [pages for number, (cost, pages) in ways.items() if number <= count and is_tidy(cost)]
            if fitting:
                return Filled(formatter, fitting[-1])
        if size <= smallest:
            break
        # Text covers an area, so the square root says about how much smaller it must be.
        size = max(min(size - _STEP, math.ceil(size / math.sqrt(fullness / 0.97) / _STEP) * _STEP), smallest)
    return None
