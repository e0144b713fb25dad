"""A box on paper: its pieces with bleed, cut and fold lines, and how to put it together."""

from collections.abc import Sequence
from typing import NamedTuple

from deckgen.colours import BLACK, INK, WHITE, Colour, luminance
from deckgen.draw.box.art import BLEED, BoxArtist, Label
from deckgen.draw.box.net import Edge, Panel, Piece, one_piece, two_pieces
from deckgen.draw.box.sizes import Inside
from deckgen.draw.box.themes import Theme
from deckgen.draw.context import DrawContext
from deckgen.draw.sheets.cards import footer
from deckgen.draw.text.markup import Span, parse_markup
from deckgen.draw.text.typesetter import SMALLEST_TYPE, Style
from deckgen.drawing import Box, Drawing, Group, Item, Matrix, Outline, Shape, line, moved, polygon, rectangle, turned
from deckgen.settings import PrintSettings
from deckgen.units import Size

_WALLS = ("front", "back", "left", "right")
_FOOTER = 4.0
_NOTES_GAP = 6.0
_CUT_WIDTH = 0.3
_DASH = (1.6, 1.2)


class Cutting(NamedTuple):
    """Pieces that each fit a sheet."""

    inside: Inside
    pieces: Sequence[Piece]
    paper: Size


def plan_cutting(inside: Inside, settings: PrintSettings) -> Cutting | None:
    """In one piece if the paper allows, else in two; None if that is too large as well."""
    portrait = Size(*sorted(settings.paper))
    for pieces in (one_piece(inside), two_pieces(inside)):
        for paper in (portrait, portrait.turned()):
            room = _printable(paper, settings).grown(-BLEED)
            if all(piece.bounds.width <= room.width and piece.bounds.height <= room.height for piece in pieces):
                return Cutting(inside, pieces, paper)
    return None


def box_pages(context: DrawContext, cutting: Cutting, theme: Theme, label: Label) -> list[Drawing]:
    """A page for each piece. The notes go beside the first piece that leaves room, or else on a page of their own."""
    artist = BoxArtist(context, theme, label, cutting.inside)
    room = _printable(cutting.paper, context.deck.print)
    name = "Token box" if label.holds_tokens else "Card box"
    steps = _steps(name, cutting)
    pages, has_notes = [], False
    for number, piece in enumerate(cutting.pieces, 1):
        matrix, spare = _placing(piece.bounds.grown(BLEED), room)
        notes = [] if has_notes else _notes(context, steps, spare)
        has_notes = has_notes or bool(notes)
        caption = f"{name}, piece {number} of 2" if cutting.pieces[1:] else name
        ruler = footer(context, cutting.paper, cutting.paper.height, caption)
        pages.append(Drawing(cutting.paper, [Group(_piece(context, piece, artist, theme), matrix), *notes, *ruler]))
    if not has_notes and (notes := _notes(context, steps, room)):
        pages.append(Drawing(cutting.paper, notes))
    return pages


def _printable(paper: Size, settings: PrintSettings) -> Box:
    return Box(0, 0, paper.width, paper.height - _FOOTER).grown(-settings.margin)


def _placing(bounds: Box, room: Box) -> tuple[Matrix, Box]:
    """Where a piece goes, and the larger of the spaces that it can leave below or beside it."""
    across, down = room.width - bounds.width, room.height - bounds.height
    if down * room.width >= across * room.height:
        x, y = room.x + across / 2, room.y + min(down / 12, 8)
        top = y + bounds.height + _NOTES_GAP
        spare = Box(room.x + 5, top, room.width - 10, room.bottom - top - 2)
    else:
        x, y = room.x + min(across / 12, 8), room.y + down / 2
        left = x + bounds.width + _NOTES_GAP
        spare = Box(left, room.y + 5, room.right - left, room.height - 10)
    return moved(x - bounds.x, y - bounds.y), spare


