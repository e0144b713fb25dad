"""Every different card, back and token in one picture."""

import math
from collections import Counter
from collections.abc import Sequence

from deckgen.base.colours import BLACK, CREAM, INK, PALETTE, WHITE, Colour
from deckgen.base.problems import plural
from deckgen.base.units import Size
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.faces.artist import Face
from deckgen.draw.sheets.tokens import TokenFace
from deckgen.draw.text.markup import parse_markup
from deckgen.draw.text.typesetter import Style
from deckgen.model.drawing import Box, Drawing, Item, Shape, ellipse, moved, rectangle

TABLE = Colour(0xF3, 0xE7, 0xD0)
_SHADOW = TABLE.mixed(INK, 0.22)
_TRIM_LINE, _SAFE_LINE = Colour(230, 0, 126), Colour(0, 160, 227)
_CORNERS = 3.0


def proof_sheet(
    context: DrawContext, faces: Sequence[Face], tokens: Sequence[TokenFace], guides: bool = False
) -> Drawing:
    """With `guides`, cards show their bleed, a pink trim line and a blue safe line."""
    deck = context.deck
    shown = {face.front.key: face.front for face in faces}
    copies = Counter(face.front.key for face in faces for _ in range(face.card.count))
    shown |= {face.back.key: face.back for face in faces if face.back and face.back.key not in shown}

    unit = min(deck.size) / 63.5
    gap = 7 * unit + (2 * deck.print.shop.bleed if guides else 0)
    edge, heading = 14 * unit, 24 * unit
    pitch = Size(deck.size.width + gap, deck.size.height + gap)
    columns, rows = _grid_shape(len(shown), pitch)
    width = max(columns * pitch.width - gap, 200 * unit) + 2 * edge
    size = Size(width, rows * pitch.height - gap + heading + 2 * edge)
    items: list[Item] = [Shape(rectangle(Box(0, 0, *size).grown(1)), TABLE)]
    items += _heading(context, Box(edge, edge * 0.7, width - 2 * edge, heading * 0.85), faces, tokens, unit)
    for index, drawing in enumerate(shown.values()):
        row, column = divmod(index, columns)
        in_row = min(columns, len(shown) - row * columns)
        x = (width - in_row * pitch.width + gap) / 2 + column * pitch.width
        box = Box(x, edge + heading + row * pitch.height, *deck.size)
        items += _with_guides(context, drawing, box) if guides else card_with_shadow(drawing, box)
        if copies[drawing.key] > 1:
            items += _badge(context, copies[drawing.key], box.right, box.y, unit)
    return Drawing(size, items)


def card_with_shadow(drawing: Drawing, box: Box) -> list[Item]:
    """A card as the shop cuts it, with a shadow."""
    shadow = Box(box.x + 0.7, box.y + 1.2, box.width, box.height)
    card = drawing.placed(moved(box.x, box.y), rectangle(Box(0, 0, *drawing.size), _CORNERS))
    return [Shape(rectangle(shadow, _CORNERS), _SHADOW), Shape(rectangle(box.grown(-0.1), _CORNERS), WHITE), card]


def _grid_shape(count: int, pitch: Size) -> tuple[int, int]:
    """Columns and rows that make a landscape picture with few empty places."""

    def badness(columns: int) -> float:
        rows = math.ceil(count / columns)
        return abs(math.log(columns * pitch.width / (rows * pitch.height) / 1.4)) + 4 * (columns * rows - count) / count

    columns = min(range(1, count + 1), key=badness)
    return columns, math.ceil(count / columns)


def _heading(
    context: DrawContext, box: Box, faces: Sequence[Face], tokens: Sequence[TokenFace], unit: float
) -> list[Item]:
    deck = context.deck
    items: list[Item] = []
    right = box.right
    scale = min([1, *(min(box.height, box.width / 3 / len(tokens)) / face.token.diameter for face in tokens)])
    for token, drawing in reversed(tokens):
        side = token.diameter * scale
        place = Box(right - side, box.centre[1] - side / 2, side, side)
        shadow = place._replace(x=place.x + 0.4, y=place.y + 0.7)
        items += [Shape(ellipse(shadow), _SHADOW), Shape(ellipse(place), WHITE)]
        items.append(drawing.placed(moved(place.x, place.y, scale), ellipse(Box(0, 0, *drawing.size))))
        items += _badge(context, token.count, place.right, place.y + 2 * unit, unit * 0.8)
        right -= side + 8 * unit * scale
    counts = [plural(sum(face.card.count for face in faces), "card")]
    counts += [plural(sum(face.token.count for face in tokens), "token")] if tokens else []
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


def _with_guides(context: DrawContext, drawing: Drawing, box: Box) -> list[Item]:
    shop = context.deck.print.shop
    return [
        Shape(rectangle(box.grown(shop.bleed)), WHITE, BLACK, 0.1),
        drawing.placed(moved(box.x, box.y), rectangle(Box(0, 0, *drawing.size).grown(shop.bleed))),
        Shape(rectangle(box, _CORNERS), None, _TRIM_LINE, 0.35),
        Shape(rectangle(box.grown(-shop.safe_margin)), None, _SAFE_LINE, 0.35, dash=(1.5, 1)),
    ]
