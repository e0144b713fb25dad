"""The deck's own cards and tokens, small, lying on the page."""

from deckgen.colours import INK, WHITE
from deckgen.drawing import Box, Drawing, Group, Item, Shape, Text, ellipse, moved, rectangle, turned, walk
from deckgen.glyphs import text_outline
from deckgen.problems import BadInput, suggest
from deckgen.rulebook.layout.formatter import BookInputs
from deckgen.units import normal_key

_CORNERS = 0.055  # of the shorter side
_EDGE = 0.25


def card_named(inputs: BookInputs, name: str) -> Drawing:
    """The front of the card with this identity, name or kind; or the deck's back."""
    drawing = _card_named(inputs, name)
    return outlined(drawing) if inputs.outlines_cards else drawing


def _card_named(inputs: BookInputs, name: str) -> Drawing:
    if name in inputs.faces:
        return inputs.faces[name].front
    faces, wanted = list(inputs.faces.values()), normal_key(name)
    if wanted == "back":
        return next((face.back for face in faces if face.back), Drawing(inputs.context.deck.size, []))
    for attribute in ("identity", "name", "kind"):
        for face in faces:
            if wanted and normal_key(getattr(face.card, attribute)) == wanted:
                return face.front
    names = dict.fromkeys(text for face in faces[:200] for text in (face.card.name, face.card.kind) if text)
    raise BadInput("unknown-card", f'there is no card called "{name}"', suggest(name, [*names, "back"]))


def token_worth(inputs: BookInputs, value: str) -> Drawing:
    worth = {face.token.values["value"].text.strip(): face for face in inputs.tokens if "value" in face.token.values}
    if value.strip() not in worth:
        hint = suggest(value, worth) if worth else "give the deck some `tokens`, each with a `value`"
        raise BadInput("unknown-card", f'there is no token worth "{value}"', hint)
    drawing = worth[value.strip()].drawing
    return outlined(drawing) if inputs.outlines_cards else drawing


def card_box(drawing: Drawing, width: float) -> Box:
    """The size of a card that is to look about as big as a poker card of this width."""
    scale = min(width / drawing.size.width, 1.45 * width / drawing.size.height)
    return Box(0, 0, drawing.size.width * scale, drawing.size.height * scale)


def small_card(drawing: Drawing, box: Box, degrees: float = 0) -> Item:
    scale, corners = box.width / drawing.size.width, min(drawing.size) * _CORNERS
    outline = rectangle(box, corners * scale)
    face = drawing.placed(moved(box.x, box.y, scale), rectangle(Box(0, 0, *drawing.size), corners))
    return Group([Shape(outline, WHITE), face, Shape(outline, None, INK, _EDGE)], turned(degrees, *box.centre))


def small_token(drawing: Drawing, box: Box) -> list[Item]:
    face = drawing.placed(moved(box.x, box.y, box.width / drawing.size.width), ellipse(Box(0, 0, *drawing.size)))
    return [Shape(ellipse(box), WHITE), face, Shape(ellipse(box), None, INK, _EDGE)]


def outlined(drawing: Drawing) -> Drawing:
    """With its text as paths, so that a shop's preflight does not take a small picture of a card for small type."""

    def drawn(item: Item) -> Item:
        if isinstance(item, Text):
            return Shape(text_outline(item), item.colour)
        if isinstance(item, Group) and any(isinstance(mark, Text) for mark, _ in walk(item.items)):
            return Group([*map(drawn, item.items)], item.matrix, item.clip, item.key and f"{item.key} outlined")
        return item

    return Drawing(drawing.size, [*map(drawn, drawing.items)], drawing.bleed, drawing.key and f"{drawing.key} outlined")
