"""A PNG of each face, for shops that take images, with the steps and the lists that pair and count them."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from deckgen.base.files import plain_name
from deckgen.base.units import INCH
from deckgen.export.raster import png_chunk
from deckgen.model.deck import Card
from deckgen.model.drawing import Drawing, Group, moved, turned
from deckgen.model.order import Detail, Line
from deckgen.model.settings import Product, Website
from deckgen.outputs.job import Job, PlannedFile, per_job
from deckgen.outputs.shop.cards import ShopPile, is_turned, shop_piles
from deckgen.outputs.shop.extras import shop_extras
from deckgen.outputs.shop.order import choosing_steps, pile_part
from deckgen.outputs.shop.parts import (
    ImageSize,
    OrderPart,
    check_pixels,
    facts,
    image_file,
    printed_name,
    product_image_size,
)
from deckgen.read.spreadsheet.delimited import csv_for_excel

_NOTICEABLE = 0.5  # mm of bleed
_MOST_UPLOADS = 1000  # a larger pile has one image of each front, and quantities to set
_AUTOFILL_CARDS = 612
_PNG_END = 12  # bytes in the last chunk


class _Upload(NamedTuple):
    """One card's images."""

    card: Card
    fronts: list[PlannedFile]  # one for each copy, or one for them all
    back: PlannedFile | None

    @property
    def quantity(self) -> int:
        """Of each front."""
        return self.card.count // len(self.fronts)


def plan_images(job: Job) -> list[PlannedFile]:
    if job.deck.print.shop.delivers == "images":
        return [file for part in (*image_parts(job), *shop_extras(job)) for file in part.files]
    parts = [_card_part(job, one) for one in shop_piles(job) if not one.pile.is_tokens] or image_parts(job)
    return [file._replace(for_shop=False) for part in parts for file in part.files]


@per_job
def image_parts(job: Job) -> list[OrderPart]:
    return [_token_part(job, one) if one.pile.is_tokens else _card_part(job, one) for one in shop_piles(job)]


def _card_part(job: Job, one: ShopPile) -> OrderPart:
    """An image for every copy, so that nobody can buy too few by missing a quantity."""
    size, folder = _image_size(job, one), f"{one.pile.slug}/" if one.pile.slug else ""
    product = one.product if job.deck.print.shop.delivers == "images" else None
    needs_backs = (product and not product.one_sided) or any(face.back for face in one.faces)
    digits = max(len(str(len(one.faces))), 3)

    uploads: list[_Upload] = []
    backs: dict[str | None, PlannedFile] = {}
    for number, face in enumerate(one.faces, 1):
        name = f"{folder}fronts/{number:0{digits}}-{plain_name(face.card.name or face.card.identity)}"
        fronts = [image_file(name, f"the fronts: {size} at {size.dpi} dpi", _upright(one, face.front, 90), size)]
        if product and face.card.count > 1 and one.total <= _MOST_UPLOADS:
            fronts = list(_copies_of(fronts[0], face.card.count))
        back = face.back or one.blank
        if needs_backs and back.key not in backs:
            name = f"{folder}backs/{len(backs) + 1:0{digits}}-{'back' if face.back else 'blank'}"
            about = f"each different back: {size} at {size.dpi} dpi"
            backs[back.key] = image_file(name, about, _upright(one, back, -90), size)
        uploads.append(_Upload(face.card, fronts, backs.get(back.key)))

    files = [*(front for upload in uploads for front in upload.fronts), *backs.values()]
    files += _lists(job, f"images/{folder}", uploads, product)
    return pile_part(job, one, [*choosing_steps(job, one), *_card_steps(job, one, uploads)], files)


def _copies_of(first: PlannedFile, count: int) -> Iterator[PlannedFile]:
    once, lock = cache(first.render), threading.Lock()

    def render() -> bytes:
        with lock:  # or each thread that takes a copy would draw the card again
            return once()

    yield first._replace(render=render)
    for number in range(2, count + 1):
        name = f"{first.name.removesuffix('.png')}-copy-{number}.png"
        yield first._replace(name=name, render=partial(_numbered_png, render, number), drawing=None)


