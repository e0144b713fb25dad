"""Small decks for testing one thing on one card."""

import json

import numpy as np
import pikepdf
import pypdfium2

from tests.helpers import MM, build, open_text, report, write

RGB_PRESS = "print: {colour: rgb}\n"
BLEED = 3


def deck_of(folder, cards, layout=None, extra=""):
    """`cards` are dicts. JSON is YAML, and needs no care over quoting."""
    if layout:
        write(folder / "own.yaml", layout)
        extra += "layout: own.yaml\n"
    listed = "".join(f"  - {json.dumps(card, ensure_ascii=False)}\n" for card in cards)
    return write(folder / "test.yaml", f"title: Test\ncards:\n{listed}back: none\n{extra}")


def press_of(folder, cards, layout=None, extra=""):
    return build(deck_of(folder, cards, layout, extra + RGB_PRESS), "press") / "test-press.pdf"


def checked(folder, cards, layout=None, extra=""):
    return report("check", deck_of(folder, cards, layout, extra))


def characters(path, index=0):
    with open_text(path) as pdf:
        return pdf.pages[index].chars


def colour_at(path, x, y, index=0):
    """At millimetres from the top left of a press page's trim."""
    # Only a speck of the page is drawn, at ten pixels to the millimetre. A crop is rounded up to whole pixels.
    left, top = ((round((side + BLEED) * 10) - 0.5) * MM / 10 for side in (x, y))
    with pypdfium2.PdfDocument(path) as pdf:
        page = pdf[index]
        crop = left, page.get_height() - top - 2, page.get_width() - left - 2, top
        return page.render(scale=254 / 72, crop=crop).to_pil().convert("RGB").getpixel((0, 0))


def where(image, colour, tolerance=40):
    """Whether each pixel is about this colour."""
    bands = zip(image.split(), colour, strict=True)
    return np.all([abs(np.asarray(band, np.int16) - level) < tolerance for band, level in bands], axis=0)


def images_in(path):
    with pikepdf.open(path) as pdf:
        streams = [found for found in pdf.objects if isinstance(found, pikepdf.Stream)]
        return [(int(s.Width), int(s.Height), s.read_raw_bytes()) for s in streams if s.get("/Subtype") == "/Image"]


def copied(path, index=0):
    """What a reader's copy command gives."""
    with pypdfium2.PdfDocument(path) as pdf:
        return " ".join(pdf[index].get_textpage().get_text_bounded().split())


def near(colour, wanted, tolerance=14):
    return all(abs(one - other) <= tolerance for one, other in zip(colour, wanted, strict=True))


def in_mm(points):
    return points / MM - BLEED
