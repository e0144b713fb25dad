"""Placing a person's picture: in a frame, as a sticker, an oval or a rectangle; or in a medallion or badge."""

from PIL import ImageStat

from deckgen.base.colours import INK, WHITE, Colour, Sampled
from deckgen.base.files import TEMPLATES, is_bundled
from deckgen.base.problems import BadInput
from deckgen.base.units import Size
from deckgen.draw.pictures import framing
from deckgen.draw.pictures.cutouts import Cutout, outline_of
from deckgen.draw.pictures.framing import Page
from deckgen.draw.pictures.library import Look, PictureLibrary, Placed
from deckgen.draw.pictures.sources import Source
from deckgen.model.drawing import Box, Crop, Group, Item, Matrix, Outline, Shape, ellipse, rectangle
from deckgen.model.geometry import common
from deckgen.model.portrait import WHOLE, Portrait

# Shares of the frame's width.
_RIM, _LINE = 0.017, 0.011
_CORNERS = 0.055  # of a rimmed photo in a frame with none of its own
_ROUND_GAP = 0.03  # between a round portrait's outline and the frame

FIGURES = TEMPLATES / "art/figures"  # each lies within the circle that fills its square
_HEAD = 0.8  # of a portrait's square
_BADGE = 0.88  # the same, with room for the hair
_TALL_HAIR, _UNDER_CHIN, _UNDER_LOW_CHIN = 0.05, 0.95, 1.07  # down the same square
_BUST = 0.72  # of one of our own drawings of people, whose heads are in its upper middle
_OVERSCAN = 0.05  # of the disc, cut from each side of a photo with no crop
_RING = 0.07
_MEDALLION_CELLS = 90  # across the disc, when a cut-out is traced; a small face needs few curves


def place_portrait(
    library: PictureLibrary,
    source: Source,
    cutout: Cutout | None,
    frame: Box,
    look: Look,
    page: Page | None,
    turn: Matrix | None,
) -> Placed:
    """A photo that has a crop or a cut-out, with its rim if it has one."""
    assert look.portrait
    crop = look.portrait.crop or WHOLE
    unit = min(frame.width, 1.4 * frame.height)
    if oval := look.portrait.oval:
        room = frame.grown(-(_RIM + _LINE + _ROUND_GAP) * unit) if look.rim else frame
        uncropped, shown = _fitting_oval(source.size, oval, room)
        outline = ellipse(shown)
        clips = [outline, *(page.clips(shown, turn) if page else [])]
        lying = Crop(source.key, uncropped, shown)
        placed = library.place_at(source, look._replace(corners=0), uncropped, shown, shown, lying, clips)
        return placed._replace(items=[*rim_of(outline, look.rim, unit), Group(placed.items, clip=outline)], shown=frame)

    # The outline's middle lies on the frame's edge, where a layout draws its own line.
    inset = (_RIM + _LINE / 2) * unit if look.rim else 0
    room = common(frame.grown(-inset), frame) or frame
    corners = max((look.corners or _CORNERS * unit) - inset, 0) if inset else look.corners
    with_bleed = page.run_on(frame, turn) if page else frame

    if cutout:
        room = room._replace(height=frame.bottom - room.y)
        uncropped = framing.fitting_cutout(source.size, room, crop, look.portrait.view, cutout.bounds.bottom)
        inside = common(uncropped, room) or room
        shown = inside._replace(height=with_bleed.bottom - inside.y)
        outline = outline_of(cutout, uncropped, room._replace(height=with_bleed.bottom - room.y), corners)
        if not outline:
            return place_portrait(library, source, None, frame, look, page, turn)
    else:
        if look.fit == "contain":
            region = Size(crop.width * source.size.width, crop.height * source.size.height)
            room = framing.contained(region, room, look.align, look.valign)
        fills_card = page is not None and page.is_filled_by(frame)  # artwork, whose crop always shows
        uncropped = framing.fitting_crop(source.size, room, crop, look.focus, look.fit == "fill" and not fills_card)
        if inset and 0 < room.height - uncropped.height < room.height / 4:  # a strip at the top would slice the hair
            uncropped = uncropped._replace(y=room.y)
        inside = common(uncropped, room) or room
        shown = page.run_on(inside, turn) if page and not inset else inside
        outline = rectangle(room if inset else shown, corners)

    clips = page.clips(shown, turn) if page else []
    if cutout or corners:
        clips.append(outline)
    placed = library.place_at(
        source, look._replace(corners=0), uncropped, inside, shown, Crop(source.key, uncropped, inside), clips
    )
    edge_fill = _edge_fill(placed, room) if inset and not cutout else []
    items = [*rim_of(outline, look.rim, unit), Group([*edge_fill, *placed.items], clip=outline)]
    if not cutout:
        return placed._replace(items=items, key=f"{placed.key} {room} {corners}", shown=frame if inset else shown)
    reach = with_bleed.grown(_LINE * unit)
    clip = rectangle(reach._replace(height=with_bleed.bottom - reach.y), look.corners)
    key = f"{placed.key} {cutout.key} {frame} {corners}"
    return placed._replace(items=[Group(items, clip=clip)], key=key, shown=frame, extended=0)


