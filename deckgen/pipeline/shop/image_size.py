"""The pixel size of a shop's images, and whether a card fits it."""

import math
from typing import NamedTuple

from deckgen.model import Deck
from deckgen.pipeline.job import Job
from deckgen.pipeline.shop.cards import same_size, shop_name
from deckgen.problems import POKER_CARDS
from deckgen.units import CARD_SIZES, INCH, Size

_PRESET_DPI = 300
_NOTICEABLE = 0.5  # mm of bleed
MOST_PIXELS = 100_000_000


class ImageSize(NamedTuple):
    width: int
    height: int
    dpi: int

    @staticmethod
    def around(trim: Size, bleed: float, dpi: int) -> "ImageSize":
        width, height = (round((side + 2 * bleed) / INCH * dpi) for side in trim)
        return ImageSize(width, height, dpi)

    def __str__(self) -> str:
        return f"{self.width} x {self.height} pixels"

    @property
    def printed(self) -> Size:
        return Size(self.width * INCH / self.dpi, self.height * INCH / self.dpi)

    def bleed(self, trim: Size) -> tuple[float, float]:
        """At the sides, and at the top and bottom: whatever the card, at its true size, leaves."""
        return (self.printed.width - trim.width) / 2, (self.printed.height - trim.height) / 2


def image_size(deck: Deck) -> ImageSize:
    """The size of each card's image."""
    shop = deck.print.shop
    pixels = shop.image_size or _preset_pixels(deck)
    return ImageSize(*pixels, shop.dpi) if pixels else ImageSize.around(deck.size, shop.bleed, shop.dpi)


def check_image_size(job: Job) -> None:
    deck, shop, size = job.deck, job.deck.print.shop, image_size(job.deck)
    place = deck.place_of("print.image_size", "print.dpi", "print.bleed", "size", "print.shop")
    least, most = sorted(size.bleed(deck.size))
    drawn, rounding = job.faces[0].front.bleed, INCH / size.dpi / 2
    images = f"images of {size} at {size.dpi} dpi"
    if size.width * size.height > MOST_PIXELS:
        job.problems.error("too-large", f"{images} are too large to make", place, "lower `dpi`")
    elif least < -rounding:
        message = f"{images} are {size.printed}, too small for a card of {deck.size}"
        hint = "check `size`, `dpi` and `image_size` (width first) against the shop's template"
        job.problems.error("image-too-small", message, place, hint)
    elif most > drawn + rounding:
        message = f"{images} need {most:.1f} mm of bleed round a card of {deck.size}, but {drawn:g} mm is drawn"
        hint = (
            f"check `size` and `dpi` against the shop's template; if they are right, set `bleed: {math.ceil(most)}mm`"
        )
        job.problems.error("image-needs-bleed", message, place, hint)
    elif least < shop.bleed - _NOTICEABLE or most > shop.bleed + _NOTICEABLE:
        found = " to ".join(dict.fromkeys(f"{max(side, 0):.1f}" for side in (least, most)))
        message = f"{images} leave {found} mm of bleed round the card, where `bleed` is {shop.bleed:.3g} mm"
        report = job.problems.warning if least < min(shop.bleed - _NOTICEABLE, 1) else job.problems.note
        report("image-bleed", message, place, "the image size decides: compare `image_size` with the shop's template")
    if shop.pixels and not (shop.image_size or _preset_pixels(deck)):
        message = f"deckgen has no template from {shop_name(shop)} for cards of {deck.size}, so it makes {images}"
        hint = f"use one of the sizes {', '.join(shop.pixels)}; or set `image_size` from the shop's own template"
        job.problems.warning("size-not-in-preset", message, deck.place_of("size"), hint, fixes=[POKER_CARDS])


def _preset_pixels(deck: Deck) -> tuple[int, int] | None:
    shop = deck.print.shop
    for name, pixels in shop.pixels.items():
        width, height = (round(side * shop.dpi / _PRESET_DPI) for side in pixels)
        if name in CARD_SIZES and same_size(CARD_SIZES[name], deck.size):
            return width, height
        if name in CARD_SIZES and same_size(CARD_SIZES[name].turned(), deck.size):
            return height, width
    return None
