"""sRGB to a press's inks: its ICC profile, the conversion and the ink limit.

Flat colours and pixels take the same path, so that they match where they meet.
"""

import math
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from io import BytesIO
from itertools import pairwise
from typing import Any, NamedTuple

from PIL import Image, ImageChops, ImageCms
from PIL import __version__ as pillow_version

from deckgen.base.cache import cached
from deckgen.base.colours import Colour
from deckgen.base.files import PRESS_PROFILE
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput
from deckgen.export.pdf.extensions import Samples
from deckgen.export.pdf.painter import Stops
from deckgen.model.drawing import Pixels

# Colours that the press can reach stay as they are, and shadows keep their detail.
_INTENT, _FLAGS = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
_PROFILE_HINT = "ask the shop for its CMYK profile (a .icc file), or leave `icc_profile` out to use FOGRA39"
SOLID = 255
_REVISION = 3  # of the cached pixels
_NEAR_BLACK, _NEAR_BLACK_TINT = 72, 44  # the most in any channel, and the most between two
_GREY_TINT = 10
# Rich black fades in over the darkest levels, so that a photo's deepest shadow has no edge.
_DEPTH = tuple(max(255 - 8 * level, 0) for level in range(256))
_GRADIENT_STEP = 8  # levels
_STRIP_PIXELS = 200_000  # sums are done a strip at a time, to save memory
_BLOCK = 8  # pixels along a side of a JPEG block
_MOST_RINGING = 4 * 38  # what four inks gain in a JPEG at worst, if every coefficient is rounded the wrong way
_DECODER_SLACK = 2  # the shop's JPEG decoder may round differently from ours
_EASINGS = (0, 12, 24, 48, 96)  # how far under the limit a block is held on each try


class Profile(NamedTuple):
    data: bytes
    description: str
    condition: str = ""  # its name in the ICC's registry of printing conditions, where we know it

    @property
    def version(self) -> int:
        return self.data[8]


@cache
def bundled_profile() -> Profile:
    return Profile(PRESS_PROFILE.read_bytes(), "ISO Coated v2 300% (basICColor)", "FOGRA39")


def checked_profile(data: bytes, name: str) -> Profile:
    """Raises BadInput unless `data` can turn sRGB into ink."""
    if data == (bundled := bundled_profile()).data:
        return bundled
    if data[36:40] != b"acsp":
        raise BadInput("bad-profile", f"{name} is not an ICC colour profile", _PROFILE_HINT)
    if data[16:20] != b"CMYK":
        space = data[16:20].decode("ascii", "replace").strip()
        raise BadInput("bad-profile", f"{name} is a profile for {space} colour, but a press needs CMYK", _PROFILE_HINT)
    if data[12:16] != b"prtr":
        raise BadInput("bad-profile", f"{name} is not the profile of a printer or press", _PROFILE_HINT)

    damaged = BadInput("bad-profile", f"the colour profile {name} is damaged", f"download it again; or {_PROFILE_HINT}")
    try:
        description = _opened(data).profile.profile_description
        profile = Profile(data, " ".join((description or name).split()))
        white, black = (sum(_to_inks(profile).apply(Image.new("RGB", (1, 1), end)).tobytes()) for end in ("#fff", 0))
        _from_inks(profile)
    except (OSError, ValueError, ImageCms.PyCMSError) as error:
        raise damaged from error
    # A cut-off or zeroed table can still load, and would print nonsense.
    if len(data) < int.from_bytes(data[:4]) or white > 0 or black < 200:
        raise damaged
    return profile


@lru_cache(maxsize=4)
def _to_inks(profile: Profile) -> ImageCms.ImageCmsTransform:
    transform = ImageCms.buildTransform(_srgb(), _opened(profile.data), "RGB", "CMYK", _INTENT, _FLAGS)
    # Pillow tags each result with a fresh copy of this, at 10 ms a colour for a press profile. No tag is ever saved.
    transform.output_profile = _srgb()
    return transform


def _from_inks(profile: Profile) -> ImageCms.ImageCmsTransform:
    """Quick to make and slow to run: for a few colours only."""
    flags = _FLAGS | ImageCms.Flags.NOOPTIMIZE
    return ImageCms.buildTransform(_opened(profile.data), _srgb(), "CMYK", "RGB", _INTENT, flags)


