"""The cards on two-sided sheets, for a copy shop to print and cut."""

from collections.abc import Iterator, Sequence
from functools import partial

from deckgen.draw.faces.artist import Face
from deckgen.draw.sheets.imposition import UNPRINTED, caption, imposed, marks, plan_imposition
from deckgen.drawing import Drawing
from deckgen.export.pdf.painter import InkLine
from deckgen.export.pdf.writer import MarkedPage
from deckgen.export.press.pdfx import write_press_pdf
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.shop.cards import blank_back, copies
from deckgen.pipeline.shop.colour import press_profile
from deckgen.pipeline.shop.page_order import paged
from deckgen.pipeline.shop.parts import OrderPart, both_ways
from deckgen.problems import BadInput, plural
from deckgen.units import PAPER_SIZES, POINT, Size

_BLACK_ALONE = (0, 0, 0, 1)


def imposed_part(job: Job, faces: Sequence[Face], usual: Size) -> OrderPart | None:
    deck, shop, profile = job.deck, job.deck.print.shop, press_profile(job)
    # A `paper` smaller than tabloid is meant for the home printer, so the shop keeps its usual sheet.
    paper = deck.print.paper if min(deck.print.paper) >= PAPER_SIZES["tabloid"].width else usual
    try:
        imposition = plan_imposition(deck.size, paper, shop.bleed)
    except BadInput as error:
        job.problems.extend([error.at(deck.place_of("print.paper", "size"))])
        return None
    grid, paging = imposition.grid, paged(faces, "front-back", blank_back(job))
    sides, count = ("fronts", "backs")[: 1 if paging.is_one_sided else 2], imposition.sheets_for(copies(faces))
    captions = [
        caption(
            job.context,
            grid.paper,
            deck.words("sheets.cards", number=number + 1, count=count, side=deck.words(f"sheets.{side}")),
        )
        for number in range(count)
        for side in sides
    ]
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
        *(["Registration: the crosses in the corners should meet within 1.5 mm"] if sides[1:] else []),
        f"Cuts: {len(across) + len(down)} on each sheet, at the marks",
        f"Cuts from the left edge: {_positions(across)}",
        f"Cuts from the top edge: {_positions(down)}",
    ]
    return OrderPart("Sheets", facts, [file])


def _positions(cuts: Sequence[float]) -> str:
    return ", ".join(f"{round(cut, 2):g}" for cut in cuts) + " mm"
