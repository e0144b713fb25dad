"""How a card shows its photo: the region kept in view, its treatment and the brightness."""

import re
from pathlib import Path
from typing import NamedTuple

from deckgen.base.problems import BadInput
from deckgen.base.units import parse_yes_no
from deckgen.model.drawing import Box
from deckgen.model.geometry import common

FIELDS = ("crop", "cutout", "brighten", "cutout_margin", "face_in_crop")
WITH_CROP = ("cutout_margin", "face_in_crop")  # which mean nothing beside another crop
# A field that says what is still to be settled about a card's photo, and its two values.
PHOTO_CHECK, NO_PHOTO, SEVERAL_FACES = "photo_check", "missing", "faces"
STICKER, ROUND, RECTANGLE = "yes", "round", "no"  # the treatments, as the `cutout` field names them
CUT_OUT_FACE = "cutout"  # may end `face_in_crop`
CUTOUT_FOLDER = "cutouts"
WHOLE = Box(0, 0, 1, 1)
MOST_BRIGHTENING = 6  # the slope of the tone curve in the shadows, at 100%
# In face sizes, a cut-out's square and how far down it the face's middle is. So all have one head size and eye line.
SQUARE_SIDE, SQUARE_ABOVE = 2.1, 1.14

_SHARE = r"(\d{1,3}(?:\.\d+)?)\s*%"
_FOUR_SHARES = re.compile(r"[\s,;]*".join([_SHARE] * 4))
_FACE = re.compile(r"[\s,;]*".join([_SHARE] * 3 + [f"({CUT_OUT_FACE})?"]), re.IGNORECASE)
_ROUNDING = 0.011  # two whole percentages, each rounded up


class FaceInCrop(NamedTuple):
    """In shares of the crop, so that moving the crop moves the photo under a costume too."""

    x: float  # its middle
    y: float
    size: float  # from cheek to cheek
    is_cut_out: bool = False  # under a costume, though the portrait is round


class Portrait(NamedTuple):
    crop: Box | None = None  # in shares of the upright photo
    treatment: str = RECTANGLE
    brighten: float = 0
    cutout_margin: tuple[float, ...] = (0, 0, 0, 0)  # shares of the photo: left, top, right and bottom
    face_in_crop: FaceInCrop | None = None

    @property
    def cutout(self) -> bool:
        return self.treatment == STICKER

    @property
    def has_cut_out_head(self) -> bool:
        """Whether it is round, but cut out under a costume, which hides what ruled out a sticker."""
        return bool(self.crop and self.treatment == ROUND and self.face_in_crop and self.face_in_crop.is_cut_out)

    @property
    def shows_face(self) -> bool:
        """Whether it says where the face is, so that a hat can be put above the eyes."""
        return bool(self.crop and (self.cutout or self.face_in_crop))

    @property
    def oval(self) -> Box | None:
        """The box round a round portrait. It lies inside the photo, so nothing has to be filled in."""
        return common(self.view, WHOLE) if self.treatment == ROUND else None

    @property
    def view(self) -> Box:
        """The crop with its margin, which may reach past the photo."""
        crop, (left, top, right, bottom) = self.crop or WHOLE, self.cutout_margin
        return Box(crop.x - left, crop.y - top, crop.width + left + right, crop.height + top + bottom)


def parse_crop(text: str) -> Box:
    hint = "give its left, top, width and height as shares of the photo, such as 40% 10% 30% 45%"
    if not (match := _FOUR_SHARES.fullmatch(text.strip())):
        raise BadInput("bad-crop", f'"{text}" is not a region of the photo', hint)
    x, y, width, height = (float(share) / 100 for share in match.groups())
    if max(x + width, y + height) > 1 + _ROUNDING:
        raise BadInput("bad-crop", f'"{text}" runs off the photo', hint)
    if min(width, height, 1 - x, 1 - y) < 0.005:
        raise BadInput("bad-crop", f'"{text}" holds almost none of the photo', hint)
    return Box(x, y, min(width, 1 - x), min(height, 1 - y))


def parse_treatment(text: str) -> str:
    if text.strip().lower() == ROUND:
        return ROUND
    try:
        return STICKER if parse_yes_no(text) else RECTANGLE
    except BadInput as error:
        raise BadInput(error.code, f'"{text}" is not yes, round or no', "write one of those") from None


def parse_margin(text: str) -> tuple[float, ...]:
    if not (match := _FOUR_SHARES.fullmatch(text.strip())):
        raise BadInput("bad-crop", f'"{text}" is not a margin', "give the left, top, right and bottom: 5% 0% 5% 0%")
    return tuple(float(share) / 100 for share in match.groups())


def parse_face(text: str) -> FaceInCrop:
    if match := _FACE.fullmatch(text.strip()):
        x, y, size = (float(share) / 100 for share in match.groups()[:3])
        face = FaceInCrop(x, y, size, bool(match[4]))
        if max(face.x, face.y) <= 1 and face.size >= 0.05:
            return face
    hint = "give its middle, across and down, and its width, as shares of the crop: 50% 55% 50%"
    raise BadInput("bad-crop", f'"{text}" is not the place of a face', hint)


def percentages(*shares: float) -> str:
    return " ".join(f"{round(share * 100, 1) + 0:g}%" for share in shares)  # adding 0 turns -0 into 0


def tone_curve(brighten: float) -> list[int]:
    """Lifts the shadows, as more exposure would, and keeps black and white."""
    return [round(255 * (1 - (1 - level / 255) ** MOST_BRIGHTENING**brighten)) for level in range(256)]


def cutout_name(photo: Path, photo_hash: str) -> str:
    """From the folder of the file that names the photo. The hash keeps a new photo from getting an old one's shape."""
    return f"{CUTOUT_FOLDER}/{photo.stem[:60]}-{photo_hash[:8]}.png"
