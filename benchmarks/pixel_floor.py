"""The pixel work that see-through pictures need, and nothing else: python pixel_floor.py FOLDER [COMMAND...]

Each step is one library call, on every core. Nothing is laid out or blanked, no art lies behind the pictures, and no
file is written. A command is run beside it.
"""

import hashlib
import os
import subprocess
import sys
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageCms

PROFILE = Path(__file__).parent.parent / "templates/profiles/ISOcoated_v2_300_bas.icc"
# The lab deck's picture, in pixels.
ON_CARD, ON_PATCH, ON_PROOF, FACES = (644, 625), (1293, 1255), (360, 350), ((123, 123), (98, 98))
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
TO_INKS = ImageCms.buildTransform(SRGB, str(PROFILE), "RGB", "CMYK")
TO_INKS.output_profile = SRGB  # Pillow would copy the large one for every picture
PDFIUM = threading.Lock()
PAGE = b"""%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 1 1]/Resources<</XObject<</P 5 0 R>>>>/Contents 4 0 R>> endobj
4 0 obj <</Length 5>> stream\n/P Do\nendstream endobj
5 0 obj <<%b/ColorSpace/DeviceRGB/Filter/DCTDecode/SMask 6 0 R/Length %d>> stream\n%b\nendstream endobj
6 0 obj <<%b/ColorSpace/DeviceGray/Filter/FlateDecode/Length %d>> stream\n%b\nendstream endobj
trailer <</Root 1 0 R>>"""


def jpeg(image: Image.Image) -> bytes:
    image.save(encoded := BytesIO(), "JPEG", quality=92, subsampling=0)
    return encoded.getvalue()


def as_pdf(picture: Image.Image) -> bytes:
    kind = b"/Subtype/Image/BitsPerComponent 8/Width %d/Height %d" % picture.size
    colour, alpha = jpeg(picture.convert("RGB")), zlib.compress(picture.getchannel("A").tobytes(), 4)
    return PAGE % (kind, len(colour), colour, kind, len(alpha), alpha)


def drawn(pdf: bytes, size: tuple[int, int], part: tuple[int, int, int, int]) -> Image.Image:
    left, top, right, bottom = part
    with PDFIUM, pdfium.PdfDocument(pdf) as document:
        bitmap = pdfium.PdfBitmap.new_native(right - left, bottom - top, pdfium.raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, bitmap.width, bitmap.height)
        pdfium.raw.FPDF_RenderPageBitmap(bitmap, page := document[0], -left, -top, *size, 0, 0)
        page.close()
        bitmap.close()
    return bitmap.to_pil()


def prepare(path: Path) -> None:
    hashlib.sha256(data := path.read_bytes())  # for the manifest
    with Image.open(BytesIO(data)) as picture:
        picture.decodermaxblock = len(data)
        hashlib.sha256(picture.tobytes())  # the card's fingerprint
        shown = (0, 0, picture.width, picture.width * ON_CARD[1] / ON_CARD[0])
        small = picture.resize(ON_CARD, Image.Resampling.LANCZOS, shown)
    pdf = as_pdf(small)
    for size in FACES:  # on the rulebook's cover and the box
        as_pdf(small.resize(size, Image.Resampling.LANCZOS, reducing_gap=3))
    drawn(pdf, ON_PROOF, (0, 0, *ON_PROOF))

    patch = drawn(pdf, ON_PATCH, tuple(2 * edge for edge in small.getbbox()))
    jpeg(TO_INKS.apply(patch))


if __name__ == "__main__":
    bytes(30_000_000)  # glibc then reuses memory, as it does in deckgen
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        prepared = pool.map(prepare, sorted(Path(sys.argv[1]).iterdir()))
        if command := sys.argv[2:]:
            subprocess.run(command, check=True)
        list(prepared)
