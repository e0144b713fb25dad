"""A photo, to the card fields and the cut-out that make a portrait of it."""

import threading
from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from deckgen import limits
from deckgen.cache import digest
from deckgen.draw.pictures.photos import is_svg, upright_copy
from deckgen.drawing import Box
from deckgen.portrait import WHOLE, cutout_name, percentages, tone_curve
from deckgen.problems import BadInput, Place, Problem, plural
from deckgen.resources import Files
from deckgen.threads import thread_pool
from deckgen.vision import framing
from deckgen.vision.blazeface import BlazeFace
from deckgen.vision.cascade import Cascades
from deckgen.vision.faces import Array, Face, likeliest_first
from deckgen.vision.masks import FACE_PIXELS, Mask, Segmenter, fault_of
from deckgen.vision.models import Installed

_LONGEST_SIDE = 2000
_DARK = 110  # of 255; a photo with nothing brighter is searched with its levels raised


class Wanted(NamedTuple):
    photo: Path
    focus: tuple[float, float] | None = None  # which face, in a group


class Found(NamedTuple):
    fields: dict[str, str]
    photo_hash: str = ""
    cutout: bytes = b""  # a PNG; kept even when `cutout` is no, so that the user can switch it on
    problems: Sequence[Problem] = ()

    @property
    def has_face(self) -> bool:
        return bool(self.photo_hash)

    def files_for(self, picture: Path, folder: Path) -> dict[Path, bytes]:
        """The cut-out to save. One that is there already stays, since it may have been mended by hand."""
        path = folder / cutout_name(picture, self.photo_hash)
        return {path: self.cutout} if self.cutout and not path.exists() else {}


def find_portraits(wanted: Sequence[Wanted], models: Installed, progress: Callable[[str], None]) -> list[Found]:
    cv2.setNumThreads(1)  # a thread for each photo is quicker
    tools, found = _Tools(models), []
    pool = thread_pool()
    try:
        for one in pool.map(lambda one: _portrait(one, tools), wanted):
            found.append(one)
            progress(f"Framing photo {len(found)} of {len(wanted)}")
    finally:
        pool.shutdown(cancel_futures=True)
    return found


class _Tools(threading.local):
    """OpenCV's networks cannot be shared between threads."""

    def __init__(self, models: Installed) -> None:
        self.detector = BlazeFace(models.detector) if models.detector else Cascades()
        self.segmenter = Segmenter(models.segmenter) if models.segmenter else None


def faces_in(path: Path, models: Installed) -> list[Box]:
    """A box round each face, from the left, in shares of the photo. Raises BadInput."""
    image = upright_copy(Files().read(path, limits.PICTURE_BYTES), path, _LONGEST_SIDE)
    boxes = (Box(face.x, face.y, 0, 0).grown(0.7 * face.size) for face in sorted(_searched(image, _Tools(models))[2]))
    return [Box(*(side / whole for side, whole in zip(box, image.size * 2, strict=True))) for box in boxes]


def _searched(image: Image.Image, tools: _Tools) -> tuple[Image.Image | None, Array, list[Face]]:
    """Its transparency if it has any, its pixels on white, and its faces."""
    clear = image.getchannel("A") if image.mode == "RGBA" and image.getchannel("A").histogram()[0] else None
    photo = np.asarray(
        Image.composite(image, Image.new(image.mode, image.size, "white"), clear).convert("RGB")
        if clear
        else image.convert("RGB")
    )
    brightest = max(float(np.percentile(photo[::8, ::8], 99.5)), 1)
    seen = tools.detector.find(cv2.convertScaleAbs(photo, alpha=220 / brightest) if brightest < _DARK else photo)
    return clear, photo, seen


def _portrait(wanted: Wanted, tools: _Tools) -> Found:
    place = Place(wanted.photo)
    try:
        if is_svg(data := Files().read(wanted.photo, limits.PICTURE_BYTES)):
            return Found({})
        image = upright_copy(data, wanted.photo, _LONGEST_SIDE)
    except BadInput as error:
        return Found({}, problems=[Problem("warning", error.code, error.message, place, error.hint)])
    clear, photo, seen = _searched(image, tools)
    if not (faces := likeliest_first(seen, *image.size, wanted.focus)):
        hint = "to zoom in, change its crop in `deckgen preview`"
        problem = Problem("warning", "no-face", "no face was found in this photo, so all of it is shown", place, hint)
        return Found({"crop": percentages(*WHOLE)}, problems=[problem])

    face, problems = faces[0], []
    if faces[1:] and not wanted.focus:
        which = _position(face, faces)
        message = f"this photo has {plural(len(faces), 'face')}; the card shows the one {which}"
        hint = "if that is somebody else, move the crop in `deckgen preview`, or use another photo"
        problems.append(Problem("warning", "several-faces", message, place, hint))
    brighten = framing.brightening(photo, face)
    fields = {"brighten": percentages(brighten)} if brighten else {}

    scale = min(FACE_PIXELS / face.size, 1 if clear else _LONGEST_SIDE / max(image.size))
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    small = cv2.resize(photo, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    small = cv2.LUT(small, np.array(tone_curve(brighten), np.uint8))
    face, *others = (
        Face(one.x * scale, one.y * scale, one.size * scale, one.confidence)
        for one in (face, *(one for one in seen if one != face))
    )
    mask = tools.segmenter.mask(small, face, others) if tools.segmenter and not clear else None
    if clear:  # somebody has cut it out already
        mask = Mask(alpha := np.asarray(clear.resize(size)), fault_of(alpha, face, others))
    if mask and mask.fault:
        message, hint = f"the background stays, because {mask.fault}", "to cut it out anyway, set `cutout` to yes"
        problems.append(Problem("note", "background-kept", message, place, hint))
    cutout = _png(small, mask.alpha) if mask and mask.alpha.any() else b""
    return Found(_framed(face, mask, *size) | fields, digest(data), cutout, problems)


def _framed(face: Face, mask: Mask | None, width: int, height: int) -> dict[str, str]:
    good = mask.alpha if mask and not mask.fault else None
    square = framing.portrait_square(face, good)
    crop = framing.crop_of(face, square, width, height, may_slide=good is None)
    left, top, right, bottom = (round(share, 3) for share in _shares(crop, width, height))
    fields = {"crop": percentages(left, top, right - left, bottom - top)}
    if mask:
        fields["cutout"] = "no" if good is None else "yes"
    if good is not None:
        outer = _shares(square, width, height)
        margin = [max(gap, 0) for gap in (left - outer[0], top - outer[1], outer[2] - right, outer[3] - bottom)]
        fields |= {"cutout_margin": percentages(*margin)} if max(margin) > 0.002 else {}
    return fields


def _shares(box: Box, width: int, height: int) -> tuple[float, float, float, float]:
    return box.x / width, box.y / height, box.right / width, box.bottom / height


def _position(face: Face, faces: Sequence[Face]) -> str:
    before = sum(other.x < face.x for other in faces)
    if before in (0, len(faces) - 1):
        return "on the right" if before else "on the left"
    return f"that is number {before + 1} from the left"


def _png(photo: Array, alpha: Array) -> bytes:
    """The person on a transparent ground, so that any picture editor can mend it."""
    Image.fromarray(np.dstack([photo * (alpha > 0)[..., None], alpha])).save(data := BytesIO(), "PNG", compress_level=3)
    return data.getvalue()
