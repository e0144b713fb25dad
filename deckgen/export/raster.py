"""Pixels from our own PDFs, so that every picture matches the print."""

import struct
import zlib
from collections.abc import Callable
from typing import Any

from PIL import Image

from deckgen.base.colours import WHITE
from deckgen.base.threads import PDFIUM
from deckgen.base.units import INCH
from deckgen.export.pdf.writer import write_pdf
from deckgen.model.drawing import Drawing, Shape

_BAND_PIXELS = 4_000_000  # a large page is drawn a band at a time, to save memory
_PHOTO_BAND_PIXELS = 2_000_000  # the photos in a band are all held, at their full size
_FEW_PHOTOS = 8  # up to this, they cost less memory than is worth reading the page again for
_CARD_CORNERS = 3.0  # mm, as shops cut them
_PNG_STRIP = 32  # rows, so that the sums stay in the processor's cache
_PNG_UP_FILTER = 2
_PNG_COLOUR_TYPES = {"RGB": 2, "RGBA": 6}


def render_page(pdf: bytes, index: int, width: int, height: int, clear: bool = False) -> Image.Image:
    """One page, at exactly this many pixels: RGB on white, or RGBA on nothing if `clear`."""
    image = Image.new("RGBA" if clear else "RGB", (width, height), None)
    _draw_bands(pdf, index, width, height, clear, lambda top, band: image.paste(band.to_pil(), (0, top)))
    return image


def page_png(pdf: bytes, index: int, width: int, height: int, dpi: float | None = None) -> bytes:
    """One page on white, compressed as it is drawn, so that its pixels are never all in memory."""
    png = _PngWriter("RGB", width, height, dpi)
    _draw_bands(pdf, index, width, height, False, lambda top, band: png.add(band.to_numpy()))
    return png.finished()


def _draw_bands(pdf: bytes, index: int, width: int, height: int, clear: bool, take: Callable[[int, Any], None]) -> None:
    """Hands each band's top row and bitmap to `take`. Other threads can draw while that runs."""
    import pypdfium2 as pdfium  # slow to import, and many builds need no pixels

    kind = pdfium.raw.FPDFBitmap_BGRA if clear else pdfium.raw.FPDFBitmap_BGR
    # With its bytes reversed, a clear bitmap loses the alpha of see-through rectangles that overlap.
    flags = 0 if clear else pdfium.raw.FPDF_REVERSE_BYTE_ORDER
    has_many_photos = pdf.count(b"/Subtype /Image") > _FEW_PHOTOS
    rows, page = max((_PHOTO_BAND_PIXELS if has_many_photos else _BAND_PIXELS) // width, 1), None
    with PDFIUM:
        document = pdfium.PdfDocument(pdf)
    try:
        for top in range(0, height, rows):
            with PDFIUM:
                page = page or document[index]
                band = pdfium.PdfBitmap.new_native(width, min(rows, height - top), kind, rev_byteorder=not clear)
                band.fill_rect((255, 255, 255, 0 if clear else 255), 0, 0, width, band.height)
                pdfium.raw.FPDF_RenderPageBitmap(band, page, 0, -top, width, height, 0, flags)
                band.close()  # its pixels are Python's, and stay
                if has_many_photos:  # an open page keeps every photo that it has drawn
                    page.close()
                    page = None
            take(top, band)
    finally:
        with PDFIUM:
            document.close()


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


def drawing_png(drawing: Drawing, width: int, height: int, dpi: float | None = None) -> bytes:
    return page_png(write_pdf([drawing], ""), 0, width, height, dpi)


def png_bytes(image: Image.Image, dpi: float | None = None) -> bytes:
    """An RGB or RGBA image."""
    import numpy as np

    png = _PngWriter(image.mode, *image.size, dpi)
    png.add(np.asarray(image))
    return png.finished()


class _PngWriter:
    """Stores each row as its difference from the one above.

    Pillow tries four filters on every row, which takes three times as long and saves an eighth of the size.
    """

    def __init__(self, mode: str, width: int, height: int, dpi: float | None) -> None:
        self._packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
        self._last_row: Any = 0  # PNG has zeros above the first
        self._chunks = [png_chunk(b"IHDR", struct.pack(">IIBB3x", width, height, 8, _PNG_COLOUR_TYPES[mode]))]
        if dpi:
            per_metre = round(dpi * 1000 / INCH)
            self._chunks.append(png_chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)))

    def add(self, pixels: Any) -> None:
        """The next rows, as an array."""
        import numpy as np

        rows = pixels.reshape(len(pixels), -1)
        for top in range(0, len(rows), _PNG_STRIP):
            strip = rows[top : top + _PNG_STRIP]
            filtered = np.empty((len(strip), 1 + strip.shape[1]), np.uint8)
            filtered[:, 0] = _PNG_UP_FILTER
            filtered[0, 1:] = strip[0] - self._last_row
            np.subtract(strip[1:], strip[:-1], out=filtered[1:, 1:])
            self._last_row = strip[-1].copy()  # a view would keep all of `pixels`
            if packed := self._packer.compress(filtered.data):
                self._chunks.append(png_chunk(b"IDAT", packed))

    def finished(self) -> bytes:
        ending = png_chunk(b"IDAT", self._packer.flush()), png_chunk(b"IEND", b"")
        return b"".join([b"\x89PNG\r\n\x1a\n", *self._chunks, *ending])


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
