"""Placing a head for a costume to be drawn over. Only a face whose place is known goes under the hat."""

from deckgen.base.files import TEMPLATES
from deckgen.base.units import Size
from deckgen.draw.pictures import framing
from deckgen.draw.pictures.library import Look, PictureLibrary, Placed
from deckgen.draw.pictures.portraits import FIGURES, rim_of
from deckgen.draw.pictures.sources import Source
from deckgen.model.drawing import Box, Crop, Group, Outline, ellipse, rectangle
from deckgen.model.geometry import common
from deckgen.model.portrait import SQUARE_ABOVE, SQUARE_SIDE, STICKER, WHOLE, FaceInCrop, Portrait

_OVAL = Box(-0.6, -1.02, 1.2, 1.84)  # in face sizes, from its middle: ear to ear, and from the hair to under the chin
_CHARACTERS, _BUST = TEMPLATES / "art/characters", FaceInCrop(0.52, 0.44, 0.34)  # our drawn people are all posed alike
# Shares of the square.
_WINDOW = Box(0.19, 0.3, 0.62, 0.62)  # between the brim of a hat and the collar
_WINDOW_CORNERS = 0.16
_FIGURE = Box(0.115, 0.125, 0.77, 0.77)


def under_costume(portrait: Portrait, size: Size) -> Portrait:
    """A head that is to be cut out is framed as a sticker would be."""
    crop, face = portrait.crop, portrait.face_in_crop
    if not (crop and face and portrait.has_cut_out_head):
        return portrait
    photo, _ = _fitting_face(size, crop, face, WHOLE)
    view = Box(-photo.x / photo.width, -photo.y / photo.height, 1 / photo.width, 1 / photo.height)
    crop = common(crop, view) or crop
    margin = crop.x - view.x, crop.y - view.y, view.right - crop.right, view.bottom - crop.bottom
    return Portrait(crop, STICKER, portrait.brighten, margin)


def place_head(library: PictureLibrary, source: Source, frame: Box, look: Look) -> Placed:
    """A picture that is not cut out, in the square that a cut-out would fill."""
    square, portrait = framing.contained(Size(1, 1), frame, "centre", "middle"), look.portrait or Portrait()
    look, crop = look._replace(corners=0), portrait.crop or WHOLE
    if source.path.parent == FIGURES:
        return library.place(source, _part_of(square, _FIGURE), look._replace(fit="contain"), None)
    usual = _BUST if source.path.parent == _CHARACTERS else None
    outline: Outline
    if face := portrait.face_in_crop if portrait.crop else usual:
        uncropped, hole = _fitting_face(source.size, crop, face, square)
        outline = ellipse(hole)
    else:
        hole = _part_of(square, _WINDOW)
        outline = rectangle(hole, _WINDOW_CORNERS * square.width)
        region = Size(crop.width * source.size.width, crop.height * source.size.height)
        if source.is_drawing:
            cropped = framing.contained(region, hole, "centre", "middle")
        else:
            cropped = framing.covering(region, hole, None if portrait.crop else look.focus, keep_heads=True)
        width, height = cropped.width / crop.width, cropped.height / crop.height
        uncropped = Box(cropped.x - crop.x * width, cropped.y - crop.y * height, width, height)
    shown = common(_part_of(uncropped, crop), hole) or hole  # a neighbour may be just outside the crop
    placed = library.place_at(source, look, uncropped, shown, shown, Crop(source.key, uncropped, shown), [outline])
    items = [*rim_of(outline, look.rim, square.width), Group(placed.items, clip=outline)]
    return placed._replace(items=items, key=f"{placed.key} {hole}", shown=frame)


def _fitting_face(size: Size, crop: Box, face: FaceInCrop, square: Box) -> tuple[Box, Box]:
    """The boxes of the whole photo and of the oval round its head, when the face is where a cut-out's would be."""
    unit = square.width / SQUARE_SIDE
    x, y = square.centre[0], square.y + SQUARE_ABOVE * unit
    width = unit / (face.size * crop.width)
    height = width * size.height / size.width
    left, top = x - (crop.x + face.x * crop.width) * width, y - (crop.y + face.y * crop.height) * height
    return Box(left, top, width, height), _part_of(Box(x, y, unit, unit), _OVAL)


def _part_of(box: Box, shares: Box) -> Box:
    x, y, width, height = box
    return Box(x + shares.x * width, y + shares.y * height, shares.width * width, shares.height * height)
