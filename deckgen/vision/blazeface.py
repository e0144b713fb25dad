"""Finding faces with MediaPipe's BlazeFace model."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from deckgen.vision.faces import Array, Face, distinct
from deckgen.vision.views import View

_INPUT, _GRID = 192, 48
_POSSIBLE, _SURE = 0.3, 0.68
_SMALL = 0.12  # of the side searched; finding only smaller faces is a reason to search closer
_CLOSE_UP = 3.2  # face sizes across the view that checks one
_MOST_CHECKED = 16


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
            views = (View.of(photo, x, y, side, _INPUT) for x in _middles(width, side) for y in _middles(height, side))
            found = distinct(face for view in views for face in self._in(view))
            new = [face for face in found if not any(map(face.is_at, faces))][:_MOST_CHECKED]
            faces = distinct([*faces, *filter(None, (self._checked(photo, face) for face in new))])
            if any(face.size > _SMALL * side for face in faces):
                break
        return faces

    def _checked(self, photo: Array, face: Face) -> Face | None:
        """A tilted head scores low until it is turned upright."""
        for degrees in (0, -35, 35):
            view = View.of(photo, face.x, face.y, face.size * _CLOSE_UP, _INPUT, degrees)
            again = next((found for found in self._in(view) if found.is_at(face)), None)
            if again and again.confidence >= _SURE and 0 < again.x < photo.shape[1] and 0 < again.y < len(photo):
                return again
        return None

    def _in(self, view: View) -> list[Face]:
        self._net.setInput(cv2.dnn.blobFromImage(view.pixels, 1 / 127.5, mean=(127.5,) * 3))
        outputs = self._net.forward(self._net.getUnconnectedOutLayersNames())
        logits, boxes = (output.reshape(_GRID**2, -1) for output in sorted(outputs, key=np.size))
        scores = 1 / (1 + np.exp(-np.clip(logits[:, 0], -30, 30)))
        cell = _INPUT / _GRID
        faces = [
            view.face(
                (index % _GRID + 0.5) * cell + boxes[index, 0],
                (index // _GRID + 0.5) * cell + boxes[index, 1],
                boxes[index, 2:4].mean(),
                scores[index],
            )
            for index in np.flatnonzero(scores > _POSSIBLE)
        ]
        return distinct(face for face in faces if face.size > 8)


def _middles(length: float, side: float) -> Iterator[float]:
    """The centres of tiles that cover `length` and overlap by a quarter or more."""
    count = max(math.ceil((length - side) / (0.75 * side)), 0) + 1
    return (length / 2 + (index - (count - 1) / 2) * (length - side) / max(count - 1, 1) for index in range(count))
