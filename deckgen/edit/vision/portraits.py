"""Making a portrait of a photo: the card's `crop` and `brighten` fields, and its cut-out file."""

import math
import threading
from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from deckgen.base import limits
from deckgen.base.cache import digest
from deckgen.base.files import Files
from deckgen.base.problems import BadInput, Place, Problem, plural
from deckgen.base.threads import thread_pool
from deckgen.draw.pictures.photos import is_svg, upright_copy
from deckgen.edit.vision.faces import Array, BlazeFace, Cascades, Face, likeliest_first
from deckgen.edit.vision.masks import FACE_PIXELS, Mask, Segmenter, defect_of
from deckgen.edit.vision.models import Installed
from deckgen.model.drawing import Box
from deckgen.model.geometry import common, union
from deckgen.model.portrait import (
    MOST_BRIGHTENING,
    PHOTO_CHECK,
    SEVERAL_FACES,
    WHOLE,
    cutout_name,
    percentages,
    tone_curve,
)

Focus = tuple[float, float] | None  # a point near the wanted face of a group, in shares of the photo

_LONGEST_SIDE = 2000
_DARK = 110  # of 255; a photo with nothing brighter is searched with its levels raised

# In face sizes. Every portrait is this square, which gives one head size and one eye line.
_SIDE, _ABOVE = 2.1, 1.14
_HEAD = Box(-0.5, -0.92, 1.0, 1.62)  # from the middle of the face: cheek to cheek, and hair to chin
_HEADROOM = 0.07
_NARROWEST_FRAME = 0.75  # of the built-in layouts' photo frames, either way round
_DIM, _LIT = 0.74, 0.84  # of white


class PortraitResult(NamedTuple):
    fields: dict[str, str]
    photo_hash: str = ""  # only if a face was found
    cutout: bytes = b""  # a PNG; kept even when `cutout` is no, so that the user can switch it on
    problems: Sequence[Problem] = ()

    def files_for(self, picture: Path, folder: Path) -> dict[Path, bytes]:
        """The cut-out to save. One that is there already stays, since it may have been mended by hand."""
        path = folder / cutout_name(picture, self.photo_hash)
        return {path: self.cutout} if self.cutout and not path.exists() else {}


def find_portraits(
    photos: Sequence[tuple[Path, Focus]], models: Installed, progress: Callable[[str], None] = lambda doing: None
) -> list[PortraitResult]:
    cv2.setNumThreads(1)  # a thread for each photo is quicker
    networks, found = _Networks(models), []
    pool = thread_pool()
    try:
        for one in pool.map(lambda one: _portrait(networks, *one), photos):
            found.append(one)
            progress(f"Framing photo {len(found)} of {len(photos)}")
    finally:
        pool.shutdown(cancel_futures=True)
    return found


class _Networks(threading.local):
    """OpenCV's networks cannot be shared between threads."""

    def __init__(self, models: Installed) -> None:
        self.detector = BlazeFace(models.detector) if models.detector else Cascades()
        self.segmenter = Segmenter(models.segmenter) if models.segmenter else None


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
        hint = "to zoom in, change its crop in `deckgen preview`"
        problem = Problem("warning", "no-face", "no face was found in this photo, so all of it is shown", place, hint)
        return PortraitResult({"crop": percentages(*WHOLE)}, problems=[problem])

    face, problems, fields = faces[0], [], {}
    if len(faces) > 1 and not focus:
        which = _position(face, faces)
        message = f"this photo has {plural(len(faces), 'face')}; the card shows the one {which}"
        hint = "if that is somebody else, move the crop in `deckgen preview`, or use another photo"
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
        message, hint = f"the background stays, because {mask.defect}", "to cut it out anyway, set `cutout` to yes"
        problems.append(Problem("note", "background-kept", message, place, hint))
    cutout = _cutout_png(small, mask.alpha) if mask and mask.alpha.any() else b""
    return PortraitResult(_framing_fields(face, mask, *size) | fields, digest(data), cutout, problems)


def _framing_fields(face: Face, mask: Mask | None, width: int, height: int) -> dict[str, str]:
    usable_alpha = mask.alpha if mask and not mask.defect else None
    square = _portrait_square(face, usable_alpha)
    crop = _crop_of(face, square, width, height, may_slide=usable_alpha is None)
    left, top, right, bottom = (round(share, 3) for share in _shares(crop, width, height))
    fields = {"crop": percentages(left, top, right - left, bottom - top)}
    if mask:
        fields["cutout"] = "no" if usable_alpha is None else "yes"
    if usable_alpha is not None:
        outer = _shares(square, width, height)
        margin = [max(gap, 0) for gap in (left - outer[0], top - outer[1], outer[2] - right, outer[3] - bottom)]
        if max(margin) > 0.002:
            fields["cutout_margin"] = percentages(*margin)
    return fields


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
    top = face.y - _ABOVE * face.size
    if alpha is not None:
        over = alpha[:, max(round(face.x - face.size / 2), 0) : round(face.x + face.size / 2)]
        top = min(top, float(np.argmax(over.any(axis=1))) - _HEADROOM * face.size)
    return Box(face.x - _SIDE * face.size / 2, top, _SIDE * face.size, _SIDE * face.size)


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