def _fitting_oval(size: Size, oval: Box, room: Box) -> tuple[Box, Box]:
    """The boxes of the whole photo and of its `oval`, when that is as large as fits."""
    shown = framing.contained(Size(oval.width * size.width, oval.height * size.height), room, "centre", "middle")
    width, height = shown.width / oval.width, shown.height / oval.height
    return Box(shown.x - oval.x * width, shown.y - oval.y * height, width, height), shown


def _fitting_head(size: Size, view: Box, cutout: Cutout, disc: Box) -> Box:
    """The box of a cut-out's photo, when the head fills `disc` from hair to chin."""
    above = (cutout.bounds.y - view.y) / view.height
    # The view has been moved up for tall hair or a hat that reaches its top, which leaves the chin at its foot.
    top, bottom = (0, _UNDER_LOW_CHIN) if above < _TALL_HAIR else (min(above, 0.12) - _TALL_HAIR, _UNDER_CHIN)
    height = disc.height / (bottom - top) / view.height
    width, y = height * size.width / size.height, disc.y - (view.y + top * view.height) * height
    y = framing.clamp(disc.bottom - cutout.bounds.bottom * height, y, y + _TALL_HAIR * disc.height)
    return Box(disc.centre[0] - view.centre[0] * width, y, width, height)


def _edge_fill(placed: Placed, room: Box) -> list[Item]:
    """Fills the gaps beside a photo that is too small for its frame with the colour of its edges."""
    gaps = room.width - placed.shown.width, room.height - placed.shown.height
    if max(gaps) < 0.01 or placed.photo is None:
        return []
    try:
        image = placed.photo.pixels().image()
    except BadInput:  # reported when the photos are finished
        return []
    if image.mode == "RGBA":
        return []
    width, height = image.size
    if gaps[0] > gaps[1]:
        edges = (0, 0, 3, height), (width - 3, 0, width, height)
        halves = room._replace(width=room.width / 2), room._replace(x=room.centre[0], width=room.width / 2)
    else:
        edges = (0, 0, width, 3), (0, height - 3, width, height)
        halves = room._replace(height=room.height / 2), room._replace(y=room.centre[1], height=room.height / 2)
    colours = (Sampled(*ImageStat.Stat(image.crop(edge)).median) for edge in edges)
    return [Shape(rectangle(half), colour) for half, colour in zip(halves, colours, strict=True)]


def rim_of(outline: Outline, colour: Colour | None, unit: float) -> list[Item]:
    """Two wide strokes under the photo, of which only the outer halves show."""
    if colour is None:
        return []
    return [
        Shape(outline, None, INK, 2 * (_RIM + _LINE) * unit, join=1),
        Shape(outline, colour, colour, 2 * _RIM * unit, join=1),
    ]


