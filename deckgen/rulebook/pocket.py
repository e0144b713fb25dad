"""The whole rules on card-sized pages, to go in the box."""

import copy
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import cycle

from deckgen.base.files import is_bundled
from deckgen.base.problems import POKER_CARDS, BadInput, Problems
from deckgen.base.units import Size
from deckgen.draw.box.art import Margins, inside_margins
from deckgen.draw.faces.artist import LEAST_BLEED
from deckgen.draw.pictures.framing import Page
from deckgen.model.drawing import Box, Drawing, Item, Shape, ellipse
from deckgen.rulebook.book import cover, covers_and_inside, spare_page
from deckgen.rulebook.figures import outlined
from deckgen.rulebook.flow import flow
from deckgen.rulebook.formatter import BookInputs, Formatter, band, standing_figure
from deckgen.rulebook.markdown import Block, Container, titles
from deckgen.rulebook.pagination import Column, Flowable, Pages, fewest_good_pages, height_of, page_breaks, stacked

MOST_PAGES = 20  # what staples hold and a tuck box has room for
SMALLEST_TYPE = 7.0
_COMFORTABLE_TYPE = (8.0, 7.5)
_CUTS_OF_EXTRAS = 2
_PICTURE_SCALE = 0.6
_BAND, _PAGE_NUMBER, _GUTTER = 2.4, 3.8, 0.8
_FRAME = 3.2  # round the back cover's panel, at poker size
_SMALLEST_FIGURE = 17.0


class _DoesNotFit(Exception):
    """Its message is the reason."""


def pocket_pages(inputs: BookInputs, editions: Iterable[Sequence[Block]], size: Size) -> list[Drawing]:
    """The first of `editions` that fits. They run from the fullest to the shortest.

    Raises BadInput when none does.
    """
    inputs, reason = replace(inputs, as_picture=cache(outlined)), ""  # every attempt shows the same cards
    fullest: Sequence[Block] = ()
    for blocks, type_size in _attempts(editions):
        fullest = fullest or blocks
        # What goes wrong on so small a page is no error in the rulebook, so each attempt has problems of its own.
        context = copy.copy(inputs.context)
        context.problems = Problems()
        try:
            pages = _Pocket(replace(inputs, context=context), size, type_size).pages(blocks)
        except _DoesNotFit as failure:
            reason = str(failure)
            continue
        overflows = [found for found in context.problems if (found.severity, found.code) == ("error", "text-overflow")]
        if not overflows:
            inputs.context.problems.extend(context.problems)
            if blocks != fullest:
                _report_left_out(inputs, fullest, blocks)
            return pages
        place = overflows[0].place
        reason = overflows[0].message + ("" if is_bundled(place.file) else f" ({place})")
    hint = "use a larger `size`, or shorten the rules; in your own rulebook, {% if not pocket %} leaves a part out"
    message = f"there is no rule booklet for the box: on pages of {size}, {reason}"
    raise BadInput("no-pocket-booklet", message, hint, fixes=[POKER_CARDS])


def _attempts(editions: Iterable[Sequence[Block]]) -> Iterable[tuple[Sequence[Block], float]]:
    """The first cuts cost only extras. Later ones cost the cast and the example, so smaller type is tried first."""
    for cuts, blocks in enumerate(editions):
        yield from ((blocks, size) for size in _COMFORTABLE_TYPE)
        if cuts >= _CUTS_OF_EXTRAS:
            yield blocks, SMALLEST_TYPE
    if cuts < _CUTS_OF_EXTRAS:
        yield blocks, SMALLEST_TYPE


def _report_left_out(inputs: BookInputs, fullest: Sequence[Block], printed: Sequence[Block]) -> None:
    lost = Counter(titles(fullest)) - Counter(titles(printed))
    names = ", ".join(f'"{title}"' for title in lost) or "some text that has no heading"
    message = f"the rule booklet for the box has no room for {names}"
    hint = "it has every rule, and the A5 rulebook has the rest; a larger card size gives more room"
    inputs.context.problems.note("rules-shortened", message, inputs.context.deck.place_of("print.shop_extras"), hint)


def _spare_pages(inside: int) -> int:
    """How many more make this many pages and the two covers up to a multiple of four."""
    return -(inside + 2) % 4


