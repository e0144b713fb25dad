"""What to tell the printer, ready to paste into an email or to follow on a shop's website."""

from collections.abc import Sequence

from deckgen.base.problems import listed, plural
from deckgen.base.units import Size
from deckgen.draw.faces.artist import Face
from deckgen.export.pdf.writer import STANDARD
from deckgen.export.press.pdfx import SLUG
from deckgen.outputs.job import Job, PlannedFile
from deckgen.outputs.shop.cards import Paging, copies, shop_name, size_sold
from deckgen.outputs.shop.parts import LIST_NAME, OrderPart, both_ways, image_size, length_both_ways, press_profile


def order_text(job: Job, faces: Sequence[Face], parts: Sequence[OrderPart]) -> str:
    """A fact to a line and no columns, since email programs wrap text and change its font.

    The first of `parts` says how the cards are sent.
    """
    title = " ".join(job.context.plain(": ".join(filter(None, (job.deck.title, job.deck.subtitle)))).split())
    sections = {"Cards": _cards(job, faces), **{part.heading: part.facts for part in parts}}
    if job.deck.print.shop.delivers == "pdf":
        sections["How the PDFs are made"] = _pdf_making(job)

    extras = [part.heading.lower() for part in parts[1:]]
    what = "printing the boxed game" if extras else "printing the card deck"
    if job.is_reprint:
        what = "a reprint of some cards from"
    opening = ["Hello,", "", f'Please quote for {what} "{title}".']
    closing = ["Please print at 100%, and send a proof to approve before the run.", "", "Thank you."]
    if job.deck.print.shop.delivers == "images":  # nobody there reads a letter
        opening = [f'What to upload and choose at {shop_name(job.deck.print.shop)}, for {what} "{title}".']
        closing = ["Look at every picture in the shop's own preview before you pay."]
    lines = [*opening, "", f"Number of sets: {job.deck.print.sets}"]
    if extras:
        lines.append(f"Each set has: {listed(['cards', *extras])}")
    for heading, facts in sections.items():
        lines += ["", heading, *(f"- {fact}" for fact in facts)]
    return "\n".join([*lines, "", *closing, ""])


def _cards(job: Job, faces: Sequence[Face]) -> list[str]:
    count = copies(faces)
    rules = f" ({count - 1:,} and a rules card)" if job.has_rules_card else ""
    facts = [f"Count: {plural(count, 'card')} in each set{rules}"]
    if (sold := size_sold(job.deck, count)) is not None:
        spare = plural(sold - count, "slot") if sold > count else "none"
        facts.append(f"Deck size: {sold:,} cards, with {spare} spare")

    backs = {face.back_key for face in faces}
    if backs == {None}:
        sides = "full colour on the front only; the backs are blank"
    else:
        shared = "every card has the same back" if len(backs) == 1 else f"there are {len(backs):,} different backs"
        sides = f"full colour on both sides; {shared}"
        if blank := copies([face for face in faces if face.back is None]):
            sides += f", and the back of {plural(blank, 'card')} is blank on purpose"
    if job.is_reprint:
        stock = ["Stock and finish: the same as the earlier run, so that these cards cannot be told from the rest"]
    else:
        stock = [
            "Stock: playing-card board with an opaque (black or blue) core, about 300 to 330 gsm",
            "Finish: matt or linen, coated on both sides",
        ]
    corners = "Corners: rounded, about 3 mm radius (not drawn in the files)"
    return [*facts, f"Trim size: {both_ways(job.deck.size)}", f"Sides: {sides}", corners, *stock]


def sent_as_pages(job: Job, paging: Paging, files: Sequence[PlannedFile]) -> OrderPart:
    size = Size(*(side + 2 * job.deck.print.shop.bleed for side in job.deck.size))
    pages = zip(files, (paging.pages, paging.backs), strict=False)
    facts = [
        *(f"File: {file.name} ({plural(len(own), 'page')})" for file, own in pages),
        f"Page order: {paging.described}",
        "Copies: each is already in the file, so a set is the file printed once",
        f"Size with bleed: {both_ways(size)}",
    ]
    return OrderPart("Card files", facts, [])


def sent_as_images(job: Job, faces: Sequence[Face]) -> OrderPart:
    deck, size = job.deck, image_size(job.deck)
    across, down = (length_both_ways(max(side, 0)) for side in size.bleed(deck.size))
    bleed = f"{across} on every side" if across == down else f"{across} at the sides, {down} at the top and bottom"
    has_backs = any(face.back for face in faces)
    facts = [
        f"Fronts: {plural(len(faces), 'image')} in images/fronts",
        *(["Backs: in images/backs"] if has_backs else []),
        f"Copies: {LIST_NAME} says how many of each front to print{', and with which back' if has_backs else ''}",
        f"Format: PNG, {size} at {size.dpi} dpi",
        "Colour: RGB (sRGB)",
        f"Bleed: {bleed}, included",
        f"Safe margin: {length_both_ways(deck.print.shop.safe_margin)} inside the trim",
    ]
    return OrderPart("Card files", facts, [])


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
