"""Comparing a rendered page with a small picture of how it should look."""

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter

# Renderers smooth edges differently, so both pictures are blurred a little and faint differences are ignored.
_BLUR = 1
_NOTICEABLE = 24  # levels, in any channel
_ALLOWED_PIXELS = 4


def small_page(pdf, index, height):
    """Drawn at three times the size and reduced, which evens out the renderer's treatment of thin lines."""
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[index]
        large = page.render(scale=3 * height / page.get_height()).to_pil().convert("RGB")
    return large.resize((round(large.width * height / large.height), height), Image.Resampling.BOX)


def side_by_side(pages):
    strip = Image.new("RGB", (sum(page.width for page in pages), pages[0].height))
    for number, page in enumerate(pages):
        strip.paste(page, (sum(before.width for before in pages[:number]), 0))
    return strip


def save_reference(picture, path):
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(path, optimize=True)


def looks_like(picture, path):
    with Image.open(path) as reference:
        if reference.size != picture.size:
            return False
        one, other = (
            np.asarray(image.convert("RGB").filter(ImageFilter.GaussianBlur(_BLUR)), int)
            for image in (picture, reference)
        )
    return np.count_nonzero(np.abs(one - other).max(axis=2) > _NOTICEABLE) <= _ALLOWED_PIXELS
