"""Blocks to flowables: headings, paragraphs, lists, boxes and tables."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.base.colours import CREAM, INK, PALETTE, WHITE
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import Style
from deckgen.model.drawing import Box, Group, Item, Shape, ellipse, line, moved, polygon, rectangle
from deckgen.rulebook.formatter import Formatter, band
from deckgen.rulebook.galleries import gallery_rows, picture
from deckgen.rulebook.markdown import (
    Block,
    Cell,
    Container,
    Gallery,
    Heading,
    ItemList,
    Marker,
    Paragraph,
    Table,
    plain_text,
)
from deckgen.rulebook.pagination import (
    BAD_BREAK,
    GOOD_BREAK,
    NO_BREAK,
    POOR_BREAK,
    RULE,
    Background,
    Column,
    Flowable,
    height_of,
    side_by_side,
    stacked,
)

_CALLOUT_FILLS = {
    "note": CREAM,
    "example": CREAM,
    "tip": PALETTE["teal"].mixed(WHITE, 0.8),
    "warning": PALETTE["yellow"].mixed(WHITE, 0.62),
}

_THUMBNAIL = 11.0
_LONG_WORD = 7.0  # ems
_SHORT_TABLE = 8  # rows; worth keeping on one page


def flow(formatter: Formatter, blocks: Sequence[Block], column: Column) -> list[Flowable]:
    flowables: list[Flowable] = []
    before: Block | None = None
    starts_page = short_opening = False
    for block in blocks:
        if isinstance(block, Marker) and block.kind == "page":
            starts_page = True
        if not (own := _flowables(formatter, block, column)):
            continue
        first, spacing = own[0], formatter.em * (0.55 if formatter.compact else 1)
        beside_figure = any(isinstance(one, Table | Gallery | Container) for one in (before, block))
        if isinstance(block, Heading):
            first.gap = spacing * (0.5 if isinstance(before, Heading) else 1.9 if block.level == 1 else 1.1)
            first.stretch = first.gap
            first.break_cost = GOOD_BREAK if block.level == 1 else 0
        elif isinstance(before, Heading):
            numbered = isinstance(block, ItemList) and block.start is not None
            first.gap = spacing * (0.55 if before.level == 1 or beside_figure or numbered else 0.2)
            first.stretch = 0
        else:
            first.gap = spacing * (0.95 if beside_figure else 0.55)
            first.stretch = first.gap * 0.7
            first.break_cost = BAD_BREAK if isinstance(before, Gallery) else 2 * POOR_BREAK
        if short_opening and not isinstance(block, Heading):
            first.break_cost = NO_BREAK
        # A heading with only a line or two under it should not end a page either.
        short_opening = isinstance(before, Heading) and isinstance(block, Paragraph) and len(own) <= 2
        first.starts_page, starts_page = starts_page, False
        flowables += own
        before = block
    _protect_chapter_starts(flowables, formatter.page_height * 0.25)
    return flowables


def _protect_chapter_starts(flowables: Sequence[Flowable], depth: float) -> None:
    """Discourages a chapter from starting with just a few lines at the foot of a page."""
    since = depth
    for flowable in flowables:
        if flowable.heading and flowable.heading[0] == 1:
            since = 0
        elif since < depth:
            flowable.break_cost += 2 * BAD_BREAK
        since += flowable.gap + flowable.height


def _flowables(formatter: Formatter, block: Block, column: Column) -> list[Flowable]:
    if isinstance(block, Paragraph):
        lines = formatter.lines(block, formatter.style(), column)
        lines[-1].keeps_next = plain_text(block.spans).endswith(":")  # it introduces what follows
        return lines
    if isinstance(block, Heading):
        return _heading(formatter, block, column)
    if isinstance(block, ItemList):
        return _item_list(formatter, block, column)
    if isinstance(block, Table):
        return _table(formatter, block, column)
    if isinstance(block, Gallery):
        return gallery_rows(formatter, block, column)
    if isinstance(block, Marker):
        rule = Shape(line(column.x, formatter.em / 2, column.x + column.width, formatter.em / 2), None, RULE, 0.3)
        return [Flowable(formatter.em, [rule])] if block.kind == "rule" else []
    if block.kind == "beside":
        return _beside(formatter, block, column)
    if block.kind == "small":
        return flow(replace(formatter, size=formatter.size * 0.84), block.blocks, column)
    if block.kind == "dedication":
        return _dedication(formatter, block, column)
    return _callout(formatter, block, column)


def _dedication(formatter: Formatter, box: Container, column: Column) -> list[Flowable]:
    """Centred over a short length of the theme's band."""
    centred, inner = replace(formatter, align="centre"), column.inset(column.width / 10, column.width / 10)
    style, flowables = centred.style(1.35, formatter.theme.accent, "display"), list[Flowable]()
    for block in box.blocks:
        flowables += (
            centred.lines(block, style, inner) if isinstance(block, Paragraph) else flow(centred, [block], inner)
        )
    em = formatter.em
    rule = Box(column.x + column.width * 0.42, em * 0.6, column.width * 0.16, em * 0.5)
    return [*flowables, Flowable(em * 1.3, band(formatter, rule, rule.height / 2))]


