"""The order: a letter to paste into an email, or steps to follow on a shop's website."""

import math
from collections.abc import Sequence
from dataclasses import replace

from deckgen.base.problems import plural
from deckgen.export.pdf.writer import STANDARD
from deckgen.export.press.pdfx import CUT, SLUG
from deckgen.model.order import Detail, Line, Order, Section
from deckgen.model.settings import Website
from deckgen.outputs.job import Job, PlannedFile, copies
from deckgen.outputs.shop.cards import (
    ShopPile,
    fitting_products,
    is_turned,
    largest_deck,
    shop_name,
    shop_piles,
    size_sold,
)
from deckgen.outputs.shop.parts import (
    OrderPart,
    both_ways,
    facts,
    left_out,
    length_both_ways,
    press_profile,
    printed_name,
)


def order_of(job: Job, parts: Sequence[OrderPart]) -> Order:
    title = " ".join(job.context.plain(": ".join(filter(None, (job.deck.title, job.deck.subtitle)))).split())
    site, ordered = job.deck.print.shop.website, [part for part in parts if part.is_ordered]
    sections = []
    if ordered:
        contents = Line("Each set has:", [Detail(f"{part.heading}: {part.summary}") for part in ordered])
        lines = [Line(f"Number of sets: {job.deck.print.sets}"), contents]
        if site and not all(size_sold(one.product, one.total) for one in shop_piles(job) if one.product):
            lines.append(Line("The shop may round other counts up to a whole sheet or deck. Its cart shows the price."))
        if job.is_reprint:
            cards = [face.card for one in shop_piles(job) if one.product for face in one.faces]
            names = [Detail(f"{printed_name(job, card)}: {plural(card.count, 'copy', 'copies')}") for card in cards]
            lines.append(Line("This reprint has only these:", names))
        sections.append(Section("What to buy" if site else "What to make", lines))
    missing = [part for part in parts if not part.is_ordered]
    unordered = [*missing, *_not_asked_for(job)]
    reasons = [Line(f"{part.heading}: {part.summary}") for part in unordered]
    rest = [Section("Not in this order", reasons)] if reasons else []
    if job.surplus:
        old = Line("Take these out of each set:", [Detail(job.context.plain(name)) for name in job.surplus])
        rest.append(Section("When the new cards arrive", [old]))
    at_home = list(dict.fromkeys(name for part in unordered for name in part.at_home))
    if not ordered:
        opening = [f'Nothing of "{title}" can be ordered from {shop_name(job.deck.print.shop)}.']
        return Order(False, opening, rest, [], False, at_home=at_home)

    sections += [*rest, *_steps(job, site, ordered)] if site else [Section(one.heading, one.lines) for one in ordered]
    if job.deck.print.shop.delivers == "pdf":
        sections.append(Section("How the PDFs are made", facts(*_pdf_making(job))))
    if site:
        what = "a reprint from " if job.is_reprint else ""
        opening = [f'How to order {what}"{title}" at {shop_name(job.deck.print.shop)}']
        closing = ["The shop's names and buttons may have changed. If a product is not there, look for its size."]
        return Order(False, opening, sections, closing, not missing, at_home=at_home)

    what = "printing the game" if len(ordered) > 1 else "printing the card deck"
    if job.is_reprint:
        what = "a reprint of some cards from"
    opening = ["Hello,", f'Please quote for {what} "{title}".']
    sections.append(Section("Delivery", facts("To: [your name and address]", "Needed by: [date]")))
    closing = ["Please print at 100%, and send a proof to approve before the run.", "Thank you.", "[your name]"]
    return Order(True, opening, sections, closing, not missing, [_mailing_steps(job, ordered), *rest], at_home)


def _not_asked_for(job: Job) -> list[OrderPart]:
    """What else a player would miss."""
    deck, parts = job.deck, []
    has_rules, reason = deck.game or deck.rulebook, "only the cards are ordered."
    if job.token_faces and not any(one.pile.is_tokens for one in shop_piles(job)):
        parts.append(left_out("Tokens", reason, [], [f"{job.stem}-tokens.pdf"]))
    if has_rules and not (deck.print.shop_extras or job.is_reprint):
        parts.append(left_out("Rulebook", reason, [], [f"{job.stem}-rulebook.pdf"]))
    if deck.print.shop_extras and not (has_rules or job.is_reprint):
        parts.append(left_out("Rule booklet", "no rules have been written for this game.", []))
    return parts


