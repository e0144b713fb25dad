"""A box's art: its six faces with their text inside the safe area, laid on our net or on a shop's template."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, cast

from deckgen.base.colours import WHITE, Colour
from deckgen.base.units import Size
from deckgen.draw.box.net import NOTCH_DEPTH, Panel, Piece, Role, one_piece
from deckgen.draw.box.sizes import InnerSize
from deckgen.draw.faces.panels import PanelArtist
from deckgen.model.drawing import (
    Box,
    Drawing,
    Group,
    Item,
    Shape,
    Text,
    moved,
    outline_bounds,
    polygon,
    rectangle,
    turned,
    walk,
)
from deckgen.model.geometry import union
from deckgen.model.settings import BoxTemplate, Shop

# Each try moves an edge in by as much as the text overshoots, plus this many mm. The last four go to the full margin.
_STEPS = (0.15, 0.15, 0.5, *[math.inf] * 4)

# Draws the design at a size, with this much bleed.
Painter = Callable[[Size, float], Drawing]

WALLS: tuple[Role, ...] = ("front", "back", "left", "right")
_LAYOUTS = {"left": "side", "right": "side", "second_bottom": "bottom"}
_NARROW = 15.5  # a box shallower than this has no room for a subtitle on its sides


class Margins(NamedTuple):
    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0

    @staticmethod
    def of(length: float) -> "Margins":
        return Margins(length, length, length, length)


def inset(paint: Painter, size: Size, bleed: float, insets: Margins) -> Drawing:
    """The design drawn smaller by `insets`, with its bleed filling the difference."""
    left, top, right, bottom = insets
    inner = paint(Size(size.width - left - right, size.height - top - bottom), bleed + max(insets))
    return Drawing(size, [Group(inner.items, moved(left, top))], bleed) if any(insets) else inner


def _safe_insets(paint: Painter, size: Size, bleed: float, margins: Margins, least: Iterable[float] = ()) -> Margins:
    """How far to draw a design in from each edge, for its words to be inside `margins`."""
    insets = Margins(*least)
    for step in _STEPS:
        marks = walk(inset(paint, size, bleed, insets).items)
        words = union(matrix.bounds(mark.bounds) for mark, matrix in marks if isinstance(mark, Text))
        rooms = (words.x, words.y, size.width - words.right, size.height - words.bottom) if words else margins
        short = [margin - room for margin, room in zip(margins, rooms, strict=True)]
        if max(short) <= 0:
            break
        # Words are never outside the design, so it need not come in further than the margin.
        insets = Margins(
            *(
                min(own + lack + step, max(margin, own)) if lack > 0 else own
                for own, lack, margin in zip(insets, short, margins, strict=True)
            )
        )
    return insets


def inside_margins(paint: Painter, size: Size, bleed: float, margins: Margins) -> Drawing:
    return inset(paint, size, bleed, _safe_insets(paint, size, bleed, margins))


def _face_sizes(inside: InnerSize) -> dict[Role, Size]:
    width, height, depth = inside
    wall, side, end = Size(width, height), Size(depth, height), Size(width, depth)
    return {"front": wall, "back": wall, "left": side, "right": side, "lid": end, "bottom": end}


def panel_art(artist: PanelArtist, inside: InnerSize) -> dict[Role, Drawing]:
    """Each face upright, exactly as its layout has it."""
    sizes = _face_sizes(inside)
    art = {role: _painter(artist, role, inside.depth)(sizes[role], 0) for role in sizes if role != "right"}
    return art | {"right": art["left"]}


def _safe_art(
    artist: PanelArtist, sizes: Mapping[Role, Size], bleed: float, safe: float, crease: float, notch: float
) -> dict[Role, Drawing]:
    """Each face upright, with its words in the safe area. The walls share a top and a foot, so that bands meet."""
    tops = {"front": crease + safe, "back": notch + safe}
    margins = {role: Margins(safe, tops.get(role, safe), safe, safe) for role in sizes}
    painters = {role: _painter(artist, role, sizes["left"].width) for role in sizes}
    insets = {role: _safe_insets(painters[role], size, bleed, margins[role]) for role, size in sizes.items()}
    top, bottom = max(insets[role].top for role in WALLS), max(insets[role].bottom for role in WALLS)
    for role in WALLS:
        insets[role] = _safe_insets(painters[role], sizes[role], bleed, margins[role], Margins(0, top, 0, bottom))
    return {role: inset(painters[role], size, bleed, insets[role]) for role, size in sizes.items()}


def flap_colour(art: Mapping[Role, Drawing]) -> Colour:
    """The lid's background."""
    first = next((mark for mark, _ in walk(art["lid"].items)), None)
    if isinstance(first, Shape) and isinstance(first.fill, Colour) and outline_bounds(first.outline).x < 0:
        return first.fill
    return WHITE


