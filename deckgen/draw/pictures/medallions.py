"""A card's picture in a disc: an icon for a card that has a new picture, or a face on the box."""

from deckgen.colours import INK, WHITE, Colour
from deckgen.draw.pictures import framing
from deckgen.draw.pictures.cutouts import Cutout, outline_of
from deckgen.draw.pictures.library import Look, PictureLibrary, Placed
from deckgen.draw.pictures.sources import Source
from deckgen.drawing import Box, Group, Item, Shape, ellipse
from deckgen.geometry import common
from deckgen.portrait import Portrait
from deckgen.resources import is_bundled
from deckgen.units import Size

_HEAD = 0.8  # of a portrait's square
_BUST = 0.72  # of one of our own drawings of people, whose heads are in its upper middle
_SPARE = 0.05  # of the disc, cut from each side of a photo with no crop
_RING = 0.07
_CELLS = 90  # across the disc, when a cut-out is traced; a small face needs few curves


def medallion(
    library: PictureLibrary,
    source: Source,
    portrait: Portrait | None,
    cutout: Cutout | None,
    colour: Colour,
    frame: Box,
    look: Look,
) -> Placed:
    disc = framing.contained(Size(1, 1), frame, "centre", "middle")
    ring = _RING * disc.width
    inner = disc.grown(-ring)
    if portrait and portrait.crop:
        view = portrait.view
        side = min(_HEAD * max(view.width * source.size.width, view.height * source.size.height), *source.size)
        larger = inner.grown(inner.width * (min(source.size) / side - 1) / 2)
        size = framing.covering(source.size, larger, None, False)
        x = min(max(inner.centre[0] - view.centre[0] * size.width, inner.right - size.width), inner.x)
        y = min(max(inner.centre[1] - view.centre[1] * size.height, inner.bottom - size.height), inner.y)
        lying = Box(x, y, size.width, size.height)
    elif is_bundled(source.path):
        lying = framing.contained(source.size, inner.grown(inner.width * (1 / _BUST - 1) / 2), "centre", "top")
        lying = lying._replace(y=inner.y - 0.05 * inner.height)
    elif source.is_drawing:
        lying = framing.contained(source.size, inner.grown(-ring), "centre", "middle")
    else:
        lying = framing.covering(source.size, inner.grown(_SPARE * inner.width), look.focus, keep_heads=True)
    shown = common(lying, inner) or inner
    outline = outline_of(cutout, lying, disc, 0, _CELLS) if cutout else ()
    clips = [ellipse(inner), outline] if outline else [ellipse(inner)]
    placed = library.lay(source, Look(lighten=look.lighten, portrait=portrait), lying, shown, shown, None, clips)
    picture = [Group(placed.items, clip=outline)] if outline else placed.items
    colour = colour.mixed(WHITE, look.lighten)
    items: list[Item] = [
        Shape(ellipse(disc.grown(-ring / 5)), colour, INK, ring / 2.5),
        Group([Shape(ellipse(inner), colour.mixed(WHITE, 0.75)), *picture], clip=ellipse(inner)),
    ]
    return placed._replace(items=items, key=f"{placed.key} {colour}", shown=disc, dpi=None)