class _Pocket:
    def __init__(self, inputs: BookInputs, size: Size, type_size: float) -> None:
        shop = inputs.context.deck.print.shop
        self._page, self._safe = Page(size, max(LEAST_BLEED, shop.bleed)), max(shop.safe_margin, 3) + 0.3
        side, top = self._safe + 0.3, max(self._safe, _BAND + 2.6)
        self._text = Box(
            side, top, size.width - 2 * side - _GUTTER, size.height - top - self._safe - _PAGE_NUMBER - 0.6
        )
        if min(self._text.width, self._text.height) < 25:
            raise _DoesNotFit("there is no room for text inside the safe margin")
        self._formatter = Formatter(
            inputs, type_size, self._text.height, compact=True, smallest=SMALLEST_TYPE, picture_scale=_PICTURE_SCALE
        )
        self._figures = cycle(inputs.theme.asides.values())

    def pages(self, blocks: Sequence[Block]) -> list[Drawing]:
        formatter, text = self._formatter, self._text
        front, inside, back = covers_and_inside(formatter, blocks)
        reference = self._on_back_cover(back) if back else []
        body = self._paginated([*inside, *(back.blocks if back and not reference else ())])
        names = ("signatures", "notes", "sketches") if formatter.deck.game else ("notes",) * 3
        body += [spare_page(formatter, text.width, text.height, name) for name in names[: _spare_pages(len(body))]]
        pages = [self._cover("leaflet-cover", front)]
        pages += [self._numbered(flowables, number) for number, flowables in enumerate(body, 2)]
        pages.append([*self._cover("back-cover"), *reference] if reference else self._cover("leaflet-cover"))
        return [Drawing(self._page.size, items, self._page.bleed) for items in pages]

    def _paginated(self, blocks: Sequence[Block]) -> Pages:
        """The best breaks that take no more sheets than the fewest good ones."""
        room, most = self._text.height, MOST_PAGES - 2
        flowables = flow(self._formatter, blocks, Column(0, self._text.width))
        needed = math.ceil(height_of(flowables) / room)
        if any(flowable.height > room for flowable in flowables):
            raise _DoesNotFit("a picture with its caption is taller than the page")
        if needed <= most:
            options = page_breaks(flowables, room, fill_last=True)
            needed = fewest_good_pages(options)
            if needed > most and self._formatter.size == SMALLEST_TYPE:
                needed = min(options)
            if needed <= most:
                within = (option for count, option in options.items() if count <= needed + _spare_pages(needed))
                return min(within, key=lambda option: option.cost).pages
        raise _DoesNotFit(
            f"the rules need {needed + 2} pages even at {SMALLEST_TYPE:g} pt, and {MOST_PAGES} is the most"
        )

    def _numbered(self, flowables: Sequence[Flowable], number: int) -> list[Item]:
        formatter, text, theme = self._formatter, self._text, self._formatter.theme
        on_right = number % 2 == 1
        if on_right:
            text = text._replace(x=text.x + _GUTTER)
        items = [*band(formatter, Box(0, 0, self._page.size.width, _BAND), page=self._page)]
        items += self._with_figure(flowables, text)
        disc = Box(text.right - _PAGE_NUMBER if on_right else text.x, text.bottom + 0.6, _PAGE_NUMBER, _PAGE_NUMBER)
        return [*items, Shape(ellipse(disc), theme.dark), *formatter.label(str(number), disc, 8, theme.on_dark)]

    def _with_figure(self, flowables: Sequence[Flowable], text: Box) -> list[Item]:
        """The flowables, and under them one of the theme's figures if they leave room."""
        formatter, items = self._formatter, stacked(flowables, text.x, text.y, text.height)
        room = text.height - height_of(flowables) - sum(flowable.stretch for flowable in flowables[1:]) - 4
        if room > _SMALLEST_FIGURE and (figure := next(self._figures, None)):
            side = min(room, 0.7 * text.width)
            items += standing_figure(
                formatter, figure, Box(text.centre[0] - side / 2, text.bottom - side - 2, side, side)
            )
            items += band(formatter, Box(text.x, text.bottom - 2.2, text.width, 1.2), 0.6)
        return items

    def _cover(self, name: str, block: Container | None = None) -> list[Item]:
        def paint(size: Size, bleed: float) -> Drawing:
            return cover(self._formatter, name, size, block, bleed)

        return list(inside_margins(paint, self._page.size, self._page.bleed, Margins.of(self._safe)).items)

    def _on_back_cover(self, back: Container) -> list[Item]:
        """Nothing, if it does not fit there."""
        width, height = self._page.size
        box = Box(0, 0, width, height).grown(-max(self._safe, _FRAME * min(width / 63.5, height / 88.9) + 2.3))
        for size in (*_COMFORTABLE_TYPE, SMALLEST_TYPE):
            flowables = flow(replace(self._formatter, size=size), back.blocks, Column(0, box.width))
            if height_of(flowables) <= box.height:
                return self._with_figure(flowables, box)
        return []
