"""Pictures: files, cards, piles, tokens and figures, in rows with their captions."""

import math
from dataclasses import replace
from functools import partial
from urllib.parse import unquote

from deckgen.base.colours import INK, PALETTE
from deckgen.base.files import absolute, is_bundled
from deckgen.base.problems import BadInput, Value
from deckgen.base.units import INCH, POINT, Size
from deckgen.draw.pictures.library import Look
from deckgen.draw.pictures.sources import Source, find_picture
from deckgen.draw.text.markup import Span
from deckgen.model.drawing import Box, Drawing, Group, Item, Shape, moved, rectangle
from deckgen.rulebook.figures import card_box, card_named, face_in_seat, figure, small_card, token_worth, top_of_pile
from deckgen.rulebook.formatter import BookInputs, Formatter
from deckgen.rulebook.markdown import Gallery, Image, Paragraph
from deckgen.rulebook.pagination import BAD_BREAK, NO_BREAK, OUTLINE, Column, Flowable, height_of, side_by_side
from deckgen.rulebook.templates import find_within

_CARD_WIDTH = 22.0
_TOKEN_WIDTH = 14.0
_GAP = 1.6
_CAPTION_LINES = 3
_LONG_WORD = 5.5  # ems
_TALLEST_PILE = 9
_PILE_STEP = 0.11  # of a card's width
_PHOTO_DPI = 200  # a photo is never enlarged past this unless a width is given
_SVG_DPI = 96
_SMALLEST_DRAWING = 12.0  # its longer side
_LARGEST_DRAWING = Size(60, 80)


def gallery_rows(formatter: Formatter, gallery: Gallery, column: Column, usual: float | None = None) -> list[Flowable]:
    """Rows of about equal length. `usual` is the width of pictures that give none."""
    count = len(gallery.images)
    share = (column.width + _GAP) / min(count, 4) - _GAP
    pictures = [picture(formatter, image, column.width, usual, share) for image in gallery.images]
    widest = max(drawing.size.width for drawing in pictures)
    least = widest + _GAP
    if formatter.is_pocket:  # captions do not shrink with the pictures, and need room of their own
        caption = max(_caption_width(formatter, image.caption) for image in gallery.images)
        least = max(least, min(caption, column.width / 2))
    rows = math.ceil(count / max(int((column.width + _GAP + 0.01) / least), 1))
    per_row = math.ceil(count / rows)
    pitch = min((column.width + _GAP) / per_row, max(widest + 8 * formatter.scale, 31 * formatter.scale))
    if not any(image.caption.spans for image in gallery.images):
        pitch = min(pitch, widest + (_GAP if usual else 2 * _GAP))
    centred = replace(formatter, align="centre")
    flowables: list[Flowable] = []
    for start in range(0, count, per_row):
        row = list(zip(gallery.images[start : start + per_row], pictures[start : start + per_row], strict=True))
        height = max(drawing.size.height for _, drawing in row)
        spare = max(column.width - len(row) * pitch + _GAP, 0) if usual else 0  # a table's cells have an alignment
        centre = column.x + column.width / 2 + spare * {"left": -0.5, "right": 0.5}.get(formatter.align, 0)
        cells = []
        for index, (image, drawing) in enumerate(row):
            middle = centre + (index - (len(row) - 1) / 2) * pitch
            place = moved(middle - drawing.size.width / 2, height - drawing.size.height)
            cell = [Flowable(height, [Group(drawing.items, place)])]
            if image.caption.spans:
                under = column if count == 1 and not usual else Column(middle - pitch / 2 + 0.5, pitch - 1)
                style = centred.style(0.84)._replace(line_height=1.22)
                cell += [Flowable(0.35 * formatter.em), *centred.lines(image.caption, style, under)]
            cells.append(cell)
        own = side_by_side(cells, formatter.page_height * 0.95)
        own[0].gap, own[0].break_cost, own[0].stretch = 0.9 * formatter.em, BAD_BREAK, 0.5 * formatter.em
        flowables += own
    if height_of(flowables) < formatter.page_height * 0.7:
        for flowable in flowables[1:]:
            flowable.break_cost = NO_BREAK
    return flowables


def _caption_width(formatter: Formatter, caption: Paragraph) -> float:
    """The room that a caption asks for. A long word is hyphenated, so that it costs the gallery no column."""
    style = formatter.style(0.84)
    longest_word, unbroken = formatter.widths(caption, style)
    return max(min(longest_word, _LONG_WORD * style.size * POINT), unbroken / _CAPTION_LINES) + 1


def picture(
    formatter: Formatter, image: Image, room: float, usual: float | None = None, share: float | None = None
) -> Drawing:
    """One picture at most `room` wide, with its badge; a blank, with the problem reported, when there is none."""
    if width := image.width or usual:
        width = width * formatter.scale * formatter.picture_scale
    try:
        drawing = _drawn(formatter, image, width, room, share or room)
    except BadInput as error:
        deck, place = formatter.deck, formatter.editable_place(image.caption.place)
        if error.code == "link-too-long":
            place = deck.place_of("link")
        if deck.is_complete or error.code != "unknown-card":  # else the card may be one that could not be read
            formatter.context.problems.add(error.at(place))
        return Drawing(Size(10, 10), [])
    return _with_badge(formatter, drawing, image) if image.badge else drawing