def _heading(formatter: Formatter, heading: Heading, column: Column) -> list[Flowable]:
    theme, level = formatter.theme, heading.level
    ratio = {1: 1.45, 2: 1.2}.get(level, 1.1) if formatter.compact else {1: 2.2, 2: 1.42}.get(level, 1.15)
    style = formatter.style(ratio, INK if level == 2 else theme.accent, "display")
    flowables = formatter.lines(heading.text, style, column)
    taken = formatter.widths(heading.text, style)[1] + formatter.em
    if level == 1 and column.width - taken > 2 * formatter.em:
        tall = formatter.em * (0.55 if formatter.compact else 0.8)
        right_to_left = any(getattr(item, "x", 0) > column.x + taken for item in flowables[0].items)
        rest = Box(column.x + (0 if right_to_left else taken), flowables[0].height * 0.56 - tall / 2, 0, tall)
        flowables[0].items += band(formatter, rest._replace(width=column.width - taken), tall / 2)
    for flowable in flowables:
        flowable.keeps_next = True
    if title := plain_text(heading.text.spans):
        flowables[0].heading = level, title
    return flowables


def _item_list(formatter: Formatter, item_list: ItemList, column: Column) -> list[Flowable]:
    last = "" if item_list.start is None else str(item_list.start + len(item_list.items) - 1)
    ems = 1.85 if last else 1.1
    if formatter.compact:
        ems -= 0.25
    indent = formatter.em * (ems + 0.55 * max(len(last) - 2, 0))
    flowables: list[Flowable] = []
    previous = 0
    for index, item in enumerate(item_list.items):
        own = flow(formatter, item, column.inset(indent)) or [Flowable(formatter.em * formatter.style().line_height)]
        number = "" if item_list.start is None else str(item_list.start + index)
        own[0].items = [*_list_mark(formatter, number, column.x, indent), *own[0].items]
        own[0].gap = formatter.em * (0.5 if number else 0.28) * (0.5 if formatter.compact else 1)
        own[0].stretch = own[0].gap * 0.5
        strands_one = index in (1, len(item_list.items) - 1) and max(len(own), previous) <= 3
        usual_cost = BAD_BREAK if len(item_list.items) < 6 else POOR_BREAK
        own[0].break_cost = NO_BREAK if strands_one else usual_cost
        previous = len(own)
        flowables += own
    return flowables


def _list_mark(formatter: Formatter, number: str, x: float, indent: float) -> list[Item]:
    theme, middle = formatter.theme, formatter.em * formatter.style().line_height / 2
    if not number:
        reach, x = formatter.em * 0.24, x + formatter.em * 0.3
        diamond = polygon((x - reach, middle), (x, middle - reach), (x + reach, middle), (x, middle + reach))
        return [Shape(diamond, theme.accent)]
    tall = formatter.em * (1.15 if formatter.compact else 1.36)
    box = Box(x, middle - tall / 2, max(tall, indent - 0.5 * formatter.em), tall)
    if formatter.compact or theme.low_ink:  # light digits this small would fill with ink
        return formatter.label(number, box, formatter.size * 1.15, theme.accent)
    return [Shape(ellipse(box), theme.accent), *formatter.label(number, box, formatter.size, WHITE)]


