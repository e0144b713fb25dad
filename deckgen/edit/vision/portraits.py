"""Making a portrait of a photo: the card's framing fields, and its cut-out file."""

import math
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from deckgen.base import limits
from deckgen.base.files import Files
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, Place, Problem, plural
from deckgen.base.threads import thread_pool
from deckgen.draw.pictures.cutouts import cutout_paths, read_cutout
from deckgen.draw.pictures.photos import is_svg, upright_copy
from deckgen.edit.vision.faces import Array, BlazeFace, Cascades, Face, likeliest_first
from deckgen.edit.vision.masks import FACE_PIXELS, Mask, Segmenter, defect_of
from deckgen.edit.vision.models import Installed
from deckgen.model.drawing import Box
from deckgen.model.geometry import common, union
from deckgen.model.portrait import (
    CUT_OUT_FACE,
    MOST_BRIGHTENING,
    PHOTO_CHECK,
    RECTANGLE,
    ROUND,
    SEVERAL_FACES,
    SQUARE_ABOVE,
    SQUARE_SIDE,
    STICKER,
    WHOLE,
    cutout_name,
    percentages,
    tone_curve,
)

Focus = tuple[float, float] | None  # a point near the wanted face of a group, in shares of the photo

_LONGEST_SIDE = 2000
_DARK = 110  # of 255; a photo with nothing brighter is searched with its levels raised

# In face sizes.
_HEAD = Box(-0.5, -0.92, 1.0, 1.62)  # from the middle of the face: cheek to cheek, and hair to chin
_HEADROOM = 0.07
_NARROWEST_FRAME = 0.75  # of the built-in layouts' photo frames, either way round
_ROUND_ABOVE, _ROUND_BELOW = 1.1, 0.9  # close, so that the face is as large as a cut-out's
_CROWN, _CHIN, _EARS = 1.0, 0.72, 0.62  # how far a head reaches from the middle of its face
_FLATTEST = 1.25  # the oval of a photo with no face
_DIM, _LIT = 0.74, 0.84  # of white


class PortraitResult(NamedTuple):
    fields: dict[str, str]
    photo_hash: str = ""  # only if a face was found
    cutout: bytes = b""  # a PNG; kept even when it is not used, so that the user can switch it on
    problems: Sequence[Problem] = ()
    face: tuple[float, float] = (0.5, 0.5)  # its middle, in shares of the photo
    framings: Mapping[str, dict[str, str]] = {}  # the fields that suit each treatment

    def files_for(self, picture: Path, folder: Path) -> dict[Path, bytes]:
        """The cut-out to save. If this person has one already it stays, since it may have been mended by hand."""
        paths = cutout_paths(folder / cutout_name(picture, self.photo_hash))
        path = next(path for path in paths if not self._is_somebody_else(path))
        return {path: self.cutout} if self.cutout and not path.exists() else {}

    def _is_somebody_else(self, path: Path) -> bool:
        with suppress(BadInput):  # it is missing, or `check` reports it
            return not Files().examine(path, limits.PICTURE_BYTES, read_cutout).covers(*self.face)
        return False


def find_portraits(
    photos: Sequence[tuple[Path, Focus]], models: Installed, progress: Callable[[str], None] = lambda doing: None
) -> list[PortraitResult]:
    cv2.setNumThreads(1)  # a thread for each photo is quicker
    networks, found = _Networks(models), []
    with thread_pool() as pool:  # if this is stopped, `map` cancels the photos that are waiting
        for one in pool.map(lambda one: _portrait(networks, *one), photos):
            found.append(one)
            progress(f"Framing photo {len(found)} of {len(photos)}")
    return found


class _Networks(threading.local):
    """OpenCV's networks cannot be shared between threads, and are slow to load."""

    def __init__(self, models: Installed) -> None:
        self._models = models

    @cached_property
    def detector(self) -> BlazeFace | Cascades:
        return BlazeFace(self._models.detector) if self._models.detector else Cascades()

    @cached_property
    def segmenter(self) -> Segmenter | None:
        return Segmenter(self._models.segmenter) if self._models.segmenter else None


def faces_in(path: Path, models: Installed) -> list[Box]:
    """A box round each face, from the left, in shares of the photo. Raises BadInput."""
    image = upright_copy(Files().read(path, limits.PICTURE_BYTES), path, _LONGEST_SIDE)
    _, _, faces = _detect_faces(image, _Networks(models))
    boxes = (Box(face.x, face.y, 0, 0).grown(0.7 * face.size) for face in sorted(faces))
    return [Box(*(side / length for side, length in zip(box, image.size * 2, strict=True))) for box in boxes]


def _detect_faces(image: Image.Image, networks: _Networks) -> tuple[Image.Image | None, Array, list[Face]]:
    """Its transparency if it has any, its pixels on white, and its faces."""
    own_alpha = image.getchannel("A") if image.mode == "RGBA" and image.getchannel("A").histogram()[0] else None
    if own_alpha:
        image = Image.composite(image, Image.new(image.mode, image.size, "white"), own_alpha)
    photo = np.asarray(image.convert("RGB"))
    brightest = max(float(np.percentile(photo[::8, ::8], 99.5)), 1)
    detected = networks.detector.find(cv2.convertScaleAbs(photo, alpha=220 / brightest) if brightest < _DARK else photo)
    return own_alpha, photo, detected


