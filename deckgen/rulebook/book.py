"""The A5 book: its numbered pages, covers, spare pages and bookmarks, and the sheets that fold into it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from deckgen.base.colours import BLACK, INK, WHITE
from deckgen.base.problems import A3_PAPER, BadInput, Place, Value
from deckgen.base.units import PAPER_SIZES, Size
from deckgen.draw.faces.artist import LEAST_BLEED
from deckgen.draw.faces.panels import PanelArtist, grid
from deckgen.draw.pictures.framing import Page
from deckgen.draw.sheets.cards import in_printing_order
from deckgen.draw.sheets.imposition import turns_over_top
from deckgen.draw.text.markup import Span, parse_markup
from deckgen.draw.text.typesetter import Style
from deckgen.export.pdf.writer import Bookmark
from deckgen.games import GAMES
from deckgen.model.drawing import (
    Box,
    Drawing,
    Group,
    Item,
    Shape,
    corner_marks,
    ellipse,
    line,
    moved,
    rectangle,
    turned,
)
from deckgen.model.settings import PrintSettings
from deckgen.rulebook.figures import score_grid
from deckgen.rulebook.flow import flow
from deckgen.rulebook.formatter import BOOK_TYPE, LEAST_ASIDE, BookInputs, Formatter, aside, band
from deckgen.rulebook.markdown import Block, Container, Heading, Paragraph
from deckgen.rulebook.pagination import (
    RULE,
    Column,
    Flowable,
    Pages,
    fewest_good_pages,
    height_of,
    page_breaks,
    stacked,
    tops_of,
)

PAGE = PAPER_SIZES["a5"]
MOST_PAGES = 400
_TEXT = Box(11.5, 12.5, 125, 182.5)
_BACK_TEXT = Box(13, 14, 122, 182)
_COLUMN = Column(0, _TEXT.width)
_WORTH_FILLING = 55.0  # mm left under the last words
_WELL_FILLED = 0.88
_TIGHT_TYPE = 8.5

_SMALLEST_SCALE = 0.6
_MARK_GAP, _MARK = 1.0, 5.0
_MARKS_FROM = 10.0  # mm of spare paper all round; any less is left on


class Book(NamedTuple):
    pages: list[Drawing]  # a multiple of four
    reading_pages: int  # how many of them a reader needs: spare pages at the very end are only for folding
    bookmarks: list[Bookmark]


def lay_out_book(inputs: BookInputs, blocks: Sequence[Block], place: Place) -> Book | None:
    formatter = Formatter(inputs, BOOK_TYPE, _TEXT.height)
    front, inside, back = covers_and_inside(formatter, blocks)
    flowables = flow(formatter, inside, _COLUMN)
    has_cover = bool(front) or "cover" in formatter.deck.places
    covers = [has_cover, back is not None].count(True)
    if not (flowables or covers):
        if not inputs.context.problems.fail():  # an earlier error would be the cause
            inputs.context.problems.error("empty-rulebook", "the rulebook has nothing in it", place, "write some rules")
        return None
    forced = sum(flowable.starts_page for flowable in flowables)
    if max(forced, height_of(flowables) / _TEXT.height) > MOST_PAGES:
        message = f"the rulebook is over the limit of {MOST_PAGES} pages"
        inputs.context.problems.error("too-large", message, formatter.editable_place(place), "shorten it")
        return None
    if any(flowable.height > _TEXT.height for flowable in flowables):
        origin = formatter.origin("a caption in the rulebook", place)
        inputs.context.report_overflow(formatter.size, origin, "shorten it")

    body = _best_breaks(flowables, covers)
    if back and (len(body) + covers) % 4 == 1:  # slightly smaller type may save a whole sheet
        body = min(body, _best_breaks(flow(replace(formatter, size=_TIGHT_TYPE), inside, _COLUMN), covers), key=len)
    reading_pages = len(body) + covers
    spare = -reading_pages % 4
    fillers = ["score_sheet", "notes", "signatures", "sketches"] if formatter.deck.game else ["notes"] * 4
    headings = [flowable.heading[1] for flowable in flowables if flowable.heading]
    game = GAMES.get(formatter.deck.game or "")
    if game and (not game.keeps_score or formatter.deck.words("rulebook.score_sheet") in headings):
        fillers.remove("score_sheet")
    if formatter.deck.game and back and body:
        left = _TEXT.height - height_of(body[-1])
        if left > _WORTH_FILLING and len(fillers) > spare:
            fillers.remove("notes")
            body[-1] += spare_page(formatter, _TEXT.width, left - 8, "notes")
        _fill_short_pages(formatter, body)
    body += [spare_page(formatter, _TEXT.width, _TEXT.height, name) for name in fillers[:spare]]

    pages = [cover(formatter, "cover", PAGE, front).items] if has_cover else []
    marks: list[tuple[int, Bookmark]] = []
    for own in body:
        if back or len(pages) < reading_pages:
            marks += _bookmarks(own, len(pages))
        pages.append([*stacked(own, _TEXT.x, _TEXT.y, _TEXT.height), *_header_and_footer(formatter, len(pages) + 1)])
    if back:
        own = _fitted_back(formatter, back)
        marks += _bookmarks(own, len(pages))
        text = stacked(own, _BACK_TEXT.x, _BACK_TEXT.y, _BACK_TEXT.height)
        pages.append([*cover(formatter, "back-cover", PAGE).items, *text])
    drawings = [Drawing(PAGE, items, LEAST_BLEED) for items in pages]
    return Book(drawings, len(pages) if back else reading_pages, _nested(marks))


def _best_breaks(flowables: Sequence[Flowable], covers: int) -> Pages:
    """The fewest pages that break well; or one more, when that saves a spare page and leaves them all well filled."""
    options = page_breaks(flowables, _TEXT.height)
    count = fewest_good_pages(options)
    shorter, longer = options[count], options.get(count + 1)
    if (count + covers) % 4 and longer and longer.are_good:
        well_filled = height_of(flowables) > _WELL_FILLED * (count + 1) * _TEXT.height
        if longer.cost < shorter.cost or well_filled:
            return longer.pages
    return shorter.pages


def _fill_short_pages(formatter: Formatter, body: Pages) -> None:
    short = [page for page in body if _TEXT.height - height_of(page) > LEAST_ASIDE and formatter.theme.asides]
    for number, page in enumerate(short):
        left = _TEXT.height - height_of(page)
        stretch = min(sum(flowable.stretch for flowable in page[1:]) / 2, left - LEAST_ASIDE)
        page.append(aside(formatter, number, _TEXT.width, left - stretch))


def _header_and_footer(formatter: Formatter, number: int) -> list[Item]:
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


def _fitted_back(formatter: Formatter, back: Container) -> list[Flowable]:
    for size in (10, 9.5, 9, 8.5, 8, 7.5, 7):
        flowables = flow(replace(formatter, size=size), back.blocks, Column(0, _BACK_TEXT.width))
        if height_of(flowables) <= _BACK_TEXT.height:
            return flowables
    origin = formatter.origin("the rulebook's back cover", back.title.place)
    formatter.context.report_overflow(size, origin, "move some of it inside the book")
    return []


def _bookmarks(flowables: Sequence[Flowable], page: int) -> list[tuple[int, Bookmark]]:
    placed = zip(flowables, tops_of(flowables, _TEXT.height), strict=True)
    return [(one.heading[0], Bookmark(one.heading[1], page, _TEXT.y + top - 3)) for one, top in placed if one.heading]


def _nested(marks: Sequence[tuple[int, Bookmark]]) -> list[Bookmark]:
    """Each heading under the last one of a higher level."""
    outline: list[Bookmark] = []
    open_levels: list[tuple[int, list[Bookmark]]] = [(0, outline)]
    for level, mark in marks:
        while open_levels[-1][0] >= level:
            open_levels.pop()
        children: list[Bookmark] = []
        open_levels[-1][1].append(mark._replace(children=children))
        open_levels.append((level, children))
    return outline


def cover(formatter: Formatter, name: str, size: Size, block: Container | None = None, bleed: float = 0) -> Drawing:
    """The layout of this name, with the paragraphs of the template's `::: cover` as `$cover_text`."""
    lines = [line for line in block.blocks if isinstance(line, Paragraph)] if block else []
    if block and len(lines) < len(block.blocks):
        message, hint = "the cover takes only plain paragraphs", 'move the rest below its closing ":::"'
        formatter.context.problems.error("bad-markdown", message, block.title.place, hint)
    spans = [span for line in lines for span in (Span("\n"), *line.spans)][1:]
    values = {}
    if lines:
        values["cover_text"] = Value("".join(span.text for span in spans), formatter.editable_place(lines[0].place))
    faces, low_ink = list(formatter.inputs.faces.values()), formatter.theme.low_ink
    label = "the card-size booklet's cover" if formatter.is_pocket else "the cover"
    artist = PanelArtist(
        formatter.context, label, faces, low_ink, values, {"cover_text": spans}, smallest_type=formatter.smallest
    )
    return replace(artist, as_picture=formatter.inputs.as_picture).draw(name, size, bleed)


