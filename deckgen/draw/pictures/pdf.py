"""A PDF's first page as a picture."""

import math
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from deckgen.base.problems import BadInput, shown_path
from deckgen.base.threads import PDFIUM
from deckgen.base.units import POINT, Size

_LONGEST_SIDE = 3000  # pixels, where it has to stand in for a photo
_MAIN_SHARE = 0.5  # of the page: a picture this large is not a shadow or a texture
_STANDARD_FONT = re.compile(r"Helvetica|Arial|Times|Courier|Symbol|ZapfDingbats")  # PDFium has their like


class PdfPage(NamedTuple):
    size: Size  # in pixels: those of its photo, if it has one
    has_photo: bool  # so it blurs when it is enlarged
    printed_width: float  # in millimetres
    pages: int
    missing_fonts: tuple[str, ...]


def is_pdf(data: bytes) -> bool:
    return data[:100].lstrip(b"\xef\xbb\xbf \r\n").startswith(b"%PDF-")


def first_page(data: bytes, path: Path) -> PdfPage:
    import pypdfium2 as pdfium

    with _opened(data, path) as (document, page):
        width, height = page.get_size()
        scales, fonts = [], set()
        for mark in page.get_objects():
            if isinstance(mark, pdfium.PdfImage):
                area = _area(mark)
                if area > _MAIN_SHARE * width * height:
                    scales.append(math.sqrt(math.prod(mark.get_px_size()) / area))
            elif isinstance(mark, pdfium.PdfTextObj):
                font = mark.get_font()
                if not pdfium.raw.FPDFFont_GetIsEmbedded(font):
                    fonts.add(font.get_base_name())
        finest = _LONGEST_SIDE / max(width, height)
        scale = min(max(scales, default=finest), finest)
        size = Size(max(round(width * scale), 1), max(round(height * scale), 1))
        missing = sorted(name for name in fonts if not _STANDARD_FONT.match(name))
        return PdfPage(size, scale < finest, width * POINT, len(document), tuple(missing))


def render_page(data: bytes, path: Path, width: int) -> Image.Image:
    """RGBA, clear wherever nothing is painted."""
    import pypdfium2 as pdfium

    with _opened(data, path) as (_, page):
        height = max(round(width * page.get_height() / page.get_width()), 1)
        with closing(pdfium.PdfBitmap.new_native(width, height, pdfium.raw.FPDFBitmap_BGRA)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 0), 0, 0, width, height)
            flags = pdfium.raw.FPDF_ANNOT | pdfium.raw.FPDF_PRINTING
            pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, flags)
            image: Image.Image = bitmap.to_pil().copy()
            return image


@contextmanager
def _opened(data: bytes, path: Path) -> Iterator[tuple[Any, Any]]:
    """The document and its first page, cut to its trim so that no crop marks show."""
    import pypdfium2 as pdfium

    try:
        with PDFIUM, pdfium.PdfDocument(data) as document:
            with closing(document[0]) as page:
                if trim := page.get_trimbox(fallback_ok=False):
                    page.set_cropbox(*trim)
            with closing(document[0]) as page:  # a page reads its boxes as it is opened
                yield document, page
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise BadInput("bad-picture", f"{shown_path(path)} needs a password", "export it without one") from error
        hint = "export it again; it may not have finished downloading"
        raise BadInput("bad-picture", f"{shown_path(path)} is a damaged PDF", hint) from error


def _area(mark: Any) -> float:
    """Of a picture on the page, through the forms that hold it."""
    area = 1.0
    while mark is not None:
        a, b, c, d, *_ = mark.get_matrix().get()
        area, mark = area * abs(a * d - b * c), mark.container
    return area
