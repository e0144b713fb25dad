"""Blocks to strips: headings, paragraphs, lists and boxes."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.colours import CREAM, INK, PALETTE, WHITE
from deckgen.draw.text.markup import Span
from deckgen.drawing import Box, Group, Item, Shape, ellipse, line, moved, polygon
from deckgen.rulebook.layout.formatter import Formatter
from deckgen.rulebook.layout.galleries import gallery_strips, picture
from deckgen.rulebook.layout.ornaments import band
from deckgen.rulebook.layout.strips import AWKWARD, NEVER, RULE, UGLY, WELCOME, Column, Panel, Strip, height_of, stacked
from deckgen.rulebook.layout.tables import table_strips
from deckgen.rulebook.markdown.document import (
    Block,
    Container,
    Gallery,
    Heading,
    Listing,
    Marker,
    Prose,
    Table,
    plain_text,
)

_CALLOUT_FILLS = {
    "note": CREAM,
    "example": CREAM,
    "tip": PALETTE["teal"].mixed(WHITE, 0.8),
    "warning": PALETTE["yellow"].mixed(WHITE, 0.62),
}


def flow(formatter: Formatter, blocks: Sequence[Block], column: Column) -> list[Strip]:
    strips: list[Strip] = []
    before: Block | None = None
    starts_page = short_opening = False
    for block in blocks:
        if isinstance(block, Marker) and block.kind == "page":
            starts_page = True
        if not (own := _strips(formatter, block, column)):
            continue
        first, spacing = own[0], formatter.em * (0.55 if formatter.compact else 1)
        roomy = any(isinstance(one, Table | Gallery | Container) for one in (before, block))
        if isinstance(block, Heading):
            first.gap = spacing * (0.5 if isinstance(before, Heading) else 1.9 if block.level == 1 else 1.1)
            first.stretch = first.gap
            first.break_cost = WELCOME if block.level == 1 else 0
        elif isinstance(before, Heading):
            numbered = isinstance(block, Listing) and block.start is not None
            first.gap = spacing * (0.55 if before.level == 1 or roomy or numbered else 0.2)
            first.stretch = 0
        else:
            first.gap = spacing * (0.95 if roomy else 0.55)
            first.stretch = first.gap * 0.7
            first.break_cost = UGLY if isinstance(before, Gallery) else 2 * AWKWARD
        if short_opening and not isinstance(block, Heading):
            first.break_cost = NEVER
        # A heading with only a line or two under it is as good as stranded.
        short_opening = isinstance(before, Heading) and isinstance(block, Prose) and len(own) <= 2
        first.starts_page, starts_page = starts_page, False
        strips += own
        before = block
    _guard_openings(strips, formatter.tallest * 0.25)
    return strips


def _guard_openings(strips: Sequence[Strip], depth: float) -> None:
    """Discourages a chapter from starting with just a few lines at the foot of a page."""
    since = depth
    for strip in strips:
        if strip.heading and strip.heading[0] == 1:
            since = 0
        elif since < depth:
            strip.break_cost += 2 * UGLY
        since += strip.gap + strip.height


def _strips(formatter: Formatter, block: Block, column: Column) -> list[Strip]:
    if isinstance(block, Prose):
        lines = formatter.lines(block, formatter.style(), column)
        lines[-1].keeps_next = plain_text(block.spans).endswith(":")  # it introduces what follows
        return lines
    if isinstance(block, Heading):
        return _heading(formatter, block, column)
    if isinstance(block, Listing):
        return _listing(formatter, block, column)
    if isinstance(block, Table):
        return table_strips(formatter, block, column)
    if isinstance(block, Gallery):
        return gallery_strips(formatter, block, column)
    if isinstance(block, Marker):
        rule = Shape(line(column.x, formatter.em / 2, column.x + column.width, formatter.em / 2), None, RULE, 0.3)
        return [Strip(formatter.em, [rule])] if block.kind == "rule" else []
    if block.kind == "beside":
        return _beside(formatter, block, column)
    if block.kind == "small":
        return flow(replace(formatter, size=formatter.size * 0.84), block.blocks, column)
    if block.kind == "dedication":
        return _dedication(formatter, block, column)
    return _callout(formatter, block, column)


def _dedication(formatter: Formatter, box: Container, column: Column) -> list[Strip]:
    """Centred over a short length of the theme's band."""
    centred, inner = replace(formatter, align="centre"), column.inset(column.width / 10, column.width / 10)
    style, strips = centred.style(1.35, formatter.theme.accent, "display"), list[Strip]()
    for block in box.blocks:
        strips += centred.lines(block, style, inner) if isinstance(block, Prose) else flow(centred, [block], inner)
    em = formatter.em
    rule = Box(column.x + column.width * 0.42, em * 0.6, column.width * 0.16, em * 0.5)
    return [*strips, Strip(em * 1.3, band(formatter, rule, rule.height / 2))]


def _heading(formatter: Formatter, heading: Heading, column: Column) -> list[Strip]:
    theme, level = formatter.theme, heading.level
    ratio = {1: 1.45, 2: 1.2}.get(level, 1.1) if formatter.compact else {1: 2.2, 2: 1.42}.get(level, 1.15)
    style = formatter.style(ratio, INK if level == 2 else theme.accent, "display")
    strips = formatter.lines(heading.text, style, column)
    taken = formatter.widths(heading.text, style)[1] + formatter.em
    if level == 1 and column.width - taken > 2 * formatter.em:
        tall = formatter.em * (0.55 if formatter.compact else 0.8)
        right_to_left = any(getattr(item, "x", 0) > column.x + taken for item in strips[0].items)
        rest = Box(column.x + (0 if right_to_left else taken), strips[0].height * 0.56 - tall / 2, 0, tall)
        strips[0].items += band(formatter, rest._replace(width=column.width - taken), tall / 2)
    for strip in strips:
        strip.keeps_next = True
    if title := plain_text(heading.text.spans):
        strips[0].heading = level, title
    return strips


