"""The rule booklet and the boxes, for a shop to make with the cards."""

import math
from collections.abc import Sequence
from dataclasses import replace

from deckgen.base.colours import PALETTE
from deckgen.base.files import plain_name
from deckgen.base.problems import POKER_CARDS, BadInput, Value, listed, plural
from deckgen.base.units import Size
from deckgen.draw.box import sizes
from deckgen.draw.box.art import on_own_net, on_template, separate_panels
from deckgen.draw.box.net import edge_lines
from deckgen.draw.faces.panels import PanelArtist
from deckgen.export.pdf.writer import MarkedPage
from deckgen.export.press.pdfx import CREASE, CUT, crease_line, cut_line
from deckgen.model.drawing import Drawing, Shape, rectangle
from deckgen.model.order import Line
from deckgen.model.settings import BoxTemplate, Product
from deckgen.outputs.box import Packing, card_box, packed, plan_box, token_box
from deckgen.outputs.job import Job, per_job
from deckgen.outputs.rulebook import rulebooks_of
from deckgen.outputs.shop.cards import LARGEST_CARD, SAME_PRODUCT, shop_name, shop_piles
from deckgen.outputs.shop.parts import (
    ImageSize,
    OrderPart,
    both_ways,
    check_pixels,
    facts,
    image_file,
    left_out,
    press_file,
    product_image_size,
)

_PAGES_A_CARD = 5  # a booklet of 20 pages is as thick as four cards
_LOOSEST = Size(5, 8)  # mm of room round a card, past which a box is one for larger cards
_LINE = 6.0  # mm for a line of words


@per_job
def shop_extras(job: Job) -> list[OrderPart]:
    if not job.deck.print.shop_extras or job.is_reprint:
        return []
    if (booklet := _booklet(job)) is None:
        return _boxes(job, 0)
    fits_box = booklet.is_ordered and booklet.pages[0].size.width <= min(job.deck.main_pile.size) + SAME_PRODUCT
    return [booklet, *_boxes(job, len(booklet.pages) if fits_box else 0)]


def _booklet(job: Job) -> OrderPart | None:
    deck, shop = job.deck, job.deck.print.shop
    if not (deck.game or deck.rulebook):
        return None
    card = Size(*sorted(job.deck.main_pile.size))
    sold = [one for one in shop.products if one.kind == "booklet" and _is_within(one.size, card)]
    product = max(sold, key=lambda one: one.size, default=Product("", card))
    try:
        pages = rulebooks_of(job).pocket(product.size)
    except BadInput as error:
        job.problems.add(error.at(deck.place_of("rulebook", "size", "print.shop_extras"), severity="warning"))
        pages = []

    at_home = [f"{job.stem}-rulebook.pdf"]
    part = _pocket_booklet(job, product, pages) if pages else None
    if shop.delivers == "pdf" and (large := _a5_rulebook(job, for_shop=not pages)):
        part = replace(part, files=[*part.files, *large.files]) if part else large
    if part is None:
        return left_out("Rule booklet", "the rules could not be fitted on pages the size of the cards.", [], at_home)
    if shop.website and not (pages and product.name):
        missing = f"deckgen has no booklet template from {shop_name(shop)} for these cards"
        hint = "print the rulebook at home, or place the booklet's pages on the shop's own template"
        place = deck.place_of("print.shop_extras")
        job.problems.note("no-booklet-template", f"{missing}, so the booklet is not in the order", place, hint)
        return left_out(part.heading, f"no booklet of {shop_name(shop)} is known for these cards.", part.files, at_home)
    return part


def _is_within(booklet: Size, card: Size) -> bool:
    return all(own <= room + SAME_PRODUCT for own, room in zip(booklet, card, strict=True))


