"""Holding every pixel of a CMYK image under a total of ink. One solid ink counts 255."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any, cast

from PIL import Image, ImageChops

_STRIP_PIXELS = 250_000  # sums are done a strip at a time, to save memory
_JPEG_BLOCK = 8
_DECODER_SLACK = 2  # the shop's JPEG decoder may round differently from ours
_EASINGS = (12, 12, 24, 48, 0)  # how much a block that rings over the limit loses before each next try


def limited(image: Image.Image, limit: int, eased: Image.Image | None = None) -> Image.Image:
    """Scales cyan, magenta and yellow down where need be. Black stays, and with it the depth and detail.

    `eased` lowers the limit pixel by pixel.
    """
    if not eased and sum(cast(tuple[int, int], ends)[1] for ends in image.getextrema()) <= limit:
        return image  # flat colours and pale art, which need not wait for NumPy to be imported

    import numpy as np

    result = image.copy()
    for strip in _strips(image):
        inks = np.array(image.crop(strip)).reshape(-1, 4)
        limits = limit - (np.asarray(eased.crop(strip), np.int16).ravel() if eased else np.zeros(len(inks), np.int16))
        if len(over := np.flatnonzero(_totals(inks) > limits)):
            heavy = inks[over].astype(np.int32)
            colours = np.maximum(_totals(heavy) - heavy[:, 3], 1)
            share = np.maximum(limits[over] - heavy[:, 3], 0) * 4096 // colours
            inks[over, :3] = (heavy[:, :3] * share[:, None]) >> 12
            result.paste(Image.frombytes("CMYK", (image.width, strip[3] - strip[1]), inks.tobytes()), strip)
    return result


def limited_jpeg(image: Image.Image, limit: int) -> bytes | None:
    """A JPEG that is within the limit once decoded, ringing and all; None if there is none to be had."""
    limit -= _DECODER_SLACK
    eased, attempt = Image.new("L", image.size), limited(image, limit)
    for easing in _EASINGS:
        attempt.info.clear()
        attempt.save(encoded := BytesIO(), "JPEG", quality=92, subsampling=0)
        with Image.open(BytesIO(encoded.getvalue()), formats=["JPEG"]) as decoded:
            over = _over(decoded, limit)
        if not over.getbbox():
            return encoded.getvalue()
        # Blocks are coded apart, so only those that went over need change.
        blocks = over.reduce(_JPEG_BLOCK).point([0] + [easing] * 255)
        spread = blocks.resize((blocks.width * _JPEG_BLOCK, blocks.height * _JPEG_BLOCK), Image.Resampling.NEAREST)
        eased = ImageChops.add(eased, spread.crop((0, 0, *image.size)))
        attempt = limited(image, limit, eased)
    return None


def _over(image: Image.Image, limit: int) -> Image.Image:
    """White where there is too much ink."""
    import numpy as np

    rows = (_totals(np.asarray(image.crop(strip)).reshape(-1, 4)) > limit for strip in _strips(image))
    return Image.frombytes("L", image.size, b"".join((over * np.uint8(255)).tobytes() for over in rows))


def _totals(inks: Any) -> Any:
    """Of each pixel in an array. Adding whole columns is several times quicker than `sum`."""
    return inks[:, 0].astype("int16") + inks[:, 1] + inks[:, 2] + inks[:, 3]


def _strips(image: Image.Image) -> Iterator[tuple[int, int, int, int]]:
    rows = max(_STRIP_PIXELS // image.width, 1)
    return ((0, top, image.width, min(top + rows, image.height)) for top in range(0, image.height, rows))
