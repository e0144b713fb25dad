"""Pixels made ready to print: cropped, scaled, toned, stripped of metadata and compressed."""

import math
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import nullcontext
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageFilter, ImageOps

from deckgen.base.colours import BLACK, WHITE, Colour
from deckgen.base.hashes import digest
from deckgen.draw.pictures.colour_spaces import in_srgb
from deckgen.draw.pictures.photos import JPEGS, ORIENTATION, decoded, is_sideways, opened
from deckgen.model.drawing import Box, Pixels
from deckgen.model.portrait import tone_curve

_STRIP = 256  # rows hashed at a time; another number would change the fingerprints in stored manifests
_SCALED_STRIP = 256  # rows; with fewer, threads wait more often for the GIL
_LOBES = 3  # how far the Lanczos filter reaches, in pixels of its result
_REDUCING_GAP = 3  # from twice this, Pillow first averages blocks of pixels
_EFFORT = 4  # of zlib
_PHOTO_BYTES = 1.2  # to a visible pixel once deflated; drawn art takes far less
_HUGE_PIXELS = 20_000_000
_ONE_AT_A_TIME = threading.Lock()  # for huge pictures, so that memory does not grow with the cores
_JPEG_BLOCK = 8  # pixels
_MARGIN = 2  # pixels kept round what shows, which a printer's interpolation reads
_WHERE_NONE = [255] + [0] * 255
_INVISIBLE = 2  # of 255; background removers often leave this much alpha


class Toning(NamedTuple):
    tint: Colour | None = None
    lighten: float = 0
    darken: float = 0
    brighten: float = 0

    def __str__(self) -> str:
        """As a fingerprint writes it."""
        shares = (("lighten", self.lighten), ("darken", self.darken), ("brighten", self.brighten))
        tint = f" tint {self.tint}" if self.tint else ""
        return tint + "".join(f" {how} {by:.3f}" for how, by in shares if by)


class Recipe(NamedTuple):
    """What to make of a picture."""

    crop: Box  # in its upright pixels; whatever lies outside it is filled by mirroring
    width: int
    height: int
    toning: Toning = Toning()

    def within(self, other: "Recipe") -> "Recipe | None":
        """This recipe, applied to the result of `other`. None unless that covers it at twice the resolution or more."""
        across, down = other.width / other.crop.width, other.height / other.crop.height
        x, y = (self.crop.x - other.crop.x) * across, (self.crop.y - other.crop.y) * down
        crop = Box(x, y, self.crop.width * across, self.crop.height * down)
        is_inside = min(x, y, other.width - crop.right, other.height - crop.bottom) >= 0
        is_alike = other.toning == Toning(brighten=self.toning.brighten)
        if is_inside and is_alike and crop.width >= 2 * self.width:
            return self._replace(crop=crop, toning=self.toning._replace(brighten=0))
        return None


class Mask(NamedTuple):
    """Which pixels of a picture show."""

    visible: Image.Image
    hidden: Image.Image  # the rest, but for a thin margin
    strips: list[tuple[int, int, int, int]]  # the rows that hide anything, which are often only those of the corners

    @staticmethod
    def of(alpha: Image.Image, clear: int = 0) -> "Mask":
        """Levels up to `clear` do not show."""
        visible = _above(alpha, clear)
        hidden = visible.filter(ImageFilter.BoxBlur(_MARGIN)).point(_WHERE_NONE)
        runs = re.finditer(rb"\x01+", bytes(hidden.getprojection()[1]))
        return Mask(visible, hidden, [(0, rows.start(), alpha.width, rows.end()) for rows in runs])


def prepare(data: bytes, path: Path, recipe: Recipe) -> Pixels:
    """A photo's finished pixels."""
    with opened(data, path) as image:
        lossy = image.format in (*JPEGS, "HEIF", "AVIF", "WEBP")
        stored = image.size
        # A JPEG decodes several times faster at a half, quarter or eighth of its size.
        share = recipe.width / recipe.crop.width
        image.draft(None, (math.ceil(image.width * share), math.ceil(image.height * share)))
        with _ONE_AT_A_TIME if image.width * image.height > _HUGE_PIXELS else nullcontext():
            # Inside the lock, since Pillow decodes a PNG to look for its orientation.
            full_width = stored[1] if is_sideways(image) else stored[0]
            is_jpeg, orientation = image.format in JPEGS, image.getexif().get(ORIENTATION, 1)
            upright, profile = decoded(image, data, path)
            # JPEG decoders differ in their last bit, so a JPEG is hashed undecoded.
            content = (f"jpeg {orientation}", _without_metadata(data)) if is_jpeg else _samples(upright)
            source = digest(*content, profile if isinstance(profile, bytes) else repr(profile[:2]))
            small = _cropped(upright, recipe, full_width)
            image.close()
        small = _toned(in_srgb(small, profile, path), recipe.toning)
    return _compressed(small, lossy or _is_cut_out_photo(small), source)


