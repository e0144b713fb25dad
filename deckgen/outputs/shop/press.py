"""The print shop's PDFs: single cards, or sheets for a copy shop to cut."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from deckgen.base.problems import BadInput, plural
from deckgen.base.units import PAPER_SIZES, POINT, Size
from deckgen.draw.faces.artist import Face
from deckgen.draw.sheets.imposition import UNPRINTED, caption, imposed, marks, plan_imposition
from deckgen.export.pdf.painter import InkLine
from deckgen.export.pdf.writer import MarkedPage
from deckgen.export.press.pdfx import write_press_pdf
from deckgen.model.drawing import Drawing
from deckgen.outputs.job import Job, PlannedFile
from deckgen.outputs.shop.cards import Paging, blank_back, copies, paged, shop_faces
from deckgen.outputs.shop.extras import shop_extras
from deckgen.outputs.shop.order import order_text, sent_as_images, sent_as_pages
from deckgen.outputs.shop.parts import OrderPart, both_ways, press_file, press_profile

_BLACK_ALONE = (0, 0, 0, 1)


def plan_press(job: Job) -> list[PlannedFile]:
    shop, faces = job.deck.print.shop, shop_faces(job)
    paging = paged(faces, shop.page_order, blank_back(job))
    takes_pages = shop.delivers == "pdf" and not shop.sheet
    files = [press_file(job, "press", "the fronts" if paging.backs else "the cards", paging.pages, takes_pages)]
    if paging.backs:
        files.append(press_file(job, "backs-press", "the backs", paging.backs, takes_pages))

    if shop.delivers == "images":
        cards = sent_as_images(job, faces)
    elif shop.sheet:
        if not (sheets := _imposed_part(job, faces, shop.sheet)):
            return []
        cards = sheets
    else:
        _explain_missing_backs(job, paging)
        cards = sent_as_pages(job, paging, files)
    parts = [cards, *shop_extras(job)]
    if shop.delivers == "pdf":
        files += [file for part in parts for file in part.files]

    text = order_text(job, faces, parts)
    sets = plural(job.deck.print.sets, "set")
    about = f"what to tell the printer, for {sets}: paste it into your order"
    if shop.delivers == "images":
        about = f"what to choose on the shop's website, for {sets}"
    return [*files, PlannedFile(f"{job.stem}-order.txt", about, partial(text.encode, "utf-8", "replace"))]


def _explain_missing_backs(job: Job, paging: Paging) -> None:
    place = job.deck.place_of("back", "cards")
    if paging.is_one_sided:
        message = "no card has a back, so the press PDF holds fronts only"
        job.problems.note("one-sided", message, place, "order one-sided printing, as the order text says")
    elif paging.blank_backs:
        message = f"{plural(paging.blank_backs, 'card has', 'cards have')} no back, so the press PDF has blank pages"
        job.problems.note("blank-backs", message, place, "leave them in: they keep each back with its front")


def _imposed_part(job: Job, faces: Sequence[Face], usual: Size) -> OrderPart | None:
    deck, shop, profile = job.deck, job.deck.print.shop, press_profile(job)
    # A `paper` smaller than tabloid is meant for the home printer, so the shop keeps its usual sheet.
    paper = deck.print.paper if min(deck.print.paper) >= PAPER_SIZES["tabloid"].width else usual
    try:
        imposition = plan_imposition(deck.size, paper, shop.bleed)
    except BadInput as error:
        job.problems.add(error.at(deck.place_of("print.paper", "size")))
        return None
    grid, paging = imposition.grid, paged(faces, "front-back", blank_back(job))
    sides = ["fronts"] if paging.is_one_sided else ["fronts", "backs"]
    count = imposition.sheets_for(copies(faces))
    captions = []
    for number, side in product(range(1, count + 1), sides):
        text = deck.words("sheets.cards", number=number, count=count, side=deck.words(f"sheets.{side}"))
        captions.append(caption(job.context, grid.paper, text))
    lines = [InkLine(marks(imposition), _BLACK_ALONE, 0.25 * POINT)]

    def sheets(cards: list[Drawing]) -> Iterator[Drawing]:
        by_side = [imposed(cards[index :: len(sides)], imposition, index == 1) for index in range(len(sides))]
        pages = (items for sheet in zip(*by_side, strict=True) for items in sheet)
        for items, words in zip(pages, captions, strict=True):
            yield MarkedPage(grid.paper, [*items, *words], lines=lines)

    about = f"the cards on {plural(count, 'sheet')} of {grid.paper}, {'PDF/X-1a' if profile else 'RGB'}"
    write = partial(write_press_pdf, paging.pages, job.title, shop, profile, sheets)
    file = PlannedFile(f"{job.stem}-imposed.pdf", about, write, for_shop=True)
    across, down = imposition.cuts
    turning = "two-sided, front then back, turned over left to right (flipped on the long edge)"
    facts = [
        f"File: {file.name} ({plural(len(captions), 'page')})",
        f"Sheet: {both_ways(grid.paper)}, upright, with {UNPRINTED:g} mm unprinted at each edge",
        f"Sheets: {count:,} for each set, {count * deck.print.sets:,} in all, with up to {grid.capacity} cards on each",
        f"Printing: {'one-sided' if paging.is_one_sided else turning}",
        *(["Registration: the crosses in the corners should meet within 1.5 mm"] if "backs" in sides else []),
        f"Cuts: {len(across) + len(down)} on each sheet, at the marks",
        f"Cuts from the left edge: {_positions(across)}",
        f"Cuts from the top edge: {_positions(down)}",
    ]
    return OrderPart("Sheets", facts, [file])


def _positions(cuts: Sequence[float]) -> str:
    return ", ".join(f"{round(cut, 2):g}" for cut in cuts) + " mm"
