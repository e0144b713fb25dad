"""A fan of cards, a grid of faces or a heap of tokens, to show what is in a box."""

import math
from collections.abc import Sequence

from deckgen.colours import INK, WHITE, Colour
from deckgen.drawing import Box, Drawing, Group, Item, Matrix, Outline, Shape, ellipse, moved, rectangle, turned
from deckgen.geometry import union

_NEAREST_PIVOT = 1.3  # card heights below a card's top
_WIDEST_STEP = 0.85  # card widths from one to the next


def fan(cards: Sequence[Drawing], box: Box, spread: float, shadow: Colour | None) -> list[Item]:
    """Cards `spread` degrees apart, opened as far as suits the shape of `box`.

    When they overlap by more than half, the first is in the middle and on top. Otherwise they run from left to right.
    """
    trim, count = Box(0, 0, *cards[0].size), len(cards)
    angle = math.radians(max(spread, 0.1))

    def turns(pivot: float) -> list[Matrix]:
        return [
            turned((index - (count - 1) / 2) * math.degrees(angle), trim.width / 2, pivot) for index in range(count)
        ]

    def is_too_wide(pivot: float) -> bool:
        whole = union(turn.bounds(trim) for turn in turns(pivot)) or trim
        return whole.width * box.height > whole.height * box.width

    nearest = max(trim.height, trim.width * 1.2) * _NEAREST_PIVOT
    farthest = max(_WIDEST_STEP * trim.width / angle, nearest)
    pivots = [nearest + (farthest - nearest) * step / 24 for step in range(25)]
    pivot = next(filter(is_too_wide, pivots), farthest)
    placings = turns(pivot)
    fitting = _fitting([turn.bounds(trim) for turn in placings], box)
    pairs = list(zip(cards, placings, strict=True))
    if (pivot - trim.height / 2) * angle < trim.width / 2:
        inwards = sorted(range(count), key=lambda index: abs(index - (count - 1) / 2))
        pairs = [(card, placings[index]) for card, index in zip(cards, inwards, strict=True)][::-1]
    outline = rectangle(trim, min(trim.width, trim.height) / 16)
    return [item for card, turn in pairs for item in _lying(card, outline, turn.then(fitting), fitting.a, shadow)]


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


def grid(count: int, box: Box) -> list[Box]:
    """Equal squares in centred rows, as large as fit."""
    columns = max(
        range(1, count + 1), key=lambda across: min(box.width / across, box.height / math.ceil(count / across))
    )
    rows = math.ceil(count / columns)
    side, squares = min(box.width / columns, box.height / rows), []
    for row in range(rows):
        across = count // rows + (row < count % rows)
        x, y = box.centre[0] - across * side / 2, box.centre[1] + (row - rows / 2) * side
        squares += [Box(x + column * side, y, side, side).grown(-0.02 * side) for column in range(across)]
    return squares


def _fitting(boxes: Sequence[Box], room: Box) -> Matrix:
    whole = union(boxes) or room
    scale = min(room.width / whole.width, room.height / whole.height)
    return moved(room.centre[0] - whole.centre[0] * scale, room.centre[1] - whole.centre[1] * scale, scale)


def _lying(drawing: Drawing, outline: Outline, matrix: Matrix, scale: float, shadow: Colour | None) -> list[Item]:
    under = [Group([Shape(outline, shadow)], matrix.then(moved(0.5, 0.8)))] if shadow else []
    edge = Shape(outline, None, INK, 0.3 / scale, join=1)
    return [*under, Group([Shape(outline, WHITE)], matrix), drawing.placed(matrix, outline), Group([edge], matrix)]
