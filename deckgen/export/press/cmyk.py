"""sRGB to a press's inks. Flat colours and pixels take the same path, so that they match where they meet."""

import math
import zlib
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from PIL import Image, ImageChops
from PIL import __version__ as pillow_version

from deckgen.cache import cached, digest
from deckgen.colours import Colour
from deckgen.drawing import Pixels
from deckgen.export.pdf.extensions import Samples
from deckgen.export.pdf.painter import Stops
from deckgen.export.press.ink_limit import limited, limited_jpeg
from deckgen.export.press.profiles import Profile, from_inks, to_inks

SOLID = 255
_REVISION = 2  # of the cached pixels
_NEAR_BLACK, _NEAR_BLACK_TINT = 72, 44  # the most in any channel, and the most between two
_GREY_TINT = 10
# Rich black fades in over the darkest levels, so that a photo's deepest shadow has no edge.
_DEPTH = tuple(max(255 - 8 * level, 0) for level in range(256))
_GRADIENT_STEP = 8  # levels


class Separated(Pixels):
    """Pixels that are CMYK already."""


class Cmyk:
    def __init__(self, profile: Profile, ink_limit: int, rich_black: Sequence[int] | None = None) -> None:
        """The limit and the rich black are in per cent."""
        self.profile = profile
        self.limit = ink_limit * SOLID // 100
        self._rich_black = tuple(ink * SOLID // 100 for ink in rich_black) if rich_black else None
        self._key = digest(profile.data, repr((_REVISION, ink_limit, self._rich_black, pillow_version)))
        self._to_inks = to_inks(profile)
        self._known: dict[Colour, tuple[int, ...]] = {}

    def inks(self, colour: Colour, is_text: bool = False) -> tuple[int, ...]:
        """Black and grey type is in K alone: in four inks, the least misregister blurs it."""
        if is_text and is_near_black(colour):
            return 0, 0, 0, SOLID
        if is_text and max(colour) - min(colour) <= _GREY_TINT:
            return 0, 0, 0, min(range(SOLID + 1), key=lambda tint: abs(self._greys[tint] - colour.green))
        if colour not in self._known:
            self._known[colour] = tuple(self.separate(Image.new("RGB", (1, 1), colour)).tobytes())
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
            samples = self.remembered(digest(pixels.colour, str(pixels.width)), convert)
        return Samples("CMYK", (pixels.width, pixels.height), samples)

    def separate(self, image: Image.Image) -> Image.Image:
        """An RGB image as inks."""
        inks = self._to_inks.apply(image)
        if self._rich_black:
            red, green, blue = image.split()
            lightest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
            inks.paste(self._rich_black, mask=lightest.point(_DEPTH))
        return limited(inks, self.limit)

    def encode(self, inks: Image.Image, lossy: bool) -> bytes:
        """A JPEG if `lossy` and the ink limit allows; else deflated samples."""
        return (lossy and limited_jpeg(inks, self.limit)) or zlib.compress(inks.tobytes(), 4)

    def remembered(self, key: str, make: Callable[[], bytes]) -> bytes:
        return cached("inks", f"{self._key} {key}", make)

    @cached_property
    def _greys(self) -> bytes:
        """How light each tint of black looks."""
        ramp = Image.frombytes("CMYK", (SOLID + 1, 1), b"".join(bytes((0, 0, 0, tint)) for tint in range(SOLID + 1)))
        return from_inks(self.profile).apply(ramp).getchannel("G").tobytes()


def is_near_black(colour: Colour) -> bool:
    return max(colour) <= _NEAR_BLACK and max(colour) - min(colour) <= _NEAR_BLACK_TINT
