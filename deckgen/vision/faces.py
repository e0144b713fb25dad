"""A face that was found, and choosing among several."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_RIVAL = 0.5  # of the chosen face's size; a smaller one is a passer-by


class Face(NamedTuple):
    """In pixels."""

    x: float  # the middle of the face
    y: float
    size: float  # from brows to chin, and about from cheek to cheek
    confidence: float  # from 0 to 1

    def is_at(self, other: "Face") -> bool:
        return math.hypot(self.x - other.x, self.y - other.y) < 0.6 * max(self.size, other.size)


def distinct(faces: Iterable[Face]) -> list[Face]:
    """The surest of each group that overlaps."""
    kept: list[Face] = []
    for face in sorted(faces, key=lambda face: -face.confidence):
        if not any(face.is_at(other) for other in kept):
            kept.append(face)
    return kept


def likeliest_first(faces: Sequence[Face], width: int, height: int, focus: tuple[float, float] | None) -> list[Face]:
    """The subject, who is large and near the middle or else nearest to `focus`; then others who could be."""

    def likelihood(face: Face) -> float:
        if focus:
            return -math.hypot(face.x - focus[0] * width, face.y - focus[1] * height)
        return face.size * face.confidence * (1 - abs(face.x / width - 0.5))

    ranked = sorted(faces, key=likelihood, reverse=True)
    return [face for face in ranked if face.size >= _RIVAL * ranked[0].size]


class View(NamedTuple):
    """A square of a photo, scaled and perhaps turned, with the way back to the photo's pixels."""

    pixels: Array
    back: Array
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
        x, y = self.back @ (x, y, 1)
        return Face(float(x), float(y), float(size / self.scale), float(confidence))
