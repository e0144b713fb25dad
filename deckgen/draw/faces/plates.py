"""A plate behind a logo, in whichever colour shows it best."""

from PIL import Image, ImageChops, ImageFilter, ImageStat

from deckgen.colours import INK, UNREADABLE_CONTRAST, WHITE, Colour, Sampled, contrast
from deckgen.draw.pictures.library import Placed
from deckgen.drawing import Box, Drawing, Group, Renderer, Shape, moved, rectangle
from deckgen.problems import BadInput
from deckgen.units import Size

MARGIN = 0.11  # of the part's shorter side
_PLATES = (WHITE, INK, Colour(128, 122, 140))  # the last is for a logo with both black and white in it
_PIXELS = 240
_MOST_LOST = 0.06  # of its edge


def plate_for(placed: Placed, margin: float, render: Renderer) -> Shape:
    box = placed.shown.grown(margin)
    return Shape(rectangle(box, margin * 1.3), _colour_for(placed, render), INK, margin / 4, join=1)


def _colour_for(placed: Placed, render: Renderer) -> Colour:
    """Only the edges of the logo's shapes meet the plate. An opaque logo gives the plate its own background."""
    box: Box = placed.shown
    width, height = (max(round(side * _PIXELS / max(box[2:])), 8) for side in box[2:])
    try:
        image = render(Drawing(Size(*box[2:]), [Group(placed.items, moved(-box.x, -box.y))]), width, height, True)
    except BadInput:  # reported when the photos are finished
        return WHITE
    solid = image.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    if solid.histogram()[255] > 0.985 * width * height:
        border = Image.new("L", image.size, 255)
        border.paste(0, (2, 2, width - 2, height - 2))
        return Sampled(*ImageStat.Stat(image, border).median[:3])
    image.putalpha(ImageChops.subtract(solid, solid.filter(ImageFilter.MinFilter(5))))
    counted = image.point(lambda level: level // 16 * 17).getcolors(width * height) or []
    edge = [(count, Colour(*pixel[:3])) for count, pixel in counted if isinstance(pixel, tuple) and pixel[3]]

    def lost(plate: Colour) -> float:
        faint = sum(count for count, colour in edge if contrast(colour, plate) < UNREADABLE_CONTRAST)
        return max(faint / max(sum(count for count, _ in edge), 1), _MOST_LOST)

    return min(_PLATES, key=lost)
