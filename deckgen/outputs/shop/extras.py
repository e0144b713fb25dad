"""The box, the rule booklet and the tokens, for a shop to make with the cards."""

import math
from collections.abc import Sequence

from deckgen.base.files import plain_name
from deckgen.base.problems import POKER_CARDS, BadInput, listed, plural
from deckgen.base.units import Size
from deckgen.draw.box import sizes
from deckgen.draw.box.art import on_own_net, on_template, separate_panels, with_edge_as_bleed
from deckgen.draw.box.net import edge_lines
from deckgen.draw.faces.panels import PanelArtist
from deckgen.draw.sheets.tokens import TokenFace, token_face
from deckgen.export.pdf.writer import MarkedPage
from deckgen.export.press.pdfx import CREASE, CUT, crease_line, cut_line
from deckgen.model.drawing import Box, Drawing, ellipse
from deckgen.model.settings import BoxTemplate
from deckgen.outputs.box import card_box, token_box
from deckgen.outputs.job import Job, per_job
from deckgen.outputs.rulebook import rulebooks_of
from deckgen.outputs.shop.cards import shop_name
from deckgen.outputs.shop.parts import (
    MOST_PIXELS,
    ImageSize,
    OrderPart,
    both_ways,
    image_file,
    length_both_ways,
    press_file,
)

_BOOKLET_STOCK = "Stock: coated paper of about 115 gsm, the cover too"
_SAME_BOOKLET = 1.0  # mm; so close a size is cut and boxed as the same
_PAGES_A_CARD = 5  # a booklet of 20 pages is as thick as four cards
_LOOSEST = 5.0  # mm of room round a card, past which a box is one for larger cards
_LINE = 6.0  # mm for a line of words
_BOX_STOCK = "Stock: folding box board of about 300 to 350 gsm, coated on the outside"
_SAME_TOKEN = 1.0  # mm
_TOKEN_STOCK = "Stock: greyboard about 2 mm thick, printed the same on both sides"


@per_job
def shop_extras(job: Job) -> list[OrderPart]:
    if not job.deck.print.shop_extras or job.is_reprint:
        return []

    pages = _booklet_pages(job)
    booklet, boxes = _booklet_part(job, pages), _box_parts(job, len(pages))
    parts = [booklet, *boxes, _tokens_part(job, has_box=len(boxes) > 1)]
    return [part for part in parts if part]


def _booklet_pages(job: Job) -> list[Drawing]:
    """Empty when the deck has no rules, or they cannot be made to fit."""
    deck = job.deck
    if not (deck.game or deck.rulebook):
        return []
    try:
        return rulebooks_of(job).pocket(_own_size(job) or Size(*sorted(deck.size)))
    except BadInput as error:
        job.problems.add(error.at(deck.place_of("rulebook", "size", "print.shop_extras"), severity="warning"))
        return []


def _booklet_part(job: Job, pages: Sequence[Drawing]) -> OrderPart | None:
    deck, shop = job.deck, job.deck.print.shop
    if shop.delivers == "pdf":
        large = _a5_rulebook(job, for_shop=not pages)
        if not pages:
            return large
        file = press_file(job, "pocket-press", "the rule booklet for the box", pages)
        facts = [f"File: {file.name}", *_making(pages)]
        return OrderPart("Rule booklet", facts, [file, *(large.files if large else ())])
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
    return size if all(abs(own - card) <= _SAME_BOOKLET for own, card in sides) else None


def _a5_rulebook(job: Job, for_shop: bool) -> OrderPart | None:
    deck = job.deck
    if not (deck.game or deck.rulebook) or not (book := rulebooks_of(job).book(low_ink=False)):
        return None
    what = "the A5 rulebook" if for_shop else "the A5 rulebook, which is not in the order"
    file = press_file(job, "rulebook-press", what, book.pages, for_shop)
    facts = [f"File: {file.name}", *_making(book.pages), "Packing: beside the box, which is too small for it"]
    if for_shop and (drawn := book.pages[0].bleed) < (wanted := deck.print.shop.bleed):
        facts.append(f"Its bleed is {drawn:g} mm, which is less than that of the cards")
        message = f"the rulebook has only {drawn:g} mm of bleed, not the {wanted:.3g} mm that the cards have"
        job.problems.warning("rulebook-bleed", message, deck.place_of("print.bleed"), "ask the shop if that will do")
    return OrderPart("Rulebook", facts, [file])