def laid_flat(panels: Sequence[Panel], art: Mapping[Role, Drawing], bleed: float) -> tuple[list[Item], list[Item]]:
    """The bleed round the panels, and the panels themselves to go over it."""
    flaps = flap_colour(art)
    bleeds: list[Item] = []
    faces: list[Item] = []
    for panel in sorted(panels, key=lambda panel: (panel.role in art, panel.role in WALLS)):
        box, outline = panel.box, polygon(*panel.points)
        if drawing := art.get(panel.role):
            corner = moved(box.x, box.y)
            # Drawn again without its words, which must be in the PDF only once.
            bleeds.append(Group([Group(_without_text(drawing.items), corner)], clip=rectangle(box.grown(bleed))))
            faces.append(Group([Shape(outline, WHITE), Group(drawing.items, corner)], clip=outline))
        else:
            bleeds.append(plain := Shape(outline, flaps, flaps, 2 * bleed, join=1))
            faces.append(Group([plain], clip=outline))
    return bleeds, faces


def _painter(artist: PanelArtist, role: Role, depth: float) -> Painter:
    name = ("tokens-box-" if artist.tokens else "box-") + _LAYOUTS.get(role, role)
    return lambda size, bleed: artist.draw(name, size, bleed, narrow=depth < _NARROW, tokens=bool(artist.tokens))


def _without_text(items: Sequence[Item]) -> list[Item]:
    """A keyed group, such as a card in a fan, cannot be changed, so all of it is left out if it has any text."""
    return [
        replace(item, items=_without_text(item.items)) if isinstance(item, Group) and not item.key else item
        for item in items
        if (isinstance(item, Group) and not item.key) or not any(isinstance(mark, Text) for mark, _ in walk([item]))
    ]


def separate_panels(artist: PanelArtist, inside: InnerSize, shop: Shop) -> dict[Role, Drawing]:
    """The six faces, each with its bleed."""
    return _safe_art(artist, _face_sizes(inside), shop.bleed, shop.safe_margin, 0, NOTCH_DEPTH)


def on_own_net(artist: PanelArtist, inside: InnerSize, shop: Shop) -> tuple[Drawing, Piece]:
    """The flat box, which just fills the trim; and its net in the same coordinates."""
    (piece,) = one_piece(inside)
    x, y, width, height = piece.bounds
    piece = Piece([Panel(role, tuple((a - x, b - y) for a, b in points)) for role, points in piece.panels])
    # Glue holds best on bare board.
    printed = [panel for panel in piece.panels if panel.role not in ("seam", "seal")]
    bleeds, faces = laid_flat(printed, separate_panels(artist, inside, shop), shop.bleed)
    return Drawing(Size(width, height), [*bleeds, *faces], shop.bleed), piece


def on_template(artist: PanelArtist, template: BoxTemplate, bleed: float) -> Drawing:
    """The template's whole sheet, filled to its edges."""
    boxes = {cast(Role, role): box for role, box in template.panels.items()}
    sizes = {role: Size(box.width, box.height) for role, box in boxes.items()}
    art = _safe_art(artist, sizes, bleed, template.safe_margin, template.crease, template.notch)
    for role in art.keys() & template.upside_down:
        width, height = sizes[role]
        art[role] = Drawing(sizes[role], [Group(art[role].items, turned(180, width / 2, height / 2))])
    bleeds, faces = laid_flat([Panel(role, box.corners) for role, box in boxes.items()], art, bleed)
    flaps = Shape(rectangle(Box(0, 0, *template.sheet).grown(1)), flap_colour(art))
    return Drawing(template.sheet, [flaps, *bleeds, *faces])
