"""The rules in brief, on the two sides of one card."""

from collections.abc import Sequence
from dataclasses import replace

from deckgen.colours import CREAM
from deckgen.draw.faces.artist import LEAST_BLEED, Face
from deckgen.draw.pictures.framing import Page
from deckgen.drawing import Box, Drawing, Item, Shape, rectangle
from deckgen.layout import Layout
from deckgen.model import Card
from deckgen.problems import NO_RULES_CARD, Value
from deckgen.rulebook.formats.panels import fill_panels, report_left_out
from deckgen.rulebook.layout.formatter import BOOK_TYPE, BookInputs, Formatter
from deckgen.rulebook.layout.ornaments import band, standing
from deckgen.rulebook.layout.strips import stacked, tops_of
from deckgen.rulebook.markdown.document import Block

_SAFE = 4.0
_BAND = 2.8
_SMALLEST_FIGURE = 14.0


def rules_card_face(inputs: BookInputs, blocks: Sequence[Block]) -> Face:
    deck = inputs.context.deck
    shop, place = deck.print.shop, deck.place_of("print.rules_card", "size", "game")
    bleed, trim = max(LEAST_BLEED, shop.bleed, deck.print.sheet_bleed or 0), Box(0, 0, *deck.size)
    text = trim.grown(-max(_SAFE, shop.safe_margin) - 0.2)
    filled = fill_panels(inputs, blocks, text, 2) if blocks else None
    if filled:
        report_left_out(filled, "the rules card")
    elif blocks:
        message = f"the rules do not fit on a {deck.size} card, even at 6 pt"
        fix = replace(NO_RULES_CARD, text="turn off `rules_card`")
        inputs.context.problems.error("text-overflow", message, place, "use a larger card size", fixes=[fix])
    sides, page, formatter = [], Page(deck.size, bleed), Formatter(inputs, BOOK_TYPE, text.height)
    for number, strips in enumerate([*(filled.pages if filled else []), [], []][:2]):
        items: list[Item] = [Shape(rectangle(trim.grown(bleed)), inputs.theme.fill(CREAM))]
        items += band(formatter, Box(0, 0, trim.width, _BAND), page=page)
        items += stacked(strips, text.x, text.y, text.height)
        if strips and (room := text.height - tops_of(strips, text.height)[-1] - 7) > _SMALLEST_FIGURE:
            side = min(room, text.width * 0.7)
            frame = Box(trim.centre[0] - side / 2, trim.bottom - _BAND - side + 0.2, side, side)
            items += standing(formatter, inputs.theme.fields.get(("left_figure", "mascot")[number]), frame)
        items += band(formatter, Box(0, trim.bottom - _BAND, trim.width, _BAND), page=page)
        sides.append(Drawing(deck.size, items, bleed, f"rules card {number} {inputs.theme.low_ink}"))
    layout = Layout("rules-card", place, ())
    return Face(Card("rules-card", "", 1, {"name": Value("Rules", place)}, place, layout, layout), *sides)
