"""The drawn figures, each at the width that it is given."""

import math
from collections.abc import Callable

from deckgen.colours import CREAM, INK, PALETTE, WHITE, readable_ink
from deckgen.draw.pictures.qr import qr_code
from deckgen.drawing import Box, Drawing, Item, Shape, ellipse, line, polygon, rectangle
from deckgen.games.danger_llamas.deal import table_sizes
from deckgen.games.llama.rules import FOLLOWS, RANKS
from deckgen.problems import BadInput
from deckgen.rulebook.facts import rank_cards
from deckgen.rulebook.layout.card_pictures import card_box, card_named, small_card
from deckgen.rulebook.layout.formatter import Formatter
from deckgen.rulebook.theme import OUTLINE, RULE, SEAT_COLOURS
from deckgen.units import Size

_MOST_TRACK_ROWS = 12
_MOST_TRACK_POINTS = 10


def cycle(formatter: Formatter, width: float) -> Drawing:
    """L.L.A.M.A.'s seven ranks in a ring, each with an arrow to the one that follows."""
    cards, theme = rank_cards(formatter.deck), formatter.theme
    faces = {rank: card_named(formatter.inputs, cards.get(rank, str(rank))) for rank in RANKS}
    card = card_box(faces[1], width * 0.15)
    across, down = (width - card.width) / 2, width * 0.35
    step, middle = 2 * math.pi / len(RANKS), down + card.height / 2

    def at(turn: float) -> tuple[float, float]:
        return width / 2 + across * math.sin(turn * step), middle - down * math.cos(turn * step)

    ring = Box(width / 2 - across, middle - down, 2 * across, 2 * down)
    items: list[Item] = [Shape(ellipse(ring), theme.ground(CREAM), theme.accent, width * 0.011)]
    rank = RANKS[-1]
    for turn in range(len(RANKS)):
        x, y = at(turn)
        along = _in_the_open(at, turn, card)
        (from_x, from_y), (to_x, to_y) = at(along), at(along + 0.01)
        items.append(_arrowhead(from_x, from_y, math.atan2(to_y - from_y, to_x - from_x), width * 0.022, formatter))
        items.append(small_card(faces[rank], card._replace(x=x - card.width / 2, y=y - card.height / 2)))
        rank = FOLLOWS[rank]
    words = Box(width * 0.28, middle - width * 0.12, width * 0.44, width * 0.24)
    items += formatter.label("The same,\nor one step on", words, width * 0.16)
    return Drawing(Size(width, 2 * middle), items)


