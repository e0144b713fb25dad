"""Pixels from our own PDFs, so that every picture matches the print."""

import zlib
from io import BytesIO
from itertools import product

from PIL import Image

from deckgen.base.colours import WHITE
from deckgen.base.threads import PDFIUM
from deckgen.export.pdf.writer import write_pdf
from deckgen.model.drawing import Box, Drawing, Shape, rectangle

_TILE = 1200  # pixels; a large page is drawn a tile at a time, so that it is in memory only once
_FEW_PHOTOS = 8  # up to this, they cost less memory than is worth reading the page again for
_CARD_CORNERS = 3.0  # mm, as shops cut them


def render_page(pdf: bytes, index: int, width: int, height: int, clear: bool = False) -> Image.Image:
    """One page, at exactly this many pixels: RGB on white, or RGBA on nothing if `clear`."""
    import pypdfium2 as pdfium  # slow to import, and many builds need no pixels

    kind = pdfium.raw.FPDFBitmap_BGRA if clear else pdfium.raw.FPDFBitmap_BGR
    # With its bytes reversed, a clear bitmap loses the alpha of see-through rectangles that overlap.
    flags = 0 if clear else pdfium.raw.FPDF_REVERSE_BYTE_ORDER
    image = Image.new("RGBA" if clear else "RGB", (width, height), None)
    has_many_photos = pdf.count(b"/Subtype /Image") > _FEW_PHOTOS
    with PDFIUM, pdfium.PdfDocument(pdf) as document:
        page = document[index]
        for top, left in product(range(0, height, _TILE), range(0, width, _TILE)):
            if has_many_photos and (top or left):  # an open page keeps every photo that it has drawn
                page.close()
                page = document[index]
            size = min(_TILE, width - left), min(_TILE, height - top)
            bitmap = pdfium.PdfBitmap.new_native(*size, kind, rev_byteorder=not clear)
            bitmap.fill_rect((255, 255, 255, 0 if clear else 255), 0, 0, *size)
            pdfium.raw.FPDF_RenderPageBitmap(bitmap, page, -left, -top, width, height, 0, flags)
            image.paste(bitmap.to_pil(), (left, top))
            bitmap.close()
        page.close()
    return image


def page_boxes(pdf: bytes) -> list[tuple[float, float, float]]:
    """Each page's width and height, and how far in from its edge the cut is; in points."""
    import pypdfium2 as pdfium

    boxes = []
    with PDFIUM, pdfium.PdfDocument(pdf) as document:
        for page in document:
            boxes.append((*page.get_size(), page.get_trimbox()[0]))
            page.close()
    return boxes


def render(drawing: Drawing, width: int, height: int, clear: bool = False) -> Image.Image:
    """A drawing's trim, at exactly this many pixels."""
    return render_page(write_pdf([drawing], ""), 0, width, height, clear)


def cut_out(drawing: Drawing, per_mm: float, corners: float | None = None) -> Image.Image:
    """A drawing's trim on clear paper, with a card's rounded corners unless given another radius."""
    width, height = (max(round(side * per_mm), 3) for side in drawing.size)
    outline = rectangle(Box(0, 0, *drawing.size), _CARD_CORNERS if corners is None else corners)
    alpha = render(Drawing(drawing.size, [Shape(outline, WHITE)]), width, height, clear=True).getchannel("A")
    image = render(drawing, width, height)
    image.paste(WHITE, mask=alpha.point(lambda level: 0 if level else 255))  # leave nothing under the clear corners
    image.putalpha(alpha)
    return image


def png_bytes(image: Image.Image, dpi: float | None = None) -> bytes:
    # After PNG's filters, run-length matching packs cards as small as a full search does, in less time.
    options = {"compress_level": 1, "compress_type": zlib.Z_RLE} | ({"dpi": (dpi, dpi)} if dpi else {})
    image.save(encoded := BytesIO(), "PNG", **options)
    return encoded.getvalue()
