"""Pixels made ready to print: upright, sRGB, cropped, scaled and stripped of metadata."""

import math
import struct
import threading
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps, UnidentifiedImageError

from deckgen import limits
from deckgen.cache import digest
from deckgen.colours import BLACK, WHITE, Colour
from deckgen.draw.pictures import pdf
from deckgen.drawing import Box, Pixels
from deckgen.file_kinds import mistaken_file
from deckgen.portrait import tone_curve
from deckgen.problems import BadInput, shown_path

_FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF"]
KINDS = "JPEG, PNG, WebP, HEIC, AVIF, SVG or PDF"
_ORIENTATION = 274
_PNG_METADATA = (b"eXIf", b"type exif", b"adobe.xmp")
_STRIP = 256  # rows
_EFFORT = 4  # of zlib
_PHOTO_BYTES = 1.2  # to a visible pixel once deflated; drawn art takes far less
_HUGE_PIXELS = 20_000_000
_ONE_AT_A_TIME = threading.Lock()  # for huge pictures, so that memory does not grow with the cores
_HEADER = struct.Struct("<II?I32s")

# Our own limits replace Pillow's, which would refuse a 200-megapixel phone photo.
Image.MAX_IMAGE_PIXELS = None
# In one block, a huge picture's memory goes back to the system when it is closed; in small ones it often does not.
Image.core.set_block_size(2**28)  # type: ignore[attr-defined]
# Pillow warns of odd metadata, which is dropped anyway.
warnings.filterwarnings("ignore", module=r"PIL\.", category=UserWarning)


class Recipe(NamedTuple):
    """What to make of a picture."""

    crop: Box  # in its upright pixels; whatever lies outside it is filled by mirroring
    width: int
    height: int
    tint: Colour | None = None
    lighten: float = 0
    darken: float = 0
    brighten: float = 0

    def within(self, other: "Recipe") -> "Recipe | None":
        """The same, made from the pixels that `other` makes; None unless those hold all of it, twice as finely."""
        across, down = other.width / other.crop.width, other.height / other.crop.height
        x, y = (self.crop.x - other.crop.x) * across, (self.crop.y - other.crop.y) * down
        crop = Box(x, y, self.crop.width * across, self.crop.height * down)
        is_inside = min(x, y, other.width - crop.right, other.height - crop.bottom) >= 0
        is_alike = other.brighten == self.brighten and not (other.tint or other.lighten or other.darken)
        return self._replace(crop=crop, brighten=0) if is_inside and is_alike and crop.width >= 2 * self.width else None


def upright_size(data: bytes, path: Path) -> tuple[int, int]:
    with _opened(data, path) as image:
        if image.format == "PNG" and not any(name in data for name in _PNG_METADATA):
            return image.size  # Pillow would decode all of it to look for an orientation
        return image.size[::-1] if _is_sideways(image) else image.size


def prepare(data: bytes, path: Path, recipe: Recipe) -> bytes:
    """The finished pixels, packed for the cache."""
    with _opened(data, path) as image:
        lossy = image.format in ("JPEG", "MPO", "HEIF", "AVIF", "WEBP")
        whole_width = image.size[_is_sideways(image)]
        # A JPEG decodes several times faster at a half, quarter or eighth of its size.
        share = recipe.width / recipe.crop.width
        image.draft(None, (math.ceil(image.width * share), math.ceil(image.height * share)))
        profile = image.info.get("icc_profile")
        is_jpeg, orientation = image.format in ("JPEG", "MPO"), image.getexif().get(_ORIENTATION, 1)
        with _ONE_AT_A_TIME if image.width * image.height > _HUGE_PIXELS else nullcontext():
            upright = _decoded(image, path)
            # JPEG decoders differ in their last bit, so a JPEG is known by its coded data.
            content = (f"jpeg {orientation}", _without_metadata(data)) if is_jpeg else _samples(upright)
            source = digest(*content, profile or b"")
            small = _cropped(upright, recipe, whole_width)
            image.close()
        small = _toned(_in_srgb(small, profile, path), recipe)
    return _packed(small, lossy or _is_cut_out_photo(small), source)


def prepare_again(pixels: Pixels, recipe: Recipe) -> bytes:
    """Likewise, from pixels that have been prepared already."""
    return _packed(_toned(_cropped(pixels.image(), recipe, pixels.width), recipe), pixels.is_jpeg, pixels.source)


