"""Drawings to a PDF, a page each. The same drawings always give the same bytes."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from deckgen.base.units import POINT, Size
from deckgen.base.version import __version__
from deckgen.export.pdf.extensions import ExtendedCanvas
from deckgen.export.pdf.painter import InkLine, Inks, Painter, Rgb
from deckgen.model.drawing import IDENTITY, Box, Drawing, Item, rectangle

STANDARD = "PDF/X-1a:2003"
_FIXED_DATE = 946_684_800  # 1 January 2000
_DUPLEX = {"long-edge": "DuplexFlipLongEdge", "short-edge": "DuplexFlipShortEdge"}


class Bookmark(NamedTuple):
    title: str
    page: int  # from 0
    y: float = 0
    children: Sequence["Bookmark"] = ()


@dataclass(slots=True, eq=False)
class MarkedPage(Drawing):
    """A page with lines to cut or crease along, which are no part of its art."""

    lines: Sequence[InkLine] = ()


class Press(NamedTuple):
    """What a print shop's PDF has that others do not."""

    bleed: float
    inks: Inks = Rgb()
    slug: float = 0  # paper beyond the bleed
    marks: Callable[[Size], Sequence[Item]] = lambda trim: ()  # drawn on every page, in the slug
    output_intent: Callable[[ExtendedCanvas], dict[str, Any]] | None = None  # makes it PDF/X


def write_pdf(
    pages: Iterable[Drawing],
    title: str,
    language: str = "",  # such as "pt-BR"
    *,
    bookmarks: Sequence[Bookmark] = (),
    duplex: str | None = None,  # "long-edge" or "short-edge": what the print dialog should offer
    press: Press | None = None,
) -> bytes:
    canvas = ExtendedCanvas((1, 4) if press else (1, 7), language)
    painter = Painter(canvas, press.inks if press else Rgb())
    outline = list(enumerate(_with_depths(bookmarks)))
    for index, page in enumerate(pages):
        _paint_page(page, canvas, painter, press)
        for number, (bookmark, depth) in outline:
            if bookmark.page == index:
                canvas.bookmarkPage(f"b{number}", "XYZ", 0, (page.size.height - bookmark.y) / POINT)
                canvas.addOutlineEntry(bookmark.title, f"b{number}", depth, closed=True)
        canvas.showPage()
    painter.finish()

    if press is None:
        canvas.setViewerPreference("PrintScaling", "None")
    if duplex:
        canvas.setViewerPreference("Duplex", _DUPLEX[duplex])
    date, creator = _date(), f"deckgen {__version__}"
    canvas.setTitle(title.encode("utf-8", "replace").decode())
    canvas.setCreator(creator)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setProducer("ReportLab")
    canvas.setDateFormatter(lambda *_: date)
    if press and press.output_intent:
        info = {"Title": title, "Creator": creator, "Producer": "ReportLab", "CreationDate": date, "ModDate": date}
        canvas.set_output_intent(press.output_intent(canvas), STANDARD, info)
    return canvas.getpdfdata()


def _paint_page(page: Drawing, canvas: ExtendedCanvas, painter: Painter, press: Press | None) -> None:
    bleed, slug = (press.bleed, press.slug) if press else (0, 0)
    (width, height), edge = page.size, bleed + slug
    right, top = width + 2 * edge, height + 2 * edge
    canvas.setPageSize((right / POINT, top / POINT))
    if press:
        for set_box, inset in ((canvas.setBleedBox, slug), (canvas.setTrimBox, edge)):
            set_box([side / POINT for side in (inset, inset, right - inset, top - inset)])
    canvas.saveState()
    canvas.transform(1 / POINT, 0, 0, -1 / POINT, edge / POINT, (height + edge) / POINT)
    canvas.setMiterLimit(4)
    if page.key or slug:
        clipped = page.placed(IDENTITY, rectangle(Box(0, 0, width, height).grown(bleed)))
        painter.paint_page([clipped, *(press.marks(page.size) if press else ())])
    else:
        painter.paint_page(page.items)
    for line in page.lines if isinstance(page, MarkedPage) else ():
        painter.paint_line(line)
    canvas.restoreState()


def _with_depths(bookmarks: Sequence[Bookmark], depth: int = 0) -> Iterator[tuple[Bookmark, int]]:
    for bookmark in bookmarks:
        yield bookmark, depth
        yield from _with_depths(bookmark.children, depth + 1)


def _date() -> str:
    given = os.environ.get("SOURCE_DATE_EPOCH", "")
    seconds = int(given) if given.isdecimal() and len(given) < 11 else _FIXED_DATE
    return time.strftime("D:%Y%m%d%H%M%S+00'00'", time.gmtime(seconds))
