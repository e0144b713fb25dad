"""One part of an order, and the two kinds of file that it can come as: a press PDF, or images of a set size."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from deckgen.base import limits
from deckgen.base.problems import POKER_CARDS, plural, shown_path
from deckgen.base.units import CARD_SIZES, INCH, Size
from deckgen.export.press.cmyk import Profile, bundled_profile, checked_profile
from deckgen.export.press.pdfx import write_press_pdf
from deckgen.export.raster import png_bytes, render
from deckgen.model.deck import Deck
from deckgen.model.drawing import Box, Drawing, moved, rectangle
from deckgen.outputs.job import Job, PlannedFile
from deckgen.outputs.shop.cards import same_size, shop_name

_PRESET_DPI = 300
_NOTICEABLE = 0.5  # mm of bleed
MOST_PIXELS = 100_000_000
LIST_NAME = "images/cards.csv"
_NEWEST_PROFILE = 2  # PDF 1.4 knows no later ICC version


class OrderPart(NamedTuple):
    heading: str
    facts: Sequence[str]  # for the order
    files: Sequence[PlannedFile]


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
        hint = "check the card size, `dpi` and `image_size` (width first) against the shop's template"
        job.problems.error("image-too-small", message, place, hint)
    elif most > drawn + rounding:
        message = f"{images} need {most:.1f} mm of bleed round a card of {deck.size}, but {drawn:g} mm is drawn"
        hint = "check the card size and `dpi` against the shop's template"
        hint += f"; if they are right, set `bleed: {math.ceil(most)}mm`"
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


def press_file(job: Job, name: str, what: str, pages: Sequence[Drawing], for_shop: bool = True) -> PlannedFile:
    shop, profile = job.deck.print.shop, press_profile(job)
    about = f"{what}: {plural(len(pages), 'page')} with bleed, {'PDF/X-1a' if profile else 'RGB'}"
    # The PDF's bleed box must not claim more bleed than is drawn.
    rules = replace(shop, bleed=min(shop.bleed, *(page.bleed for page in pages)))
    write = partial(write_press_pdf, pages, job.title, rules, profile)
    return PlannedFile(f"{job.stem}-{name}.pdf", about, write, for_shop)


def image_file(name: str, what: str, drawing: Drawing, size: ImageSize, for_shop: bool = True) -> PlannedFile:
    """The drawing at its true size in the middle, with its bleed filling the rest."""
    return PlannedFile(f"images/{name}.png", what, partial(_png, drawing, size), for_shop, drawing=drawing)


def both_ways(size: Size) -> str:
    return f"{size} ({round(size.width / INCH, 3):g} x {round(size.height / INCH, 3):g} in)"


def length_both_ways(length: float) -> str:
    return f"{round(length, 3):g} mm ({round(length / INCH, 3):g} in)"


def _png(face: Drawing, size: ImageSize) -> bytes:
    # The clip is loose, so that the image's own edge is the only cut.
    centred = face.placed(moved(*size.bleed(face.size)), rectangle(Box(0, 0, *face.size).grown(face.bleed + 1)))
    return png_bytes(render(Drawing(size.printed, [centred]), size.width, size.height), size.dpi)


def press_profile(job: Job) -> Profile | None:
    """None for a shop that takes RGB."""
    shop, place_of = job.deck.print.shop, job.deck.place_of
    if shop.colour == "rgb":
        for key in ("icc_profile", "ink_limit", "rich_black"):
            if f"print.{key}" in job.deck.places:
                message, hint = f"`{key}` does nothing, because the shop's files are RGB", "remove it"
                hint += ", or set `colour: cmyk`" if shop.delivers == "pdf" else ""
                job.problems.warning("unused-setting", message, place_of(f"print.{key}"), hint)
        return None

    if shop.rich_black and sum(shop.rich_black) > shop.ink_limit:
        message = f"the rich black adds up to {sum(shop.rich_black)}%, so it is thinned to the {shop.ink_limit}% limit"
        hint = "check `rich_black` and `ink_limit` against the shop's guidelines"
        job.problems.warning("rich-black-thinned", message, place_of("print.rich_black", "print.ink_limit"), hint)
    if shop.icc_profile is None:
        return bundled_profile()
    name, place = shown_path(shop.icc_profile), place_of("print.icc_profile")
    with job.problems.catching(place):
        profile = checked_profile(job.files.read(shop.icc_profile, limits.PROFILE_BYTES), name)
        if profile.version > _NEWEST_PROFILE:
            message = f"{name} is an ICC version {profile.version} profile, which a strict PDF/X-1a check refuses"
            job.problems.warning("profile-too-new", message, place, "ask the shop for a version 2 profile")
        return profile
    return bundled_profile()