def _opened(data: bytes) -> ImageCms.ImageCmsProfile:
    return ImageCms.ImageCmsProfile(BytesIO(data))


def _srgb() -> ImageCms.ImageCmsProfile:
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))


class Separated(Pixels):
    """Pixels that are CMYK already."""


class Cmyk:
    def __init__(self, profile: Profile, ink_limit: int, rich_black: Sequence[int] | None = None) -> None:
        """The limit and the rich black are in per cent."""
        self.profile = profile
        self.limit = ink_limit * SOLID // 100
        self._rich_black = tuple(ink * SOLID // 100 for ink in rich_black) if rich_black else None
        self._key = digest(profile.data, repr((_REVISION, ink_limit, self._rich_black, pillow_version)))
        self._to_inks = _to_inks(profile)
        self._known: dict[Colour, tuple[int, ...]] = {}

    def inks(self, colour: Colour, is_text: bool = False) -> tuple[int, ...]:
        """Black and grey type is in K alone: in four inks, the least misregister blurs it."""
        if is_text and is_near_black(colour):
            return 0, 0, 0, SOLID
        if is_text and max(colour) - min(colour) <= _GREY_TINT:
            return 0, 0, 0, min(range(SOLID + 1), key=lambda tint: abs(self._greys[tint] - colour.green))
        if colour not in self._known:
            self._known[colour] = tuple(limited(self.separate(Image.new("RGB", (1, 1), colour)), self.limit).tobytes())
        return self._known[colour]

    def components(self, colour: Colour, is_text: bool) -> tuple[float, ...]:
        return tuple(ink / SOLID for ink in self.inks(colour, is_text))

    def stops(self, stops: Stops) -> Stops:
        """A straight blend of inks strays from the blend of light that was drawn, so it goes by short steps."""
        finer = [stops[0]]
        for (start, first), (end, last) in pairwise(stops):
            distance = max(abs(one - other) for one, other in zip(first, last, strict=True))
            steps = max(min(math.ceil(distance / _GRADIENT_STEP), int((end - start) * 1000)), 1)
            finer += [(start + (end - start) * n / steps, first.mixed(last, n / steps)) for n in range(1, steps)]
            finer.append((end, last))
        return tuple(finer)

    def image(self, pixels: Pixels) -> Samples:
        def convert() -> bytes:
            return self.encode(self.separate(pixels.image()), pixels.is_jpeg)

        if isinstance(pixels, Separated):
            samples = pixels.colour
        else:
            samples = self.cached(digest(pixels.colour, str(pixels.width)), convert)
        return Samples("CMYK", (pixels.width, pixels.height), samples)

    def separate(self, image: Image.Image) -> Image.Image:
        """An RGB image as inks, which may still be over the limit."""
        inks = self._to_inks.apply(image)
        if self._rich_black:
            red, green, blue = image.split()
            lightest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
            inks.paste(self._rich_black, mask=lightest.point(_DEPTH))
        return inks

    def encode(self, inks: Image.Image, lossy: bool) -> bytes:
        """Within the ink limit: a JPEG if `lossy` and the limit allows; else deflated samples."""
        return (lossy and _limited_jpeg(inks, self.limit)) or zlib.compress(limited(inks, self.limit).tobytes(), 4)

    def cached(self, key: str, make: Callable[[], bytes]) -> bytes:
        return cached("inks", f"{self._key} {key}", make)

    @cached_property
    def _greys(self) -> bytes:
        """How light each tint of black looks."""
        ramp = Image.frombytes("CMYK", (SOLID + 1, 1), b"".join(bytes((0, 0, 0, tint)) for tint in range(SOLID + 1)))
        return _from_inks(self.profile).apply(ramp).getchannel("G").tobytes()


def is_near_black(colour: Colour) -> bool:
    return max(colour) <= _NEAR_BLACK and max(colour) - min(colour) <= _NEAR_BLACK_TINT


def limited(image: Image.Image, limit: int) -> Image.Image:
    """With no more ink anywhere than `limit`, towards which one solid ink counts 255."""
    if image.size == (1, 1) and sum(image.tobytes()) <= limit:
        return image  # most flat colours, which need not wait for NumPy
    result = image.copy()
    for top, inks in _strips(image, limit):
        result.paste(_as_image(_thinned(inks, limit)), (0, top))
    return result


def _limited_jpeg(image: Image.Image, limit: int) -> bytes | None:
    """A JPEG that is within the limit once decoded, ringing and all; None if there is none to be had."""
    import numpy as np

    limit -= _DECODER_SLACK
    result = image.copy()
    # Blocks are coded apart, so only those dark enough to ring over the limit need be tried.
    for top, inks in _strips(image, limit - _MOST_RINGING):
        padding = [(0, -side % _BLOCK) for side in inks.shape[:2]]
        padded = np.pad(inks, [*padding, (0, 0)], "edge")  # as the encoder fills the last blocks
        shows = _in_blocks(np.pad(np.ones(inks.shape[:2], bool), padding))
        dark = _in_blocks(_totals(padded) > limit - _MOST_RINGING).any(0).any(-1)
        if (eased := _eased(_in_blocks(padded)[:, dark], shows[:, dark], limit)) is None:
            return None
        _in_blocks(padded)[:, dark] = eased
        result.paste(_as_image(padded), (0, top))
    return _jpeg(result)


def _eased(blocks: Any, shows: Any, limit: int) -> Any:
    """A row of JPEG blocks, each thinned until what `shows` of it decodes within the limit; None if one never does."""
    import numpy as np

    result, trying = blocks.copy(), np.arange(blocks.shape[1])
    for easing in _EASINGS:
        result[:, trying] = attempt = _thinned(blocks.take(trying, 1), limit - easing)
        with Image.open(BytesIO(_jpeg(_as_image(attempt))), formats=["JPEG"]) as decoded:
            over = _totals(np.asarray(decoded).reshape(attempt.shape)) > limit
        if not len(trying := trying[(over & shows[:, trying]).any(0).any(-1)]):
            return result
    return None


def _thinned(inks: Any, limit: int) -> Any:
    """Scales cyan, magenta and yellow down where need be. Black stays, and with it the depth and detail."""
    import numpy as np

    pixels = inks.reshape(-1, 4).copy()
    over = np.flatnonzero(_totals(pixels) > limit)
    heavy = pixels[over].astype(np.int32)
    colours = np.maximum(heavy[:, 0] + heavy[:, 1] + heavy[:, 2], 1)
    share = np.maximum(limit - heavy[:, 3], 0) * 4096 // colours
    pixels[over, :3] = (heavy[:, :3] * share[:, None]) >> 12
    return pixels.reshape(inks.shape)


def _jpeg(image: Image.Image) -> bytes:
    image.info.clear()
    image.save(encoded := BytesIO(), "JPEG", quality=92, subsampling=0)
    return encoded.getvalue()


def _strips(image: Image.Image, most: int) -> Iterator[tuple[int, Any]]:
    """The top and the array of each strip of blocks that has more ink somewhere than `most`."""
    import numpy as np

    rows = math.ceil(_STRIP_PIXELS / image.width / _BLOCK) * _BLOCK
    for top in range(0, image.height, rows):
        inks = np.asarray(image.crop((0, top, image.width, min(top + rows, image.height))))
        if _totals(inks).max() > most:
            yield top, inks


def _in_blocks(pixels: Any) -> Any:
    """A view by the row in a block, that block's row and column, and the column in it."""
    return pixels.reshape(len(pixels) // _BLOCK, _BLOCK, -1, _BLOCK, *pixels.shape[2:]).swapaxes(0, 1)


def _as_image(inks: Any) -> Image.Image:
    return Image.frombytes("CMYK", (inks[0].size // 4, len(inks)), inks.data)


def _totals(inks: Any) -> Any:
    """Of each pixel in an array of bytes. Adding its halves as words is many times quicker than `sum`."""
    halves = inks.view("uint16").ravel()
    pairs = (halves & 255) + (halves >> 8)
    return (pairs[::2] + pairs[1::2]).reshape(inks.shape[:-1])