def seats(formatter: Formatter, width: float) -> Drawing:
    """A table of teams, with a line from each player to their partner."""
    players = min(table_sizes(formatter.deck.rules) or [8], key=lambda count: abs(count - 8))
    players = min(max(players - players % 2, 4), 2 * len(SEAT_COLOURS))
    middle, seat = width / 2, width * 0.095
    table = Box(0, 0, width, width).grown(-seat * 1.5)
    items: list[Item] = [Shape(ellipse(table), formatter.theme.ground(CREAM), INK, OUTLINE)]
    chairs: list[Item] = []
    for number in range(players):
        team, angle = number % (players // 2), 2 * math.pi * number / players
        x, y = middle + (middle - seat) * math.sin(angle), middle - (middle - seat) * math.cos(angle)
        colour, box = SEAT_COLOURS[team], Box(x, y, 0, 0).grown(seat)
        items.append(Shape(line(middle, middle, x, y), None, colour, width * 0.018))
        chairs += [Shape(ellipse(box), colour, INK, OUTLINE)]
        chairs += formatter.label("ABCDEF"[team], box, seat * 3.8, readable_ink(colour))
    return Drawing(Size(width, width), [*items, *chairs])


def score_track(formatter: Formatter, width: float) -> Drawing:
    """Danger Llamas: a place to tick off each side's points. Otherwise a grid, with a row for each round."""
    deck = formatter.deck
    if deck.game != "danger-llamas":
        return score_grid(formatter, width, 14)
    teams, points = "teams" in deck.rules.wrinkles, deck.rules.points_to_win
    sides = min(max(table_sizes(deck.rules), default=6) // (2 if teams else 1), _MOST_TRACK_ROWS)
    columns = 2 if points <= 4 else 1
    rows, pitch = math.ceil(sides / columns), (10.5 if sides <= 3 * columns else 7.5) * formatter.scale
    each = (width - 3 * (columns - 1)) / columns
    items: list[Item] = []
    for number in range(sides):
        box = Box(number // rows * (each + 3), number % rows * pitch, each, pitch - 1.6)
        items.append(Shape(rectangle(box, box.height), WHITE, INK, OUTLINE))
        name = Box(box.x + 3, box.y, 20, box.height)
        items += formatter.label(
            f"Team {'ABCDEFGHIJKL'[number]}" if teams else "Name", name, 7, RULE.mixed(INK, 0.5), "left"
        )
        side = box.height - 1.8
        for point in range(points, max(points - _MOST_TRACK_POINTS, 0), -1) if points <= _MOST_TRACK_POINTS else ():
            spot = Box(box.right - (points - point + 1) * (side + 0.9), box.y + 0.9, side, side)
            fill = PALETTE["yellow"] if point == points else CREAM
            items += [Shape(ellipse(spot), formatter.theme.ground(fill), INK, OUTLINE)]
            items += formatter.label(str(point), spot, side * 1.7)
    return Drawing(Size(width, rows * pitch - 1.6), items)


def score_grid(formatter: Formatter, width: float, rows: int, first: str = "Round") -> Drawing:
    """A blank table: names across the top, and a numbered row for each round."""
    pitch, stub, theme = 7.5 * formatter.scale, 15 * formatter.scale, formatter.theme
    box = Box(0, 0, width, pitch * (rows + 1))
    across = [line(0, pitch * row, width, pitch * row) for row in range(1, rows + 1)]
    down = [line(x, 0, x, box.height) for x in (stub + (width - stub) * column / 6 for column in range(6))]
    items: list[Item] = [
        Shape(rectangle(box, 2), WHITE),
        Shape(rectangle(Box(0, 0, width, pitch), 2), theme.ground(CREAM)),
    ]
    items.append(Shape(tuple(part for rule in (*across, *down) for part in rule), None, RULE, 0.2))
    items += [Shape(across[0], None, INK, OUTLINE), Shape(rectangle(box, 2), None, INK, OUTLINE)]
    for row in range(rows + 1):
        items += formatter.label(
            str(row or first), Box(0.5, row * pitch, stub - 1, pitch), formatter.size, theme.accent
        )
    return Drawing(Size(width, box.height), items)


def link_code(formatter: Formatter, width: float) -> Drawing:
    link = formatter.deck.link
    if not link:
        raise BadInput("no-link", "there is no link to make a QR code of", "give the deck a `link`")
    return Drawing(Size(width, width), qr_code(link, Box(0, 0, width, width)))


def _in_the_open(at: Callable[[float], tuple[float, float]], turn: int, card: Box) -> float:
    """The middle of the stretch of the ring that shows between one card and the next."""
    cards = [card._replace(x=x - card.width / 2, y=y - card.height / 2) for x, y in (at(turn), at(turn + 1))]
    steps = [turn + step / 40 for step in range(41)]
    showing = [step for step in steps if not any(box.holds(*at(step)) for box in cards)] or steps
    return (showing[0] + showing[-1]) / 2 - 0.02


def _arrowhead(x: float, y: float, angle: float, size: float, formatter: Formatter) -> Shape:
    corners = [(x + size * math.cos(angle + turn), y + size * math.sin(angle + turn)) for turn in (0, 2.2, -2.2)]
    return Shape(polygon(*corners), formatter.theme.accent, formatter.theme.accent, size * 0.3, join=1)


# With the width that each takes unless told otherwise.
FIGURES: dict[str, tuple[Callable[[Formatter, float], Drawing], float]] = {
    "cycle": (cycle, 92),
    "seats": (seats, 34),
    "score-track": (score_track, 1000),
    "qr": (link_code, 28),
}
