"""The print shop's PDFs: each pile as single cards, or as sheets for a copy shop to cut; and the order."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from deckgen.base.problems import BadInput, listed, plural
from deckgen.base.units import PAPER_SIZES, POINT, Size
from deckgen.draw.sheets.imposition import UNPRINTED, Imposition, caption, imposed, marks, plan_imposition
from deckgen.export.pdf.painter import InkLine
from deckgen.export.pdf.writer import MarkedPage
from deckgen.export.press.pdfx import cut_line, write_press_pdf
from deckgen.model.drawing import Drawing
from deckgen.model.order import Detail, Line
from deckgen.outputs.job import Job, PlannedFile
from deckgen.outputs.sheets import pile_sheets
from deckgen.outputs.shop.cards import Paging, ShopPile, paged, shop_piles
from deckgen.outputs.shop.extras import shop_extras
from deckgen.outputs.shop.images import image_parts
from deckgen.outputs.shop.order import choosing_steps, home_name, order_of, pile_facts, pile_part
from deckgen.outputs.shop.parts import OrderPart, both_ways, facts, press_file, press_profile

_BLACK_ALONE = (0, 0, 0, 1)


def plan_press(job: Job) -> list[PlannedFile]:
    settings, piles = job.deck.print, shop_piles(job)
    if settings.shop.delivers == "images":
        parts = [*image_parts(job), *shop_extras(job)]
        files = [file for one in piles if not one.pile.is_tokens for file in _page_files(job, one, False)[1]]
    else:
        parts = [_pages_part(job, one) for one in piles if not one.pile.is_tokens]
        parts += [*_token_parts(job, [one for one in piles if one.pile.is_tokens]), *shop_extras(job)]
        files = [file for part in parts for file in part.files]
    for one in piles:
        if not (one.product or one.pile.is_tokens or one.pile == job.deck.main_pile):
            files += pile_sheets(job, one.pile, home_name(job, one))

    order, sets = order_of(job, parts), plural(settings.sets, "set")
    about = f"the steps to follow on the shop's website, for {sets}"
    if order.is_letter:
        about = f"a letter to the printer, for {sets}, and how to send it"
    write = partial(order.text.encode, "utf-8", "replace")
    return [*files, PlannedFile(f"{job.stem}-order.txt", about, write, order=order)]


def _file_name(one: ShopPile, ending: str) -> str:
    return f"{one.pile.slug}-{ending}" if one.pile.slug else ending


def _with_cutting_line(face: Drawing) -> Drawing:
    if face.shape == "rectangle":
        return face
    return MarkedPage(face.size, face.items, face.bleed, face.key, [cut_line(face.outline())], shape=face.shape)


def _page_files(job: Job, one: ShopPile, for_shop: bool) -> tuple[Paging, list[PlannedFile]]:
    paging = paged(one.faces, job.deck.print.shop.page_order, one.blank)

    def planned(ending: str, what: str, pages: Sequence[Drawing]) -> PlannedFile:
        what += f' of "{one.pile.name}"' if one.pile.name else ""
        return press_file(job, _file_name(one, ending), what, list(map(_with_cutting_line, pages)), for_shop)

    files = [planned("press", "the fronts" if paging.backs else "the cards", paging.pages)]
    if paging.backs:
        files.append(planned("backs-press", "the backs", paging.backs))
    return paging, files


def _pages_part(job: Job, one: ShopPile) -> OrderPart:
    shop, imposition = job.deck.print.shop, _imposition(job, one)
    paging, files = _page_files(job, one, for_shop=imposition is None)
    if imposition:
        sheets, lines = _imposed(job, one, imposition)
        return pile_part(job, one, [*pile_facts(job, one), *lines], [*files, sheets])

    if one.product:
        _explain_missing_backs(job, one, paging)
    pages = zip(files, (paging.pages, paging.backs), strict=False)
    named = listed(f"{file.name} ({plural(len(own), 'page')})" for file, own in pages)
    lines = facts(
        f"Page order: {paging.described}",
        "Copies: each is already in the file, so a set is the file printed once",
        f"Size with bleed: {both_ways(Size(*(side + 2 * shop.bleed for side in one.pile.size)))}",
    )
    if shop.website:
        details = [Detail(line.text) for line in (*pile_facts(job, one), *lines)]
        steps = [Line(f"Upload {named}."), Line("Where the site asks, choose what is nearest to these:", details)]
        return pile_part(job, one, [*choosing_steps(job, one), *steps], files)
    return pile_part(job, one, [*pile_facts(job, one), Line(f"File: {named}"), *lines], files)


def _token_parts(job: Job, piles: Sequence[ShopPile]) -> list[OrderPart]:
    """They share one file, with each design once, since there are many of each."""
    pages: list[Drawing] = []
    details: list[list[Detail]] = []
    for one in piles:
        details.append([])
        for token, front, back in one.faces:
            pages.append(front)
            text = f"Page {len(pages)}: one design, to make {plural(token.count, 'token')} for each set"
            if back and back is not front:
                pages.append(back)
                text += f", with page {len(pages)} as their back"
            details[-1].append(Detail(text))
    if not pages:
        return []
    file = press_file(job, "tokens-press", "the tokens, with any cutting lines", list(map(_with_cutting_line, pages)))
    holder = next((one for one in piles if one.product), piles[0])
    parts = []
    for one, own in zip(piles, details, strict=True):
        lines = [*pile_facts(job, one), Line(f"File: {file.name}", own)]
        if job.deck.print.shop.website:
            lines = [*choosing_steps(job, one), Line(f"Upload {file.name}, and set these quantities:", own)]
        parts.append(pile_part(job, one, lines, [file] if one is holder else []))
    return parts


def _explain_missing_backs(job: Job, one: ShopPile, paging: Paging) -> None:
    place = one.pile.place if one.pile.name else job.deck.place_of("back", "cards")
    pdf = f'the press PDF of "{one.pile.name}"' if one.pile.name else "the press PDF"
    if paging.is_one_sided:
        message = f"{pdf} holds fronts only, since nothing in it has a back"
        job.problems.note("one-sided", message, place, "order one-sided printing, as the order text says")
    elif paging.blank_backs:
        message = f"{plural(paging.blank_backs, 'card has', 'cards have')} no back, so {pdf} has blank pages"
        job.problems.note("blank-backs", message, place, "leave them in: they keep each back with its front")


def _imposition(job: Job, one: ShopPile) -> Imposition | None:
    """None when the pile goes as single pages, as a shape or a board must: a guillotine cuts neither from a sheet."""
    deck, shop = job.deck, job.deck.print.shop
    if not shop.sheet or one.pile.shape != "rectangle":
        return None
    # A `paper` smaller than tabloid is meant for the home printer, so the shop keeps its usual sheet.
    paper = deck.print.paper if min(deck.print.paper) >= PAPER_SIZES["tabloid"].width else shop.sheet
    try:
        return plan_imposition(one.pile.size, paper, shop.bleed)
    except BadInput as error:
        if not one.pile.name:
            job.problems.add(error.at(deck.place_of("print.paper", "size")))
        return None


def _imposed(job: Job, one: ShopPile, imposition: Imposition) -> tuple[PlannedFile, list[Line]]:
    deck, shop, profile = job.deck, job.deck.print.shop, press_profile(job)
    grid, paging = imposition.grid, paged(one.faces, "front-back", one.blank)
    sides = ["fronts"] if paging.is_one_sided else ["fronts", "backs"]
    count = imposition.sheets_for(one.total)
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

    what = f'the cards of "{one.pile.name}"' if one.pile.name else "the cards"
    about = f"{what} on {plural(count, 'sheet')} of {grid.paper}, {'PDF/X-1a' if profile else 'RGB'}"
    write = partial(write_press_pdf, paging.pages, job.title, shop, profile, sheets, language=job.language)
    file = PlannedFile(f"{job.stem}-{_file_name(one, 'imposed')}.pdf", about, write, for_shop=True)
    across, down = imposition.cuts
    turning = "two-sided, front then back, turned over left to right (flipped on the long edge)"
    return file, facts(
        f"File: {file.name} ({plural(len(captions), 'page')})",
        f"Sheet: {both_ways(grid.paper)}, upright, with {UNPRINTED:g} mm unprinted at each edge",
        f"Sheets: {count:,} for each set, {count * deck.print.sets:,} in all, with up to {grid.capacity} cards on each",
        f"Printing: {'one-sided' if paging.is_one_sided else turning}",
        "Registration: the crosses in the corners should meet within 1.5 mm" if "backs" in sides else "",
        f"Cuts: {len(across) + len(down)} on each sheet, at the marks",
        f"Cuts from the left edge: {_positions(across)}",
        f"Cuts from the top edge: {_positions(down)}",
    )


def _positions(cuts: Sequence[float]) -> str:
    return ", ".join(f"{round(cut, 2):g}" for cut in cuts) + " mm"
