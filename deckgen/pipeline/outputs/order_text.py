"""What to tell the printer, ready to paste into an email."""

from collections.abc import Sequence
from typing import NamedTuple

from deckgen.draw.faces.artist import Face
from deckgen.export.pdf.writer import STANDARD
from deckgen.export.press.pdfx import SLUG
from deckgen.export.press.profiles import Profile
from deckgen.pipeline.job import Job
from deckgen.pipeline.outputs.image_size import image_size
from deckgen.pipeline.outputs.images import LIST_NAME
from deckgen.pipeline.outputs.page_order import Paging
from deckgen.pipeline.outputs.shop_cards import copies, has_rules_card, size_sold
from deckgen.pipeline.outputs.shop_extras import Extra
from deckgen.problems import plural
from deckgen.units import INCH, Size


class Order(NamedTuple):
    job: Job
    faces: Sequence[Face]
    paging: Paging
    card_files: Sequence[tuple[str, Sequence[object]]]  # each PDF's name and pages
    extras: Sequence[Extra]
    profile: Profile | None


def order_text(order: Order) -> str:
    """A fact to a line and no columns, since email programs wrap text and change its font."""
    job = order.job
    title = " ".join(job.context.plain(": ".join(filter(None, (job.deck.title, job.deck.subtitle)))).split())
    takes_images = job.deck.print.shop.delivers == "images"
    sections = {"Cards": _cards(order), "Files": _images(order) if takes_images else _pdfs(order)}
    for extra in order.extras:
        sections[extra.what.capitalize()] = [f"File: {extra.file}", *(_sentence(line) for line in extra.described)]
    if order.extras or not takes_images:
        sections["How the PDFs are made"] = _pdf_making(order)

    what = "a reprint of some cards from" if job.is_reprint else "printing the card deck"
    lines = ["Hello,", "", f'Please quote for {what} "{title}".', "", "Number of sets: 1", ""]
    for heading, facts in sections.items():
        lines += [heading, *(f"- {fact}" for fact in facts), ""]
    lines += ["Please print at 100%, and send a proof to approve before the run.", "", "Thank you.", ""]
    return "\n".join(lines)


def _cards(order: Order) -> list[str]:
    job, count = order.job, copies(order.faces)
    rules = f" ({count - 1:,} and a rules card)" if has_rules_card(job) else ""
    facts = [f"Count: {plural(count, 'card')} in each set{rules}"]
    if (sold := size_sold(job.deck.print.shop, count)) is not None:
        facts.append(
            f"Deck size: {sold:,} cards, with {plural(sold - count, 'slot') if sold > count else 'none'} spare"
        )

    backs = {face.back_key for face in order.faces}
    if backs == {None}:
        sides = "full colour on the front only; the backs are blank"
    else:
        shared = "every card has the same back" if len(backs) == 1 else f"there are {len(backs):,} different backs"
        sides = f"full colour on both sides; {shared}"
        if blank := copies([face for face in order.faces if face.back is None]):
            sides += f", and the back of {plural(blank, 'card')} is blank on purpose"
    if job.is_reprint:
        stock = ["Stock and finish: the same as the earlier run, so that these cards cannot be told from the rest"]
    else:
        stock = [
            "Stock: playing-card board with an opaque (black or blue) core, about 300 to 330 gsm",
            "Finish: matt or linen, coated on both sides",
        ]
    corners = "Corners: rounded, about 3 mm radius (not drawn in the files)"
    return [*facts, f"Trim size: {_both_ways(job.deck.size)}", f"Sides: {sides}", corners, *stock]


def _pdfs(order: Order) -> list[str]:
    deck = order.job.deck
    size = Size(*(side + 2 * deck.print.shop.bleed for side in deck.size))
    return [
        *(f"File: {name} ({plural(len(pages), 'page')})" for name, pages in order.card_files),
        f"Page order: {order.paging.described}",
        "Copies: each is already in the file, so a set is the file printed once",
        f"Size with bleed: {_both_ways(size)}",
    ]


def _images(order: Order) -> list[str]:
    deck, size = order.job.deck, image_size(order.job.deck)
    across, down = (_length(max(side, 0)) for side in size.bleed(deck.size))
    bleed = f"{across} on every side" if across == down else f"{across} at the sides, {down} at the top and bottom"
    has_backs = any(face.back for face in order.faces)
    return [
        f"Fronts: {plural(len(order.faces), 'image')} in images/fronts",
        *(["Backs: in images/backs"] if has_backs else []),
        f"Copies: {LIST_NAME} says how many of each front to print{', and with which back' if has_backs else ''}",
        f"Format: PNG, {size} at {size.dpi} dpi",
        "Colour: RGB (sRGB)",
        f"Bleed: {bleed}, included",
        f"Safe margin: {_length(deck.print.shop.safe_margin)} inside the trim",
    ]


def _pdf_making(order: Order) -> list[str]:
    shop, profile = order.job.deck.print.shop, order.profile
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
    return [
        *colour,
        f"Bleed: {_length(shop.bleed)} on every side; the trim and bleed boxes are set",
        f"Safe margin: {_length(shop.safe_margin)} inside the trim",
        f"Crop marks: {f'yes, in a margin of {SLUG:g} mm outside the bleed' if shop.crop_marks else 'none'}",
    ]


def _both_ways(size: Size) -> str:
    return f"{size} ({round(size.width / INCH, 3):g} x {round(size.height / INCH, 3):g} in)"


def _length(length: float) -> str:
    return f"{round(length, 3):g} mm ({round(length / INCH, 3):g} in)"


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]