def _callout(formatter: Formatter, box: Container, column: Column) -> list[Flowable]:
    theme, pad = formatter.theme, formatter.em * (0.5 if formatter.compact else 0.85)
    inner = column.inset(pad * 1.15, pad * 1.15)
    flowables = flow(formatter, box.blocks, inner)
    title = box.title
    if not title.spans and box.kind != "note":
        title = title._replace(spans=[Span(formatter.deck.words(f"rulebook.{box.kind}"))])
    if title.spans:
        colour = theme.accent if box.kind == "example" else INK
        words = formatter.lines(title, formatter.style(1.22, colour, "display"), inner)
        if flowables:
            pictured = isinstance(box.blocks[0], Gallery | Container)
            flowables[0].gap, flowables[0].stretch = formatter.em * (0.5 if pictured else 0.2), 0
        for flowable in words:
            flowable.keeps_next = True
        flowables[:0] = words
    if flowables:
        flowables[0].gap = 0
    flowables = [Flowable(pad * 0.9, keeps_next=True), *flowables, Flowable(pad, break_cost=NO_BREAK)]
    background = Background(column, theme.fill(_CALLOUT_FILLS[box.kind]), pad, (flowables[0], flowables[-1]))
    cost = NO_BREAK if height_of(flowables) < formatter.page_height * 0.42 else BAD_BREAK
    for flowable in flowables:
        flowable.backgrounds = (background, *flowable.backgrounds)
        flowable.break_cost = max(flowable.break_cost, cost)
    return flowables


def _beside(formatter: Formatter, box: Container, column: Column) -> list[Flowable]:
    """The box's first picture on the left, and the rest of it on the right."""
    first = box.blocks[0] if box.blocks else None
    if not isinstance(first, Gallery):
        message, hint = '"::: beside" must start with a picture', "put one on the next line, such as ![](card:back)"
        formatter.context.problems.error("bad-markdown", message, box.title.place, hint)
        return []
    image, others = first.images[0], first.images[1:]
    drawing = picture(formatter, image, column.width * 0.45)
    left = [Flowable(drawing.size.height, [Group(drawing.items, moved(column.x, 0))])]
    if image.caption.spans:
        centred = replace(formatter, align="centre")
        left += centred.lines(image.caption, centred.style(0.84), Column(column.x, drawing.size.width))
    rest = [*([Gallery(others)] if others else []), *box.blocks[1:]]
    narrow = column.inset(drawing.size.width + formatter.em * (0.7 if formatter.compact else 1.2))
    if formatter.is_pocket:  # on so small a page, what starts below the picture has the whole width
        counts = (n for n in range(1, len(rest)) if height_of(flow(formatter, rest[:n], narrow)) >= height_of(left))
        if count := next(counts, 0):
            return flow(formatter, [box._replace(blocks=[Gallery([image]), *rest[:count]]), *rest[count:]], column)
    flowables = flow(formatter, rest, narrow)
    tall, spare = height_of(left), height_of(left) - height_of(flowables)
    if flowables:
        flowables[0].gap = 0
    lead = Flowable(max(spare, 0) / 2, stacked(left, 0, 0), keeps_next=True)
    y = 0.0
    for flowable in flowables:
        if y < tall:
            flowable.break_cost, flowable.stretch = NO_BREAK, 0
        y += flowable.gap + flowable.height
    return [lead, *flowables, *([Flowable(spare / 2, break_cost=NO_BREAK)] if spare > 0 else [])]


def _table(formatter: Formatter, table: Table, column: Column) -> list[Flowable]:
    theme = formatter.theme
    body = formatter.style(0.92)._replace(line_height=1.25)
    head = body._replace(bold=True, colour=theme.on_dark)
    side, pad = (0.35 if formatter.compact else 0.6) * formatter.em, (0.2 if formatter.compact else 0.36) * formatter.em
    least, most = _measured(formatter, table, [head, *[body] * (len(table.rows) - 1)], column.width)
    # One very long word is hyphenated, rather than change the shape of its table.
    needed = sum(least) - max(max(least) - _LONG_WORD * formatter.em, 0) + 2 * side * len(least)
    if formatter.is_pocket and len(least) > 1 and len(table.rows) > 1 and needed > column.width:
        return _table(formatter, _as_one_column(table), column)
    widths = _widths(least, most, column.width, side)
    if min(widths) < 2 * side + formatter.em * 0.5:
        message = f"this table's {len(widths)} columns do not fit across the page"
        hint = "split it into two tables, or swap its rows and columns"
        formatter.context.problems.error("text-overflow", message, formatter.editable_place(table.place), hint)
        return []
    columns = [Column(column.x + sum(widths[:index]), width).inset(side, side) for index, width in enumerate(widths)]
    background = Background(column, theme.fill(CREAM), 0.6 * formatter.em)

    def table_row(row: Sequence[Cell], style: Style) -> list[Flowable]:
        cells = [
            _cell(replace(formatter, align=align), cell, style._replace(align=align), own)
            for cell, align, own in zip(row, table.aligns, columns, strict=True)
        ]
        flowables = side_by_side(cells, formatter.page_height / 3, centred=True)
        flowables[0].items = [Group(flowables[0].items, moved(0, pad))]
        flowables[0].height += pad
        flowables[-1].height += pad
        for flowable in flowables:
            flowable.backgrounds = (background,)
        return flowables

    flowables, header = [], None
    if any(table.rows[0]):
        flowables = table_row(table.rows[0], head)
        for index, flowable in enumerate(flowables):
            box, fill = Box(column.x, 0, column.width, flowable.height), theme.fill(theme.dark)
            rounded = rectangle(box, background.corners if index == 0 else 0)
            lower_half = rectangle(box._replace(y=box.height / 2, height=box.height / 2))
            flowable.items[:0] = [Shape(rounded, fill), Shape(lower_half, fill)]
            flowable.keeps_next = len(table.rows) > 1
        header = flowables[0] if len(flowables) == 1 else None
    for number, row in enumerate(table.rows[1:], 1):
        own = table_row(row, body)
        if flowables:
            own[0].items.append(Shape(line(column.x, 0, column.x + column.width, 0), None, RULE, 0.2))
            strands_one = number in (2, len(table.rows) - 1)
            usual_cost = 2 * BAD_BREAK if len(table.rows) <= _SHORT_TABLE else POOR_BREAK
            own[0].break_cost = NO_BREAK if strands_one else usual_cost
        for flowable in own:
            flowable.header = header
        flowables += own
    return flowables