def prepare_again(pixels: Pixels, recipe: Recipe) -> Pixels:
    """Like `prepare`, from pixels that have been prepared already."""
    small = _toned(_cropped(pixels.image(), recipe, pixels.width), recipe.toning)
    return _compressed(small, pixels.is_jpeg, pixels.source)


def prepare_drawing(image: Image.Image, recipe: Recipe, source: str = "") -> Pixels:
    """Like `prepare`, for a rendered drawing. Without a `source` hash, its pixels are hashed."""
    source = source or digest(*_samples(image), b"")
    return _compressed(_toned(_cropped(image, recipe, image.width), recipe.toning), False, source)


def prepare_masked(pixels: Pixels, mask: Mask) -> Pixels:
    if pixels.alpha and _hides_nothing(mask, pixels.opacity()):  # what is clear has been blanked already
        return pixels
    return _compressed(_blanked(pixels.image(), mask), pixels.is_jpeg, pixels.source)


def _blanked(image: Image.Image, mask: Mask) -> Image.Image:
    """`image` with nothing left of what `mask` hides."""
    visible, hidden, strips = mask
    if _hides_nothing(mask, image):
        return image
    result = image.copy()
    for strip in strips:
        _, top, _, bottom = strip
        # A block's ground depends on the blocks above and below it.
        above = max(top // _JPEG_BLOCK - 1, 0) * _JPEG_BLOCK
        band = (0, above, image.width, min((bottom // _JPEG_BLOCK + 2) * _JPEG_BLOCK, image.height))
        blank = _ground(image.crop(band), visible.crop(band)).crop((0, top - above, image.width, bottom - above))
        if image.mode == "RGBA":
            blank.putalpha(0)
        result.paste(blank, strip, hidden.crop(strip))
    return result


def _hides_nothing(mask: Mask, image: Image.Image) -> bool:
    """Whether every sample that it hides is zero."""
    histograms = (image.crop(strip).histogram(mask.hidden.crop(strip)) for strip in mask.strips)
    return not any(count for counts in histograms for index, count in enumerate(counts) if index % 256)


def _ground(image: Image.Image, visible: Image.Image) -> Image.Image:
    """White, except that blocks at the edge of what is `visible` take its average colour.

    A hard edge against white would ring in a JPEG, and show as a halo when the picture is scaled down.
    """
    shown = image.convert("RGB")
    shown.putalpha(visible)
    blocks = shown.reduce(_JPEG_BLOCK)
    blocks.putalpha(_above(blocks.getchannel("A"), 0))
    neighbours = blocks.convert("RGBa").filter(ImageFilter.BoxBlur(1)).convert("RGBA")
    ground = Image.new("RGB", blocks.size, WHITE)
    for layer in (neighbours, blocks):
        ground.paste(layer, mask=_above(layer.getchannel("A"), 0))
    size = ground.width * _JPEG_BLOCK, ground.height * _JPEG_BLOCK
    return ground.resize(size, Image.Resampling.NEAREST).crop((0, 0, *image.size))


def _above(channel: Image.Image, threshold: int) -> Image.Image:
    return channel.point([255 if level > threshold else 0 for level in range(256)])


def _is_cut_out_photo(image: Image.Image) -> bool:
    """Whether it is a photo with transparency. Stored without loss, those would make every PDF bulky."""
    if image.mode != "RGBA":
        return False
    rows = image.resize((image.width, math.ceil(image.height / 16)), Image.Resampling.NEAREST)
    clear = rows.getchannel("A").histogram()[0]
    visible = rows.width * rows.height - clear
    if not clear or visible <= 5000:
        return False
    return len(zlib.compress(rows.convert("RGB").tobytes(), 1)) > _PHOTO_BYTES * visible


def _compressed(small: Image.Image, lossy: bool, source: str) -> Pixels:
    alpha = b""
    if small.mode == "RGBA":
        if small.getchannel("A").getextrema()[0] != 255:
            small = _blanked(small, Mask.of(small.getchannel("A"), _INVISIBLE))
            alpha = zlib.compress(small.getchannel("A").tobytes(), _EFFORT)
        small = small.convert("RGB")
    if lossy:
        small.info.clear()
        encoded = BytesIO()
        small.save(encoded, "JPEG", quality=92, subsampling=0)
        colour = encoded.getvalue()
    else:
        colour = zlib.compress(small.tobytes(), _EFFORT)
    return Pixels(small.width, small.height, lossy, colour, alpha, source)


def _without_metadata(jpeg: bytes) -> bytes:
    """A JPEG from its first table on: its comments and application segments come before that."""
    start = 2
    while jpeg[start : start + 2] >= b"\xff\xe0" and jpeg[start + 1] != 0xFF:
        start += 2 + int.from_bytes(jpeg[start + 2 : start + 4])
    return jpeg[start:]


def _samples(image: Image.Image) -> Iterator[str | bytes]:
    """Its size and then its pixels, a strip at a time to save memory."""
    mode = "CMYK" if image.mode == "CMYK" else "RGBA"
    yield f"{mode} {image.width} {image.height}"
    for top in range(0, image.height, _STRIP):
        strip = image.crop((0, top, image.width, min(top + _STRIP, image.height)))
        yield digest((strip if strip.mode == mode else strip.convert(mode)).tobytes())


def _cropped(image: Image.Image, recipe: Recipe, full_width: int) -> Image.Image:
    """`image` may have been decoded at less than its `full_width`."""
    crop, width, height = Box(*(side * image.width / full_width for side in recipe.crop)), recipe.width, recipe.height
    across, down = width / crop.width, height / crop.height
    inside = (max(crop.x, 0), max(crop.y, 0), min(crop.right, image.width), min(crop.bottom, image.height))
    left, top = round((inside[0] - crop.x) * across), round((inside[1] - crop.y) * down)
    right, bottom = round((crop.right - inside[2]) * across), round((crop.bottom - inside[3]) * down)
    size = (max(width - left - right, 1), max(height - top - bottom, 1))
    core = _scaled(image, size, inside)
    if size == (width, height):
        return core
    extended = Image.new(core.mode, (width, height))
    for column in range(-math.ceil(left / core.width), math.ceil(right / core.width) + 1):
        strip = ImageOps.mirror(core) if column % 2 else core
        for row in range(-math.ceil(top / core.height), math.ceil(bottom / core.height) + 1):
            tile = ImageOps.flip(strip) if row % 2 else strip
            extended.paste(tile, (left + column * core.width, top + row * core.height))
    return extended


def _scaled(image: Image.Image, size: tuple[int, int], box: tuple[float, float, float, float]) -> Image.Image:
    """The part `box` of a picture, at `size`."""
    left, top, right, bottom = box
    across, down = (right - left) / size[0], (bottom - top) / size[1]
    if image.mode != "RGBA" or not all(1 < step < 2 * _REDUCING_GAP for step in (across, down)):
        return image.resize(size, Image.Resampling.LANCZOS, box, _REDUCING_GAP)
    # Half of a cut-out is clear, so it is first narrowed in strips, each only where it is painted.
    narrow, margin = Image.new("RGBa", (size[0], image.height)), math.ceil(_LOBES * max(across, down)) + 1
    for row in range(max(int(top) - margin, 0), min(math.ceil(bottom) + margin, image.height), _SCALED_STRIP):
        end = min(row + _SCALED_STRIP, image.height)
        if painted := image.crop((0, row, image.width, end)).getbbox():
            first = max(math.floor((painted[0] - left) / across) - _LOBES, 0)
            last = min(math.ceil((painted[2] - left) / across) + _LOBES, size[0])
            if first < last:
                start, stop = left + first * across, min(left + last * across, right)
                edge = max(int(start) - margin, 0)
                strip = image.crop((edge, row, min(int(stop) + margin, image.width), end)).convert("RGBa")
                part = (start - edge, 0, stop - edge, strip.height)
                narrow.paste(strip.resize((last - first, strip.height), Image.Resampling.LANCZOS, part), (first, row))
    return narrow.resize(size, Image.Resampling.LANCZOS, (0, top, size[0], bottom)).convert("RGBA")


def _toned(image: Image.Image, toning: Toning) -> Image.Image:
    if toning.brighten:
        same_alpha = list(range(256)) if image.mode == "RGBA" else []
        image = image.point(tone_curve(toning.brighten) * 3 + same_alpha)
    for colour, share in ((toning.tint, 1.0), (WHITE, toning.lighten), (BLACK, toning.darken)):
        if colour and share:
            overlay = Image.new(image.mode, image.size, colour)
            if image.mode == "RGBA":
                overlay.putalpha(image.getchannel("A"))
            image = Image.blend(image, overlay, share)
    return image
