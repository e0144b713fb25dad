import random
from io import BytesIO

import pytest
from PIL import Image

from deckgen.export.raster import png_bytes


@pytest.mark.parametrize(("mode", "size"), [("RGB", (1, 1)), ("RGB", (37, 300)), ("RGBA", (5, 256))])
def test_a_png_reads_back_with_its_pixels_and_resolution(mode, size):
    image = Image.frombytes(mode, size, random.Random(1).randbytes(size[0] * size[1] * len(mode)))
    png = png_bytes(image, 300)
    Image.open(BytesIO(png)).verify()
    read = Image.open(BytesIO(png))
    assert (read.mode, read.size, read.tobytes()) == (mode, size, image.tobytes())
    assert read.info["dpi"] == pytest.approx((300, 300), abs=0.01)