def _numbered_png(render: Callable[[], bytes], number: int) -> bytes:
    """With a comment of its own, since a website may take files with the same bytes for one upload."""
    png, chunk = render(), png_chunk(b"tEXt", f"Comment\0Copy {number}".encode())
    return png[:-_PNG_END] + chunk + png[-_PNG_END:]


def _upright(one: ShopPile, face: Drawing, degrees: int) -> Drawing:
    """Turned, if the shop has the product only the other way up. Backs turn against fronts, so that their tops meet."""
    if not (one.product and is_turned(one.pile, one.product)):
        return face
    width, height = face.size
    matrix = turned(degrees, width / 2, height / 2).then(moved((height - width) / 2, (width - height) / 2))
    return replace(face, size=face.size.turned(), items=[Group(face.items, matrix, key=face.key)], key=None)


def _card_steps(job: Job, one: ShopPile, uploads: Sequence[_Upload]) -> list[Line]:
    site, first = job.deck.print.shop.website or Website(), uploads[0].fronts[0].name
    images = sum(len(upload.fronts) for upload in uploads)
    what = f"all {images:,} images in {first.rpartition('/')[0]}" if images > 1 else first
    steps = facts(f"Upload {what} as {site.front}. {site.placing}".strip())

    def named(upload: _Upload, said: str) -> Detail:
        return Detail(f"{printed_name(job, upload.card)}: {said}", upload.fronts[0].name)

    repeated = [upload for upload in uploads if upload.card.count > 1]
    if images < one.total:
        details = [named(upload, f"{upload.card.count:,} of {upload.fronts[0].name}") for upload in repeated]
        steps.append(Line("Set the quantity of each of these, or you will get only one:", details))
    elif repeated:
        details = [named(upload, f"{upload.card.count:,} images") for upload in repeated]
        advice = "Use each image once, and change no quantity. These already have one for every copy:"
        steps.append(Line(advice, details))

    backs = Counter(upload.back.name for upload in uploads if upload.back)
    if not backs:
        return steps
    usual, others = max(backs, key=backs.__getitem__), []
    for upload in uploads:
        if upload.back and upload.back.name != usual:
            copies = " and its copies" if upload.card.count > 1 else ""
            others.append(named(upload, f"{upload.back.name} behind {upload.fronts[0].name}{copies}"))
    back_step = f"Upload {usual} as {site.back}"
    if others:
        return [*steps, *facts(site.mixed_backs), Line(f"{back_step} of every {one.noun}, except:", others)]
    shared = f", the same for every {one.noun}" if one.total > 1 else ""
    return [*steps, Line(f"{site.same_back} {back_step}{shared}.".strip())]


def _token_part(job: Job, one: ShopPile) -> OrderPart:
    """There are many of each, and shops sell them by quantity."""
    size, site = _image_size(job, one), job.deck.print.shop.website or Website()
    numbers = {face.card.identity: number for number, face in enumerate(job.token_faces, 1)}
    # A folder that is to be uploaded holds nothing else.
    is_odd = not one.product and any(other.pile.is_tokens and other.product for other in shop_piles(job))
    folder = "tokens-not-in-the-order" if is_odd else "tokens"
    files, details = [], []
    for token, front, back in one.faces:
        worth = f"worth-{plain_name(token.get('value'))}" if token.get("value") else "token"
        name, about = f"{folder}/{numbers[token.identity]:02}-{worth}", "each token's face and back"
        face_file = image_file(f"{name}-face", about, _upright(one, front, 90), size)
        back_file = image_file(f"{name}-back", about, _upright(one, back or one.blank, -90), size)
        sides = f"{face_file.name} as {site.front}, and {back_file.name} as {site.back}"
        details.append(Detail(f"{printed_name(job, token)}: quantity {token.count:,}, with {sides}", face_file.name))
        files += [face_file, back_file]
    step = Line("Upload each of these and set its quantity, or you will get only one:", details)
    return pile_part(job, one, [*choosing_steps(job, one), step], files)