def _listing(formatter: Formatter, listing: Listing, column: Column) -> list[Strip]:
    last = "" if listing.start is None else str(listing.start + len(listing.items) - 1)
    indent = formatter.em * ((1.1 if not last else 1.85) - 0.25 * formatter.compact + 0.55 * max(len(last) - 2, 0))
    strips: list[Strip] = []
    previous = 0
    for index, item in enumerate(listing.items):
        own = flow(formatter, item, column.inset(indent)) or [Strip(formatter.em * formatter.style().line_height)]
        number = "" if listing.start is None else str(listing.start + index)
        own[0].items = [*_list_mark(formatter, number, column.x, indent), *own[0].items]
        own[0].gap = formatter.em * (0.5 if number else 0.28) * (0.5 if formatter.compact else 1)
        own[0].stretch = own[0].gap * 0.5
        lonely = index in (1, len(listing.items) - 1) and max(len(own), previous) <= 3
        own[0].break_cost = NEVER if lonely else UGLY if len(listing.items) < 6 else AWKWARD
        previous = len(own)
        strips += own
    return strips


def _list_mark(formatter: Formatter, number: str, x: float, indent: float) -> list[Item]:
    theme, middle = formatter.theme, formatter.em * formatter.style().line_height / 2
    if not number:
        reach, x = formatter.em * 0.24, x + formatter.em * 0.3
        diamond = polygon((x - reach, middle), (x, middle - reach), (x + reach, middle), (x, middle + reach))
        return [Shape(diamond, theme.accent)]
    tall = formatter.em * (1.15 if formatter.compact else 1.36)
    box = Box(x, middle - tall / 2, max(tall, indent - 0.5 * formatter.em), tall)
    if formatter.compact or theme.low_ink:  # light figures this small would fill in
        return formatter.label(number, box, formatter.size * 1.15, theme.accent)
    return [Shape(ellipse(box), theme.accent), *formatter.label(number, box, formatter.size, WHITE)]


def _callout(formatter: Formatter, box: Container, column: Column) -> list[Strip]:
    theme, pad = formatter.theme, formatter.em * (0.5 if formatter.compact else 0.85)
    inner = column.inset(pad * 1.15, pad * 1.15)
    strips = flow(formatter, box.blocks, inner)
    title = (
        box.title
        if box.title.spans or box.kind == "note"
        else box.title._replace(spans=[Span(formatter.deck.words(f"rulebook.{box.kind}"))])
    )
    if title.spans:
        words = formatter.lines(
            title, formatter.style(1.22, theme.accent if box.kind == "example" else INK, "display"), inner
        )
        if strips:
            pictured = isinstance(box.blocks[0], Gallery | Container)
            strips[0].gap, strips[0].stretch = formatter.em * (0.5 if pictured else 0.2), 0
        for strip in words:
            strip.keeps_next = True
        strips[:0] = words
    if strips:
        strips[0].gap = 0
    strips = [Strip(pad * 0.9, keeps_next=True), *strips, Strip(pad, break_cost=NEVER)]
    panel = Panel(column, theme.fill(_CALLOUT_FILLS[box.kind]), INK, pad, (strips[0], strips[-1]))
    cost = NEVER if height_of(strips) < formatter.tallest * 0.42 else UGLY
    for strip in strips:
        strip.panels = (panel, *strip.panels)
        strip.break_cost = max(strip.break_cost, cost)
    return strips


def _beside(formatter: Formatter, box: Container, column: Column) -> list[Strip]:
    """The box's first picture on the left, and the rest of it on the right."""
    first = box.blocks[0] if box.blocks else None
    if not isinstance(first, Gallery):
        message, hint = '"::: beside" must start with a picture', "put one on the next line, such as ![](card:back)"
        formatter.context.problems.error("bad-markdown", message, box.title.place, hint)
        return []
    image, others = first.images[0], first.images[1:]
    drawing = picture(formatter, image, column.width * 0.45)
    left = [Strip(drawing.size.height, [Group(drawing.items, moved(column.x, 0))])]
    if image.caption.spans:
        centred = replace(formatter, align="centre")
        left += centred.lines(image.caption, centred.style(0.84), Column(column.x, drawing.size.width))
    rest = [*([Gallery(others)] if others else []), *box.blocks[1:]]
    narrow = column.inset(drawing.size.width + formatter.em * (0.7 if formatter.compact else 1.2))
    if formatter.is_cramped:  # on so small a page, what starts below the picture has the whole width
        counts = (n for n in range(1, len(rest)) if height_of(flow(formatter, rest[:n], narrow)) >= height_of(left))
        if count := next(counts, 0):
            return flow(formatter, [box._replace(blocks=[Gallery([image]), *rest[:count]]), *rest[count:]], column)
    strips = flow(formatter, rest, narrow)
    tall, spare = height_of(left), height_of(left) - height_of(strips)
    if strips:
        strips[0].gap = 0
    lead = Strip(max(spare, 0) / 2, stacked(left, 0, 0), keeps_next=True)
    y = 0.0
    for strip in strips:
        if y < tall:
            strip.break_cost, strip.stretch = NEVER, 0
        y += strip.gap + strip.height
    return [lead, *strips, *([Strip(spare / 2, break_cost=NEVER)] if spare > 0 else [])]
