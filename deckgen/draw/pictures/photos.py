"""Reading a photo, upright and in sRGB."""

import re
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from deckgen.base import limits
from deckgen.base.files import mistaken_file
from deckgen.base.problems import BadFile, BadInput
from deckgen.draw.pictures import pdf
from deckgen.draw.pictures.colour_spaces import Profile, in_srgb, is_hdr, profile_of, with_peak

_FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF"]
JPEGS = ("JPEG", "MPO")
KINDS = "JPEG, PNG, WebP, HEIC, AVIF, SVG or PDF"
ORIENTATION = 274
_PNG_METADATA = re.compile(rb"eXIf|type exif|adobe\.xmp")

# Our own limits replace Pillow's, which would refuse a 200-megapixel phone photo.
Image.MAX_IMAGE_PIXELS = None
# In one block, a huge picture's memory goes back to the system when it is closed; in small ones it often does not.
Image.core.set_block_size(2**28)  # type: ignore[attr-defined]
# Pillow warns of odd metadata, which is dropped anyway.
warnings.filterwarnings("ignore", module=r"PIL\.", category=UserWarning)


def upright_size(data: bytes, path: Path) -> tuple[int, int]:
    with opened(data, path) as image:
        if image.format == "PNG" and not _PNG_METADATA.search(_without_png_pixels(data)):
            return image.size  # Pillow would decode all of it to look for an orientation
        return image.size[::-1] if is_sideways(image) else image.size


def _without_png_pixels(data: bytes) -> bytes:
    start, chunks = len(b"\x89PNG\r\n\x1a\n"), []
    while start < len(data):
        end = start + 12 + int.from_bytes(data[start : start + 4])
        if data[start + 4 : start + 8] != b"IDAT":
            chunks.append(data[start:end])
        start = end
    return b"".join(chunks)


def is_svg(data: bytes) -> bool:
    """Plain, or compressed as an .svgz is."""
    start = data[:2000]
    if start.startswith(b"\x1f\x8b"):
        with suppress(zlib.error):
            start = zlib.decompressobj(wbits=31).decompress(start, 2000)
    return start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<") and not mistaken_file(start)


def format_of(data: bytes, path: Path) -> str:
    """Pillow's name for a picture's format. Raises BadInput if it cannot be used."""
    with opened(data, path) as image:
        return image.format or "PDF"


def upright_copy(data: bytes, path: Path, longest: int, least: int = 1400) -> Image.Image:
    """In sRGB, with no side over `longest`. A JPEG is decoded smaller while both sides stay over `least`."""
    with opened(data, path) as image:
        image.draft(None, (least, least))
        upright, profile = decoded(image, data, path)
        upright.thumbnail((longest, longest))
        return in_srgb(upright, profile, path)


def as_plain_png(data: bytes, path: Path) -> bytes:
    """Any picture as an upright sRGB PNG, small enough to go inside an SVG."""
    plain = upright_copy(data, path, 3000, 2000)
    plain.info.clear()
    encoded = BytesIO()
    plain.save(encoded, "PNG", compress_level=1)
    return encoded.getvalue()


@contextmanager
def opened(data: bytes, path: Path) -> Iterator[Image.Image]:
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
            _check_pixels(image, limits.PICTURE_PIXELS if image.format in JPEGS else limits.DECODED_PIXELS, path)
            yield image
    except UnidentifiedImageError as error:
        raise _not_a_picture(data, path) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error) as error:
        fault = f"is damaged ({str(error).strip()})"
        raise BadFile("bad-picture", path, fault, "copy it again; it may not have finished downloading") from error


def _not_a_picture(data: bytes, path: Path) -> BadInput:
    kind, hint = mistaken_file(data) or ("not a picture that deckgen can read", "")
    if not hint and data.startswith((b"\xff\xd8", b"\x89PNG")):
        kind, hint = "damaged", "copy it again; it may not have finished downloading"
    return BadFile("bad-picture", path, f"is {kind}", hint or f"save it as a {KINDS}")


def _check_pixels(image: Image.Image, limit: int, path: Path) -> None:
    if image.width * image.height > limit:
        fault = f"is {image.width:,} x {image.height:,} pixels, over {limit // 10**6} megapixels"
        raise BadFile("too-large", path, fault, "save a smaller copy; 2,000 pixels a side is plenty for a card")


def is_sideways(image: Image.Image) -> bool:
    # Pillow turns a TIFF as it opens it.
    return image.format != "TIFF" and image.getexif().get(ORIENTATION) in (5, 6, 7, 8)


def decoded(image: Image.Image, data: bytes, path: Path) -> tuple[Image.Image, Profile]:
    """Upright, in a mode of eight bits a channel that can be resampled; and what its levels mean."""
    _check_pixels(image, limits.DECODED_PIXELS, path)
    profile = profile_of(image, data)
    if is_hdr(profile) and image.format == "HEIF" and image.mode == "RGB" and image.info["bit_depth"] > 8:
        import pillow_heif

        # Its usual way to eight bits is up to two levels out, which HDR's steep curve makes eight.
        deep = pillow_heif.open_heif(BytesIO(data), convert_hdr_to_8bit=False)
        image = Image.frombytes("RGB", deep.size, deep.data, "raw", "RGB;16L", deep.stride)
    upright = _upright(image)
    return upright, with_peak(profile, upright)


def _upright(image: Image.Image) -> Image.Image:
    # In one piece: between Pillow's usual 64 kB pieces, each thread waits for the GIL.
    image.decodermaxblock = 16 * limits.MB  # type: ignore[attr-defined]
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # a plain convert would clip 16-bit grey to white
        return image.convert("I").point(lambda value: value * (1 / 257)).convert("L")
    if image.has_transparency_data:
        return image if image.mode in ("RGBA", "LA") else image.convert("RGBA")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")
