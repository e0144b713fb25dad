"""A box for a shop to make: art alone, on our own net or on the shop's template."""

from typing import cast

from deckgen.draw.box.art import face_sizes, flap_colour, laid_flat, safe_art
from deckgen.draw.box.net import NOTCH_DEPTH, Panel, Piece, Role, corners, one_piece
from deckgen.draw.box.safe_area import Margins
from deckgen.draw.box.sizes import Inside
from deckgen.draw.faces.panels import PanelArtist
from deckgen.drawing import Box, Drawing, Group, Shape, moved, rectangle, turned
from deckgen.settings import BoxTemplate, Shop
from deckgen.units import Size


def loose_panels(artist: PanelArtist, inside: Inside, shop: Shop) -> dict[Role, Drawing]:
    """The six faces, each with its bleed."""
    sizes = face_sizes(inside)
    return safe_art(artist, sizes, shop.bleed, _margins(sizes, shop.safe_margin, 0, NOTCH_DEPTH))


def on_own_net(artist: PanelArtist, inside: Inside, shop: Shop) -> tuple[Drawing, Piece]:
    """The flat box, which just fills the trim; and its net in the same coordinates."""
    (piece,) = one_piece(inside)
    x, y, width, height = piece.bounds
    piece = Piece([Panel(role, tuple((a - x, b - y) for a, b in points)) for role, points in piece.panels])
    # Glue holds best on bare board.
    printed = [panel for panel in piece.panels if panel.role not in ("seam", "seal")]
    bleeds, faces = laid_flat(printed, loose_panels(artist, inside, shop), shop.bleed)
    return Drawing(Size(width, height), [*bleeds, *faces], shop.bleed), piece


def on_template(artist: PanelArtist, template: BoxTemplate, bleed: float) -> Drawing:
    """The template's whole sheet, filled to its edges."""
    boxes = {cast(Role, role): box for role, box in template.panels.items()}
    sizes = {role: Size(box.width, box.height) for role, box in boxes.items()}
    art = safe_art(artist, sizes, bleed, _margins(sizes, template.safe_margin, template.crease, template.notch))
    for role in art.keys() & template.upside_down:
        width, height = sizes[role]
        art[role] = Drawing(sizes[role], [Group(art[role].items, turned(180, width / 2, height / 2))])
    bleeds, faces = laid_flat([Panel(role, corners(box)) for role, box in boxes.items()], art, bleed)
    flaps = Shape(rectangle(Box(0, 0, *template.sheet).grown(1)), flap_colour(art))
    return Drawing(template.sheet, [flaps, *bleeds, *faces])


def with_edge_as_bleed(sheet: Drawing, bleed: float) -> Drawing:
    """The same sheet as a press page of the same overall size."""
    size = Size(*(side - 2 * bleed for side in sheet.size))
    return Drawing(size, [Group(sheet.items, moved(-bleed, -bleed))], bleed)


def _margins(sizes: dict[Role, Size], safe: float, crease: float, notch: float) -> dict[Role, Margins]:
    usual = Margins.of(safe)
    return dict.fromkeys(sizes, usual) | {
        "front": usual._replace(top=crease + safe),
        "back": usual._replace(top=notch + safe),
    }