def _checks(parts: Sequence[OrderPart]) -> list[Detail]:
    checks = [Detail(f"{part.heading}: {part.to_check}") for part in parts]
    return [*checks, Detail("Everywhere: no words or faces cross the cut line, and the colour runs past it.")]


def _mailing_steps(job: Job, parts: Sequence[OrderPart]) -> Section:
    shop = shop_name(job.deck.print.shop)
    sent = [Detail(file.name) for part in parts for file in part.files if file.for_shop]
    steps = [
        Line(f"Find the email address for quotes on the website of {shop}."),
        Line("Copy the letter into an email, and fill in the three places in [square brackets] at its end."),
        Line("Attach these, and send it:", [*sent, Detail(f"{job.stem}-proof.png")]),
        *facts(*dict.fromkeys(part.to_finish for part in parts)),
        Line(f"Before you approve the shop's proof, compare it with {job.stem}-proof.png, and check:", _checks(parts)),
    ]
    return Section("What you do", steps, 1)


def _steps(job: Job, site: Website, parts: Sequence[OrderPart]) -> list[Section]:
    last = [Line(f"{site.preview} Compare it with {job.stem}-proof.png, and check:", _checks(parts))]
    last.append(Line(site.pay.format(sets=job.deck.print.sets)))
    groups = [("Start", facts(site.start)), *((part.heading, part.lines) for part in parts), ("Check and pay", last)]
    sections, number = [], 1
    for heading, lines in groups:
        sections.append(Section(heading, lines, number))
        number += len(lines)
    return sections


def home_name(job: Job, one: ShopPile) -> str:
    """Of the file that prints a pile at home. Any but the main one has its own, to save printing the rest."""
    if one.pile.is_tokens:
        return "tokens"
    return "sheets" if one.pile == job.deck.main_pile else f"{one.pile.slug}-sheets"


def pile_part(job: Job, one: ShopPile, lines: Sequence[Line], files: Sequence[PlannedFile]) -> OrderPart:
    if one.product is None:
        reason = f"no product of {shop_name(job.deck.print.shop)} is known for {one.form}."
        at_home = [f"{job.stem}-{home_name(job, one)}.pdf"]
        unsold = [other.pile for other in shop_piles(job) if other.pile.is_tokens and not other.product]
        if one.pile in unsold[1:]:  # or the one file would be printed again for each size
            reason, at_home = f"{reason} They are in {at_home[0]} too.", []
        part = left_out(f"{one.heading} ({one.counted})", reason, files, at_home)
        glue = " If it is larger than your paper, it comes in parts to glue together."
        return replace(part, summary=part.summary + glue) if one.is_board and not one.pile.is_tokens else part
    count = one.counted
    summary = f'"{one.product.name}", with {count}' if one.product.name else f"{count}, as {one.form}"
    spare = (size_sold(one.product, one.total) or one.total) - one.total
    if spare and job.deck.print.shop.website:
        summary += f". You pay for {one.total + spare:,}, with {plural(spare, 'slot')} spare"
    backs = "the right back" + (" behind each" if one.total > 1 else "")
    if not any(face.back for face in one.faces):
        backs = "nothing on the back"
    to_check = f"it counts {count}, with {backs}."
    if is_turned(one.pile, one.product):
        to_check += " They lie on their sides, with fronts and backs turned opposite ways, on purpose."
    return OrderPart(one.heading, summary, lines, files, to_check)


