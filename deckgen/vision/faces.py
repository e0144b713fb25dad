"""A face that was found, and choosing among several."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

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
