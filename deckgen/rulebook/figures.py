"""Small pictures of the deck's cards and tokens, and the drawn figures, such as the score track."""

import math
from dataclasses import replace

from deckgen.base.colours import CREAM, INK, PALETTE, WHITE, readable_ink
from deckgen.base.problems import BadInput, suggest
from deckgen.base.units import Size, normal_key
from deckgen.draw.faces.crowd import heads_in, person_disc
from deckgen.draw.pictures.qr import qr_code
from deckgen.games import GAMES, Ring, ScoreTrack, Seats
from deckgen.model.drawing import (
    Box,
    Drawing,
    Group,
    Item,
    Shape,
    Text,
    ellipse,
    line,
    moved,
    polygon,
    rectangle,
    shape_outline,
    walk,
)
from deckgen.model.geometry import text_outline
from deckgen.rulebook.formatter import BookInputs, Formatter
from deckgen.rulebook.pagination import OUTLINE, RULE

_CORNERS = 0.055  # of the shorter side
_EDGE = 0.25

_SEAT_COLOURS = tuple(PALETTE[name] for name in ("red", "yellow", "teal", "blue", "pink", "green"))
_MOST_TRACK_ROWS = 12
_MOST_TRACK_POINTS = 10


def card_named(inputs: BookInputs, name: str) -> Drawing:
    """The front of the card with this identity, name or kind; or the deck's back."""
    return inputs.as_picture(_find_card(inputs, name))


def _find_card(inputs: BookInputs, name: str) -> Drawing:
    if name in inputs.faces:
        return inputs.faces[name].front
    faces, wanted = list(inputs.faces.values()), normal_key(name)
    if wanted == "back":
        pile = inputs.context.deck.main_pile
        backs = (face.back for face in faces if face.back and face.card.pile == pile)
        return next(backs, Drawing(pile.size, [], shape=pile.shape))
    for attribute in ("identity", "name", "kind"):
        for face in faces:
            if wanted and normal_key(getattr(face.card, attribute)) == wanted:
                return face.front
    names = dict.fromkeys(text for face in faces[:200] for text in (face.card.name, face.card.kind) if text)
    raise BadInput("unknown-card", f'there is no card called "{name}"', suggest(name, [*names, "back"]))


def top_of_pile(inputs: BookInputs, name: str) -> Drawing:
    """The back of its first card, or the front if that has none."""
    for card, front, back in inputs.faces.values():
        if card.pile.name and normal_key(card.pile.name) == normal_key(name):
            return inputs.as_picture(back or front)
    names = [pile.name for pile in inputs.context.deck.piles if pile.name]
    hint = suggest(name, names) if names else "give a number of cards, as in pile:2"
    raise BadInput("bad-markdown", f'there is no pile called "{name}"', hint)


def token_worth(inputs: BookInputs, value: str) -> Drawing:
    """Or else the token of that name."""
    worth = {face.card.get(key).strip(): face for key in ("name", "value") for face in inputs.tokens}
    worth.pop("", None)
    if value.strip() not in worth:
        hint = suggest(value, worth) if worth else "give the deck some `tokens`, each with a `value`"
        raise BadInput("unknown-card", f'there is no token worth "{value}"', hint)
    return inputs.as_picture(worth[value.strip()].front)


def face_in_seat(inputs: BookInputs, seat: str, side: float) -> Drawing:
    person = next((one for one in inputs.context.deck.people if str(one.seat) == seat.strip()), None)
    if person is None:
        raise BadInput("unknown-card", f'nobody has the seat "{seat}"', "use the `seat` of one of the `people`")
    # Taking it from a card saves preparing the photo again.
    heads = (head for face in inputs.faces.values() for head in heads_in(face.front.items))
    drawn = next((head.disc for head in heads if head.person is person), None)
    disc = drawn or person_disc(inputs.context, person, side, inputs.theme.low_ink)
    return inputs.as_picture(Drawing(Size(side, side), [Group(disc.items, moved(0, 0, side / disc.bounds.width))]))


def card_box(drawing: Drawing, width: float) -> Box:
    """The size of a card that is to look about as big as a poker card of this width."""
    scale = min(width / drawing.size.width, 1.45 * width / drawing.size.height)
    return Box(0, 0, drawing.size.width * scale, drawing.size.height * scale)


