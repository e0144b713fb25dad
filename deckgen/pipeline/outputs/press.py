"""The print shop's PDFs, and the order that goes with them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from deckgen.drawing import Drawing
from deckgen.export.press.pdfx import write_press_pdf
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.outputs.order_text import Order, order_text
from deckgen.pipeline.outputs.page_order import Paging, paged
from deckgen.pipeline.outputs.shop_cards import blank_back, shop_faces
from deckgen.pipeline.outputs.shop_colour import press_profile
from deckgen.pipeline.outputs.shop_extras import shop_extras
from deckgen.pipeline.records import shop_settings
from deckgen.problems import plural


def plan(job: Job) -> list[PlannedFile]:
    shop = job.deck.print.shop
    faces, profile, extras = shop_faces(job), press_profile(job), shop_extras(job)
    paging = paged(faces, shop.page_order, blank_back(job))
    takes_pdf = shop.delivers == "pdf"
    if takes_pdf:
        _explain_missing_backs(job, paging)

    def pdf(name: str, what: str, pages: Sequence[Drawing], for_shop: bool) -> PlannedFile:
        about = f"{what}: {plural(len(pages), 'page')} with bleed, {'PDF/X-1a' if profile else 'RGB'}"
        # The boxes never promise more bleed than is drawn.
        rules = replace(shop, bleed=min(shop.bleed, *(page.bleed for page in pages)))
        render = partial(write_press_pdf, pages, job.title, rules, profile)
        return PlannedFile(name, about, render, [*pages, shop_settings(job)], for_shop)

    card_files = [(f"{job.stem}-press.pdf", paging.pages)]
    files = [pdf(card_files[0][0], "the fronts" if paging.backs else "the cards", paging.pages, takes_pdf)]
    if paging.backs:
        card_files.append((f"{job.stem}-backs-press.pdf", list(paging.backs)))
        files.append(pdf(card_files[1][0], "the backs", paging.backs, takes_pdf))
    files += [pdf(extra.file, f"the {extra.what}", extra.pages, True) for extra in extras]

    text = order_text(Order(job, faces, paging, card_files, extras, profile))
    about = "what to tell the printer: paste it into your order"
    return [
        *files,
        PlannedFile(f"{job.stem}-order.txt", about, partial(text.encode, "utf-8", "replace"), [text, *faces]),
    ]


def _explain_missing_backs(job: Job, paging: Paging) -> None:
    place = job.deck.place_of("back", "cards")
    if paging.is_one_sided:
        message = "no card has a back, so the press PDF holds fronts only"
        job.problems.note("one-sided", message, place, "order one-sided printing, as the order text says")
    elif paging.blank_backs:
        message = f"{plural(paging.blank_backs, 'card has', 'cards have')} no back, so the press PDF has blank pages"
        job.problems.note("blank-backs", message, place, "leave them in: they keep each back with its front")