def _piece(context: DrawContext, piece: Piece, artist: BoxArtist, theme: Theme) -> list[Item]:
    bleeds: list[Item] = []
    faces: list[Item] = []
    for panel in sorted(piece.panels, key=lambda panel: panel.role in _WALLS):
        box, outline = panel.box, polygon(*panel.points)
        corner = moved(box.x, box.y)
        if panel.role in _WALLS:
            ground: Item = Group(artist.backdrop(panel.role), corner)
            bleeds.append(Group([ground], clip=rectangle(box.grown(BLEED))))
        else:
            ground = Shape(outline, theme.dark, theme.dark, 2 * BLEED, join=1)
            bleeds.append(ground)
        art = _glue_patch(context, panel) if panel.role in ("seam", "seal") else artist.panel(panel.role)
        faces.append(Group([ground, Group(art, corner)], clip=outline))
    # The panels cover the inner half of the cut line, so all of it leaves with the waste.
    dark = luminance(theme.dark) < 0.2
    cuts = Shape(_lines(piece.cuts), None, WHITE if dark else BLACK, 2 * _CUT_WIDTH, cap=1)
    # Folds stay on the box, so they are a quiet tone of it.
    folds = Shape(_lines(piece.folds), None, theme.dark.mixed(WHITE if dark else BLACK, 0.45), 0.18, dash=_DASH)
    casing = [Shape(cuts.outline, None, theme.dark, 4 * _CUT_WIDTH, cap=1)] if dark else []  # for pale trim
    return [*bleeds, *casing, cuts, *faces, folds]


def _lines(edges: Sequence[Edge]) -> Outline:
    return [segment for start, end in edges for segment in line(*start, *end)]


def _glue_patch(context: DrawContext, panel: Panel) -> list[Item]:
    """Bare paper, which takes glue better than ink does."""
    width, height = panel.box.width, panel.box.height
    length, breadth = max(width, height), min(width, height)
    patch = Box(breadth + 1, 2, length - 2 * breadth - 2, breadth - 3)
    style = Style(8, bold=True, colour=Colour(110, 110, 110), align="centre")
    words = context.typesetter.fit([Span("glue A" if panel.role == "seam" else "glue B")], style, patch, 6).items
    items = [Shape(rectangle(patch, 1.5), WHITE), *words]
    return [Group(items, turned(90, 0, 0).then(moved(width, 0)))] if panel.role == "seam" else items


def _steps(name: str, cutting: Cutting) -> list[str]:
    join = "Glue each tab A behind the free edge of the other piece, both the same way up, to make a tube."
    if len(cutting.pieces) == 1:
        join = "Glue tab A behind the far edge of the back, to make a tube."
    return [
        name,
        f"It is {cutting.inside} inside. Print it on one side of thin card (200 to 300 gsm), and check the ruler.",
        "**1. Score** the dashed lines with a ruler and a blunt knife.",
        "**2. Cut** along the inner edge of the solid line, thumb notch too. Any colour outside it is spare.",
        "**3. Fold** every dashed line away from you, so that the pictures face out.",
        f"**4. Join.** {join}",
        "**5. Close the bottom.** Fold in its two small flaps, then glue tab B inside the box.",
        "**6. Fill it** when the glue is dry, fold in the top flaps and tuck in the lid.",
    ]


def _notes(context: DrawContext, steps: Sequence[str], room: Box) -> list[Item]:
    """Nothing, if they do not fit."""
    if room.width < 45 or room.height < 35:
        return []
    fit, (heading, *lines) = context.typesetter.fit, steps
    body = Box(room.x, room.y + 15, room.width, room.height - 15)
    text = fit(parse_markup("\n".join(lines), ()), Style(9.5, line_height=1.5), body, SMALLEST_TYPE + 1, "top")
    if not text.fits:
        return []
    items = [*fit([Span(heading)], Style(18, "display", colour=INK), room._replace(height=8), 8).items, *text.items]
    for x, word, dash in ((room.x, "cut", ()), (room.x + 22, "fold", _DASH)):
        items.append(Shape(line(x, room.y + 11, x + 10, room.y + 11), None, BLACK, 0.18 if dash else 0.35, dash=dash))
        items += fit([Span(word)], Style(8), Box(x + 11.5, room.y + 9, 10, 4), SMALLEST_TYPE).items
    return items