def place_medallion(
    library: PictureLibrary,
    source: Source,
    portrait: Portrait | None,
    cutout: Cutout | None,
    colour: Colour,
    frame: Box,
    look: Look,
) -> Placed:
    """A card's picture in a disc: an icon for a card that has a new picture, or a face on the box."""
    disc = framing.contained(Size(1, 1), frame, "centre", "middle")
    ring = _RING * disc.width
    inner = disc.grown(-ring)
    outline: Outline = ()
    if portrait and portrait.oval:  # no more than the card shows, since a neighbour may be just outside it
        uncropped, oval = _fitting_oval(source.size, portrait.oval, inner)
        outline = ellipse(oval)
    elif portrait and portrait.crop and cutout:
        uncropped = _fitting_head(source.size, portrait.view, cutout, inner)
    elif portrait and portrait.crop:
        view = portrait.view
        side = min(_HEAD * max(view.width * source.size.width, view.height * source.size.height), *source.size)
        larger = inner.grown(inner.width * (min(source.size) / side - 1) / 2)
        size = framing.covering(source.size, larger, None, False)
        x = framing.clamp(inner.centre[0] - view.centre[0] * size.width, inner.right - size.width, inner.x)
        y = framing.clamp(inner.centre[1] - view.centre[1] * size.height, inner.bottom - size.height, inner.y)
        uncropped = Box(x, y, size.width, size.height)
    elif source.path.parent == FIGURES:
        uncropped = inner
    elif is_bundled(source.path):  # one of the built-in busts
        uncropped = framing.contained(source.size, inner.grown(inner.width * (1 / _BUST - 1) / 2), "centre", "top")
        uncropped = uncropped._replace(y=inner.y - 0.05 * inner.height)
    elif source.is_drawing:
        uncropped = framing.contained(source.size, inner.grown(-ring), "centre", "middle")
    else:
        uncropped = framing.covering(source.size, inner.grown(_OVERSCAN * inner.width), look.focus, keep_heads=True)
    shown = common(uncropped, inner) or inner
    if cutout:
        outline = outline_of(cutout, uncropped, disc, 0, _MEDALLION_CELLS)
    clips = [ellipse(inner), outline] if outline else [ellipse(inner)]
    placed = library.place_at(
        source, Look(lighten=look.lighten, portrait=portrait), uncropped, shown, shown, None, clips
    )
    picture = [Group(placed.items, clip=outline)] if outline else placed.items
    colour = colour.mixed(WHITE, look.lighten)
    items: list[Item] = [
        Shape(ellipse(disc.grown(-ring / 5)), colour, INK, ring / 2.5),
        Group([Shape(ellipse(inner), colour.mixed(WHITE, 0.75)), *picture], clip=ellipse(inner)),
    ]
    return placed._replace(items=items, key=f"{placed.key} {colour}", shown=disc, dpi=None)


def place_badge(library: PictureLibrary, source: Source, cutout: Cutout | None, frame: Box, look: Look) -> Placed:
    """A head that fills the circle in `frame`, with no ring to make it smaller. A figure needs no disc."""
    assert look.badge
    if source.path.parent == FIGURES:
        return library.place(source, frame, Look("contain"), None)
    if not (look.portrait and look.portrait.crop):
        return place_medallion(library, source, look.portrait, cutout, look.badge, frame, look)
    line, (x, y) = _RING * frame.width / 2.5, frame.centre
    view = look.portrait.oval or look.portrait.view
    sides = view.width * source.size.width, view.height * source.size.height
    # A photo has to cover the disc, and show nothing that its crop leaves out.
    scale = frame.width / (_BADGE * max(sides) if cutout else min(_BADGE * max(sides), *sides, *source.size))
    width, height = source.size.width * scale, source.size.height * scale
    left, top = x - view.centre[0] * width, y - view.centre[1] * height
    if cutout:
        top = max(top, frame.bottom - cutout.bounds.bottom * height)
    else:
        left = framing.clamp(left, frame.right - width, frame.x)
        top = framing.clamp(top, frame.bottom - height, frame.y)
    uncropped, disc = Box(left, top, width, height), ellipse(frame.grown(-line / 2))
    outline = outline_of(cutout, uncropped, frame, 0, 2 * _MEDALLION_CELLS) if cutout else disc
    if not outline:
        return place_badge(library, source, None, frame, look)
    shown = common(uncropped, frame) or frame
    placed = library.place_at(source, look, uncropped, shown, shown, None, [disc, outline])
    sticker: list[Item] = [Shape(outline, WHITE, WHITE, 1.5 * line, join=1), Group(placed.items, clip=outline)]
    items: list[Item] = [Shape(disc, look.badge), Group(sticker, clip=disc), Shape(disc, None, INK, line)]
    return placed._replace(items=items, key=f"{placed.key} {cutout and cutout.key}", shown=frame, extended=0)