def _making(pages: Sequence[Drawing]) -> list[str]:
    return [
        f"Pages: {len(pages)} single pages in reading order, covers included",
        f"Trim size: {both_ways(pages[0].size)}",
        "Binding: printed on both sides, " + ("folded and stapled on the left" if len(pages) > 4 else "folded once"),
        _BOOKLET_STOCK,
    ]


def _box_parts(job: Job, booklet_pages: int) -> list[OrderPart]:
    """The card box; then one for any tokens, if the shop cuts boxes to our lines."""
    deck, shop = job.deck, job.deck.print.shop
    cards = job.card_count + job.has_rules_card
    places = cards + math.ceil(booklet_pages / _PAGES_A_CARD)
    contents = plural(cards, "card") + (" and the booklet" if booklet_pages else "")
    packing = f"Packing: {contents} go inside"
    fitting = [one for one in shop.box_templates if _suits_cards(one, job)]
    template = min((one for one in fitting if one.holds >= places), key=lambda one: one.holds, default=None)
    if shop.box_templates and not template and deck.is_complete:
        fault = f"is made for cards of {deck.size}"
        if fitting:
            most = max(one.holds for one in fitting)
            fault = f"holds {contents}, as thick as {places:,} cards: the largest is for {most:,}"
        message = f"none of the boxes that deckgen knows from {shop_name(shop)} {fault}"
        hint = "if the shop has one, add its measurements to `box_templates` under `print`"
        place = deck.place_of("print.box_templates", "print.shop_extras")
        job.problems.warning("no-box-fits", message, place, hint, fixes=[] if fitting else [POKER_CARDS])

    is_cut = not template and shop.cuts_to_order and shop.delivers == "pdf"
    artist = card_box(job, "booklet" if booklet_pages else "", is_cut and bool(job.tokens))
    inside = _deep_enough(sizes.for_cards(deck.size, places * deck.print.card_thickness), job)
    if template:
        return [_on_template(job, artist, template, packing)]
    if not is_cut:
        return [_as_panels(job, artist, inside, packing)]
    parts = [_with_lines(job, "Box", "box-press", artist, inside, packing)]
    if job.tokens:
        inside = _deep_enough(sizes.for_tokens(deck.size, [face.token for face in job.tokens]), job)
        packing = "Packing: the tokens go inside"
        parts.append(_with_lines(job, "Token box", "token-box-press", token_box(job), inside, packing))
    return parts


def _deep_enough(inside: sizes.InnerSize, job: Job) -> sizes.InnerSize:
    """Deep enough for a line of words between the safe margins of its sides."""
    return inside._replace(depth=max(inside.depth, 2 * job.deck.print.shop.safe_margin + _LINE))


def _suits_cards(template: BoxTemplate, job: Job) -> bool:
    sides = zip(sorted(template.panels["front"][2:]), sorted(job.deck.size), strict=True)
    return all(0 <= room - card <= _LOOSEST for room, card in sides)


def _on_template(job: Job, artist: PanelArtist, template: BoxTemplate, packing: str) -> OrderPart:
    shop, front = job.deck.print.shop, template.panels["front"]
    sheet = on_template(artist, template, shop.bleed)
    if shop.delivers == "pdf":
        file = press_file(job, "box-press", "the box, on the shop's template", [with_edge_as_bleed(sheet, shop.bleed)])
        form = f"one page of {both_ways(template.sheet)}"
    else:
        size = _image_size(job, template.sheet, bleed=0)
        file = image_file(f"box/{plain_name(template.title)}", f"the box, on the shop's template: {size}", sheet, size)
        form = f"a PNG of {size}"
    facts = [
        f"Product: {template.title}",
        f"File: {file.name}, {form} on your template",
        f"Size: {sizes.InnerSize(front.width, front.height, template.panels['left'].width)}",
        "Stock: your usual board for this box",
    ]
    return OrderPart("Box", [*facts, packing], [file])


def _with_lines(
    job: Job, heading: str, name: str, artist: PanelArtist, inside: sizes.InnerSize, packing: str
) -> OrderPart:
    art, net = on_own_net(artist, inside, job.deck.print.shop)
    lines = [cut_line(edge_lines(net.cuts)), crease_line(edge_lines(net.folds))]
    page = MarkedPage(art.size, art.items, art.bleed, None, lines)
    file = press_file(job, name, f"the {heading.lower()}, with its cut and crease lines", [page])
    facts = [
        f"File: {file.name}",
        f"Size: a tuck box of {inside} between creases; {both_ways(art.size)} when flat",
        f'Cutting: the spot colours "{CUT}" and "{CREASE}" overprint, and are not to be printed',
        "Making: glue the two unprinted tabs. If you have a die near this size, please send its template instead",
    ]
    return OrderPart(heading, [*facts, _BOX_STOCK, packing], [file])


