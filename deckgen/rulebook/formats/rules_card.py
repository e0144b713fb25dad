"""The rules in brief, on the two sides of one card."""

from collections.abc import Sequence

from deckgen.cache import digest
from deckgen.colours import CREAM
from deckgen.draw.faces.artist import LEAST_BLEED, Face
from deckgen.drawing import Box, Drawing, Item, Shape, Text, rectangle, walk
from deckgen.layout import Layout
from deckgen.model import Card
from deckgen.problems import Value
from deckgen.rulebook.formats.cover import house_art
from deckgen.rulebook.formats.panels import fill_panels
from deckgen.rulebook.layout.formatter import BookInputs
from deckgen.rulebook.layout.strips import stacked, tops_of
from deckgen.rulebook.markdown.document import Block
from deckgen.rulebook.theme import trimming

_SAFE = 4.0
_BAND = 2.8
_SMALLEST_FIGURE = 14.0
_FIGURES = {"danger-llamas": ("safety-steve", "llama"), "llama": ("numbers/1", "numbers/llama")}


def rules_card_face(inputs: BookInputs, blocks: Sequence[Block]) -> Face:
    deck = inputs.context.deck
    shop, place = deck.print.shop, deck.place_of("print.rules_card", "size", "game")
    bleed, trim = max(LEAST_BLEED, shop.bleed, deck.print.sheet_bleed or 0), Box(0, 0, *deck.size)
    text = trim.grown(-max(_SAFE, shop.safe_margin) - 0.2)
    filled = fill_panels(inputs, blocks, text, 2) if blocks else None
    if blocks and not filled:
        message, hint = f"the rules do not fit on a {deck.size} card, even at 6 pt", "turn off `rules_card`"
        inputs.context.problems.error("text-overflow", message, place, f"{hint}, or use a larger `size`")
    sides = []
    for number, strips in enumerate([*(filled.pages if filled else []), [], []][:2]):
        items: list[Item] = [Shape(rectangle(trim.grown(bleed)), inputs.theme.ground(CREAM))]
        items += trimming(inputs.theme, Box(-bleed, -bleed, trim.width + 2 * bleed, bleed + _BAND), 5)
        items += stacked(strips, text.x, text.y, text.height)
        if filled and strips and (room := text.height - tops_of(strips, text.height)[-1] - 7) > _SMALLEST_FIGURE:
            side = min(room, text.width * 0.7)
            frame = Box(trim.centre[0] - side / 2, trim.bottom - _BAND - side + 0.2, side, side)
            items += house_art(filled.formatter, _FIGURES[inputs.theme.game][number], frame)
        items += trimming(inputs.theme, Box(-bleed, trim.bottom - _BAND, trim.width + 2 * bleed, bleed + _BAND), 5)
        key = digest(
            f"rules card {deck.game} {number} {deck.size} {bleed} {inputs.theme.low_ink}",
            inputs.context.own_icons_key,
            _wording(items),
        )
        sides.append(Drawing(deck.size, items, bleed, key))
    layout = Layout("rules-card", place, ())
    return Face(Card("rules-card", "", 1, {"name": Value("Rules", place)}, place, layout, layout), *sides)


def _wording(items: Sequence[Item]) -> str:
    return "\n".join(
        f"{matrix.apply(item.x, item.y)} {item.size} {[word.text for word in item.words]}"
        for item, matrix in walk(items)
        if isinstance(item, Text)
    )
