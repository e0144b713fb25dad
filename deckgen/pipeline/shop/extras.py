"""The box, the rule booklet and the tokens, for a shop to make with the cards."""

from deckgen.pipeline.job import Job
from deckgen.pipeline.shop.parts import OrderPart


def shop_extras(job: Job) -> list[OrderPart]:
    if not job.deck.print.shop_extras or job.is_reprint:
        return []
    # Most orders have none of these, and they are slow to import.
    from deckgen.pipeline.shop.booklet import booklet_pages, booklet_part
    from deckgen.pipeline.shop.box import box_parts
    from deckgen.pipeline.shop.tokens import tokens_part

    pages = booklet_pages(job)
    booklet, boxes = booklet_part(job, pages), box_parts(job, len(pages))
    parts = [booklet, *boxes, tokens_part(job, has_box=len(boxes) > 1)]
    return [part for part in parts if part]