def prepare_drawing(image: Image.Image, recipe: Recipe, source: str = "") -> bytes:
    """Likewise, for a drawing that has been rendered. Unless `source` names it, it is known by its pixels."""
    source = source or digest(*_samples(image), b"")
    return _packed(_toned(_cropped(image, recipe, image.width), recipe), False, source)


def _is_cut_out_photo(image: Image.Image) -> bool:
    """Such photos come as PNGs only for the sake of their transparency, and would make every PDF bulky."""
    if image.mode != "RGBA":
        return False
    rows = image.resize((image.width, math.ceil(image.height / 16)), Image.Resampling.NEAREST)
    clear = rows.getchannel("A").histogram()[0]
    visible = rows.width * rows.height - clear
    return (
        clear > 0 and visible > 5000 and len(zlib.compress(rows.convert("RGB").tobytes(), 1)) > _PHOTO_BYTES * visible
    )


def _packed(small: Image.Image, lossy: bool, source: str) -> bytes:
    alpha = b""
    if small.mode == "RGBA":
        if small.getchannel("A").getextrema()[0] != 255:
            alpha = zlib.compress(small.getchannel("A").tobytes(), _EFFORT)
        small = small.convert("RGB")
    if lossy:
        small.info.clear()
        small.save(encoded := BytesIO(), "JPEG", quality=92, subsampling=0)
    colour = encoded.getvalue() if lossy else zlib.compress(small.tobytes(), _EFFORT)
    return _HEADER.pack(*small.size, lossy, len(colour), source.encode()) + colour + alpha


def unpack(packed: bytes) -> Pixels:
    width, height, is_jpeg, length, source = _HEADER.unpack_from(packed)
    end = _HEADER.size + length
    return Pixels(width, height, is_jpeg, packed[_HEADER.size : end], packed[end:], source.decode())


def is_svg(data: bytes) -> bool:
    """Plain, or compressed as an .svgz is."""
    start = data[:2000]
    if start.startswith(b"\x1f\x8b"):
        with suppress(zlib.error):
            start = zlib.decompressobj(wbits=31).decompress(start, 2000)
    return start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<") and not mistaken_file(start)


def format_of(data: bytes, path: Path) -> str:
    """Pillow's name for a picture's format. Raises BadInput if it cannot be used."""
    with _opened(data, path) as image:
        return image.format or "PDF"


def upright_copy(data: bytes, path: Path, longest: int, least: int = 1400) -> Image.Image:
    """In sRGB, with no side over `longest`. A JPEG is decoded smaller while both sides stay over `least`."""
    with _opened(data, path) as image:
        image.draft(None, (least, least))
        profile = image.info.get("icc_profile")
        upright = _decoded(image, path)
        upright.thumbnail((longest, longest))
        return _in_srgb(upright, profile, path)


def as_plain_png(data: bytes, path: Path) -> bytes:
    """Any picture as an upright sRGB PNG, small enough to go inside an SVG."""
    plain = upright_copy(data, path, 3000, 2000)
    plain.info.clear()
    plain.save(encoded := BytesIO(), "PNG", compress_level=1)
    return encoded.getvalue()


@contextmanager
def _opened(data: bytes, path: Path) -> Iterator[Image.Image]:
    if pdf.is_pdf(data):
        yield pdf.render_page(data, path, int(pdf.first_page(data, path).size.width))
        return
    formats = _FORMATS
    if data[4:8] == b"ftyp":  # HEIC and AVIF share a container, and each reader knows its own
        import pillow_heif

        pillow_heif.register_heif_opener()
        formats = ["AVIF", "HEIF"]
    try:
        with Image.open(BytesIO(data), formats=formats) as image:
            _check_pixels(
                image, limits.PICTURE_PIXELS if image.format in ("JPEG", "MPO") else limits.DECODED_PIXELS, path
            )
            yield image
    except UnidentifiedImageError as error:
        raise _not_a_picture(data, path) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error) as error:
        message = f"{shown_path(path)} is damaged ({str(error).strip()})"
        raise BadInput("bad-picture", message, "copy it again; it may not have finished downloading") from error


def _not_a_picture(data: bytes, path: Path) -> BadInput:
    kind, hint = mistaken_file(data) or ("not a picture that deckgen can read", "")
    if not hint and data.startswith((b"\xff\xd8", b"\x89PNG")):
        kind, hint = "damaged", "copy it again; it may not have finished downloading"
    return BadInput("bad-picture", f"{shown_path(path)} is {kind}", hint or f"save it as a {KINDS}")