def covers_and_inside(
    formatter: Formatter, blocks: Sequence[Block]
) -> tuple[Container | None, list[Block], Container | None]:
    """The template's `::: cover`, all that goes between the covers, and its `::: back`."""

    def only(kind: str) -> Container | None:
        found = [block for block in blocks if isinstance(block, Container) and block.kind == kind]
        for extra in found[1:]:
            message, hint = f'the rulebook has more than one "::: {kind}"', "remove one, or fill the block of that name"
            formatter.context.problems.error("bad-markdown", message, formatter.editable_place(extra.title.place), hint)
        return found[0] if found else None

    inside = [block for block in blocks if not (isinstance(block, Container) and block.kind in ("cover", "back"))]
    return only("cover"), inside, only("back")


def spare_page(formatter: Formatter, width: float, room: float, name: str) -> list[Flowable]:
    """A score sheet, lines to write on, or a frame to sign or draw in."""
    title = formatter.deck.words(f"rulebook.{name}")
    flowables = flow(formatter, [Heading(1, Paragraph([Span(title)], formatter.deck.place_of()))], Column(0, width))
    flowables[0].gap = 8
    room -= height_of(flowables) + 3
    if name in ("signatures", "sketches"):
        boxes = [Box(0, 0, width, room)] if name == "signatures" else grid(4, Box(0, 0, width, room))
        return [*flowables, Flowable(room, [Shape(rectangle(box, 4), None, RULE, 0.4) for box in boxes], gap=3)]
    if name == "score_sheet":
        table = score_grid(formatter, width, int(room / (7.5 * formatter.scale)) - 1)
        return [*flowables, Flowable(table.size.height, list(table.items), gap=3)]
    rules = [line(0, y, width, y) for y in range(8, int(room) + 1, 8)]
    return [*flowables, Flowable(room, [Shape(tuple(part for rule in rules for part in rule), None, RULE, 0.2)])]


