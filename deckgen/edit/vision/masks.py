"""Telling a person from the background, with MediaPipe's selfie model, and judging how well that went."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from deckgen.edit.vision.faces import Array, Face

FACE_PIXELS = 150  # the size of the face in the photo that is segmented
_INPUT = 256
# In face sizes from its middle: to each side, up and down. The first is all that a card can show.
_WIDE, _TIGHT = (1.7, 1.7, 2.1), (1.25, 1.45, 1.2)
_MOST_UNCERTAIN = 0.26  # of a face's area, round the head


class Mask(NamedTuple):
    alpha: Array  # the size of the photo
    defect: str = ""  # why it should not be used unless the user asks
    suits_costume: bool = False  # which hides any defect of the hair or shoulders


class Segmenter:
    """Not to be shared between threads."""

    def __init__(self, model: bytes) -> None:
        self._net = cv2.dnn.readNetFromTFLite(np.frombuffer(model, np.uint8))

    def mask(self, photo: Array, face: Face, others: Sequence[Face]) -> Mask:
        """Averages four predictions: wide and tight, plain and mirrored. Disagreement means an unclear outline."""
        wide = _region(photo, face, *_WIDE)
        pixels = photo[wide]
        inner = face._replace(x=face.x - wide[1].start, y=face.y - wide[0].start)
        tight = _region(pixels, inner, *_TIGHT)
        predictions = self._plain_and_mirrored(pixels)
        for far, near in zip(predictions.copy(), self._plain_and_mirrored(pixels[tight]), strict=True):
            predictions.append(far.copy())
            predictions[-1][tight] = near
        probability = np.mean(predictions, axis=0)
        person = _piece_with_face(_guided_filter(pixels, probability, round(face.size * 0.045)) > 0.5, inner)
        alpha = np.zeros(photo.shape[:2], np.uint8)
        alpha[wide] = person * 255
        _round_shoulders(alpha, face)
        uncertain = (np.ptp(predictions, axis=0) > 0.5) | (abs(probability - 0.5) < 0.25)
        patches = _without_thin_parts(uncertain, face.size * 0.04)
        is_unclear = np.count_nonzero(patches[tight]) > _MOST_UNCERTAIN * face.size**2
        defect = defect_of(alpha, face, others) or ("the outline is unclear" if is_unclear else "")
        for other in others:
            if _holds(alpha > 127, other):
                rows, columns = np.ogrid[: len(photo), : photo.shape[1]]
                alpha[np.hypot(columns - other.x, rows - other.y) < np.hypot(columns - face.x, rows - face.y)] = 0
        return Mask(alpha, defect, _keeps_face(alpha > 127, face) and not is_unclear)

    def _plain_and_mirrored(self, pixels: Array) -> list[Array]:
        small = cv2.resize(pixels, (_INPUT, _INPUT), interpolation=cv2.INTER_AREA)
        probabilities = []
        for step in (1, -1):
            self._net.setInput(cv2.dnn.blobFromImage(np.ascontiguousarray(small[:, ::step]), 1 / 255))
            predicted = self._net.forward().reshape(_INPUT, _INPUT)[:, ::step]
            probabilities.append(cv2.resize(predicted, pixels.shape[1::-1]))
        return probabilities


def defect_of(alpha: Array, face: Face, others: Sequence[Face]) -> str:
    """What would look wrong in a cut-out of this shape, if anything."""
    person, size = alpha > 127, face.size
    rows = np.flatnonzero(person.any(axis=1))
    head = _region(person, face, _TIGHT[0], _TIGHT[1], 0.35)
    if not _keeps_face(person, face):
        return "part of the face would be lost"
    if any(_holds(person, other) for other in others):
        return "somebody else is in the way"
    if person[0].sum() > 0.6 * size or max(person[head[0], edge].sum() for edge in (0, -1)) > 0.4 * size:
        return "the edge of the photo cuts the head"
    if _has_lump(person, face):
        return "something beside the head would be cut out too"
    if rows[-1] < face.y + 0.8 * size or person[rows[-1] - round(size * 0.12)].sum() < 0.9 * size:
        return "the photo shows too little of the shoulders"
    return ""


def _keeps_face(person: Array, face: Face) -> bool:
    return bool(person[_region(person, face, 0.2, 0.35, 0.35)].mean() >= 0.9)


def _has_lump(person: Array, face: Face) -> bool:
    """A person's outline falls from head to shoulders. It neither rises again, nor meets a side above the chin."""
    tops = np.where(person.any(axis=0), person.argmax(axis=0), len(person)) / face.size
    aside = (np.arange(len(tops)) - face.x) / face.size
    slopes = tops[(aside > 0.5) & (aside < 1.25)], tops[(aside < -0.5) & (aside > -1.25)][::-1]
    rise = max((np.maximum.accumulate(slope) - slope).max(initial=0) for slope in slopes)
    at_side = person[: round(face.y + 0.6 * face.size), [0, -1]].sum(axis=0).max() / face.size
    return bool(rise > 0.25 or at_side > 0.45)


def _holds(person: Array, face: Face) -> bool:
    return bool(person[_region(person, face, 0.5, 0.5, 0.5)].mean() > 0.1)


def _region(photo: Array, face: Face, aside: float, up: float, down: float) -> tuple[slice, slice]:
    def span(middle: float, before: float, after: float, length: int) -> slice:
        start = min(max(round(middle - before * face.size), 0), length - 1)
        return slice(start, min(max(round(middle + after * face.size), start + 1), length))

    return span(face.y, up, down, len(photo)), span(face.x, aside, aside, photo.shape[1])


def _guided_filter(pixels: Array, probability: Array, radius: int) -> Array:
    """He, Sun and Tang's guided filter, which draws the mask's edge to the photo's."""

    def mean(values: Array) -> Array:
        return cv2.blur(values, (2 * radius + 1,) * 2)

    guide = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32) / 255
    covariance = mean(guide * probability) - mean(guide) * mean(probability)
    slope = covariance / (mean(guide * guide) - mean(guide) ** 2 + 1e-3)
    return np.asarray(mean(slope) * guide + mean(mean(probability) - slope * mean(guide)))


def _piece_with_face(person: Array, face: Face) -> Array:
    """The piece that holds the face, with no wisps and no holes."""
    solid = _without_thin_parts(person, face.size * 0.09)
    pieces, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    own = [piece for piece in pieces if cv2.pointPolygonTest(piece, (face.x, face.y), False) >= 0]
    return cv2.drawContours(np.zeros(person.shape, np.uint8), own, -1, (1,), cv2.FILLED)


def _round_shoulders(alpha: Array, face: Face) -> None:
    """A shoulder that the side of the photo cuts off is rounded, like that of a bust."""
    reach = min(round(face.size * 0.55), alpha.shape[1] // 4)
    inwards = 1 - (np.arange(reach) + 0.5) / reach
    drop = 1.3 * reach * (1 - np.sqrt(1 - inwards**2))
    for side in (alpha, alpha[:, ::-1]):
        top = int(np.argmax(side[:, :reach].all(axis=1)))
        if top > face.y and side[top:, 0].all():
            rows = np.arange(len(side))[:, None]
            side[:, :reach][(rows > face.y) & (rows < np.argmax(side[:, :reach], axis=0) + drop * 0.7)] = 0


def _without_thin_parts(marks: Array, width: float) -> Array:
    """A morphological opening, which removes whatever is thinner than `width`."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(width) | 1,) * 2)
    return cv2.morphologyEx(marks.astype(np.uint8), cv2.MORPH_OPEN, disc)
