"""Drawings to a PDF, a page each. The same drawings always give the same bytes."""

import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from deckgen.drawing import IDENTITY, Box, Drawing, Item, rectangle
from deckgen.export.pdf.extensions import PdfFile, numbers, text_string
from deckgen.export.pdf.painter import Inks, Painter, Rgb, Uses, resources
from deckgen.units import POINT, Size
from deckgen.version import __version__

_FIXED_DATE = 946_684_800  # 1 January 2000


class Bookmark(NamedTuple):
    title: str
    page: int  # from 0
    y: float = 0
    children: Sequence["Bookmark"] = ()


class Press(NamedTuple):
    """What a print shop's PDF has that others do not."""

    bleed: float
    inks: Inks = Rgb()
    slug: float = 0  # paper beyond the bleed
    marks: Callable[[Size], Sequence[Item]] = lambda trim: ()  # drawn on every page, in the slug
    info: Mapping[str, str] = {}  # further Info entries, in PDF syntax
    catalog: Callable[[PdfFile], dict[str, Any]] | None = None  # further Catalog entries


def write_pdf(
    pages: Iterable[Drawing],
    title: str,
    *,
    bookmarks: Sequence[Bookmark] = (),
    duplex: str | None = None,  # "long-edge" or "short-edge": what the print dialog should offer
    press: Press | None = None,
) -> bytes:
    file = PdfFile((1, 4) if press else (1, 7))
    painter = Painter(file, press.inks if press else Rgb())
    tree: dict[str, Any] = {"Type": "/Pages", "Kids": []}
    parent = file.add(tree)
    heights = []
    painted: dict[str | None, dict[str, Any]] = {}  # copies of a card share their page's contents
    for page in pages:
        if page.key is None or page.key not in painted:
            painted[page.key] = {"Type": "/Page", "Parent": parent, **_page(page, file, painter, press)}
        tree["Kids"].append(file.add(painted[page.key]))
        heights.append(page.size.height)
    tree["Count"] = len(heights)
    painter.finish()

    catalog: dict[str, Any] = {"Type": "/Catalog", "Pages": parent}
    if press is None:
        edges = {"long-edge": "/DuplexFlipLongEdge", "short-edge": "/DuplexFlipShortEdge"}
        catalog["ViewerPreferences"] = {"PrintScaling": "/None", **({"Duplex": edges[duplex]} if duplex else {})}
    elif press.catalog:
        catalog |= press.catalog(file)
    if bookmarks:
        root: dict[str, Any] = {"Type": "/Outlines"}
        catalog["Outlines"] = file.add(root)
        _link(file, root, catalog["Outlines"], bookmarks, list(zip(tree["Kids"], heights, strict=True)))
    date = _date()
    info = {"Title": text_string(title), "Creator": f"(deckgen {__version__})", "Producer": "(ReportLab)"}
    return file.finish(catalog, {**info, "CreationDate": date, "ModDate": date, **(press.info if press else {})})


def _page(page: Drawing, file: PdfFile, painter: Painter, press: Press | None) -> dict[str, Any]:
    bleed, slug = (press.bleed, press.slug) if press else (0, 0)
    (width, height), edge = page.size, bleed + slug
    items = page.items
    if page.key or slug:
        clipped = page.placed(IDENTITY, rectangle(Box(0, 0, width, height).grown(bleed)))
        items = [clipped, *(press.marks(page.size) if press else ())]
    uses: Uses = {}
    to_millimetres = f"{1 / POINT:.7f} 0 0 {-1 / POINT:.7f} {edge / POINT:.4f} {(height + edge) / POINT:.4f} cm"
    content = file.add_stream({}, f"q {to_millimetres}\n{painter.paint(items, uses)}\nQ".encode("ascii"))
    insets = {"MediaBox": 0, "BleedBox": slug, "TrimBox": edge} if press else {"MediaBox": 0}
    boxes = {
        name: numbers(side / POINT for side in (inset, inset, width + 2 * edge - inset, height + 2 * edge - inset))
        for name, inset in insets.items()
    }
    return {"Contents": content, "Resources": file.add(resources(uses)), **boxes}


def _link(
    file: PdfFile, parent: dict[str, Any], above: Any, bookmarks: Sequence[Bookmark], pages: list[tuple[Any, float]]
) -> None:
    entries: list[dict[str, Any]] = [{"Title": text_string(bookmark.title), "Parent": above} for bookmark in bookmarks]
    references = [file.add(entry) for entry in entries]
    for index, (bookmark, entry) in enumerate(zip(bookmarks, entries, strict=True)):
        page, height = pages[bookmark.page]
        entry["Dest"] = [page, "/XYZ", 0, (height - bookmark.y) / POINT, "null"]
        if index:
            entry["Prev"], entries[index - 1]["Next"] = references[index - 1], references[index]
        if bookmark.children:
            _link(file, entry, references[index], bookmark.children, pages)
            entry["Count"] *= -1  # closed
    parent.update(First=references[0], Last=references[-1], Count=len(references))


def _date() -> str:
    given = os.environ.get("SOURCE_DATE_EPOCH", "")
    seconds = int(given) if given.isdecimal() and len(given) < 11 else _FIXED_DATE
    return time.strftime("(D:%Y%m%d%H%M%S+00'00')", time.gmtime(seconds))
