"""Scaling a see-through picture in strips gives what scaling it whole does."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw

from deckgen.draw.pictures.recipes import Recipe, prepare_drawing
from deckgen.model.drawing import Box

LANCZOS = Image.Resampling.LANCZOS


def blots(chance, size):
    draw = ImageDraw.Draw(image := Image.new("RGBA", size))
    for _ in range(8):
        x, y, reach = chance.randrange(size[0]), chance.randrange(size[1]), chance.choice([0, 3, 40, 120])
        draw.ellipse((x - reach, y - reach, x + reach, y + reach), (*chance.randbytes(3), chance.choice([90, 255])))
    return image


def difference(one, other):
    return abs(np.asarray(one.convert("RGBa"), int) - np.asarray(other.convert("RGBa"), int))


@pytest.mark.parametrize("seed", range(40))
def test_skipping_what_is_clear_loses_nothing_of_a_picture(seed):
    chance = random.Random(seed)
    image = blots(chance, (chance.randrange(200, 500), chance.randrange(200, 1100)))
    left, top, right, bottom = (chance.choice([0, chance.uniform(0, 60)]) for _ in range(4))
    crop, step = Box(left, top, image.width - left - right, image.height - top - bottom), chance.uniform(1.1, 5.8)
    size = round(crop.width / step), round(crop.height / step)
    # In two steps, since Pillow's own choice of which comes first alters how a hard edge rings.
    narrow = image.convert("RGBa").resize(
        (size[0], image.height), LANCZOS, (left, 0, image.width - right, image.height)
    )
    whole = narrow.resize(size, LANCZOS, (0, top, size[0], image.height - bottom)).convert("RGBA")
    assert difference(prepare_drawing(image, Recipe(crop, *size)).image(), whole).max() <= 2
