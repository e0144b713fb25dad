"""One part of an order, and the two kinds of file that it can come as."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from deckgen.drawing import Box, Drawing, moved, rectangle
from deckgen.export.press.pdfx import write_press_pdf
from deckgen.export.raster import png_bytes, render
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.shop.colour import press_profile
from deckgen.pipeline.shop.image_size import ImageSize
from deckgen.problems import plural
from deckgen.units import INCH, Size

LIST_NAME = "images/cards.csv"
_NAME_CHARACTERS = 40


class OrderPart(NamedTuple):
    heading: str
    facts: Sequence[str]  # for the order
    files: Sequence[PlannedFile]


def press_file(job: Job, name: str, what: str, pages: Sequence[Drawing], for_shop: bool = True) -> PlannedFile:
    shop, profile = job.deck.print.shop, press_profile(job)
    about = f"{what}: {plural(len(pages), 'page')} with bleed, {'PDF/X-1a' if profile else 'RGB'}"
    # The PDF's bleed box must not claim more bleed than is drawn.
    rules = replace(shop, bleed=min(shop.bleed, *(page.bleed for page in pages)))
    write = partial(write_press_pdf, pages, job.title, rules, profile)
    return PlannedFile(f"{job.stem}-{name}.pdf", about, write, for_shop)


def image_file(name: str, what: str, drawing: Drawing, size: ImageSize, for_shop: bool = True) -> PlannedFile:
    """The drawing at its true size in the middle, with its bleed filling the rest."""
    return PlannedFile(f"images/{name}.png", what, partial(_png, drawing, size), for_shop)


def plain_name(name: str) -> str:
    """Letters and digits only. Lower case, so that no later build's name is the same file on a case-blind disk."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    letters = "".join(character if unicodedata.category(character)[0] in "LMN" else "-" for character in folded)
    return re.sub("-+", "-", letters).lstrip("-")[:_NAME_CHARACTERS].rstrip("-") or "card"


def both_ways(size: Size) -> str:
    return f"{size} ({round(size.width / INCH, 3):g} x {round(size.height / INCH, 3):g} in)"


def length_both_ways(length: float) -> str:
    return f"{round(length, 3):g} mm ({round(length / INCH, 3):g} in)"


def _png(face: Drawing, size: ImageSize) -> bytes:
    # The clip is loose, so that the image's own edge is the only cut.
    centred = face.placed(moved(*size.bleed(face.size)), rectangle(Box(0, 0, *face.size).grown(face.bleed + 1)))
    return png_bytes(render(Drawing(size.printed, [centred]), size.width, size.height), size.dpi)
