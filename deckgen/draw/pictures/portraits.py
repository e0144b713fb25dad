"""A photo that has a crop or a cut-out, placed in a frame."""

from PIL import ImageStat

from deckgen.colours import INK, Colour, Sampled
from deckgen.draw.pictures import framing
from deckgen.draw.pictures.cutouts import Cutout, outline_of
from deckgen.draw.pictures.framing import Page
from deckgen.draw.pictures.library import Look, PictureLibrary, Placed
from deckgen.draw.pictures.sources import Source
from deckgen.drawing import Box, Crop, Group, Item, Matrix, Outline, Shape, rectangle
from deckgen.geometry import common
from deckgen.portrait import WHOLE
from deckgen.problems import BadInput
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
        lying = framing.standing(source.size, room, crop, look.portrait.view, cutout.bounds.bottom)
        inside = common(lying, room) or room
        shown = inside._replace(height=ran_on.bottom - inside.y)
        outline = outline_of(cutout, lying, room._replace(height=ran_on.bottom - room.y), corners)
        if not outline:
            return place_portrait(library, source, None, frame, look, page, turn)
    else:
        if look.fit == "contain":
            region = Size(crop.width * source.size.width, crop.height * source.size.height)
            room = framing.contained(region, room, look.align, look.valign)
        is_whole_card = page is not None and page.is_filled_by(frame)  # artwork, whose crop always shows
        lying = framing.showing(source.size, room, crop, look.focus, look.fit == "fill" and not is_whole_card)
        if inset and 0 < room.height - lying.height < room.height / 4:  # a strip at the top would slice the hair
            lying = lying._replace(y=room.y)
        inside = common(lying, room) or room
        shown = page.run_on(inside, turn) if page and not inset else inside
        outline = rectangle(room if inset else shown, corners)

    clips = page.clips(shown, turn) if page else []
    if cutout or corners:
        clips.append(outline)
    placed = library.lay(source, look._replace(corners=0), lying, inside, shown, Crop(source.key, lying, inside), clips)
    filling = _filling(placed, room) if inset and not cutout else []
    items = [*_rim(outline, look.rim, unit), Group([*filling, *placed.items], clip=outline)]
    if not cutout:
        return placed._replace(items=items, key=f"{placed.key} {room} {corners}", shown=frame if inset else shown)
    reach = ran_on.grown(_LINE * unit)
    clip = rectangle(reach._replace(height=ran_on.bottom - reach.y), look.corners)
    key = f"{placed.key} {cutout.key} {frame} {corners}"
    return placed._replace(items=[Group(items, clip=clip)], key=key, shown=frame, extended=0)


def _filling(placed: Placed, room: Box) -> list[Item]:
    """Where the photo is too small for the frame, the colour of its edge carries on."""
    gaps = room.width - placed.shown.width, room.height - placed.shown.height
    if max(gaps) < 0.01 or placed.photo is None:
        return []
    try:
        image = placed.photo.pixels().image()
    except BadInput:  # reported when the photos are finished
        return []
    width, height = image.size
    if gaps[0] > gaps[1]:
        edges = (0, 0, 3, height), (width - 3, 0, width, height)
        halves = room._replace(width=room.width / 2), room._replace(x=room.centre[0], width=room.width / 2)
    else:
        edges = (0, 0, width, 3), (0, height - 3, width, height)
        halves = room._replace(height=room.height / 2), room._replace(y=room.centre[1], height=room.height / 2)
    if image.mode == "RGBA":
        return []
    colours = (Sampled(*ImageStat.Stat(image.crop(edge)).median) for edge in edges)
    return [Shape(rectangle(half), colour) for half, colour in zip(halves, colours, strict=True)]


def _rim(outline: Outline, colour: Colour | None, unit: float) -> list[Item]:
    """Two wide strokes under the photo, of which only the outer halves show."""
    if colour is None:
        return []
    return [
        Shape(outline, None, INK, 2 * (_RIM + _LINE) * unit, join=1),
        Shape(outline, colour, colour, 2 * _RIM * unit, join=1),
    ]
