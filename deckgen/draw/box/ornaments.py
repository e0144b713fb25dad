"""The box's decorations: rays, the band round its foot, a fan of cards and a heap of tokens."""

import math
from collections.abc import Sequence

from deckgen.colours import INK, WHITE, Colour
from deckgen.draw.box.themes import Theme
from deckgen.drawing import (
    Box,
    Drawing,
    Group,
    Item,
    Matrix,
    Outline,
    Shape,
    ellipse,
    line,
    moved,
    polygon,
    rectangle,
    turned,
)

_RAYS = 18
_FAN_STEP = 13.0  # degrees
_FAN_PIVOT = 1.3  # card heights below a card's top


def rays(x: float, y: float, reach: float, colour: Colour) -> Shape:
    def tip(step: float) -> tuple[float, float]:
        angle = 2 * math.pi * step / _RAYS
        return x + reach * math.sin(angle), y - reach * math.cos(angle)

    return Shape([part for ray in range(_RAYS) for part in polygon((x, y), tip(ray - 0.25), tip(ray + 0.25))], colour)


def band(theme: Theme, box: Box, bleed: float) -> list[Item]:
    """The trim along the foot of a wall. A whole number of repeats fills `box`, so it meets itself at each corner."""
    top, height, low = box.y, box.height, box.bottom + bleed
    count = max(round(box.width / (height * (1.7 if theme.trim == "hazard" else 1.05))), 1)
    pitch = box.width / count
    whole = Box(box.x - bleed, top, box.width + 2 * bleed, height + bleed)
    edge = Shape(line(whole.x, top, whole.right, top), None, INK, 0.25 if theme.low_ink else 0.6)
    items: list[Item] = [Shape(rectangle(whole), theme.colours[0] if theme.trim == "hazard" else theme.dark)]
    if theme.trim == "stripes":
        for index, colour in enumerate(theme.colours):
            y = top + index * height / len(theme.colours)
            items.append(Shape(rectangle(Box(whole.x, y, whole.width, low - y)), colour))
        return [*items, edge]
    for index in range(-1, count + 2):
        x, colour = box.x + index * pitch, theme.colours[index % len(theme.colours)]
        if theme.trim == "hazard":
            half, lean = pitch / 2, low - top
            stripe = polygon((x, top), (x + half, top), (x + half - lean, low), (x - lean, low))
            items.append(Shape(stripe, theme.colours[1]))
        else:
            items.append(Shape(polygon((x, top), (x + pitch, top), (x + pitch / 2, top + height * 0.85)), colour))
    return [*items, edge]


def fan(cards: Sequence[Drawing], box: Box, shadow: Colour | None) -> list[Item]:
    """Cards held as a hand, as large as fits in `box`, with the first one on top in the middle."""
    trim = Box(0, 0, *cards[0].size)
    places = sorted((index - (len(cards) - 1) / 2 for index in range(len(cards))), key=abs)
    pivot = max(trim.height, trim.width * 1.2) * _FAN_PIVOT
    turns = [turned(place * _FAN_STEP, trim.width / 2, pivot) for place in places]
    fitting = _fitting([turn.bounds(trim) for turn in turns], box)
    outline = rectangle(trim, min(trim.width, trim.height) / 16)
    items: list[Item] = []
    for card, turn in reversed(list(zip(cards, turns, strict=True))):
        items += _lying(card, outline, turn.then(fitting), fitting.a, shadow)
    return items


def heap(tokens: Sequence[Drawing], box: Box, shadow: Colour | None) -> list[Item]:
    """A rosette of tokens, with the last kind on top."""
    reach = max(token.size.width for token in tokens) * 0.85
    spots = [(1.2 * reach * math.cos(step * math.pi / 4), reach * math.sin(step * math.pi / 4)) for step in range(8)]
    chosen = [*(tokens[step % len(tokens)] for step in range(8)), tokens[-1]]
    boxes = [
        Box(x, y, 0, 0).grown(token.size.width / 2) for token, (x, y) in zip(chosen, [*spots, (0, 0)], strict=True)
    ]
    fitting = _fitting(boxes, box)
    items: list[Item] = []
    for index in (1, 3, 5, 7, 0, 2, 4, 6, 8):
        token, spot = chosen[index], boxes[index]
        matrix = moved(spot.x, spot.y).then(turned(16 * ((index + 2) % 3 - 1), *spot.centre)).then(fitting)
        items += _lying(token, ellipse(Box(0, 0, *token.size)), matrix, fitting.a, shadow)
    return items


def _fitting(boxes: Sequence[Box], room: Box) -> Matrix:
    whole = Box.around(corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom)))
    scale = min(room.width / whole.width, room.height / whole.height)
    return moved(room.centre[0] - whole.centre[0] * scale, room.centre[1] - whole.centre[1] * scale, scale)


def _lying(drawing: Drawing, outline: Outline, matrix: Matrix, scale: float, shadow: Colour | None) -> list[Item]:
    under = [Group([Shape(outline, shadow)], matrix.then(moved(0.5, 0.8)))] if shadow else []
    return [
        *under,
        Group([Shape(outline, WHITE)], matrix),
        drawing.placed(matrix, outline),
        Group([Shape(outline, None, INK, 0.35 / scale)], matrix),
    ]
