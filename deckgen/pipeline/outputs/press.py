"""The print shop's PDFs, and the order that goes with them."""

from functools import partial

from deckgen.pipeline.job import Job, PlannedFile, once
from deckgen.pipeline.shop.cards import blank_back, shop_faces
from deckgen.pipeline.shop.extras import shop_extras
from deckgen.pipeline.shop.order_text import order_text, sent_as_images, sent_as_pages
from deckgen.pipeline.shop.page_order import Paging, paged
from deckgen.pipeline.shop.parts import press_file
from deckgen.problems import plural


def plan(job: Job) -> list[PlannedFile]:
    shop, faces = job.deck.print.shop, shop_faces(job)
    paging = paged(faces, shop.page_order, blank_back(job))
    takes_pages = shop.delivers == "pdf" and not shop.sheet
    files = [press_file(job, "press", "the fronts" if paging.backs else "the cards", paging.pages, takes_pages)]
    if paging.backs:
        files.append(press_file(job, "backs-press", "the backs", paging.backs, takes_pages))

    if shop.delivers == "images":
        cards = sent_as_images(job, faces)
    elif shop.sheet:
        from deckgen.pipeline.shop.imposed import imposed_part

        if not (sheets := imposed_part(job, faces, shop.sheet)):
            return []
        cards = sheets
    else:
        _explain_missing_backs(job, paging)
        cards = sent_as_pages(job, paging, files)
    parts = [cards, *once(shop_extras, job)]
    if shop.delivers == "pdf":
        files += [file for part in parts for file in part.files]

    text = order_text(job, faces, parts)
    sets = plural(job.deck.print.sets, "set")
    about = f"what to tell the printer, for {sets}: paste it into your order"
    if shop.delivers == "images":
        about = f"what to choose on the shop's website, for {sets}"
    return [
        *files,
        PlannedFile(f"{job.stem}-order.txt", about, partial(text.encode, "utf-8", "replace")),
    ]


def _explain_missing_backs(job: Job, paging: Paging) -> None:
    place = job.deck.place_of("back", "cards")
    if paging.is_one_sided:
        message = "no card has a back, so the press PDF holds fronts only"
        job.problems.note("one-sided", message, place, "order one-sided printing, as the order text says")
    elif paging.blank_backs:
        message = f"{plural(paging.blank_backs, 'card has', 'cards have')} no back, so the press PDF has blank pages"
        job.problems.note("blank-backs", message, place, "leave them in: they keep each back with its front")
