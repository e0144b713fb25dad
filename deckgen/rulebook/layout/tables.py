"""Tables: columns sized to their contents, and rows that carry on overleaf under the same header."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.colours import CREAM, INK
from deckgen.draw.text.markup import Span
from deckgen.draw.text.typesetter import Style
from deckgen.drawing import Box, Group, Item, Shape, line, moved, rectangle
from deckgen.rulebook.layout.formatter import Formatter
from deckgen.rulebook.layout.galleries import gallery_strips
from deckgen.rulebook.layout.strips import AWKWARD, NEVER, RULE, UGLY, Column, Panel, Strip, side_by_side
from deckgen.rulebook.markdown.document import Gallery, Prose, Table

_THUMBNAIL = 11.0
_LONG_WORD = 7.0  # ems
_SHORT_TABLE = 8  # rows; worth moving whole to the next page

Cell = Sequence[Prose | Gallery]


def table_strips(formatter: Formatter, table: Table, column: Column) -> list[Strip]:
    theme = formatter.theme
    body = formatter.style(0.92)._replace(line_height=1.25)
    head = body._replace(bold=True, colour=theme.on_dark)
    side, pad = (0.35 if formatter.compact else 0.6) * formatter.em, (0.2 if formatter.compact else 0.36) * formatter.em
    least, most = _measured(formatter, table, [head, *[body] * (len(table.rows) - 1)], column.width)
    # One very long word is hyphenated, rather than change the shape of its table.
    needed = sum(least) - max(max(least) - _LONG_WORD * formatter.em, 0) + 2 * side * len(least)
    if formatter.is_cramped and len(least) > 1 and table.rows[1:] and needed > column.width:
        return table_strips(formatter, _as_one_column(table), column)
    widths = _widths(least, most, column.width, side)
    if min(widths) < 2 * side + formatter.em * 0.5:
        message = f"this table's {len(widths)} columns do not fit across the page"
        hint = "split it into two tables, or swap its rows and columns"
        formatter.context.problems.error("text-overflow", message, formatter.blamed(table.place), hint)
        return []
    columns = [Column(column.x + sum(widths[:index]), width).inset(side, side) for index, width in enumerate(widths)]
    panel = Panel(column, theme.fill(CREAM), INK, 0.6 * formatter.em)

    def row_strips(row: Sequence[Cell], style: Style) -> list[Strip]:
        cells = [
            _cell(replace(formatter, align=align), cell, style._replace(align=align), own)
            for cell, align, own in zip(row, table.aligns, columns, strict=True)
        ]
        strips = side_by_side(cells, formatter.tallest / 3, centred=True)
        strips[0].items = [Group(strips[0].items, moved(0, pad))]
        strips[0].height += pad
        strips[-1].height += pad
        for strip in strips:
            strip.panels = (panel,)
        return strips

    strips, header = [], None
    if any(table.rows[0]):
        strips = row_strips(table.rows[0], head)
        for index, strip in enumerate(strips):
            strip.items[:0] = _header_ground(formatter, Box(column.x, 0, column.width, strip.height), panel, index == 0)
            strip.keeps_next = len(table.rows) > 1
        header = strips[0] if len(strips) == 1 else None
    for number, row in enumerate(table.rows[1:], 1):
        own = row_strips(row, body)
        if strips:
            own[0].items.append(Shape(line(column.x, 0, column.x + column.width, 0), None, RULE, 0.2))
            lonely = number in (2, len(table.rows) - 1)
            own[0].break_cost = NEVER if lonely else 2 * UGLY if len(table.rows) <= _SHORT_TABLE else AWKWARD
        for strip in own:
            strip.header = header
        strips += own
    return strips


def _header_ground(formatter: Formatter, box: Box, panel: Panel, is_top: bool) -> list[Item]:
    fill = formatter.theme.fill(formatter.theme.dark)
    lower = Box(box.x, box.height / 2, box.width, box.height / 2)
    return [Shape(rectangle(box, panel.corners if is_top else 0), fill), Shape(rectangle(lower), fill)]


def _cell(formatter: Formatter, cell: Cell, style: Style, column: Column) -> list[Strip]:
    return [
        strip
        for part in cell
        for strip in (
            formatter.lines(part, style, column)
            if isinstance(part, Prose)
            else gallery_strips(formatter, part, column, _THUMBNAIL)
        )
    ]


def _as_one_column(table: Table) -> Table:
    """For a narrow page, where the type may not shrink: each cell goes under the last, after its column's heading."""

    def labelled(heading: Cell, cell: Cell) -> list[Prose | Gallery]:
        spans = [span for part in heading if isinstance(part, Prose) for span in part.spans]
        label = [span._replace(text=span.text.replace("\n", " "), bold=True) for span in spans]
        if label and cell and isinstance(cell[0], Prose):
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
                if isinstance(part, Prose):
                    word, whole = formatter.widths(part, style)
                else:
                    word = whole = sum(
                        (image.width or _THUMBNAIL) * formatter.scale * formatter.picture_scale + 1.6
                        for image in part.images
                    )
                least[index], most[index] = max(least[index], word), max(most[index], min(whole, room))
    return least, most


def _widths(least: list[float], most: list[float], room: float, side: float) -> list[float]:
    """As a browser does it: each column gets its longest word, then a share of the rest by how much it holds."""
    free = room - 2 * side * len(least)
    if sum(most) <= free:
        return [width * free / sum(most) + 2 * side for width in most]
    fair = free / len(least)
    if sum(least) > free:
        least = _longest_cut(least, free)
    # A column of short entries keeps each on one line, where that leaves the others enough.
    roomy = [whole if whole <= fair * 0.8 else word for word, whole in zip(least, most, strict=True)]
    least = roomy if sum(roomy) <= free else least
    share = (free - sum(least)) / (sum(most) - sum(least))
    return [word + (whole - word) * share + 2 * side for word, whole in zip(least, most, strict=True)]


def _longest_cut(widths: list[float], room: float) -> list[float]:
    """The widths with only the largest cut down, just far enough to fit `room`."""
    ascending = sorted(widths)
    limit = max((room - sum(ascending[:kept])) / (len(widths) - kept) for kept in range(len(widths)))
    return [min(width, limit) for width in widths]
