"""Finding faces: with MediaPipe's BlazeFace model, or without it by the Haar cascades inside OpenCV."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from importlib.resources import files
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_SMALLEST_RIVAL = 0.5  # of the chosen face's size; a smaller one is a passer-by

_INPUT_PIXELS, _GRID = 192, 48
_CANDIDATE_SCORE, _CERTAIN_SCORE = 0.3, 0.68
_SMALL_FACE = 0.12  # of the side searched; finding only smaller faces is a reason to search closer
_BLAZEFACE_CLOSE_UP = 3.2  # face sizes across the view that checks one
_BLAZEFACE_CANDIDATES = 16

_TILTS = (0, -22, 22, -44, 44)
_CASCADE_CLOSE_UP, _CLOSE_UP_PIXELS = 2.0, 112
_ENOUGH_VOTES, _CERTAIN_VOTES = 16, 60
_CASCADE_CANDIDATES = 14
_SMALLEST_PIXELS = 8  # across a face in the photo itself; enlarging a smaller one shows nothing
# A cascade's box takes in more of the forehead than BlazeFace's does.
_CASCADE_SIZE, _CASCADE_DROP = 0.93, 0.07


class Face(NamedTuple):
    """In pixels."""

    x: float  # the middle of the face
    y: float
    size: float  # from brows to chin, and about from cheek to cheek
    confidence: float  # from 0 to 1

    def overlaps(self, other: "Face") -> bool:
        return math.hypot(self.x - other.x, self.y - other.y) < 0.6 * max(self.size, other.size)


def without_overlaps(faces: Iterable[Face]) -> list[Face]:
    """The most confident face of each group that overlaps."""
    kept: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.confidence):
        if not any(face.overlaps(other) for other in kept):
            kept.append(face)
    return kept


def likeliest_first(faces: Sequence[Face], width: int, height: int, focus: tuple[float, float] | None) -> list[Face]:
    """The faces that could be the subject, best first: nearest to `focus`, or else large and central."""

    def likelihood(face: Face) -> float:
        if focus:
            return -math.hypot(face.x - focus[0] * width, face.y - focus[1] * height)
        return face.size * face.confidence * (1 - abs(face.x / width - 0.5))

    ranked = sorted(faces, key=likelihood, reverse=True)
    return [face for face in ranked if face.size >= _SMALLEST_RIVAL * ranked[0].size]


class View(NamedTuple):
    """A square of a photo, scaled and perhaps turned, for a detector to search."""

    pixels: Array
    to_photo: Array  # an affine matrix
    scale: float

    @staticmethod
    def of(photo: Array, x: float, y: float, side: float, pixels: int, degrees: float = 0) -> "View":
        """`side` of the photo's pixels round (x, y) become `pixels`."""
        scale, reach = pixels / side, side * (0.72 if degrees else 0.51)
        left, top = max(int(x - reach), 0), max(int(y - reach), 0)
        near = photo[top : int(y + reach) + 1, left : int(x + reach) + 1]
        # Warping only samples, so a large reduction is averaged first.
        step = max(min(int(1 / scale), *near.shape[:2]), 1)
        near = near[: len(near) // step * step, : near.shape[1] // step * step]
        near = cv2.resize(near, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA)
        matrix = cv2.getRotationMatrix2D((x, y), degrees, scale)
        matrix[:, 2] += pixels / 2 - np.array([x, y])
        from_near = matrix @ np.array([[step, 0, left + (step - 1) / 2], [0, step, top + (step - 1) / 2], [0, 0, 1]])
        return View(cv2.warpAffine(near, from_near, (pixels, pixels)), cv2.invertAffineTransform(matrix), scale)

    def face(self, x: float, y: float, size: float, confidence: float) -> Face:
        x, y = self.to_photo @ (x, y, 1)
        return Face(float(x), float(y), float(size / self.scale), float(confidence))


class BlazeFace:
    """Not to be shared between threads."""

    def __init__(self, model: bytes) -> None:
        self._net = cv2.dnn.readNetFromTFLite(np.frombuffer(model, np.uint8))

    def find(self, photo: Array) -> list[Face]:
        """Searches the whole photo, then ever smaller tiles of it, and checks each find from close up."""
        height, width = photo.shape[:2]
        faces: list[Face] = []
        # The first view has room round the photo, for a face that fills it.
        for side in (max(width, height) * share for share in (1.25, 0.5, 0.22)):
            views = (
                View.of(photo, x, y, side, _INPUT_PIXELS)
                for x in _tile_centres(width, side)
                for y in _tile_centres(height, side)
            )
            found = without_overlaps(face for view in views for face in self._detect(view))
            new = [face for face in found if not any(map(face.overlaps, faces))][:_BLAZEFACE_CANDIDATES]
            faces = without_overlaps([*faces, *filter(None, (self._verified(photo, face) for face in new))])
            if any(face.size > _SMALL_FACE * side for face in faces):
                break
        return faces

    def _verified(self, photo: Array, face: Face) -> Face | None:
        """A tilted head scores low until it is turned upright."""
        height, width = photo.shape[:2]
        for degrees in (0, -35, 35):
            view = View.of(photo, face.x, face.y, face.size * _BLAZEFACE_CLOSE_UP, _INPUT_PIXELS, degrees)
            again = next((found for found in self._detect(view) if found.overlaps(face)), None)
            if again and again.confidence >= _CERTAIN_SCORE and 0 < again.x < width and 0 < again.y < height:
                return again
        return None

    def _detect(self, view: View) -> list[Face]:
        self._net.setInput(cv2.dnn.blobFromImage(view.pixels, 1 / 127.5, mean=(127.5,) * 3))
        outputs = self._net.forward(self._net.getUnconnectedOutLayersNames())
        logits, boxes = (output.reshape(_GRID**2, -1) for output in sorted(outputs, key=np.size))
        scores = 1 / (1 + np.exp(-np.clip(logits[:, 0], -30, 30)))
        cell = _INPUT_PIXELS / _GRID
        faces = [
            view.face(
                (index % _GRID + 0.5) * cell + boxes[index, 0],
                (index // _GRID + 0.5) * cell + boxes[index, 1],
                boxes[index, 2:4].mean(),
                scores[index],
            )
            for index in np.flatnonzero(scores > _CANDIDATE_SCORE)
        ]
        return without_overlaps(face for face in faces if face.size > 8)


def _tile_centres(length: float, side: float) -> Iterator[float]:
    """The centres of tiles that cover `length` and overlap by a quarter or more."""
    count = max(math.ceil((length - side) / (0.75 * side)), 0) + 1
    return (length / 2 + (index - (count - 1) / 2) * (length - side) / max(count - 1, 1) for index in range(count))


class Cascades:
    """Not to be shared between threads."""

    def __init__(self) -> None:
        self._front, self._check = _load_cascade("frontalface_alt2"), _load_cascade("frontalface_alt")

    def find(self, photo: Array) -> list[Face]:
        """Upright faces first. Turned copies and finer detail are searched only until one is certain."""
        grey = cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY)
        height, width = grey.shape
        faces: list[Face] = []
        side = max(width, height) * 1.15
        for pixels, degrees in [(640, 0), *((480, tilt) for tilt in _TILTS[1:]), (1400, 0)]:
            view = View.of(grey, width / 2, height / 2, side, pixels, degrees)
            found = without_overlaps(_cascade_faces(view, self._front, 20, 60 if pixels > 640 else pixels, 1.13))
            new = [face for face in found if not any(map(face.overlaps, faces))][:_CASCADE_CANDIDATES]
            faces = without_overlaps([*faces, *filter(None, (self._verified(grey, face) for face in new))])
            if any(face.confidence > 0.5 for face in faces):
                return [face for face in faces if face.confidence > 0.5]
        # A small, uncertain find is dropped: cropping to it could cut the real person out.
        return [face for face in faces if face.size > side / 8] or self._profiles(grey, side)

    def _verified(self, grey: Array, face: Face) -> Face | None:
        """Counts a second cascade's votes from close up, at each tilt. Patterns in cloth and leaves get few."""
        views = (
            View.of(grey, face.x, face.y, face.size * _CASCADE_CLOSE_UP, _CLOSE_UP_PIXELS, tilt) for tilt in _TILTS
        )
        found = [one for view in views for one in _cascade_faces(view, self._check, 38, 90, 1.05) if one.overlaps(face)]
        confidence = sum(one.confidence for one in found)
        if confidence < _ENOUGH_VOTES / _CERTAIN_VOTES:
            return None
        return max(found, key=lambda one: one.confidence)._replace(confidence=min(confidence, 1))

    @cached_property
    def _side(self) -> cv2.CascadeClassifier:
        return _load_cascade("profileface")

    def _profiles(self, grey: Array, side: float) -> list[Face]:
        """The cascade knows only faces that look left."""
        view = View.of(grey, grey.shape[1] / 2, len(grey) / 2, side, 400)
        mirror = view.to_photo @ np.array([[-1, 0, 400], [0, 1, 0], [0, 0, 1]])
        views = view, View(cv2.flip(view.pixels, 1), mirror, view.scale)
        found = without_overlaps(face for one in views for face in _cascade_faces(one, self._side, 40, 400, 1.05))
        return [face._replace(size=face.size * 0.85) for face in found if face.confidence > 0.1][:1]


def _load_cascade(name: str) -> cv2.CascadeClassifier:
    # From memory, since OpenCV on Windows cannot open a path with accents in it.
    text = (files("cv2") / "data" / f"haarcascade_{name}.xml").read_text("utf-8")
    cascade, storage = cv2.CascadeClassifier(), cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
    cascade.read(storage.getFirstTopLevelNode())
    return cascade


def _cascade_faces(view: View, cascade: cv2.CascadeClassifier, least: int, most: int, step: float) -> Iterator[Face]:
    if (least := max(least, int(_SMALLEST_PIXELS * view.scale))) > most:
        return
    boxes, votes = cascade.detectMultiScale2(view.pixels, step, 1, minSize=(least, least), maxSize=(most, most))
    for (x, y, size, _), count in zip(boxes, votes, strict=True):
        yield view.face(x + size / 2, y + size * (0.5 + _CASCADE_DROP), size * _CASCADE_SIZE, count / _CERTAIN_VOTES)