def _cell(formatter: Formatter, cell: Cell, style: Style, column: Column) -> list[Flowable]:
    flowables = []
    for part in cell:
        if isinstance(part, Paragraph):
            flowables += formatter.lines(part, style, column)
        else:
            flowables += gallery_rows(formatter, part, column, _THUMBNAIL)
    return flowables


def _as_one_column(table: Table) -> Table:
    """For a narrow page, where the type may not shrink: each cell goes under the last, after its column's heading."""

    def labelled(heading: Cell, cell: Cell) -> list[Paragraph | Gallery]:
        spans = [span for part in heading if isinstance(part, Paragraph) for span in part.spans]
        label = [span._replace(text=span.text.replace("\n", " "), bold=True) for span in spans]
        if label and cell and isinstance(cell[0], Paragraph):
            return [cell[0]._replace(spans=[*label, Span(": ", bold=True), *cell[0].spans]), *cell[1:]]
        return [*heading, *cell]

    rows = [
        [[part for heading, cell in zip(table.rows[0], row, strict=True) for part in labelled(heading, cell)]]
        for row in table.rows[1:]
    ]
    return Table([[[]], *rows], ["left"], table.place)


def _measured(
    formatter: Formatter, table: Table, styles: Sequence[Style], room: float
) -> tuple[list[float], list[float]]:
    """Each column's longest word, and its longest line."""
    least, most = [formatter.em] * len(table.aligns), [formatter.em] * len(table.aligns)
    for row, style in zip(table.rows, styles, strict=True):
        for index, cell in enumerate(row):
            for part in cell:
                if isinstance(part, Paragraph):
                    word, unbroken = formatter.widths(part, style)
                else:
                    word = unbroken = sum(
                        (image.width or _THUMBNAIL) * formatter.scale * formatter.picture_scale + 1.6
                        for image in part.images
                    )
                least[index], most[index] = max(least[index], word), max(most[index], min(unbroken, room))
    return least, most


def _widths(least: list[float], most: list[float], room: float, side: float) -> list[float]:
    """As a browser does it: each column gets its longest word, then a share of the rest by how much it holds."""
    free = room - 2 * side * len(least)
    if sum(most) <= free:
        return [width * free / sum(most) + 2 * side for width in most]
    fair = free / len(least)
    if sum(least) > free:
        # Only the longest words are cut down, and just far enough.
        ascending = sorted(least)
        limit = max((free - sum(ascending[:kept])) / (len(least) - kept) for kept in range(len(least)))
        least = [min(word, limit) for word in least]
    # A column of short entries keeps each on one line, where that leaves the others enough.
    wide = [unbroken if unbroken <= fair * 0.8 else word for word, unbroken in zip(least, most, strict=True)]
    least = wide if sum(wide) <= free else least
    share = (free - sum(least)) / (sum(most) - sum(least))
    return [word + (unbroken - word) * share + 2 * side for word, unbroken in zip(least, most, strict=True)]
