"""Finding faces with no model to download, by the Haar cascades inside OpenCV."""

from collections.abc import Iterator
from importlib.resources import files

import cv2
import numpy as np

from deckgen.vision.faces import Array, Face, distinct
from deckgen.vision.views import View

_TILTS = (0, -22, 22, -44, 44)
_CLOSE_UP, _CLOSE_UP_PIXELS = 2.0, 112
_ENOUGH_VOTES, _SURE_VOTES = 16, 60
_MOST_CHECKED = 14
# A cascade's box takes in more of the forehead than BlazeFace's does.
_SIZE, _DROP = 0.93, 0.07


class Cascades:
    """Not to be shared between threads."""

    def __init__(self) -> None:
        self._front, self._check, self._side = (
            _cascade(name) for name in ("frontalface_alt2", "frontalface_alt", "profileface")
        )

    def find(self, photo: Array) -> list[Face]:
        """Upright faces first. Turned copies and finer detail are searched only until one is sure."""
        grey = cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY)
        (height, width), faces = grey.shape, list[Face]()
        side = max(width, height) * 1.15
        for pixels, degrees in [(640, 0), *((480, tilt) for tilt in _TILTS[1:]), (1400, 0)]:
            view = View.of(grey, width / 2, height / 2, side, pixels, degrees)
            found = distinct(_in(view, self._front, 20, 60 if pixels > 640 else pixels, 1.13))
            new = [face for face in found if not any(map(face.is_at, faces))][:_MOST_CHECKED]
            faces = distinct([*faces, *filter(None, (self._checked(grey, face) for face in new))])
            if any(face.confidence > 0.5 for face in faces):
                return [face for face in faces if face.confidence > 0.5]
        # Zooming in on a doubtful speck would lose the person.
        return [face for face in faces if face.size > side / 8] or self._profiles(grey, side)

    def _checked(self, grey: Array, face: Face) -> Face | None:
        """Counts a second cascade's votes from close up, at each tilt. Patterns in cloth and leaves get few."""
        views = (View.of(grey, face.x, face.y, face.size * _CLOSE_UP, _CLOSE_UP_PIXELS, tilt) for tilt in _TILTS)
        found = [one for view in views for one in _in(view, self._check, 38, 90, 1.05) if one.is_at(face)]
        if not found or (confidence := sum(one.confidence for one in found)) < _ENOUGH_VOTES / _SURE_VOTES:
            return None
        return max(found, key=lambda one: one.confidence)._replace(confidence=min(confidence, 1))

    def _profiles(self, grey: Array, side: float) -> list[Face]:
        """The cascade knows only faces that look left."""
        view = View.of(grey, grey.shape[1] / 2, len(grey) / 2, side, 400)
        mirror = view.back @ np.array([[-1, 0, 400], [0, 1, 0], [0, 0, 1]])
        views = view, View(cv2.flip(view.pixels, 1), mirror, view.scale)
        found = distinct(face for one in views for face in _in(one, self._side, 40, 400, 1.05))
        return [face._replace(size=face.size * 0.85) for face in found if face.confidence > 0.1][:1]


def _cascade(name: str) -> cv2.CascadeClassifier:
    # From memory, since OpenCV on Windows cannot open a path with accents in it.
    text = (files("cv2") / "data" / f"haarcascade_{name}.xml").read_text("utf-8")
    cascade, storage = cv2.CascadeClassifier(), cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
    cascade.read(storage.getFirstTopLevelNode())
    return cascade


def _in(view: View, cascade: cv2.CascadeClassifier, least: int, most: int, step: float) -> Iterator[Face]:
    boxes, votes = cascade.detectMultiScale2(view.pixels, step, 1, minSize=(least, least), maxSize=(most, most))
    for (x, y, size, _), count in zip(boxes, votes, strict=True):
        yield view.face(x + size / 2, y + size * (0.5 + _DROP), size * _SIZE, count / _SURE_VOTES)
