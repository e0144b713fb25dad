"""The tuck box, as a shop takes it: on its own template, on our net with cutting lines, or as loose panels."""

import math

from deckgen.draw.box import sizes
from deckgen.draw.box.art import on_own_net, on_template, separate_panels, with_edge_as_bleed
from deckgen.draw.box.net import edge_lines
from deckgen.draw.faces.panels import PanelArtist
from deckgen.export.pdf.writer import MarkedPage
from deckgen.export.press.pdfx import CREASE, CUT, crease_line, cut_line
from deckgen.pipeline.boxes import card_box, token_box
from deckgen.pipeline.job import Job
from deckgen.pipeline.shop.cards import shop_name
from deckgen.pipeline.shop.image_size import MOST_PIXELS, ImageSize
from deckgen.pipeline.shop.parts import OrderPart, both_ways, image_file, plain_name, press_file
from deckgen.problems import POKER_CARDS, plural
from deckgen.settings import BoxTemplate

_PAGES_A_CARD = 5  # a booklet of 20 pages is as thick as four cards
_LOOSEST = 5.0  # mm of room round a card, past which a box is one for larger cards
_LINE = 6.0
_STOCK = "Stock: folding box board of about 300 to 350 gsm, coated on the outside"


def box_parts(job: Job, booklet_pages: int) -> list[OrderPart]:
    """The card box; then one for any tokens, if the shop cuts boxes to our lines."""
    deck, shop = job.deck, job.deck.print.shop
    cards = job.card_count + job.has_rules_card
    places = cards + math.ceil(booklet_pages / _PAGES_A_CARD)
    contents = plural(cards, "card") + " and the booklet" * bool(booklet_pages)
    packing = f"Packing: {contents} go inside"
    fitting = [one for one in shop.box_templates if _suits_cards(one, job)]
    template = min((one for one in fitting if one.holds >= places), key=lambda one: one.holds, default=None)
    if shop.box_templates and not template and deck.whole:
        fault = f"is made for cards of {deck.size}"
        if fitting:
            most = max(one.holds for one in fitting)
            fault = f"holds {contents}, as thick as {places:,} cards: the largest is for {most:,}"
        message = f"none of the boxes that deckgen knows from {shop_name(shop)} {fault}"
        hint = "if the shop has one, add its measurements to `box_templates` under `print`"
        place = deck.place_of("print.box_templates", "print.shop_extras")
        job.problems.warning("no-box-fits", message, place, hint, fixes=[] if fitting else [POKER_CARDS])

    is_cut = not template and shop.cuts_to_order and shop.delivers == "pdf"
    artist = card_box(job, "booklet" * bool(booklet_pages), is_cut and bool(job.tokens))
    inside = _deep_enough(sizes.for_cards(deck.size, places * deck.print.card_thickness), job)
    if template:
        return [_on_template(job, artist, template, packing)]
    if not is_cut:
        return [_as_panels(job, artist, inside, packing)]
    parts = [_with_lines(job, "Box", "box-press", artist, inside, packing)]
    if job.tokens:
        inside = _deep_enough(sizes.for_tokens(deck.size, [face.token for face in job.tokens]), job)
        parts.append(
            _with_lines(job, "Token box", "token-box-press", token_box(job), inside, "Packing: the tokens go inside")
        )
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
        size = _image_size(job, ImageSize.around(template.sheet, 0, shop.dpi))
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
    return OrderPart(heading, [*facts, _STOCK, packing], [file])


def _as_panels(job: Job, artist: PanelArtist, inside: sizes.InnerSize, packing: str) -> OrderPart:
    shop = job.deck.print.shop
    art = separate_panels(artist, inside, shop)
    if shop.delivers == "pdf":
        files = [press_file(job, "box-press", "the art of the box's six panels", list(art.values()))]
        where = f"File: {files[0].name}, a page for each panel: {', '.join(art)}"
    else:
        files = [
            image_file(
                f"box/{role}",
                "the art of the box's six panels, with bleed",
                panel,
                _image_size(job, ImageSize.around(panel.size, shop.bleed, shop.dpi)),
            )
            for role, panel in art.items()
        ]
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
    return OrderPart("Box", [*facts, _STOCK, packing], files)


def _image_size(job: Job, size: ImageSize) -> ImageSize:
    if size.width * size.height > MOST_PIXELS:
        place = job.deck.place_of("print.dpi", "print.box_templates")
        job.problems.error("too-large", f"the box's image of {size} is too large to make", place, "lower `dpi`")
    return size