def booklet_sheets(pages: Sequence[Drawing], settings: PrintSettings) -> list[Drawing]:
    """The pages, a multiple of four, two to a side in the order that folds into a book.

    They shrink to stay inside the printer's margin. They never grow: on large paper they have marks to cut along.
    """
    paper, page = Size(*sorted(settings.paper, reverse=True)), pages[0].size
    two_sided = settings.sides in ("duplex", "manual")
    # An offset measured on portrait sheets says nothing about these landscape ones.
    right, down = settings.back_offset if two_sided and settings.orientation != "portrait" else (0, 0)
    across, tall = paper.width / 2 - settings.margin - abs(right), paper.height - 2 * (settings.margin + abs(down))
    scale = min(across / page.width, tall / page.height, 1)
    if scale < _SMALLEST_SCALE:
        message = f"the rulebook's booklet would be too small to read on {settings.paper} paper"
        hint = "print the A5 rulebook instead, or use larger paper"
        raise BadInput("paper-too-small", message, hint, fixes=[A3_PAPER])
    top = (paper.height - page.height * scale) / 2

    spread = Box(paper.width / 2 - page.width * scale, top, 2 * page.width * scale, page.height * scale)
    marks = []
    if min(spread.x, spread.y) > settings.margin + _MARKS_FROM:
        marks.append(Shape(corner_marks(spread, _MARK_GAP, _MARK), None, BLACK, 0.1))

    def side(sheet: int, inside: bool) -> Drawing:
        last = len(pages) - 1
        pair = (2 * sheet + 1, last - 2 * sheet - 1) if inside else (last - 2 * sheet, 2 * sheet)
        items: list[Item] = [
            pages[number].placed(moved(paper.width / 2 + (half - 1) * page.width * scale, top, scale))
            for half, number in enumerate(pair)
        ]
        if inside and two_sided:
            turn = turned(180 if turns_over_top(paper, settings) else 0, paper.width / 2, paper.height / 2)
            items = [Group(items, turn.then(moved(right, down)))]
        return Drawing(paper, items if inside else [*items, *marks])

    # One-sided printing gives each outside and then its inside, both upright, to glue back to back.
    order = settings if two_sided else replace(settings, sides="duplex")
    return list(in_printing_order(len(pages) // 4, order, True, side))
