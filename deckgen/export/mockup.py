"""The closed box and a fan of cards on a table, as a camera would see them.

Space is in millimetres: x to the right, y away from the camera, and z up from the table.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageEnhance, ImageFilter

from deckgen.export.raster import cut_out
from deckgen.model.drawing import Drawing

_SIZE = (1800, 960)
_OVERSAMPLING = 2
_BORDER = 0.06
_ELEVATION = math.radians(37)
_BOX_TURN = math.radians(-17)
_HEIGHT = 1.1  # makes up for most of the foreshortening, as a product shot does
_FAN_STEP = math.radians(13)
_LIGHT = (-0.42, 0.3)  # where the shadow of a point 1 mm high falls
_TABLE, _TABLE_EDGE, _SHADOW = (250, 244, 233), (229, 217, 200), (58, 38, 48)
_TOKENS = 5

Point = tuple[float, float, float]


class _Surface(NamedTuple):
    art: Drawing
    corners: Sequence[Point]  # clockwise from the art's top left
    brightness: float = 1
    radius: float | None = None  # of its corners; None for a card's


def mockup(
    front: Drawing, side: Drawing, lid: Drawing, cards: Sequence[Drawing], tokens: Sequence[Drawing]
) -> Image.Image:
    (width, height), depth = front.size, side.size.width

    def on_box(corner: tuple[float, float], z: float) -> Point:
        return (*_turned(corner[0] - width, corner[1], _BOX_TURN), z)

    a, b, c, d = ((0, 0), (width, 0), (width, depth), (0, depth))
    box = [
        _Surface(side, [on_box(b, height), on_box(c, height), on_box(c, 0), on_box(b, 0)], 0.8, 0),
        _Surface(lid, [on_box(corner, height) for corner in (d, c, b, a)], 1.25, 0),
        _Surface(front, [on_box(a, height), on_box(b, height), on_box(b, 0), on_box(a, 0)], 1, 0),
    ]
    lying = _fanned(cards[::-1], on_box(c, 0)[0])
    for number in range(_TOKENS if tokens else 0):
        token, pitch = tokens[number % len(tokens)], 1.12 * max(token.size.width for token in tokens)
        x, y = -1.1 * width + 0.8 * pitch * number, -pitch * (0.3 + 0.8 * (number % 2) + 0.22 * number)
        lying.append(_lying(token, x, y, 0.5 * math.sin(3 * number), 2)._replace(radius=0))

    camera = _Camera([corner for surface in (*box, *lying) for corner in surface.corners])
    scene = _table(camera.size)
    base, top = ([on_box(corner, z) for corner in (a, b, c, d)] for z in (0, height))
    cast = [(x + _LIGHT[0] * z, y + _LIGHT[1] * z, 0) for x, y, z in top]
    walls = [[base[n - 1], base[n], cast[n], cast[n - 1]] for n in range(4)]
    _shade(scene, camera.filled([cast, *walls]), 4.5 * camera.per_mm, 0.3)
    _shade(scene, camera.filled([base]), 1.1 * camera.per_mm, 0.95)
    for surface in lying:
        image = camera.project(surface)
        drop = round((0.4 + 0.5 * surface.corners[0][2]) * camera.per_mm)
        _shade(scene, ImageChops.offset(image.getchannel("A"), -drop // 2, drop), 0.8 * camera.per_mm, 0.5)
        scene.paste(image, mask=image)
    for surface in box:
        image = camera.project(surface)
        scene.paste(image, mask=image)
    _shine_on_folds(scene, camera, [top[0], top[1], top[2]], [top[1], base[1]])
    return scene.resize(_SIZE, Image.Resampling.LANCZOS)


class _Camera:
    """Looks down on some points with little perspective, and frames them all."""

    def __init__(self, points: Sequence[Point]) -> None:
        low, high = np.min(points, axis=0), np.max(points, axis=0)
        self._centre, self._distance = (low + high) / 2, 2.2 * float(np.max(high - low))
        self.size = (_SIZE[0] * _OVERSAMPLING, _SIZE[1] * _OVERSAMPLING)
        flat = np.array([self._flat(point) for point in points])
        self.per_mm = float(np.min(np.array(self.size) * (1 - 2 * _BORDER) / np.ptp(flat, axis=0)))
        self._shift = np.array(self.size) / 2 - (flat.min(axis=0) + flat.max(axis=0)) / 2 * self.per_mm

    def pixels(self, points: Sequence[Point]) -> list[tuple[float, float]]:
        return [tuple(np.array(self._flat(point)) * self.per_mm + self._shift) for point in points]

    def filled(self, polygons: Sequence[Sequence[Point]]) -> Image.Image:
        mask = Image.new("L", self.size)
        for points in polygons:
            ImageDraw.Draw(mask).polygon(self.pixels(points), 255)
        return mask

    def project(self, surface: _Surface) -> Image.Image:
        """The surface alone, on a clear image of the whole scene."""
        art = cut_out(surface.art, self.per_mm, surface.radius)
        art = ImageEnhance.Brightness(art).enhance(surface.brightness)
        # A pixel over at each edge leaves no crack between the faces of the box.
        corners = ((1, 1), (art.width - 1, 1), (art.width - 1, art.height - 1), (1, art.height - 1))
        rows, sums = [], []
        for (x, y), (u, v) in zip(self.pixels(surface.corners), corners, strict=True):
            rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
            sums += [u, v]
        perspective = np.linalg.solve(rows, sums).tolist()
        return art.transform(self.size, Image.Transform.PERSPECTIVE, perspective, Image.Resampling.BILINEAR)

    def _flat(self, point: Point) -> tuple[float, float]:
        x, y, z = np.array(point) - self._centre
        sin, cos = math.sin(_ELEVATION), math.cos(_ELEVATION)
        # Height is left out of the distance, so that upright edges stay upright, as with a shift lens.
        nearness = self._distance / (self._distance + y * cos)
        return x * nearness, -(y * sin + z * cos) * nearness * _HEIGHT


def _fanned(cards: Sequence[Drawing], left: float) -> list[_Surface]:
    """To the right of `left`, each over the one before."""
    width, height = cards[0].size
    reach = max(height, 1.3 * width) * 1.25  # from the pivot to a card's middle
    angles = [(index - (len(cards) - 1) / 2) * _FAN_STEP for index in range(len(cards))]
    x = left + 0.42 * width - reach * math.sin(angles[0]) + 0.5 * height * math.sin(-angles[0])
    y = 0.36 * height - reach
    return [
        _lying(card, x + reach * math.sin(angle), y + reach * math.cos(angle), -angle, 0.3)
        for card, angle in zip(cards, angles, strict=True)
    ]


def _lying(art: Drawing, x: float, y: float, angle: float, z: float) -> _Surface:
    width, height = art.size
    signs = ((-1, 1), (1, 1), (1, -1), (-1, -1))
    corners = (_turned(across * width / 2, up * height / 2, angle) for across, up in signs)
    return _Surface(art, [(x + across, y + up, z) for across, up in corners])


def _turned(x: float, y: float, angle: float) -> tuple[float, float]:
    return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)


def _table(size: tuple[int, int]) -> Image.Image:
    falloff = Image.radial_gradient("L").point(lambda level: level * level // 255)
    falloff = falloff.resize(size, Image.Resampling.BICUBIC)
    return Image.composite(Image.new("RGB", size, _TABLE_EDGE), Image.new("RGB", size, _TABLE), falloff)


def _shade(scene: Image.Image, mask: Image.Image, blur: float, depth: float) -> None:
    soft = mask.reduce(4).filter(ImageFilter.GaussianBlur(blur / 4)).point(lambda level: round(level * depth))
    scene.paste(_SHADOW, mask=soft.resize(scene.size, Image.Resampling.BILINEAR))


def _shine_on_folds(scene: Image.Image, camera: _Camera, *folds: Sequence[Point]) -> None:
    mask = Image.new("L", scene.size)
    for points in folds:
        ImageDraw.Draw(mask).line(camera.pixels(points), 95, max(round(0.35 * camera.per_mm), 1))
    scene.paste((255, 255, 255), mask=mask.filter(ImageFilter.BoxBlur(2)))
