"""Pixels from our own PDFs, so that every picture matches the print."""

import struct
import zlib
from itertools import product

from PIL import Image

from deckgen.base.colours import WHITE
from deckgen.base.threads import PDFIUM
from deckgen.base.units import INCH
from deckgen.export.pdf.writer import write_pdf
from deckgen.model.drawing import Drawing, Shape

_TILE = 1200  # pixels; a large page is drawn a tile at a time, so that it is in memory only once
_FEW_PHOTOS = 8  # up to this, they cost less memory than is worth reading the page again for
_CARD_CORNERS = 3.0  # mm, as shops cut them
_PNG_STRIP = 128  # rows
_PNG_UP_FILTER = 2
_PNG_COLOUR_TYPES = {"RGB": 2, "RGBA": 6}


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
    """A drawing's shape on clear paper. A rectangle has a card's rounded corners, unless given another radius."""
    width, height = (max(round(side * per_mm), 3) for side in drawing.size)
    outline = drawing.outline(corners=_CARD_CORNERS if corners is None else corners)
    alpha = render(Drawing(drawing.size, [Shape(outline, WHITE)]), width, height, clear=True).getchannel("A")
    image = render(drawing, width, height)
    image.paste(WHITE, mask=alpha.point(lambda level: 0 if level else 255))  # leave nothing under the clear corners
    image.putalpha(alpha)
    return image


def png_bytes(image: Image.Image, dpi: float | None = None) -> bytes:
    """An RGB or RGBA image, with each row as its difference from the one above.

    Pillow tries four filters on every row, which takes three times as long and saves an eighth of the size.
    """
    import numpy as np

    (width, height), packer, packed = image.size, zlib.compressobj(1, strategy=zlib.Z_RLE), []
    for top in range(0, height, _PNG_STRIP):
        strip = image.crop((0, top - 1, width, min(top + _PNG_STRIP, height)))  # PNG also has zeros above the first row
        rows = np.asarray(strip).reshape(strip.height, -1)
        packed.append(packer.compress(np.insert(rows[1:] - rows[:-1], 0, _PNG_UP_FILTER, axis=1).data))
    chunks = [png_chunk(b"IHDR", struct.pack(">IIBB3x", width, height, 8, _PNG_COLOUR_TYPES[image.mode]))]
    if dpi:
        per_metre = round(dpi * 1000 / INCH)
        chunks.append(png_chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)))
    chunks += [png_chunk(b"IDAT", data) for data in (*packed, packer.flush()) if data]
    return b"".join([b"\x89PNG\r\n\x1a\n", *chunks, png_chunk(b"IEND", b"")])


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