def _check_pixels(image: Image.Image, limit: int, path: Path) -> None:
    if image.width * image.height > limit:
        message = f"{shown_path(path)} is {image.width:,} x {image.height:,} pixels, over {limit // 10**6} megapixels"
        raise BadInput("too-large", message, "save a smaller copy; 2,000 pixels a side is plenty for a card")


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
        yield digest(image.crop((0, top, image.width, min(top + _STRIP, image.height))).convert(mode).tobytes())


def _is_sideways(image: Image.Image) -> bool:
    # Pillow turns a TIFF as it opens it.
    return image.format != "TIFF" and image.getexif().get(_ORIENTATION) in (5, 6, 7, 8)


def _decoded(image: Image.Image, path: Path) -> Image.Image:
    """Upright, in a mode of eight bits a channel that can be resampled."""
    _check_pixels(image, limits.DECODED_PIXELS, path)
    # In one piece: between Pillow's usual 64 kB pieces, each thread waits its turn for the interpreter.
    image.decodermaxblock = 16 * limits.MB  # type: ignore[attr-defined]
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # a plain convert would clip 16-bit grey to white
        return image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
    if image.has_transparency_data:
        return image if image.mode in ("RGBA", "LA") else image.convert("RGBA")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def _cropped(image: Image.Image, recipe: Recipe, whole_width: int) -> Image.Image:
    """`image` may have been decoded at less than its `whole_width`."""
    crop, width, height = Box(*(side * image.width / whole_width for side in recipe.crop)), recipe.width, recipe.height
    across, down = width / crop.width, height / crop.height
    inside = (max(crop.x, 0), max(crop.y, 0), min(crop.right, image.width), min(crop.bottom, image.height))
    left, top = round((inside[0] - crop.x) * across), round((inside[1] - crop.y) * down)
    right, bottom = round((crop.right - inside[2]) * across), round((crop.bottom - inside[3]) * down)
    size = (max(width - left - right, 1), max(height - top - bottom, 1))
    core = image.resize(size, Image.Resampling.LANCZOS, inside, reducing_gap=3)
    if size == (width, height):
        return core
    extended = Image.new(core.mode, (width, height))
    for column in range(-math.ceil(left / core.width), math.ceil(right / core.width) + 1):
        strip = ImageOps.mirror(core) if column % 2 else core
        for row in range(-math.ceil(top / core.height), math.ceil(bottom / core.height) + 1):
            tile = ImageOps.flip(strip) if row % 2 else strip
            extended.paste(tile, (left + column * core.width, top + row * core.height))
    return extended


def _in_srgb(image: Image.Image, profile: bytes | None, path: Path) -> Image.Image:
    """RGB or RGBA. CMYK with no profile is taken to be for the bundled press profile."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if not profile and image.mode != "CMYK":
        return image.convert(mode)

    from PIL import ImageCms

    from deckgen.resources import PRESS_PROFILE

    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile or PRESS_PROFILE.read_bytes()))
        space = {"GRAY": "L", "CMYK": "CMYK"}.get(source.profile.xcolor_space.strip(), "RGB")
        if space != {"LA": "L", "RGBA": "RGB"}.get(image.mode, image.mode):  # left over from an earlier edit
            return _in_srgb(image, None, path)
        converted = ImageCms.profileToProfile(
            image.convert(space), source, ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except (OSError, ImageCms.PyCMSError) as error:
        message = f"{shown_path(path)} has a damaged colour profile"
        raise BadInput("bad-picture", message, "open it in a photo editor and export it again as sRGB") from error
    assert converted is not None
    if mode == "RGBA":
        converted.putalpha(image.getchannel("A"))
    return converted


def _toned(image: Image.Image, recipe: Recipe) -> Image.Image:
    if recipe.brighten:
        image = image.point(tone_curve(recipe.brighten) * 3 + [*range(256)] * (image.mode == "RGBA"))
    for colour, share in ((recipe.tint, 1.0), (WHITE, recipe.lighten), (BLACK, recipe.darken)):
        if colour and share:
            veil = Image.new(image.mode, image.size, colour)
            if image.mode == "RGBA":
                veil.putalpha(image.getchannel("A"))
            image = Image.blend(image, veil, share)
    return image