def small_card(drawing: Drawing, box: Box) -> Group:
    scale, corners = box.width / drawing.size.width, min(drawing.size) * _CORNERS
    outline = shape_outline(drawing.shape, box, corners=corners * scale)
    face = drawing.placed(moved(box.x, box.y, scale), drawing.outline(corners=corners))
    return Group([Shape(outline, WHITE), face, Shape(outline, None, INK, _EDGE)])


def outlined(drawing: Drawing) -> Drawing:
    """With its text as paths, so that a shop's preflight does not take a small picture of a card for small type."""

    def drawn(item: Item) -> Item:
        if isinstance(item, Text):
            return Shape(text_outline(item), item.colour)
        if isinstance(item, Group) and any(isinstance(mark, Text) for mark, _ in walk(item.items)):
            return replace(item, items=[*map(drawn, item.items)], key=item.key and f"{item.key} outlined")
        return item

    return replace(drawing, items=[*map(drawn, drawing.items)], key=drawing.key and f"{drawing.key} outlined")


def figure(formatter: Formatter, name: str, width: float | None, room: float) -> Drawing:
    """The deck's own game's figure of this name, else one that every deck has, else another game's."""
    deck = formatter.deck

    def wide(usual: float) -> float:
        return min(width or usual * formatter.scale, room)

    figures = {name: make for game in GAMES.values() for name, make in game.figures.items() if name != "score-track"}
    figures.update(GAMES[deck.game].figures if deck.game else {})
    if name not in figures:
        if name == "qr":
            return _link_code(formatter, wide(28))
        if name == "score-track":
            return score_grid(formatter, min(width or room, room), 14)
        hint = suggest(name, dict.fromkeys([*figures, "qr", "score-track"]))
        raise BadInput("bad-markdown", f'there is no figure called "{name}"', hint)
    wanted = figures[name](deck)
    if isinstance(wanted, Ring):
        return _ring(formatter, wanted, wide(92))
    if isinstance(wanted, Seats):
        return _seats(formatter, wanted.players, wide(34))
    return _score_track(formatter, wanted, min(width or room, room))


def _ring(formatter: Formatter, ring: Ring, width: float) -> Drawing:
    faces, theme = [card_named(formatter.inputs, name) for name in ring.cards], formatter.theme
    card = card_box(faces[0], width * 0.15)
    across, down = (width - card.width) / 2, width * 0.35
    step, middle = 2 * math.pi / len(faces), down + card.height / 2

    def at(turn: float) -> tuple[float, float]:
        return width / 2 + across * math.sin(turn * step), middle - down * math.cos(turn * step)

    def card_at(turn: int) -> Box:
        x, y = at(turn)
        return card._replace(x=x - card.width / 2, y=y - card.height / 2)

    path = Box(width / 2 - across, middle - down, 2 * across, 2 * down)
    items: list[Item] = [Shape(ellipse(path), theme.fill(CREAM), theme.accent, width * 0.011)]
    for turn, face in enumerate(faces):
        # The arrow goes in the middle of the part of the ring that shows between this card and the next.
        steps = [turn + part / 40 for part in range(41)]
        showing = [one for one in steps if not any(card_at(n).holds(*at(one)) for n in (turn, turn + 1))] or steps
        along = (showing[0] + showing[-1]) / 2 - 0.02
        (from_x, from_y), (to_x, to_y) = at(along), at(along + 0.01)
        items.append(_arrowhead(from_x, from_y, math.atan2(to_y - from_y, to_x - from_x), width * 0.022, formatter))
        items.append(small_card(face, card_at(turn)))
    words = Box(width * 0.28, middle - width * 0.12, width * 0.44, width * 0.24)
    items += formatter.label(formatter.deck.words("rulebook.cycle"), words, width * 0.16)
    return Drawing(Size(width, 2 * middle), items)