def _pocket_booklet(job: Job, product: Product, pages: Sequence[Drawing]) -> OrderPart:
    shop, count = job.deck.print.shop, len(pages)
    if shop.delivers == "pdf":
        files = [press_file(job, "pocket-press", "the rule booklet for the box", pages)]
        upload = f"Upload {files[0].name}."
    else:
        size = product_image_size(shop, product)
        about = f"the rule booklet's {count} pages: {size}"
        files = [image_file(f"booklet/{number:02}", about, page, size) for number, page in enumerate(pages, 1)]
        upload = f"Upload all {count} images in images/booklet as its pages, in order. 01.png is the front cover."
    to_check = f"it has {count} pages, in order."
    if not shop.website:
        lines = facts(f"File: {files[0].name}", *_making(pages))
        return OrderPart("Rule booklet", f"{count} pages of {pages[0].size}", lines, files, to_check, pages)
    steps = facts(f'Add the product "{product.name}" ({product.size}).', upload)
    return OrderPart("Rule booklet", f'"{product.name}", with {count} pages', steps, files, to_check, pages)


def _a5_rulebook(job: Job, for_shop: bool) -> OrderPart | None:
    deck = job.deck
    if not (book := rulebooks_of(job).book(low_ink=False)):
        return None
    # For a website it is left out with the booklet, which says so.
    what = "the A5 rulebook" if for_shop or deck.print.shop.website else "the A5 rulebook, which is not in the order"
    file = press_file(job, "rulebook-press", what, book.pages, for_shop)
    lines = facts(f"File: {file.name}", *_making(book.pages), "Packing: beside the box, which is too small for it")
    if for_shop and (drawn := book.pages[0].bleed) < (wanted := deck.print.shop.bleed):
        lines.append(Line(f"Its bleed is {drawn:g} mm, which is less than that of the cards"))
        message = f"the rulebook has only {drawn:g} mm of bleed, not the {wanted:.3g} mm that the cards have"
        job.problems.warning("rulebook-bleed", message, deck.place_of("print.bleed"), "ask the shop if that will do")
    return OrderPart("Rulebook", f"{len(book.pages)} pages of A5", lines, [file], "its pages are in order.", book.pages)


def _making(pages: Sequence[Drawing]) -> list[str]:
    return [
        f"Pages: {len(pages)} single pages in reading order, covers included",
        f"Trim size: {both_ways(pages[0].size)}",
        "Binding: printed on both sides, " + ("folded and stapled on the left" if len(pages) > 4 else "folded once"),
        "Stock: coated paper of about 115 gsm, the cover too",
    ]


def _boxes(job: Job, booklet_pages: int) -> list[OrderPart]:
    """The card box; then one for any tokens, if the shop cuts boxes to our lines."""
    deck, shop = job.deck, job.deck.print.shop
    if not job.faces:
        return []
    besides = job.has_rules_card + math.ceil(booklet_pages / _PAGES_A_CARD)  # as thick as this many cards
    packing = _packed(job, besides)
    face, places = packing.face, packing.cards + besides
    contents = plural(packing.cards + job.has_rules_card, "card") + (" and the booklet" if booklet_pages else "")
    fitting = _templates_for(job, face)
    template = next((one for one in fitting if one.holds >= places), None)
    if shop.box_templates and not template and deck.is_complete:
        fault = f"is made for cards of {face}"
        if fitting:
            fault = f"holds {contents}, as thick as {places:,} cards: the largest is for {fitting[-1].holds:,}"
        message = f"none of the boxes that deckgen knows from {shop_name(shop)} {fault}"
        hint = "if the shop has one, add its measurements to `box_templates` under `print`"
        place = deck.place_of("print.box_templates", "print.shop_extras")
        job.problems.warning("no-box-fits", message, place, hint, fixes=[] if fitting else [POKER_CARDS])

    has_token_box = not template and shop.cuts_our_lines and bool(job.token_faces)
    artist = _with_markings(job, card_box(job, "booklet" if booklet_pages else "", has_token_box, piles=packing.piles))
    inside = _deep_enough(sizes.for_cards(face, places * deck.print.card_thickness), job)
    if template:
        part = _on_template(job, artist, template, contents)
    elif shop.cuts_our_lines:
        part = _with_lines(job, "Box", "box-press", artist, inside, contents)
    else:
        return [_as_panels(job, artist, inside)]

    parts = [part]
    if has_token_box:
        inside = _deep_enough(sizes.for_tokens(face, [token.card for token in job.token_faces]), job)
        artist = _with_markings(job, token_box(job))
        parts.append(_with_lines(job, "Token box", "token-box-press", artist, inside, "the tokens"))
    piles = [one.pile for one in shop_piles(job) if one.product and not (one.pile.is_tokens and has_token_box)]
    names = ("the tokens" if pile.is_tokens else f'"{pile.name}"' for pile in piles if pile not in packing.piles)
    if outside := listed(dict.fromkeys(names)):
        summary, lines = f"{part.summary}. It has no room for {outside}", part.lines
        if shop.website:
            summary += ", so you will need a bag or a larger box of your own"
        else:
            asking = "Please quote for a bag or carton that holds a whole set"
            lines = [*lines, Line(f"Not in this box: {outside}. {asking}")]
        parts[0] = replace(part, summary=summary, lines=lines)
    if shop.box_must_bear and not _has_markings(job):
        to_finish = (
            f"A box cannot be printed until it bears {shop.box_must_bear}. When the shop has sent its part of that, "
            'add your own, and type it all into deckgen, as "Small print on the box" under "Print and order" '
            "(or as `box_markings` in the deck file). Make the files again, and send the new file of each box."
        )
        parts = [replace(part, to_finish=to_finish) for part in parts]
    return parts