def _portrait(networks: _Networks, path: Path, focus: Focus) -> PortraitResult:
    place = Place(path)
    try:
        data = Files().read(path, limits.PICTURE_BYTES)
        if is_svg(data):
            return PortraitResult({})
        image = upright_copy(data, path, _LONGEST_SIDE)
    except BadInput as error:
        return PortraitResult({}, problems=[error.at(place, severity="warning")])
    own_alpha, photo, detected = _detect_faces(image, networks)
    faces = likeliest_first(detected, *image.size, focus)
    if not faces:
        message, hint = "no face was found in this photo", "check its crop in `deckgen preview`"
        crop = WHOLE if focus else _middle_of(*image.size)
        fields = {"crop": percentages(*crop), "cutout": ROUND}
        return PortraitResult(fields, problems=[Problem("warning", "no-face", message, place, hint)])

    face, problems, fields = faces[0], [], {}
    if len(faces) > 1 and not focus:
        which = _position(face, faces)
        message = f"this photo has {plural(len(faces), 'face')}; the card shows the one {which}"
        hint = "if that is somebody else, choose their face in `deckgen preview`, or use another photo"
        problems.append(Problem("warning", "several-faces", message, place, hint))
        fields[PHOTO_CHECK] = SEVERAL_FACES
    if brighten := _brightening(photo, face):
        fields["brighten"] = percentages(brighten)

    scale = min(FACE_PIXELS / face.size, 1 if own_alpha else _LONGEST_SIDE / max(image.size))
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    small = cv2.resize(photo, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    small = cv2.LUT(small, np.array(tone_curve(brighten), np.uint8))
    face, *others = (
        Face(one.x * scale, one.y * scale, one.size * scale, one.confidence)
        for one in (face, *(one for one in detected if one != face))
    )
    mask = networks.segmenter.mask(small, face, others) if networks.segmenter and not own_alpha else None
    if own_alpha:  # somebody has cut it out already
        alpha = np.asarray(own_alpha.resize(size))
        mask = Mask(alpha, defect_of(alpha, face, others))
    if mask and mask.defect:
        message, hint = f"the portrait is round, because {mask.defect}", "to cut it out anyway, set `cutout` to yes"
        problems.append(Problem("note", "background-kept", message, place, hint))
    cutout = _cutout_png(small, mask.alpha) if mask and mask.alpha.any() else b""
    person = mask.alpha if mask and cutout else None
    square = _portrait_square(face, person)
    framings = {
        STICKER: _framing(STICKER, _crop_of(face, square, *size, may_slide=False), size, face, square),
        ROUND: _framing(ROUND, _oval(face, others, person, *size), size, face),
        RECTANGLE: _framing(RECTANGLE, _crop_of(face, _portrait_square(face, None), *size, may_slide=True), size, face),
    }
    fields = framings[STICKER if mask and not mask.defect else ROUND] | fields
    if mask and mask.defect and mask.suits_costume:
        fields["face_in_crop"] += f" {CUT_OUT_FACE}"
    return PortraitResult(fields, digest(data), cutout, problems, (face.x / size[0], face.y / size[1]), framings)


def _framing(treatment: str, crop: Box, size: tuple[int, int], face: Face, view: Box | None = None) -> dict[str, str]:
    left, top, right, bottom = (round(share, 3) for share in _shares(crop, *size))
    fields = {"crop": percentages(left, top, right - left, bottom - top), "cutout": treatment}
    outer = _shares(view or crop, *size)
    margin = [max(gap, 0) for gap in (left - outer[0], top - outer[1], outer[2] - right, outer[3] - bottom)]
    if max(margin) > 0.002:
        fields["cutout_margin"] = percentages(*margin)
    if treatment != STICKER:  # whose square says where the face is
        place = (face.x - crop.x) / crop.width, (face.y - crop.y) / crop.height, face.size / crop.width
        fields["face_in_crop"] = percentages(*(round(share, 2) for share in place))
    return fields


def _middle_of(width: int, height: int) -> Box:
    """Most of the photo, in shares of it. Heads are usually near the top."""
    across, down = min(_FLATTEST * height / width, 1), min(_FLATTEST * width / height, 1)
    return Box((1 - across) / 2, (1 - down) * 0.15, across, down)


def _oval(face: Face, others: Sequence[Face], alpha: Array | None, width: int, height: int) -> Box:
    """The box of the oval, inside the photo, that best holds the head and leaves out other faces.

    It is the usual circle unless the photo's edge or a neighbour is in the way.
    """
    size, crown = face.size, max(face.y - _CROWN * face.size, 0)
    if alpha is not None:
        crown = max(_top_of_head(face, alpha), crown - 0.4 * size)
    usual_top = min(face.y - _ROUND_ABOVE * size, crown - 0.1 * size)
    usual_side = face.y + _ROUND_BELOW * size - usual_top
    steps = np.linspace(-0.4, 0.4, 11) * size
    choices = np.meshgrid(np.linspace(1, 0.55, 16), np.linspace(1, 0.65, 8), steps, steps)
    scale, roundness, right, down = (choice.reshape(-1, 1) for choice in choices)
    tall = np.minimum(scale * usual_side, height)
    wide = np.minimum(roundness * tall, width)
    x = np.clip(face.x + right, wide / 2, width - wide / 2)
    y = np.clip(usual_top + usual_side / 2 + down, tall / 2, height - tall / 2)

    def reach(middle: float, top: float, bottom: float, aside: float) -> Array:
        """How far out in each oval the points round a head lie, with 1 on its edge."""
        angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
        xs = np.clip(middle + aside * np.cos(angles), 0, width)
        ys = np.clip(top + (bottom - top) * (1 + np.sin(angles)) / 2, 0, height)
        return np.asarray(np.hypot((xs - x) / wide, (ys - y) / tall) * 2)

    faults = 60 * np.maximum(reach(face.x, crown, face.y + _CHIN * size, _EARS * size) - 0.95, 0).mean(axis=1)
    for other in others:
        for share, weight in ((1, 5), (0.7, 15)):  # their whole head, and their face, which matters more
            span = share * other.size
            points = reach(other.x, other.y - 0.8 * span, other.y + _CHIN * span, _EARS * span)
            faults += weight * np.maximum(1 - points.min(axis=1), 0)
    off_centre = (4 * (x - face.x) ** 2 + (y - usual_top - usual_side / 2) ** 2) / size**2
    faults += (2 * (1 - wide / tall) + (1 - tall / usual_side) + off_centre).ravel()
    best = np.hstack([x - wide / 2, y - tall / 2, wide, tall])[np.argmin(faults)]
    return Box(*map(float, best))


def _shares(box: Box, width: int, height: int) -> tuple[float, float, float, float]:
    return box.x / width, box.y / height, box.right / width, box.bottom / height


def _position(face: Face, faces: Sequence[Face]) -> str:
    before = sum(other.x < face.x for other in faces)
    if before in (0, len(faces) - 1):
        return "on the right" if before else "on the left"
    return f"that is number {before + 1} from the left"


def _cutout_png(photo: Array, alpha: Array) -> bytes:
    """The person on a transparent ground, so that any picture editor can mend it."""
    person = np.where(alpha[..., None] > 0, photo, 0)  # no background stays under the clear pixels
    data = BytesIO()
    Image.fromarray(np.dstack([person, alpha])).save(data, "PNG", compress_level=3)
    return data.getvalue()


def _portrait_square(face: Face, alpha: Array | None) -> Box:
    """In pixels, and perhaps partly off the photo. It moves up for a tall hat, which only a mask can show."""
    top = face.y - SQUARE_ABOVE * face.size
    if alpha is not None:
        top = min(top, _top_of_head(face, alpha) - _HEADROOM * face.size)
    return Box(face.x - SQUARE_SIDE * face.size / 2, top, SQUARE_SIDE * face.size, SQUARE_SIDE * face.size)


def _top_of_head(face: Face, alpha: Array) -> float:
    over = alpha[:, max(round(face.x - face.size / 2), 0) : round(face.x + face.size / 2)]
    return float(np.argmax(over.any(axis=1)))


def _crop_of(face: Face, square: Box, width: int, height: int, may_slide: bool) -> Box:
    """As much of `square` as leaves the photo able to fill any frame, but always the whole face."""
    photo = Box(0, 0, width, height)
    across = min(square.width, width, _NARROWEST_FRAME * height)
    down = min(square.height, height, _NARROWEST_FRAME * width)
    x, y = face.x - across / 2, square.y + (square.height - down) * 0.3
    if may_slide:
        x, y = min(max(x, 0), width - across), min(max(y, 0), height - down)
    head = Box(face.x + _HEAD.x * face.size, face.y + _HEAD.y * face.size, *(side * face.size for side in _HEAD[2:]))
    return common(union([Box(x, y, across, down), head]) or head, photo) or photo


def _brightening(photo: Array, face: Face) -> float:
    """Goes by the highlights on and round the head, and not by the skin, which may rightly be dark."""

    def highlight(reach: float) -> float:
        left, top = (max(round(middle - reach * face.size), 0) for middle in (face.x, face.y))
        near = photo[top : round(face.y + reach * face.size) + 1, left : round(face.x + reach * face.size) + 1]
        return float(np.percentile(near[::2, ::2].max(axis=2), 99.5)) / 255

    # A bright window behind the head counts for only a little.
    level = max(min(highlight(1.2), 1.15 * highlight(0.35)), 0.02)
    if level >= _DIM:
        return 0
    slope = math.log(1 - _LIT) / math.log(1 - level)
    return min(round(math.log(slope, MOST_BRIGHTENING) * 20) / 20, 1)
