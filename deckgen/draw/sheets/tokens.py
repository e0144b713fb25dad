"""Round tokens, packed in rows for a home printer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deckgen.base.colours import Colour
from deckgen.base.problems import A3_PAPER, BadInput
from deckgen.base.units import Size
from deckgen.draw.context import DrawContext
from deckgen.draw.faces.artist import FaceArtist
from deckgen.draw.faces.parts import Component
from deckgen.draw.sheets.cards import footer, in_printing_order
from deckgen.draw.sheets.imposition import placing
from deckgen.model.deck import Token
from deckgen.model.drawing import Box, Drawing, Item, Shape, ellipse
from deckgen.model.settings import PrintSettings

_BLEED = 1.0
_GAP = 0.5
_FOOTER = 5.0
_CUT_LINE = Colour(140, 140, 140)  # shows on white and on black


class TokenFace(NamedTuple):
    token: Token
    drawing: Drawing


def token_faces(context: DrawContext, low_ink: bool = False) -> list[TokenFace]:
    tokens = (token for token in context.deck.tokens if token.count)
    return [TokenFace(token, token_face(context, token, token.diameter, low_ink)) for token in tokens]


def token_face(context: DrawContext, token: Token, diameter: float, low_ink: bool = False) -> Drawing:
    artist = FaceArtist(context, Size(diameter, diameter), low_ink, safe_margin=0)
    return artist.draw(token.layout, Component("a token", token.values, token.place))


def sheet_paper(settings: PrintSettings) -> Size:
    return Size(*sorted(settings.paper, reverse=settings.orientation == "landscape"))


def pack_tokens(faces: Sequence[TokenFace], settings: PrintSettings) -> list[list[tuple[Drawing, Box]]]:
    """Each sheet's tokens, with their cut circles' boxes."""
    paper = sheet_paper(settings)
    # The footer's room is left at both ends, since a back may be printed upside down.
    room = Box(0, _FOOTER, paper.width, paper.height - 2 * _FOOTER).grown(-settings.margin)
    sheets: list[list[tuple[Drawing, Box]]] = [[]]
    y = room.y
    for token, drawing in faces:
        pitch = token.diameter + 2 * _BLEED + _GAP
        if pitch > min(room.width, room.height):
            message = f"a token {token.diameter:g} mm across cannot fit on {settings.paper} paper"
            raise BadInput("card-too-large", message, "check its `size`; 13, 19 and 25 mm are usual", fixes=[A3_PAPER])
        columns = int(room.width / pitch)
        left = (paper.width - columns * pitch) / 2 + _BLEED + _GAP / 2
        for start in range(0, token.count, columns):
            if y + pitch > room.bottom:
                sheets.append([])
                y = room.y
            row = range(min(columns, token.count - start))
            sheets[-1] += [(drawing, Box(left + column * pitch, y + _BLEED, *drawing.size)) for column in row]
            y += pitch
    return sheets


def token_sheets(
    context: DrawContext, sheets: Sequence[Sequence[tuple[Drawing, Box]]], settings: PrintSettings
) -> Iterator[Drawing]:
    """A token is the same on both sides. Only the front has the line to cut along."""
    paper, words = sheet_paper(settings), context.deck.words

    def side(number: int, backs: bool) -> Drawing:
        items: list[Item] = []
        for drawing, front in sheets[number]:
            matrix = placing(front, backs, paper, settings)
            items.append(drawing.placed(matrix, ellipse(Box(0, 0, *drawing.size).grown(_BLEED))))
            if not backs:
                items.append(Shape(ellipse(front), None, _CUT_LINE, 0.12))
        what = words("sheets.backs" if backs else "sheets.fronts")
        caption = words("sheets.tokens", number=number + 1, count=len(sheets), side=what)
        return Drawing(paper, [*items, *footer(context, paper, paper.height, caption)])

    return in_printing_order(len(sheets), settings, True, side)