def _drawn(formatter: Formatter, image: Image, width: float | None, room: float, share: float) -> Drawing:
    scheme, _, name = image.address.partition(":")
    widest = min(room, formatter.page_height * 0.55)
    if scheme in ("card", "pile"):
        face, count = _top_card(formatter.inputs, scheme, name)
        wanted = width or _CARD_WIDTH * formatter.scale * formatter.picture_scale
        box = card_box(face, min(wanted, widest / (1 + _PILE_STEP * (count - 1))))
        step = box.width * _PILE_STEP
        cards = [small_card(face, box._replace(x=2 * step * n, y=step * (count - 1 - n))) for n in range(count)]
        return Drawing(Size(box.width + 2 * step * (count - 1), box.height + step * (count - 1)), cards)
    if scheme == "token":
        side = min(width or _TOKEN_WIDTH * formatter.scale, widest)
        face = token_worth(formatter.inputs, name)
        size = Size(*(side * (length / max(face.size)) for length in face.size))
        return Drawing(size, small_card(face, Box(0, 0, *size)).items)
    if scheme == "face":
        return face_in_seat(formatter.inputs, name, min(width or _TOKEN_WIDTH * formatter.scale, widest))
    if scheme == "figure":
        return figure(formatter, name, width, room)
    return _from_file(formatter, image, min(width, room) if width else None, share)


def _top_card(inputs: BookInputs, scheme: str, name: str) -> tuple[Drawing, int]:
    """And how many cards are shown."""
    if scheme == "card":
        return card_named(inputs, name), 1
    if not name.isdecimal():
        return top_of_pile(inputs, unquote(name)), 3
    if len(name) > 2 or not 1 <= int(name) <= _TALLEST_PILE:
        raise BadInput("bad-markdown", f"a pile holds 1 to {_TALLEST_PILE} cards", "write pile:2, for example")
    return card_named(inputs, "back"), int(name)


def _from_file(formatter: Formatter, image: Image, width: float | None, share: float) -> Drawing:
    inputs, place = formatter.inputs, image.caption.place
    deck_folders = [absolute(file).parent for file in (formatter.deck.path, formatter.deck.place_of("rulebook").file)]
    find = partial(find_within, start=place.file.parent, roots=(*inputs.roots, *deck_folders), files=inputs.files)
    try:
        path, element = find_picture(image.address, find)
    except BadInput:
        if unquote(image.address) == image.address:
            raise
        path, element = find_picture(unquote(image.address), find)
    name = f"{path}#{unquote(element)}" if element else str(path)
    source = inputs.context.pictures.open(name, place.file.parent)
    natural = _natural_width(source) * min(formatter.scale * formatter.picture_scale, 1)
    scale = min((width or min(natural, share)) / source.size.width, formatter.page_height * 0.75 / source.size.height)
    box = Box(0, 0, source.size.width * scale, source.size.height * scale)
    look = Look("contain", lighten=0.5 if inputs.theme.low_ink and is_bundled(path) else 0)
    placed = inputs.context.picture(Value(name, place), box, look, formatter.origin("the rulebook's picture", place))
    return Drawing(Size(box.width, box.height), placed.items if placed else [])


def _natural_width(source: Source) -> float:
    """On a full-size page. A drawing keeps its own size, within bounds."""
    width, height = source.size
    if not source.is_drawing:
        return width / _PHOTO_DPI * INCH * 0.999
    own = source.page.printed_width if source.page else width / _SVG_DPI * INCH
    least = _SMALLEST_DRAWING * width / max(width, height)
    return min(max(own, least), _LARGEST_DRAWING.width, _LARGEST_DRAWING.height * width / height)


def _with_badge(formatter: Formatter, drawing: Drawing, image: Image) -> Drawing:
    """A label over the top edge."""
    width, height = drawing.size
    style = replace(formatter, align="centre").style(1, font="display")
    words = Paragraph([Span(image.badge)], image.caption.place)
    tall = 1.5 * formatter.em
    wide = min(max(formatter.widths(words, style)[1] + formatter.em, tall), width + 2 * _GAP)
    box = Box((width - wide) / 2, 0, wide, tall)
    formatter.lines(words, style, Column(0, 1e6))  # for missing characters
    label = formatter.context.typesetter.fit(words.spans, style, box.grown(-0.3), floor=max(formatter.smallest, 5))
    if not label.fits:
        origin = formatter.origin(f'the label "{image.badge[:40]}"', image.caption.place)
        formatter.context.report_overflow(label.size, origin, "move it to the caption, between the [square brackets]")
    drop = tall * 0.72
    badge: list[Item] = [Shape(rectangle(box, tall), formatter.theme.fill(PALETTE["yellow"]), INK, OUTLINE)]
    return Drawing(Size(width, height + drop), [Group(drawing.items, moved(0, drop)), *badge, *label.items])