def _packed(job: Job, besides: int) -> Packing:
    """The main pile, even if no box holds it, and any others of thin card that fit with it."""

    def fits(face: Size, cards: int) -> bool:
        if job.deck.print.shop.box_templates:
            return any(template.holds >= cards + besides for template in _templates_for(job, face))
        return max(face) <= LARGEST_CARD

    thin = [one.pile for one in shop_piles(job) if one.product and one.product.kind == "cards"]
    main = job.deck.main_pile
    packing = packed(job, fits, thin or [main])
    return packing if main in packing.piles else packed(job, lambda face, cards: True, [main])


def _templates_for(job: Job, face: Size) -> list[BoxTemplate]:
    """The smallest first."""

    def suits(template: BoxTemplate) -> bool:
        sides = zip(sorted(template.panels["front"][2:]), sorted(face), _LOOSEST, strict=True)
        return all(0 <= room - card <= most for room, card, most in sides)

    return sorted(filter(suits, job.deck.print.shop.box_templates), key=lambda template: template.holds)


def _deep_enough(inside: sizes.InnerSize, job: Job) -> sizes.InnerSize:
    """Deep enough for a line of words between the safe margins of its sides."""
    return inside._replace(depth=max(inside.depth, 2 * job.deck.print.shop.safe_margin + _LINE))


def _has_markings(job: Job) -> bool:
    return bool(job.deck.print.box_markings) and any("markings" in panel.fields for panel in job.deck.panels.values())


def _with_markings(job: Job, artist: PanelArtist) -> PanelArtist:
    settings, shop = job.deck.print, job.deck.print.shop
    place = job.deck.place_of("print.box_markings", "print.shop_extras")
    if settings.box_markings and not _has_markings(job):
        message = "`box_markings` is not printed, because none of the box's layouts shows it"
        job.problems.warning("unused-setting", message, place, "add a part with `text: $markings` to one of them")
    elif shop.box_must_bear and not settings.box_markings:
        message = f"the box is not ready to print: {shop_name(shop)} needs it to bear {shop.box_must_bear}"
        hint = "the order asks the shop for its wording; write all of it as the box's small print, `box_markings`"
        job.problems.note("no-box-markings", message, place, hint)
    return replace(artist, values={**artist.values, "markings": Value(settings.box_markings, place)})


