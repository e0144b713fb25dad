"""Every different card, back and token in one picture, a pile at a time."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckgen.base.colours import BLACK, CREAM, INK, PALETTE, WHITE, Colour
from deckgen.base.problems import listed, plural
from deckgen.base.units import CARD_SIZES, Size
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.faces.artist import Face
from deckgen.draw.text.markup import parse_markup
from deckgen.draw.text.typesetter import Style
from deckgen.model.deck import Pile
from deckgen.model.drawing import IDENTITY, Box, Drawing, Group, Item, Shape, line, moved, rectangle, shape_outline

TABLE = Colour(0xF3, 0xE7, 0xD0)
_SHADOW = TABLE.mixed(INK, 0.22)
_TRIM_LINE, _SAFE_LINE = Colour(230, 0, 126), Colour(0, 160, 227)
_CORNERS = 3.0
_POKER = CARD_SIZES["poker"].width
_LARGEST = 280.0  # a longer board is shown smaller


class ProofPile(NamedTuple):
    """A pile as it will be made."""

    pile: Pile
    faces: Sequence[Face]
    noun: str  # for one of its pieces
    has_square_corners: bool
    has_rules_card: bool = False
    is_left_out: bool = False  # of the order


class _Section(NamedTuple):
    """The different fronts of one pile and then its backs, each with how many fronts are like it."""

    pile: Pile
    shown: list[tuple[Drawing, int]]
    scale: float = 1

    @staticmethod
    def of(pile: Pile, faces: Sequence[Face]) -> "_Section":
        shown = {face.front.key: face.front for face in faces}
        copies = Counter(face.front.key for face in faces for _ in range(face.card.count))
        shown |= {face.back.key: face.back for face in faces if face.back and face.back.key not in shown}
        return _Section(pile, [(drawing, copies[key]) for key, drawing in shown.items()])

    def pitch(self, gap: float) -> Size:
        return Size(*(side * self.scale + gap for side in self.pile.size))


def proof_sheet(context: DrawContext, piles: Sequence[ProofPile], guides: bool = False) -> tuple[Drawing, float]:
    """The picture, and the width of a typical card in it. `guides` shows the bleed, the trim and the safe line."""
    counts = _counts(context, [one for one in piles if not one.is_left_out])
    if left_out := _counts(context, [one for one in piles if one.is_left_out]):
        counts.append(f"not in the order: {listed(left_out)}")
    cards = [one for one in piles if not one.pile.is_tokens]
    tokens = [face for one in piles if one.pile.is_tokens for face in one.faces]
    if len(cards) == 1 and all(face.back is face.front for face in tokens):  # the heading has room for them
        piles = cards
    else:
        tokens = []
    sections = [_Section.of(one.pile, one.faces) for one in piles]
    is_plain = len(sections) == 1 and not sections[0].pile.name
    unit = min(sections[0].pile.size) / _POKER if is_plain else 1
    gap = 7 * unit + (2 * context.deck.print.shop.bleed if guides else 0)
    edge, heading, label = 14 * unit, 24 * unit, 0 if is_plain else 12
    if is_plain:
        pitch = sections[0].pitch(gap)
        room = _columns(len(sections[0].shown), pitch) * pitch.width - gap
    else:
        sections = [one._replace(scale=min(1, _LARGEST / max(one.pile.size))) for one in sections]
        area = sum(math.prod(one.pitch(gap)) * len(one.shown) for one in sections)
        room = max(math.sqrt(1.5 * area), *(one.pitch(0).width for one in sections))
    width, y = max(room, 200 * unit) + 2 * edge, edge + heading

    items = _heading(context, Box(edge, edge * 0.7, width - 2 * edge, heading * 0.85), counts, tokens, unit)
    for one, section in zip(piles, sections, strict=True):
        corners = 0 if one.has_square_corners else _CORNERS
        if label:
            items += _label(context, one, Box(edge, y, width - 2 * edge, label - 5))
        pitch, count = section.pitch(gap), len(section.shown)
        columns = int(((room if is_plain else width - 2 * edge) + gap) / pitch.width + 1e-6)
        for index, (drawing, copies) in enumerate(section.shown):
            row, column = divmod(index, columns)
            in_row = min(columns, count - row * columns)
            x = (width - in_row * pitch.width + gap) / 2 + column * pitch.width
            box = Box(x, y + label + row * pitch.height, *section.pitch(0))
            if guides:
                items += _with_guides(context, drawing, box, section.pile, corners)
            else:
                items += _with_shadow(drawing, box, corners)
            if copies > 1:
                inset = 0 if drawing.shape == "rectangle" else box.width / 12
                items += _badge(context, copies, box.right - inset, box.y + inset, min(unit, max(box.height / 35, 0.6)))
        y += label + math.ceil(count / columns) * pitch.height
    size = Size(width, y - gap + edge)
    return Drawing(size, [Shape(rectangle(Box(0, 0, *size).grown(1)), TABLE), *items]), unit * _POKER


def with_extras(context: DrawContext, proof: Drawing, extras: Mapping[str, Sequence[Drawing]]) -> Drawing:
    """Below the cards, the pages of each of the other things that are ordered, under its heading."""
    width, y = proof.size
    edge, gap, heading = 14.0, 5.0, 12.0
    items: list[Item] = []
    for title, pages in extras.items():
        style, origin = Style(22, "display", line_height=1), Origin("a heading", context.deck.place_of())
        items += context.text(title, Box(edge, y, width - 2 * edge, heading - 2), style, origin, floor=2)
        scale = min(1, (width - 2 * edge) / pages[0].size.width)
        across, down = (side * scale + gap for side in pages[0].size)
        columns = max(int((width - 2 * edge + gap) / across), 1)
        for index, page in enumerate(pages):
            row, column = divmod(index, columns)
            box = Box(edge + column * across, y + heading + row * down, across - gap, down - gap)
            items += [Shape(rectangle(box), WHITE, _SHADOW, 0.6), page.placed(moved(box.x, box.y, scale))]
        y += heading + math.ceil(len(pages) / columns) * down + gap
    table = Shape(rectangle(Box(0, 0, width, y).grown(1)), TABLE)
    return Drawing(Size(width, y), [table, *proof.items, *items])


def _with_shadow(drawing: Drawing, box: Box, corners: float, drop: tuple[float, float] = (0.7, 1.2)) -> list[Item]:
    """A card as the shop cuts it, scaled to `box`, with a shadow."""
    scale = box.width / drawing.size.width
    shadow = shape_outline(drawing.shape, box._replace(x=box.x + drop[0], y=box.y + drop[1]), 0, corners * scale)
    paper = shape_outline(drawing.shape, box, -0.1, corners * scale)
    card = drawing.placed(moved(box.x, box.y, scale), drawing.outline(0, corners))
    return [Shape(shadow, _SHADOW), Shape(paper, WHITE), card]


def _columns(count: int, pitch: Size) -> int:
    """As many as make a landscape picture with few empty places."""

    def badness(columns: int) -> float:
        rows = math.ceil(count / columns)
        return abs(math.log(columns * pitch.width / (rows * pitch.height) / 1.4)) + 4 * (columns * rows - count) / count

    return min(range(1, count + 1), key=badness)


def _counts(context: DrawContext, piles: Sequence[ProofPile]) -> list[str]:
    """In the words of the box, since a game may call its cards tiles."""
    words = context.deck.words
    totals = Counter(one.noun for one in piles for face in one.faces for _ in range(face.card.count))
    with_rules = {one.noun for one in piles if one.has_rules_card}
    return [
        (plural(total, noun) if noun == "piece" else words.counted(f"box.{noun}s", total))
        + (f" ({words.number(total - 1)} + {words('box.rules_card')})" if noun in with_rules else "")
        for noun, total in totals.items()
    ]


def _label(context: DrawContext, one: ProofPile, box: Box) -> list[Item]:
    pile = one.pile
    facts = ["" if pile.is_tokens else pile.name, *_counts(context, [one]), pile.measure]
    if all(face.back is face.front for face in one.faces):
        facts.append("the same on both sides")
    if one.is_left_out:
        facts.append("NOT IN THE ORDER: print it at home")
    text = "  ·  ".join(filter(None, facts))
    style = Style(13, bold=True, colour=PALETTE["red"] if one.is_left_out else INK)
    words = context.text(text, box, style, Origin("the pile's name", pile.place), floor=2)
    return [*words, Shape(line(box.x, box.bottom, box.right, box.bottom), None, _SHADOW, 0.4)]


def _heading(context: DrawContext, box: Box, counts: list[str], tokens: Sequence[Face], unit: float) -> list[Item]:
    deck = context.deck
    items: list[Item] = []
    right = box.right
    scale = min([1, *(min(box.height, box.width / 3 / len(tokens)) / max(face.front.size) for face in tokens)])
    for token, drawing, _ in reversed(tokens):
        width, height = (side * scale for side in drawing.size)
        place = Box(right - width, box.centre[1] - height / 2, width, height)
        items += _with_shadow(drawing, place, 0, (0.4, 0.7))
        items += _badge(context, token.count, place.right, place.y + 2 * unit, unit * 0.8)
        right -= width + 8 * unit * scale
    title = Box(box.x, box.y, right - box.x, box.height * 0.68)
    under = Box(box.x, title.bottom, title.width, box.height * 0.32)
    origin = Origin("the deck's title", deck.place_of("title"))
    items += context.text(
        parse_markup(deck.title, context.icons), title, Style(44 * unit, "display", line_height=1), origin, floor=2
    )
    caption = parse_markup("  ·  ".join(filter(None, [deck.subtitle, *counts])), context.icons)
    origin = Origin("the deck's subtitle", deck.place_of("subtitle"))
    return items + context.text(caption, under, Style(14 * unit, bold=True, colour=PALETTE["red"]), origin, floor=2)


def _badge(context: DrawContext, count: int, x: float, y: float, unit: float) -> list[Item]:
    box = Box(x - 8 * unit, y - 3 * unit, 11 * unit, 7 * unit)
    style = Style(14 * unit, "display", colour=CREAM, align="centre", line_height=1)
    words = context.text(
        f"×{count}", box.grown(-0.8 * unit), style, Origin("a count", context.deck.place_of()), floor=1
    )
    return [Shape(rectangle(box, box.height), INK, TABLE, 0.6 * unit), *words]


def _with_guides(context: DrawContext, drawing: Drawing, box: Box, pile: Pile, corners: float) -> list[Item]:
    shop, scale = context.deck.print.shop, box.width / drawing.size.width
    items: list[Item] = [
        Shape(drawing.outline(shop.bleed), WHITE, BLACK, 0.1 / scale),
        drawing.placed(IDENTITY, drawing.outline(shop.bleed)),
        Shape(drawing.outline(0, corners), None, _TRIM_LINE, 0.35 / scale),
    ]
    if not pile.is_tokens:
        items.append(Shape(drawing.outline(-shop.safe_margin), None, _SAFE_LINE, 0.35 / scale, dash=(1.5, 1)))
    return [Group(items, moved(box.x, box.y, scale))]