def _as_panels(job: Job, artist: PanelArtist, inside: sizes.InnerSize, packing: str) -> OrderPart:
    shop = job.deck.print.shop
    art = separate_panels(artist, inside, shop)
    if shop.delivers == "pdf":
        files = [press_file(job, "box-press", "the art of the box's six panels", list(art.values()))]
        where = f"File: {files[0].name}, a page for each panel: {', '.join(art)}"
    else:
        files = []
        for role, panel in art.items():
            size = _image_size(job, panel.size, shop.bleed)
            files.append(image_file(f"box/{role}", "the art of the box's six panels, with bleed", panel, size))
        where = f"Files: images/box, a PNG for each panel: {', '.join(art)}"
    if not shop.box_templates:
        message = f"deckgen has no box template from {shop_name(shop)}, so it gives the art of each panel, with bleed"
        hint = "place the panels on the shop's template, or add its measurements to `box_templates` under `print`"
        job.problems.note("no-box-template", message, job.deck.place_of("print.shop_extras"), hint)
    facts = [
        where,
        "Template: none. These are the panels' art with bleed, to be placed on your own tuck box",
        f"Size: drawn for a box of {inside}",
    ]
    return OrderPart("Box", [*facts, _BOX_STOCK, packing], files)


def _image_size(job: Job, trim: Size, bleed: float) -> ImageSize:
    size = ImageSize.around(trim, bleed, job.deck.print.shop.dpi)
    if size.width * size.height > MOST_PIXELS:
        place = job.deck.place_of("print.dpi", "print.box_templates")
        job.problems.error("too-large", f"the box's image of {size} is too large to make", place, "lower `dpi`")
    return size


def _tokens_part(job: Job, has_box: bool) -> OrderPart | None:
    if not job.tokens:
        return None
    shop, faces = job.deck.print.shop, [_in_size_sold(job, face) for face in job.tokens]
    kinds = [f"{plural(token.count, 'token')}, {length_both_ways(face.size.width)} across" for token, face in faces]
    packing = [] if has_box else ["Packing: in a bag, as the tuck box has no room for them"]
    if shop.delivers == "pdf":
        pages = [
            MarkedPage(face.size, face.items, face.bleed, face.key, [cut_line(ellipse(Box(0, 0, *face.size)))])
            for _, face in faces
        ]
        file = press_file(job, "tokens-press", "the tokens, with their cutting lines", pages)
        facts = [f"File: {file.name}", *(f"Page {number}: {kind}" for number, kind in enumerate(kinds, 1))]
        cutting = f'Cutting: round, along the spot colour "{CUT}", which overprints and is not to be printed'
        return OrderPart("Tokens", [*facts, cutting, _TOKEN_STOCK, *packing], [file])

    files, facts = [], []
    for number, ((token, face), kind) in enumerate(zip(faces, kinds, strict=True), 1):
        value = token.values.get("value")
        name = f"tokens/{number:02}-" + (f"worth-{plain_name(value.text)}" if value else "token")
        size = ImageSize.around(face.size, shop.bleed, shop.dpi)
        pair = [image_file(f"{name}-{side}", "each token's face and back", face, size) for side in ("face", "back")]
        facts.append(f"Round: {kind}; {pair[0].name} and {pair[1].name}, of {size}")
        files += pair
    if not shop.token_sizes:
        message = f"deckgen has no token template from {shop_name(shop)}, so it gives each token's art, with bleed"
        hint = "if the shop sells round tokens, list their diameters as `token_sizes` under `print`"
        job.problems.note("no-token-template", message, job.deck.place_of("print.shop_extras"), hint)
    stock = "Stock: your usual token board" if shop.token_sizes else _TOKEN_STOCK
    return OrderPart("Tokens", [*facts, stock, *packing], files)


def _in_size_sold(job: Job, face: TokenFace) -> TokenFace:
    shop, token = job.deck.print.shop, face.token
    if not shop.token_sizes:
        return face
    sold = min(shop.token_sizes, key=lambda size: abs(size - token.diameter))
    if abs(sold - token.diameter) > _SAME_TOKEN:
        message = (
            f"this token is made {sold:g} mm across, the nearest to {token.diameter:g} mm that {shop_name(shop)} sells"
        )
        hint = f"set its `size` to {listed((f'{size:g}mm' for size in shop.token_sizes), 'or')}"
        job.problems.warning("token-resized", message, token.place, hint)
    return TokenFace(token, token_face(job.context, token, sold))