def _packing(job: Job, contents: str) -> list[str]:
    lines = [f"Packing: {contents} go inside"]
    if (needed := job.deck.print.shop.box_must_bear) and not _has_markings(job):
        asking = "Please send your part of the wording, and we will add ours and send a new file"
        lines.append(f"Markings: this file is for the quote only, as it does not yet bear {needed}. {asking}")
    return lines


def _on_template(job: Job, artist: PanelArtist, template: BoxTemplate, contents: str) -> OrderPart:
    shop, front = job.deck.print.shop, template.panels["front"]
    sheet = on_template(artist, template, shop.bleed)
    if shop.delivers == "pdf":
        file = press_file(job, "box-press", "the box, on the shop's template", [sheet])
    else:
        size = ImageSize.around(template.sheet, 0, shop.dpi)
        check_pixels(job, size)
        file = image_file(f"box/{plain_name(template.title)}", f"the box, on the shop's template: {size}", sheet, size)
    if shop.website:
        lines = facts(f'Add the product "{template.title}".', f"Upload {file.name} as {shop.website.box}.")
    else:
        lines = facts(
            f"Product: {template.title}",
            f"File: {file.name}, one page of {both_ways(template.sheet)} on your template",
            f"Size: {sizes.InnerSize(front.width, front.height, template.panels['left'].width)}",
            "Stock: your usual board for this box",
            *_packing(job, contents),
        )
    folds = [Shape(rectangle(panel), None, PALETTE["red"], 0.4) for panel in template.panels.values()]
    shown = Drawing(sheet.size, [*sheet.items, *folds])
    to_check = "each panel lies between its folds, and the lid reads the right way up."
    return OrderPart("Box", f'"{template.title}", for {contents}', lines, [file], to_check, [shown])


def _with_lines(
    job: Job, heading: str, name: str, artist: PanelArtist, inside: sizes.InnerSize, contents: str
) -> OrderPart:
    art, net = on_own_net(artist, inside, job.deck.print.shop)
    cutting = [cut_line(edge_lines(net.cuts)), crease_line(edge_lines(net.folds))]
    page = MarkedPage(art.size, art.items, art.bleed, None, cutting)
    shown = Drawing(art.size, [*art.items, *(Shape(line.outline, None, PALETTE["red"]) for line in cutting)])
    file = press_file(job, name, f"the {heading.lower()}, with its cut and crease lines", [page])
    lines = facts(
        f"File: {file.name}",
        f"Size: a tuck box of {inside} between creases; {both_ways(art.size)} when flat",
        f'Cutting: the spot colours "{CUT}" and "{CREASE}" overprint, and are not to be printed',
        "Making: glue the two unprinted tabs. If you have a die near this size, please send its template instead",
        "Stock: folding box board of about 300 to 350 gsm, coated on the outside",
        *_packing(job, contents),
    )
    return OrderPart(heading, f"a tuck box for {contents}", lines, [file], "it lies within its lines.", [shown])


def _as_panels(job: Job, artist: PanelArtist, inside: sizes.InnerSize) -> OrderPart:
    shop, about = job.deck.print.shop, "the art of the box's six panels"
    art = separate_panels(artist, inside, shop)
    if shop.delivers == "pdf":
        files = [press_file(job, "box-press", f"{about} ({', '.join(art)})", list(art.values()))]
    else:
        files = []
        for role, panel in art.items():
            size = ImageSize.around(panel.size, shop.bleed, shop.dpi)
            check_pixels(job, size)
            files.append(image_file(f"box/{role}", f"{about}, with bleed", panel, size))
    missing = f"deckgen has no template from {shop_name(shop)} for a box of these cards"
    if not shop.box_templates:
        hint = "place its panels on the shop's template, or add that to `box_templates` under `print`"
        place = job.deck.place_of("print.shop_extras")
        job.problems.note("no-box-template", f"{missing}, so the box is not in the order", place, hint)
    reason = f"no box of {shop_name(shop)} is known for these cards."
    return left_out("Box", reason, files, [file.name for file in plan_box(job)])
