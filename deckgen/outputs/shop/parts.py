"""One part of an order, and the two kinds of file that it can come as: a press PDF, or images of a set size."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from deckgen.base import limits
from deckgen.base.problems import listed, plural, shown_path
from deckgen.base.units import INCH, Size
from deckgen.export.press.cmyk import Profile, bundled_profile, checked_profile
from deckgen.export.press.pdfx import write_press_pdf
from deckgen.export.raster import drawing_png
from deckgen.model.deck import Card, shown_name
from deckgen.model.drawing import Box, Drawing, moved, rectangle
from deckgen.model.order import Line
from deckgen.model.settings import Product, Shop
from deckgen.outputs.job import Job, PlannedFile

_PRESET_DPI = 300
_MOST_PIXELS = 100_000_000
_NEWEST_PROFILE = 2  # PDF 1.4 knows no later ICC version


@dataclass(frozen=True)
class OrderPart:
    """A pile, a booklet or a box."""

    heading: str
    summary: str  # what is bought; or why it is not
    lines: Sequence[Line]  # facts for a letter, or steps on a website
    files: Sequence[PlannedFile]
    to_check: str = ""  # in a website's preview
    pages: Sequence[Drawing] = ()  # for the proof, which has the piles already
    is_ordered: bool = True
    at_home: Sequence[str] = ()  # the files to print instead, if it is not
    to_finish: str = ""  # what the buyer must still do to its file


def left_out(heading: str, reason: str, files: Sequence[PlannedFile], at_home: Sequence[str] = ()) -> OrderPart:
    """Its art is still made, for the user to place on a template, but is not for sending."""
    unready = [file._replace(about=f"not in the order: {file.about}", for_shop=False) for file in files]
    if at_home:
        reason += f" Print {listed(at_home, 'or')} at home, at 100%, once for each set."
    return OrderPart(heading, reason, [], unready, is_ordered=False, at_home=at_home)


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


def product_image_size(shop: Shop, product: Product) -> ImageSize:
    if product.pixels is None:
        return ImageSize.around(product.size, shop.bleed, shop.dpi)
    width, height = (round(side * shop.dpi / _PRESET_DPI) for side in product.pixels)
    return ImageSize(width, height, shop.dpi)


def check_pixels(job: Job, size: ImageSize) -> None:
    if size.width * size.height > _MOST_PIXELS:
        place = job.deck.place_of("print.image_size", "print.dpi", "print.box_templates", "size")
        job.problems.error(
            "too-large", f"images of {size} at {size.dpi} dpi are too large to make", place, "lower `dpi`"
        )


def token_name(job: Job, token: Card) -> str:
    """What is printed on it, or else its picture's file."""
    words = job.context.plain(token.get("value") or token.name)
    return " ".join(words.split()) or PurePath(token.get("picture")).name


def printed_name(job: Job, card: Card) -> str:
    if card.pile.is_tokens:
        return f'Token "{shown}"' if (shown := token_name(job, card)) else "Token"
    return " ".join(shown_name(job.context.plain(card.full_name), card.identity).split())


def facts(*texts: str) -> list[Line]:
    """Those that are not empty."""
    return [Line(text) for text in texts if text]


def press_file(job: Job, name: str, what: str, pages: Sequence[Drawing], for_shop: bool = True) -> PlannedFile:
    shop, profile = job.deck.print.shop, press_profile(job)
    about = f"{what}: {plural(len(pages), 'page')} with bleed, {'PDF/X-1a' if profile else 'RGB'}"
    # The PDF's bleed box must not claim more bleed than is drawn.
    rules = replace(shop, bleed=min(shop.bleed, *(page.bleed for page in pages)))
    write = partial(write_press_pdf, pages, job.title, rules, profile, language=job.language)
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
    return drawing_png(Drawing(size.printed, [centred]), size.width, size.height, size.dpi)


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
