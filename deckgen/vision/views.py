"""Squares cut from a photo, for a detector to search."""

from typing import NamedTuple

import cv2
import numpy as np

from deckgen.vision.faces import Array, Face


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
