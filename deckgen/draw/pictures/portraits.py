"""A photo that has a crop or a cut-out, placed in a frame."""

from deckgen.colours import INK, Colour
from deckgen.draw.pictures import framing
from deckgen.draw.pictures.cutouts import Cutout, outline_of
from deckgen.draw.pictures.framing import Page
from deckgen.draw.pictures.library import Look, PictureLibrary, Placed, Source
from deckgen.drawing import Box, Crop, Group, Item, Matrix, Outline, Shape, rectangle
from deckgen.geometry import common
from deckgen.portrait import WHOLE
from deckgen.units import Size

# Shares of the frame's width.
_RIM, _LINE = 0.017, 0.011
_CORNERS = 0.055  # of a rimmed photo in a frame with none of its own


def place_portrait(
    library: PictureLibrary,
    source: Source,
    cutout: Cutout | None,
    frame: Box,
    look: Look,
    page: Page | None,
    turn: Matrix | None,
) -> Placed:
    assert look.portrait
    crop = look.portrait.crop or WHOLE
    unit = min(frame.width, 1.4 * frame.height)
    # The outline's middle lies on the frame's edge, where a layout draws its own line.
    inset = (_RIM + _LINE / 2) * unit if look.rim else 0
    room = common(frame.grown(-inset), frame) or frame
    corners = max((look.corners or _CORNERS * unit) - inset, 0) if inset else look.corners
    ran_on = page.run_on(frame, turn) if page else frame

    if cutout:
        room = room._replace(height=frame.bottom - room.y)
        lying = framing.standing(source.size, room, crop, look.portrait.cutout_margin, cutout.bounds.bottom)
        inside = common(lying, room) or room
        shown = inside._replace(height=ran_on.bottom - inside.y)
        outline = outline_of(cutout, lying, room._replace(height=ran_on.bottom - room.y), corners)
        if not outline:
            return place_portrait(library, source, None, frame, look, page, turn)
    else:
        if look.fit == "contain":
            region = Size(crop.width * source.size.width, crop.height * source.size.height)
            room = framing.contained(region, room, look.align, look.valign)
        lying = framing.showing(source.size, room, crop, look.focus)
        inside = common(lying, room) or room
        shown = page.run_on(inside, turn) if page and not inset else inside
        outline = rectangle(shown, corners)

    placed = library.lay(source, look._replace(corners=0), lying, inside, shown, Crop(source.key, lying, inside))
    # A sliver of the card between the rim and the frame would look like a mistake, so the rim fills it.
    is_nearly_full = not cutout and framing.shortfall(shown, room) < 2.5 * inset
    items = [
        *_rim(rectangle(room, corners) if is_nearly_full else outline, look.rim, unit),
        Group(placed.items, clip=outline),
    ]
    if not cutout:
        return placed._replace(items=items, key=f"{placed.key} {corners}", shown=shown.grown(inset))
    reach = ran_on.grown(_LINE * unit)
    clip = rectangle(reach._replace(height=ran_on.bottom - reach.y), look.corners)
    key = f"{placed.key} {cutout.key} {frame} {corners}"
    return placed._replace(items=[Group(items, clip=clip)], key=key, shown=frame, extended=0)


def _rim(outline: Outline, colour: Colour | None, unit: float) -> list[Item]:
    """Two wide strokes under the photo, of which only the outer halves show."""
    if colour is None:
        return []
    return [
        Shape(outline, None, INK, 2 * (_RIM + _LINE) * unit, join=1),
        Shape(outline, colour, colour, 2 * _RIM * unit, join=1),
    ]
