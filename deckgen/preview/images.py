"""The pictures that the page asks for. Cards and pages come from PDFs, through the painter that prints them."""

import math

from deckgen import limits
from deckgen.draw.pictures import recipes
from deckgen.draw.pictures.sources import Source
from deckgen.drawing import Box, Drawing
from deckgen.export.pdf.writer import Press, write_pdf
from deckgen.export.raster import png_bytes, render_page
from deckgen.model import Card
from deckgen.pipeline.job import Job
from deckgen.preview.snapshot import Document
from deckgen.problems import BadInput
from deckgen.resources import Files

_MOST_PIXELS = 16_000_000
_PHOTO_SIDE = 720


def face_png(face: Drawing, bleed: float, width: int) -> bytes:
    """With its bleed, as on the print shop's page."""
    pdf = write_pdf([face], "", press=Press(bleed))
    return _png(pdf, 0, (face.size.height + 2 * bleed) / (face.size.width + 2 * bleed), width)


def page_png(document: Document, index: int, width: int) -> bytes:
    page_width, page_height, _ = document.pages[index]
    return _png(document.pdf, index, page_height / page_width, width)


def photo_of(job: Job, card: Card) -> Source | None:
    """The card's own picture, unless it is an SVG or a PDF, which is not framed as a photo is."""
    if (picture := card.values.get("picture")) is None or picture.text.lower().endswith(".svg"):
        return None
    try:
        source = job.context.pictures.open(picture.text, picture.place.file.parent)
    except BadInput:
        return None
    return None if source.is_drawing else source


def whole_photo(source: Source) -> tuple[bytes, str]:
    """Upright, small and without its metadata; and its media type."""
    scale = min(_PHOTO_SIDE / max(source.size), 1)
    width, height = (math.ceil(side * scale) for side in source.size)
    recipe = recipes.Recipe(Box(0, 0, *source.size), width, height)
    pixels = recipes.unpack(recipes.prepare(Files().read(source.path, limits.PICTURE_BYTES), source.path, recipe))
    if pixels.is_jpeg and not pixels.alpha:
        return pixels.colour, "image/jpeg"
    return png_bytes(pixels.image()), "image/png"


def _png(pdf: bytes, index: int, tallness: float, width: int) -> bytes:
    width = max(min(width, int(math.sqrt(_MOST_PIXELS / tallness))), 16)
    return png_bytes(render_page(pdf, index, width, max(round(width * tallness), 1)))