def _image_size(job: Job, one: ShopPile) -> ImageSize:
    """Checked against the pile, where the deck's own settings decide it."""
    deck, shop, pile = job.deck, job.deck.print.shop, one.pile
    size = product_image_size(shop, one.product or Product("", pile.size))
    by_hand = shop.image_size if pile == job.deck.main_pile else None
    if by_hand:
        size = ImageSize(*by_hand, shop.dpi)
    check_pixels(job, size)
    if not by_hand and (pile.is_tokens or pile.shape != "rectangle"):
        return size

    place = deck.place_of("print.image_size", "print.dpi", "print.bleed", "size", "print.shop")
    face = _upright(one, one.blank, 90)
    least, most = sorted(size.bleed(face.size))
    images, rounding = f"images of {size} at {size.dpi} dpi", INCH / size.dpi / 2
    if least < -rounding:
        message = f"{images} are {size.printed}, too small for a card of {pile.size}"
        hint = "check the card size, `dpi` and `image_size` (width first) against the shop's template"
        job.problems.error("image-too-small", message, place, hint)
    elif most > face.bleed + rounding:
        message = f"{images} need {most:.1f} mm of bleed round a card of {pile.size}, but {face.bleed:g} mm is drawn"
        hint = "check the card size and `dpi` against the shop's template"
        hint += f"; if they are right, set `bleed: {math.ceil(most)}mm`"
        job.problems.error("image-needs-bleed", message, place, hint)
    elif least < shop.bleed - _NOTICEABLE or most > shop.bleed + _NOTICEABLE:
        found = " to ".join(dict.fromkeys(f"{max(side, 0):.1f}" for side in (least, most)))
        message = f"{images} leave {found} mm of bleed round the card, where `bleed` is {shop.bleed:.3g} mm"
        report = job.problems.warning if least < min(shop.bleed - _NOTICEABLE, 1) else job.problems.note
        report("image-bleed", message, place, "the image size decides: compare `image_size` with the shop's template")
    return size


def _lists(job: Job, folder: str, uploads: Sequence[_Upload], product: Product | None) -> list[PlannedFile]:
    """For programs: neither is for sending."""
    rows = [["Number", "Name", "Copies", "Front", "Back"]]
    slots: list[tuple[str, str]] = []
    for number, upload in enumerate(uploads, 1):
        name, back = upload.card.name or upload.card.identity, "none"
        if upload.back:
            back = upload.back.name.removeprefix(folder)
        fronts = [front.name.removeprefix(folder) for front in upload.fronts]
        rows += [[str(number), name, str(upload.quantity), front, back] for front in fronts]
        slots += [(fronts[0], back) for _ in range(upload.card.count)]
    files = [PlannedFile(f"{folder}cards.csv", "each front's copies and back", partial(csv_for_excel, rows))]
    if product and product.autofill and len(slots) > _AUTOFILL_CARDS:
        message = f"there is no order.xml, because mpc-autofill takes {_AUTOFILL_CARDS} cards at most"
        job.problems.note("no-order-xml", message, job.deck.place_of("cards"), "split the deck, or upload it by hand")
    elif product and product.autofill:
        about = "the same for the mpc-autofill tool, which can upload the cards for you"
        files.append(PlannedFile(f"{folder}order.xml", about, partial(_order_xml, slots)))
    return files


def _order_xml(cards: Sequence[tuple[str, str]]) -> bytes:
    """The file from which the mpc-autofill desktop tool fills in a MakePlayingCards order.

    `cards` has the paths of each copy's front and back, from the XML's folder.
    """
    fronts: dict[str, list[int]] = {}
    backs: dict[str, list[int]] = {}
    for slot, (front, back) in enumerate(cards):
        fronts.setdefault(front, []).append(slot)
        backs.setdefault(back, []).append(slot)
    usual = max(backs, key=lambda path: len(backs[path]))
    del backs[usual]

    order = Element("order")
    _add(order, "details", quantity=str(len(cards)), stock="(S30) Standard Smooth", foil="false")
    for tag, side in (("fronts", fronts), ("backs", backs)):
        parent = SubElement(order, tag)
        for path, slots in side.items():
            listed, name = ",".join(map(str, slots)), path.rpartition("/")[2]
            _add(parent, "card", id=path, sourceType="Local File", slots=listed, name=name)
    SubElement(order, "cardback").text = usual
    indent(order)
    return bytes(tostring(order, "utf-8", xml_declaration=True)) + b"\n"


def _add(parent: Element, tag: str, /, **children: str) -> None:
    element = SubElement(parent, tag)
    for name, text in children.items():
        SubElement(element, name).text = text
