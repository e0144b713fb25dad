"""The card-size rule booklet, as a shop takes it."""

from collections.abc import Sequence

from deckgen.drawing import Drawing
from deckgen.pipeline.job import Job, PlannedFile, once
from deckgen.pipeline.rulebooks import Rulebooks
from deckgen.pipeline.shop.cards import shop_name
from deckgen.pipeline.shop.image_size import ImageSize
from deckgen.pipeline.shop.parts import OrderPart, both_ways, image_file, press_file
from deckgen.problems import BadInput
from deckgen.units import Size

_STOCK = "Stock: coated paper of about 115 gsm, the cover too"
_NEAR = 1.0  # mm; so close a size is cut and boxed as the same


def booklet_pages(job: Job) -> list[Drawing]:
    """Empty when the deck has no rules, or they cannot be made to fit."""
    deck = job.deck
    try:
        return (
            once(Rulebooks, job).pocket(_own_size(job) or Size(*sorted(deck.size)))
            if deck.game or deck.rulebook
            else []
        )
    except BadInput as error:
        job.problems.add(error.at(deck.place_of("rulebook", "size", "print.shop_extras"), severity="warning"))
        return []


def booklet_part(job: Job, pages: Sequence[Drawing]) -> OrderPart | None:
    deck, shop = job.deck, job.deck.print.shop
    if shop.delivers == "pdf":
        large = _a5_rulebook(job, for_shop=not pages)
        if not pages:
            return large
        file = press_file(job, "pocket-press", "the rule booklet for the box", pages)
        return OrderPart("Rule booklet", _facts(file, pages), [file, *(large.files if large else ())])
    if not pages:
        return None
    size = ImageSize.around(pages[0].size, shop.bleed, shop.dpi)
    about = f"the rule booklet's {len(pages)} pages: {size}"
    files = [image_file(f"booklet/{number:02}", about, page, size) for number, page in enumerate(pages, 1)]
    if not _own_size(job):
        message = f"deckgen has no booklet template from {shop_name(shop)} for these cards, so its pages are card-sized"
        hint = "compare them with the shop's own template"
        job.problems.note("no-booklet-template", message, deck.place_of("print.shop_extras"), hint)
    return OrderPart("Rule booklet", [f"Files: images/booklet, a PNG of {size} for each page", *_making(pages)], files)


def _own_size(job: Job) -> Size | None:
    """The shop's booklet, if it is one for these cards."""
    size = job.deck.print.shop.booklet_size
    sides = zip(size or (), sorted(job.deck.size), strict=False)
    return size if all(abs(own - card) <= _NEAR for own, card in sides) else None


def _a5_rulebook(job: Job, for_shop: bool) -> OrderPart | None:
    deck = job.deck
    if not (deck.game or deck.rulebook) or not (book := once(Rulebooks, job).book(low_ink=False)):
        return None
    what = "the A5 rulebook" if for_shop else "the A5 rulebook, which is not in the order"
    file = press_file(job, "rulebook-press", what, book.pages, for_shop)
    facts = [*_facts(file, book.pages), "Packing: beside the box, which is too small for it"]
    if for_shop and (drawn := book.pages[0].bleed) < (wanted := deck.print.shop.bleed):
        facts.append(f"Its bleed is {drawn:g} mm, which is less than that of the cards")
        message = f"the rulebook has only {drawn:g} mm of bleed, not the {wanted:.3g} mm that the cards have"
        job.problems.warning("rulebook-bleed", message, deck.place_of("print.bleed"), "ask the shop if that will do")
    return OrderPart("Rulebook", facts, [file])


def _facts(file: PlannedFile, pages: Sequence[Drawing]) -> list[str]:
    return [f"File: {file.name}", *_making(pages)]


def _making(pages: Sequence[Drawing]) -> list[str]:
    return [
        f"Pages: {len(pages)} single pages in reading order, covers included",
        f"Trim size: {both_ways(pages[0].size)}",
        "Binding: printed on both sides, " + ("folded and stapled on the left" if len(pages) > 4 else "folded once"),
        _STOCK,
    ]
