import random
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from deckgen.base.colours import Colour
from deckgen.base.units import Size
from deckgen.export.raster import drawing_png, png_bytes, render
from deckgen.model.drawing import Box, Drawing, Gradient, Shape, rectangle


@pytest.mark.parametrize(("mode", "size"), [("RGB", (1, 1)), ("RGB", (37, 300)), ("RGBA", (5, 256))])
def test_a_png_reads_back_with_its_pixels_and_resolution(mode, size):
    image = Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))
    png = png_bytes(image, 300)
    Image.open(BytesIO(png)).verify()
    read = Image.open(BytesIO(png))
    assert (read.mode, read.size, read.tobytes()) == (mode, size, image.tobytes())
    assert read.info["dpi"] == pytest.approx((300, 300), abs=0.01)


def test_a_page_of_several_bands_has_no_seams():
    ramp = Gradient((0, 0, 0, 100), ((0, Colour(255, 0, 0)), (1, Colour(0, 0, 255))))
    page = Drawing(Size(100, 100), [Shape(rectangle(Box(0, 0, 100, 100)), ramp)])
    pixels = np.asarray(Image.open(BytesIO(drawing_png(page, 3000, 3000))), dtype="int16")
    assert (tuple(pixels[0, 0]), tuple(pixels[-1, -1])) == (
        pytest.approx((255, 0, 0), abs=2),
        pytest.approx((0, 0, 255), abs=2),
    )
    assert abs(np.diff(pixels, axis=0)).max() <= 2
    assert np.array_equal(pixels, render(page, 3000, 3000))
