"""A PDF for a print shop: PDF/X-1a:2003, or plain RGB with the same boxes."""

import zlib
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from tempfile import SpooledTemporaryFile
from typing import Any

from deckgen.base.cache import cached
from deckgen.base.colours import BLACK
from deckgen.base.hashes import digest
from deckgen.base.limits import MB
from deckgen.base.units import POINT, Size
from deckgen.export.pdf.extensions import ExtendedCanvas, text_string
from deckgen.export.pdf.painter import InkLine
from deckgen.export.pdf.writer import Press, write_pdf
from deckgen.export.press.cmyk import Cmyk, Profile
from deckgen.export.press.flatten import Flattener
from deckgen.model.drawing import Box, Drawing, Item, Outline, Shape, corner_marks
from deckgen.model.settings import Shop

SLUG = 7.0
_PATCHES_IN_MEMORY = 20 * MB
_MARK_GAP, _MARK_LENGTH = 1.0, 5.0  # from the edge of the bleed
# The lines that a shop makes its cutting die from. Each kind is a spot colour, and so a plate of its own.
CUT, CREASE = "die-cut", "crease"
_DIE_LINE_WIDTH = 0.5 * POINT


def write_press_pdf(
    pages: Iterable[Drawing],
    title: str,
    shop: Shop,
    profile: Profile | None,
    impose: Callable[[list[Drawing]], Iterable[Drawing]] | None = None,
    language: str = "",
) -> bytes:
    """In RGB when there is no `profile`. `impose` lays the pages out on sheets, which have their own marks."""
    press = Press(0 if impose else shop.bleed)
    if shop.crop_marks and not impose:
        press = press._replace(slug=SLUG, marks=lambda trim: _crop_marks(trim, shop.bleed))
    with SpooledTemporaryFile(_PATCHES_IN_MEMORY) as patches, ExitStack() as stack:
        if profile:
            inks = Cmyk(profile, shop.ink_limit, shop.rich_black)
            press = press._replace(inks=inks, output_intent=lambda canvas: _output_intent(canvas, profile))
            pages = stack.enter_context(closing(Flattener(inks, shop.bleed, patches).flattened(list(pages))))
        return write_pdf(impose(list(pages)) if impose else pages, title, language, press=press)


def _output_intent(canvas: ExtendedCanvas, profile: Profile) -> dict[str, Any]:
    deflated = cached("profiles", digest(profile.data), lambda: zlib.compress(profile.data, 1))
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": text_string(profile.condition or "Custom"),
        "OutputCondition": text_string(profile.description),
        "Info": text_string(profile.description),
        "DestOutputProfile": canvas.add_stream({"N": 4, "Filter": "/FlateDecode"}, deflated),
    }
    if profile.condition:
        intent["RegistryName"] = text_string("http://www.color.org")
    return intent


def _crop_marks(trim: Size, bleed: float) -> list[Item]:
    return [Shape(corner_marks(Box(0, 0, *trim), bleed + _MARK_GAP, _MARK_LENGTH), None, BLACK, 0.25 * POINT)]


def cut_line(outline: Outline) -> InkLine:
    return InkLine(outline, (0, 1, 0, 0), _DIE_LINE_WIDTH, CUT)


def crease_line(outline: Outline) -> InkLine:
    return InkLine(outline, (1, 0, 0, 0), _DIE_LINE_WIDTH, CREASE)