def choosing_steps(job: Job, one: ShopPile) -> list[Line]:
    """Which product to add on a website, and how large a deck."""
    shop, product = job.deck.print.shop, one.product
    if not (product and shop.website):
        return []
    adding = f"Add the shop's product for {one.form}."
    if product.name:
        adding = f'Add the product "{product.name}" ({one.form}).'
    thick = [other.name for other in fitting_products(shop, one.pile) if other.kind == "tiles"]
    if thick and product.kind == "cards" and one.pile.name:
        adding += f' To have them on thick board instead, add "{thick[0]}", which takes the same images.'

    sizing, most, count = "", largest_deck(product), one.total
    if most and count > most:
        sizing = f"Its largest deck has {most:,} cards, so share the {count:,} between {math.ceil(count / most)} decks."
    elif most:
        sold = size_sold(product, count)
        deck = f"the deck size of up to {sold:,} cards" if sold else "the smallest deck size that is enough"
        sizing = f"Choose {deck}, and enter {count:,} if it asks for the number of cards."
        if sold and sold > count:
            sizing += " Leave any spare slots empty."
    options = "Choose the same card stock and finish as last time." if job.is_reprint else shop.website.options
    return facts(adding, sizing, options)


def pile_facts(job: Job, one: ShopPile) -> list[Line]:
    """What a letter says of how a pile is made."""
    pile, count = one.pile, one.total
    lines = [f"Count: {one.counted} in each set"]
    if one.product and (sold := size_sold(one.product, count)):
        spare = plural(sold - count, "slot") if sold > count else "none"
        lines.append(f"Deck size: {sold:,} cards, with {spare} spare")

    if pile.shape == "rectangle":
        lines.append(f"Trim size: {both_ways(pile.size)}")
        lines.append(f"Corners: {'square' if one.is_board else 'rounded, about 3 mm radius (not drawn in the files)'}")
    else:
        flats = " the flats" if pile.shape == "hexagon" else ""
        lines.append(f"Shape: {pile.shape}, {length_both_ways(pile.size.height)} across{flats}")
        lines.append(f'Cutting: along the spot colour "{CUT}", which overprints and is not to be printed')
    lines.append(f"Sides: {_sides(one)}")

    if job.is_reprint:
        lines.append("Stock and finish: the same as the earlier run, so that these cannot be told from the rest")
    elif one.is_board:
        lines.append("Stock: greyboard about 2 mm thick, flat, with no fold")
    else:
        lines.append("Stock: playing-card board with an opaque (black or blue) core, about 300 to 330 gsm")
        lines.append("Finish: matt, coated on both sides")
    return facts(*lines)


def _sides(one: ShopPile) -> str:
    backs = {face.back_key for face in one.faces}
    if backs == {None}:
        return "full colour on the front only; the backs are blank"
    if all(face.back is face.front for face in one.faces):
        return "full colour, the same on both sides"
    shared = f"every {one.noun} has the same back" if len(backs) == 1 else f"there are {len(backs):,} different backs"
    if blank := copies([face for face in one.faces if face.back is None]):
        shared += f", and the back of {plural(blank, one.noun)} is blank on purpose"
    return f"full colour on both sides; {shared}"


def _pdf_making(job: Job) -> list[str]:
    shop, profile = job.deck.print.shop, press_profile(job)
    colour = ["Format: PDF 1.4, fonts embedded", "Colour: RGB (sRGB)"]
    if profile:
        condition = f"{profile.condition}, " if profile.condition else ""
        colour = [
            f"Format: {STANDARD}, fonts embedded, no transparency",
            f"Colour: CMYK, for {condition}{profile.description}",
            f"Total ink: {shop.ink_limit}% at most",
            "Black text: black ink (K) only",
        ]
        if shop.rich_black and sum(shop.rich_black) <= shop.ink_limit:
            colour.append(f"Black areas: rich black, CMYK {'/'.join(map(str, shop.rich_black))}")
    boxes = "" if shop.sheet else "; the trim and bleed boxes are set"
    marks = f"yes, in a margin of {SLUG:g} mm outside the bleed" if shop.crop_marks else "none"
    return [
        *colour,
        f"Bleed: {length_both_ways(shop.bleed)} on every side{boxes}",
        f"Safe margin: {length_both_ways(shop.safe_margin)} inside the trim",
        f"Crop marks: {'on the sheets of cards' if shop.sheet and not shop.crop_marks else marks}",
    ]
