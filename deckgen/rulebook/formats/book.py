"""The A5 book: its covers, its numbered pages, its bookmarks, and the spare pages that make it fold."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckgen.colours import INK, WHITE
from deckgen.draw.faces.artist import LEAST_BLEED
from deckgen.draw.pictures.framing import Page
from deckgen.draw.text.markup import parse_markup
from deckgen.draw.text.typesetter import Style
from deckgen.drawing import Box, Drawing, Item, Shape, ellipse
from deckgen.export.pdf.writer import Bookmark
from deckgen.problems import Place
from deckgen.rulebook.formats.cover import cover, covers_and_inside
from deckgen.rulebook.formats.spare_pages import spare_page
from deckgen.rulebook.layout.asides import LEAST_ROOM, aside
from deckgen.rulebook.layout.flow import flow
from deckgen.rulebook.layout.formatter import BOOK_TYPE, BookInputs, Formatter
from deckgen.rulebook.layout.ornaments import band
from deckgen.rulebook.layout.page_breaks import Pages, is_tidy, ways_to_break
from deckgen.rulebook.layout.strips import Column, Strip, height_of, stacked, tops_of
from deckgen.rulebook.markdown.document import Block, Container
from deckgen.units import PAPER_SIZES

PAGE = PAPER_SIZES["a5"]
MOST_PAGES = 400
_TEXT = Box(11.5, 12.5, 125, 182.5)
_BACK_TEXT = Box(13, 14, 122, 182)
_COLUMN = Column(0, _TEXT.width)
_WORTH_FILLING = 55.0  # mm left under the last words
_WELL_FILLED = 0.88
_TIGHT_TYPE = 8.5


class Book(NamedTuple):
    pages: list[Drawing]  # a multiple of four
    reading: int  # how many of them a reader needs: spare pages at the very end are only for folding
    bookmarks: list[Bookmark]


def lay_out_book(inputs: BookInputs, blocks: Sequence[Block], place: Place) -> Book | None:
    formatter = Formatter(inputs, BOOK_TYPE, _TEXT.height)
    front, inside, back = covers_and_inside(formatter, blocks)
    strips = flow(formatter, inside, _COLUMN)
    has_cover = bool(front) or "cover" in formatter.deck.places
    covers = has_cover + bool(back)
    if not (strips or covers):
        if not inputs.context.problems.fail():  # an earlier error would be the cause
            inputs.context.problems.error("empty-rulebook", "the rulebook has nothing in it", place, "write some rules")
        return None
    forced = sum(strip.starts_page for strip in strips)
    if max(forced, height_of(strips) / _TEXT.height) > MOST_PAGES:
        message = f"the rulebook is over the limit of {MOST_PAGES} pages"
        inputs.context.problems.error("too-large", message, formatter.blamed(place), "shorten it")
        return None
    if any(strip.height > _TEXT.height for strip in strips):
        inputs.context.report_overflow(
            formatter.size, formatter.origin("a caption in the rulebook", place), "shorten it"
        )

    body = _best_breaks(strips, covers)
    if back and (len(body) + covers) % 4 == 1:  # slightly smaller type may save a whole sheet
        body = min(body, _best_breaks(flow(replace(formatter, size=_TIGHT_TYPE), inside, _COLUMN), covers), key=len)
    reading = len(body) + covers
    spare = -reading % 4
    fillers = ["score_sheet", "notes", "signatures", "sketches"] if formatter.deck.game else ["notes"] * 4
    if any(strip.heading and strip.heading[1] == formatter.deck.words("rulebook.score_sheet") for strip in strips):
        fillers = [name for name in fillers if name != "score_sheet"]
    if formatter.deck.game and back and body:
        if (left := _TEXT.height - height_of(body[-1])) > _WORTH_FILLING and len(fillers) > spare:
            fillers.remove("notes")
            body[-1] += spare_page(formatter, _TEXT.width, left - 8, "notes")
        _fill_short_pages(formatter, body)
    body += [spare_page(formatter, _TEXT.width, _TEXT.height, name) for name in fillers[:spare]]

    pages = [cover(formatter, "cover", PAGE, front).items] if has_cover else []
    marks: list[tuple[int, Bookmark]] = []
    for own in body:
        marks += _bookmarks(own, len(pages)) if back or len(pages) < reading else []
        pages.append([*stacked(own, _TEXT.x, _TEXT.y, _TEXT.height), *_furniture(formatter, len(pages) + 1)])
    if back:
        own = _fitted_back(formatter, back)
        marks += _bookmarks(own, len(pages))
        pages.append(
            [*cover(formatter, "back-cover", PAGE).items, *stacked(own, _BACK_TEXT.x, _BACK_TEXT.y, _BACK_TEXT.height)]
        )
    drawings = [Drawing(PAGE, items, LEAST_BLEED) for items in pages]
    return Book(drawings, len(pages) if back else reading, _nested(marks))


def _best_breaks(strips: Sequence[Strip], covers: int) -> Pages:
    """The fewest pages that break tidily; or one more, when that saves a spare page and leaves them all well filled."""
    ways = ways_to_break(strips, _TEXT.height)
    count = next((count for count, (cost, _) in ways.items() if is_tidy(cost)), min(ways))
    if (count + covers) % 4 and count + 1 in ways and is_tidy(ways[count + 1][0]):
        roomy = ways[count + 1]
        if roomy[0] < ways[count][0] or height_of(strips) > _WELL_FILLED * (count + 1) * _TEXT.height:
            return roomy[1]
    return ways[count][1]


def _fill_short_pages(formatter: Formatter, body: Pages) -> None:
    short = [page for page in body if _TEXT.height - height_of(page) > LEAST_ROOM and formatter.theme.asides]
    for turn, page in enumerate(short):
        left = _TEXT.height - height_of(page)
        give = min(sum(strip.stretch for strip in page[1:]) / 2, left - LEAST_ROOM)
        page.append(aside(formatter, turn, _TEXT.width, left - give))


def _furniture(formatter: Formatter, number: int) -> list[Item]:
    """The band along the top; at the foot, the page's number and the deck's title."""
    context, theme = formatter.context, formatter.theme
    items = [] if theme.low_ink else band(formatter, Box(0, 0, PAGE.width, 5.5), page=Page(PAGE, LEAST_BLEED))
    on_right = number % 2 == 1
    disc = Box(_TEXT.right - 6.4 if on_right else _TEXT.x, 198.2, 6.4, 6.4)
    items += [Shape(ellipse(disc), theme.fill(theme.dark))]
    items += formatter.label(str(number), disc.grown(-0.6), 9.5, theme.on_dark)
    style = Style(8, "display", colour=INK.mixed(WHITE, 0.3), align="right" if on_right else "left")
    words = Box(_TEXT.x + 8.5, disc.y, _TEXT.width - 17, disc.height)
    title = context.typesetter.fit(parse_markup(context.deck.title, context.icons), style, words, floor=6)
    formatter.report_missing(title.missing, context.deck.place_of("title"))
    return [*items, *title.items]


def _fitted_back(formatter: Formatter, back: Container) -> list[Strip]:
    for size in (10, 9.5, 9, 8.5, 8, 7.5, 7):
        strips = flow(replace(formatter, size=size), back.blocks, Column(0, _BACK_TEXT.width))
        if height_of(strips) <= _BACK_TEXT.height:
            return strips
    origin = formatter.origin("the rulebook's back cover", back.title.place)
    formatter.context.report_overflow(size, origin, "move some of it inside the book")
    return []


def _bookmarks(strips: Sequence[Strip], page: int) -> list[tuple[int, Bookmark]]:
    placed = zip(strips, tops_of(strips, _TEXT.height), strict=True)
    return [(one.heading[0], Bookmark(one.heading[1], page, _TEXT.y + top - 3)) for one, top in placed if one.heading]


def _nested(marks: Sequence[tuple[int, Bookmark]]) -> list[Bookmark]:
    """Each heading under the last one of a higher level."""
    whole: list[Bookmark] = []
    open_levels: list[tuple[int, list[Bookmark]]] = [(0, whole)]
    for level, mark in marks:
        while open_levels[-1][0] >= level:
            open_levels.pop()
        children: list[Bookmark] = []
        open_levels[-1][1].append(mark._replace(children=children))
        open_levels.append((level, children))
    return whole
