"""A box on paper: its pieces with bleed, cut and fold lines, and how to put it together."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deckgen.base.colours import BLACK, FOLD_MARK, WHITE, Colour, luminance
from deckgen.base.problems import Value
from deckgen.base.units import Size
from deckgen.draw.box.art import flap_colour, laid_flat, panel_art
from deckgen.draw.box.net import Edge, Panel, Piece, Role, edge_lines, one_piece, two_pieces
from deckgen.draw.box.sizes import InnerSize
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.faces.panels import PanelArtist
from deckgen.draw.sheets.footer import footer
from deckgen.draw.text.markup import parse_markup
from deckgen.draw.text.typesetter import SMALLEST_TYPE, Style
from deckgen.model.drawing import Box, Drawing, Group, Item, Matrix, Shape, line, moved, rectangle, turned
from deckgen.model.geometry import common
from deckgen.model.settings import PrintSettings

BLEED = 2.0
_FOOTER = 4.0
_NOTES_GAP = 6.0
_CUT_WIDTH = 0.3
_MARK, _DIAGRAM = 3.0, 40.0
_DASH = (1.6, 1.2)


class CuttingPlan(NamedTuple):
    """The box as one or two pieces, and the paper that each fits on."""

    inside: InnerSize
    pieces: Sequence[Piece]
    paper: Size


def plan_cutting(inside: InnerSize, settings: PrintSettings) -> CuttingPlan | None:
    """In one piece if the paper allows, else in two; None if that is too large as well."""
    portrait = Size(*sorted(settings.paper))
    for pieces in (one_piece(inside), two_pieces(inside)):
        for paper in (portrait, portrait.turned()):
            room = _printable(paper, settings).grown(-BLEED)
            if all(piece.bounds.width <= room.width and piece.bounds.height <= room.height for piece in pieces):
                return CuttingPlan(inside, pieces, paper)
    return None


def box_pages(artist: PanelArtist, cutting: CuttingPlan) -> list[Drawing]:
    """A page for each piece. The notes go beside the first piece that leaves room, or else on a page of their own."""
    context, words = artist.context, artist.context.deck.words
    room, art = _printable(cutting.paper, context.deck.print), panel_art(artist, cutting.inside)
    name = words("box_sheet.token_box" if artist.tokens else "box_sheet.card_box")
    in_two = len(cutting.pieces) > 1
    join = words("box_sheet.join_two_pieces" if in_two else "box_sheet.join_one_piece")
    size = " x ".join(words.number(round(side, 1)) for side in cutting.inside) + " mm"
    steps = words.value("box_sheet.steps", size=size, join=join)
    pages, has_notes = [], False
    for number, piece in enumerate(cutting.pieces, 1):
        matrix, spare = _placing(piece.bounds.grown(BLEED), room)
        notes = [] if has_notes else _notes(context, name, steps, cutting.pieces, spare)
        has_notes = has_notes or bool(notes)
        caption = words("box_sheet.piece", box=name, number=number) if in_two else name
        ruler = footer(context, cutting.paper, cutting.paper.height, caption)
        net = Group(_piece(context, piece, art, matrix.inverse().bounds(room)), matrix)
        pages.append(Drawing(cutting.paper, [net, *notes, *ruler]))
    if not has_notes and (notes := _notes(context, name, steps, cutting.pieces, room)):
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


def _piece(context: DrawContext, piece: Piece, art: Mapping[Role, Drawing], room: Box) -> list[Item]:
    flaps, (bleeds, faces) = flap_colour(art), laid_flat(piece.panels, art, BLEED)
    tabs = [panel for panel in piece.panels if panel.role in ("seam", "seal")]
    faces += [Group(_glue_patch(context, tab), moved(tab.box.x, tab.box.y)) for tab in tabs]
    # The panels cover the inner half of the cut line, so none of it stays on the box.
    dark = luminance(flaps) < 0.2
    cuts = Shape(edge_lines(piece.cuts), None, WHITE if dark else BLACK, 2 * _CUT_WIDTH, cap=1)
    # It shows a white cut line on a pale bleed.
    casing = [Shape(cuts.outline, None, flaps, 4 * _CUT_WIDTH, cap=1)] if dark else []
    return [*bleeds, *casing, cuts, *faces, *_fold_marks(piece, room)]


def _fold_marks(piece: Piece, room: Box) -> list[Item]:
    """Marks in the waste at both ends of each fold, to lay a ruler between. Nothing is printed on the folds."""
    bounds, marks = piece.bounds, list[Edge]()
    near, far = bounds.grown(0.8), common(bounds.grown(BLEED + _MARK), room) or bounds
    for x in sorted({start[0] for start, end in piece.folds if start[0] == end[0]}):
        marks += [((x, near.y), (x, far.y)), ((x, near.bottom), (x, far.bottom))]
    for y in sorted({start[1] for start, end in piece.folds if start[1] == end[1]}):
        marks += [((near.x, y), (far.x, y)), ((near.right, y), (far.right, y))]
    return [Shape(edge_lines(marks), None, WHITE, 0.9), Shape(edge_lines(marks), None, FOLD_MARK, 0.35)]


def _diagram(pieces: Sequence[Piece], room: Box) -> list[Item]:
    """A small drawing of the net, which shows the folds that the box itself does not."""
    items: list[Item] = []
    widest, tallest = max(piece.bounds.width for piece in pieces), max(piece.bounds.height for piece in pieces)
    width = room.width / len(pieces)
    scale = min((width - 2) / widest, room.height / tallest)
    for index, piece in enumerate(pieces):
        matrix = moved(room.x + index * width - piece.bounds.x * scale, room.y - piece.bounds.y * scale, scale)
        folds = Shape(edge_lines(piece.folds), None, FOLD_MARK, 0.3 / scale, dash=(0.8 / scale, 0.6 / scale))
        items.append(Group([Shape(edge_lines(piece.cuts), None, BLACK, 0.25 / scale, cap=1), folds], matrix))
    return items


def _glue_patch(context: DrawContext, panel: Panel) -> list[Item]:
    """Bare paper, which takes glue better than ink does."""
    width, height = panel.box.width, panel.box.height
    length, breadth = max(width, height), min(width, height)
    patch = Box(breadth + 1, 2, length - 2 * breadth - 2, breadth - 3)
    style = Style(8, bold=True, colour=Colour(110, 110, 110), align="centre")
    label = context.deck.words.value("box_sheet.glue_a" if panel.role == "seam" else "box_sheet.glue_b")
    words = context.text(label.text, patch, style, Origin("the label of a glue tab", label.place))
    items = [Shape(rectangle(patch, 1.5), WHITE), *words]
    return [Group(items, turned(90, 0, 0).then(moved(width, 0)))] if panel.role == "seam" else items


def _notes(context: DrawContext, name: str, steps: Value, pieces: Sequence[Piece], room: Box) -> list[Item]:
    """The instructions and their diagram; empty if they do not fit."""
    if room.width < 45 or room.height < 35:
        return []
    if room.width > room.height:
        diagram = Box(room.right - _DIAGRAM, room.y + 2, _DIAGRAM, min(room.height - 2, _DIAGRAM))
        room = room._replace(width=room.width - _DIAGRAM - 3)
    else:
        diagram = Box(room.x, room.y, min(room.width, 1.5 * _DIAGRAM), _DIAGRAM)
        room = room._replace(y=diagram.bottom + 3, height=room.height - _DIAGRAM - 3)
    origin, body = Origin("the box's instructions", steps.place), Box(room.x, room.y + 15, room.width, room.height - 15)
    if min(body[2:]) < 15:
        return []
    text = context.typesetter.fit(
        parse_markup(steps.text, ()), Style(9.5, line_height=1.5), body, SMALLEST_TYPE + 1, "top"
    )
    context.report_missing(text.missing, origin)
    if not text.fits:
        return []
    items = [*context.text(name, room._replace(height=8), Style(18, "display"), origin), *text.items]
    for x, key, dash in ((room.x, "box_sheet.cut", ()), (room.x + 28, "box_sheet.fold", _DASH)):
        sample = line(x, room.y + 11, x + 8, room.y + 11)
        items.append(Shape(sample, None, FOLD_MARK if dash else BLACK, 0.35, dash=dash))
        items += context.text(context.deck.words(key), Box(x + 9.5, room.y + 9, 14, 4), Style(8), origin, 4)
    return items + _diagram(pieces, diagram)
