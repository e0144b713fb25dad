"""The art of a box's six faces, and that art laid on its flat panels."""

from collections.abc import Mapping, Sequence

from deckgen.colours import WHITE, Colour
from deckgen.draw.box.net import Panel, Role
from deckgen.draw.box.safe_area import Margins, Painter, inset, safe_insets
from deckgen.draw.box.sizes import Inside
from deckgen.draw.faces.panels import PanelArtist
from deckgen.drawing import Drawing, Group, Item, Shape, Text, moved, outline_bounds, polygon, rectangle, walk
from deckgen.units import Size

WALLS: tuple[Role, ...] = ("front", "back", "left", "right")
_LAYOUTS = {"left": "side", "right": "side", "second_bottom": "bottom"}
_NARROW = 15.5  # a box shallower than this has no room for a subtitle on its sides


def face_sizes(inside: Inside) -> dict[Role, Size]:
    width, height, depth = inside
    wall, side, end = Size(width, height), Size(depth, height), Size(width, depth)
    return {"front": wall, "back": wall, "left": side, "right": side, "lid": end, "bottom": end}


def panel_art(artist: PanelArtist, inside: Inside) -> dict[Role, Drawing]:
    """Each face upright, exactly as its layout has it."""
    art = {
        role: _painter(artist, role, inside.depth)(size, 0)
        for role, size in face_sizes(inside).items()
        if role != "right"
    }
    return art | {"right": art["left"]}


def safe_art(
    artist: PanelArtist, sizes: Mapping[Role, Size], bleed: float, margins: Mapping[Role, Margins]
) -> dict[Role, Drawing]:
    """Each face upright, with its words inside its `margins`. The walls share a top and a foot, so that bands meet."""
    painters = {role: _painter(artist, role, sizes["left"].width) for role in sizes}
    insets = {role: safe_insets(painters[role], size, bleed, margins[role]) for role, size in sizes.items()}
    top, bottom = max(insets[role].top for role in WALLS), max(insets[role].bottom for role in WALLS)
    for role in WALLS:
        insets[role] = safe_insets(painters[role], sizes[role], bleed, margins[role], Margins(0, top, 0, bottom))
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
    """A keyed group, such as a card in a fan, cannot be changed, so it is left out whole if it has any text."""
    return [
        Group(_without_text(item.items), item.matrix, item.clip) if isinstance(item, Group) and not item.key else item
        for item in items
        if (isinstance(item, Group) and not item.key) or not any(isinstance(mark, Text) for mark, _ in walk([item]))
    ]
