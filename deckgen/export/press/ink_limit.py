"""Holding every pixel of a CMYK image under a total of ink. One solid ink counts 255."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, cast

from PIL import Image, ImageChops, ImageMath

_STRIP_PIXELS = 250_000  # sums take four bytes a channel, so they are done a strip at a time
_JPEG_BLOCK = 8
_DECODER_SLACK = 2  # the shop's JPEG decoder may round differently from ours
_EASINGS = (12, 12, 24, 48, 0)  # how much a block that rings over the limit loses before each next try


def limited(image: Image.Image, limit: int, eased: Image.Image | None = None) -> Image.Image:
    """Scales cyan, magenta and yellow down where need be. Black stays, and with it the depth and detail.

    `eased` lowers the limit pixel by pixel.
    """
    result = image.copy()
    for strip in _strips(image):
        inks, easing = image.crop(strip).split(), eased.crop(strip) if eased else None
        if _most(inks) <= limit and not (easing and easing.getbbox()):
            continue
        *colours, black = inks
        total = _total(colours)
        share = ImageMath.lambda_eval(
            lambda v: v["max"](v["min"](limit - v["black"] - v["eased"], v["total"]), 0) * 4096 / v["total"],
            black=black,
            eased=easing or 0,
            total=total,
        )
        scaled = [
            ImageMath.lambda_eval(lambda v: (v["ink"] * v["share"]) >> 12, ink=ink, share=share).convert("L")
            for ink in colours
        ]
        result.paste(Image.merge("CMYK", [*scaled, black]), strip)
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
    over = Image.new("L", image.size)
    for strip in _strips(image):
        if _most(inks := image.crop(strip).split()) > limit:
            excess = ImageMath.lambda_eval(lambda v: (v["total"] - limit) * 255, total=_total(inks))
            over.paste(excess.convert("L"), strip)
    return over


def _most(inks: Sequence[Image.Image]) -> int:
    """A quick bound, which spares pale art the sums."""
    return sum(cast(int, ink.getextrema()[1]) for ink in inks)


def _total(inks: Sequence[Image.Image]) -> Any:
    named = {f"ink{index}": ink for index, ink in enumerate(inks)}
    return ImageMath.lambda_eval(lambda v: sum((v[name] for name in list(named)[1:]), v["ink0"]), **named)


def _strips(image: Image.Image) -> Iterator[tuple[int, int, int, int]]:
    rows = max(_STRIP_PIXELS // image.width, 1)
    return ((0, top, image.width, min(top + rows, image.height)) for top in range(0, image.height, rows))
