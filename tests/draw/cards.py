"""Small decks for testing one thing on one card."""

import json

import pikepdf
import pypdfium2

from tests.helpers import MM, build, open_text, page_image, report, write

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
    return page_image(path, index, dpi=254).getpixel((round((x + BLEED) * 10), round((y + BLEED) * 10)))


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