def _seats(formatter: Formatter, players: int, width: float) -> Drawing:
    players = min(max(players - players % 2, 4), 2 * len(_SEAT_COLOURS))
    middle, seat = width / 2, width * 0.095
    table = Box(0, 0, width, width).grown(-seat * 1.5)
    items: list[Item] = [Shape(ellipse(table), formatter.theme.fill(CREAM), INK, OUTLINE)]
    chairs: list[Item] = []
    for number in range(players):
        team, angle = number % (players // 2), 2 * math.pi * number / players
        x, y = middle + (middle - seat) * math.sin(angle), middle - (middle - seat) * math.cos(angle)
        colour, box = _SEAT_COLOURS[team], Box(x, y, 0, 0).grown(seat)
        items.append(Shape(line(middle, middle, x, y), None, colour, width * 0.018))
        chairs += [Shape(ellipse(box), colour, INK, OUTLINE)]
        chairs += formatter.label(_team_letter(formatter, team), box, seat * 3.8, readable_ink(colour))
    return Drawing(Size(width, width), [*items, *chairs])


def _score_track(formatter: Formatter, track: ScoreTrack, width: float) -> Drawing:
    sides, points, words = min(track.sides, _MOST_TRACK_ROWS), track.points, formatter.deck.words
    columns = 2 if points <= 4 else 1
    rows, pitch = math.ceil(sides / columns), (10.5 if sides <= 3 * columns else 7.5) * formatter.scale
    each = (width - 3 * (columns - 1)) / columns
    items: list[Item] = []
    for number in range(sides):
        box = Box(number // rows * (each + 3), number % rows * pitch, each, pitch - 1.6)
        items.append(Shape(rectangle(box, box.height), WHITE, INK, OUTLINE))
        letter = _team_letter(formatter, number)
        name = words("rulebook.team", letter=letter) if track.in_teams else words("rulebook.name")
        items += formatter.label(name, Box(box.x + 3, box.y, 20, box.height), 7, RULE.mixed(INK, 0.5), "left")
        side = box.height - 1.8
        for point in range(points, 0, -1) if points <= _MOST_TRACK_POINTS else ():
            spot = Box(box.right - (points - point + 1) * (side + 0.9), box.y + 0.9, side, side)
            fill = PALETTE["yellow"] if point == points else CREAM
            items += [Shape(ellipse(spot), formatter.theme.fill(fill), INK, OUTLINE)]
            items += formatter.label(str(point), spot, side * 1.7)
    return Drawing(Size(width, rows * pitch - 1.6), items)


def score_grid(formatter: Formatter, width: float, rows: int) -> Drawing:
    """A blank table: names across the top, and a numbered row for each round."""
    pitch, stub, theme = 7.5 * formatter.scale, 15 * formatter.scale, formatter.theme
    box = Box(0, 0, width, pitch * (rows + 1))
    across = [line(0, pitch * row, width, pitch * row) for row in range(1, rows + 1)]
    down = [line(x, 0, x, box.height) for x in (stub + (width - stub) * column / 6 for column in range(6))]
    items: list[Item] = [
        Shape(rectangle(box, 2), WHITE),
        Shape(rectangle(Box(0, 0, width, pitch), 2), theme.fill(CREAM)),
    ]
    items.append(Shape(tuple(part for rule in (*across, *down) for part in rule), None, RULE, 0.2))
    items += [Shape(across[0], None, INK, OUTLINE), Shape(rectangle(box, 2), None, INK, OUTLINE)]
    for row in range(rows + 1):
        label = str(row) if row else formatter.deck.words("rulebook.score_row")
        items += formatter.label(label, Box(0.5, row * pitch, stub - 1, pitch), formatter.size, theme.accent)
    return Drawing(Size(width, box.height), items)


def _link_code(formatter: Formatter, width: float) -> Drawing:
    link = formatter.deck.link
    if not link:
        raise BadInput("no-link", "there is no link to make a QR code of", "give the deck a `link`")
    return Drawing(Size(width, width), qr_code(link, Box(0, 0, width, width)))


def _team_letter(formatter: Formatter, team: int) -> str:
    return formatter.deck.words("rulebook.team_letters")[team : team + 1] or str(team + 1)


def _arrowhead(x: float, y: float, angle: float, size: float, formatter: Formatter) -> Shape:
    corners = [(x + size * math.cos(angle + turn), y + size * math.sin(angle + turn)) for turn in (0, 2.2, -2.2)]
    return Shape(polygon(*corners), formatter.theme.accent, formatter.theme.accent, size * 0.3, join=1)
