"""A PNG of each face, for shops that take images, and the lists that pair and count them."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from deckgen.base.files import plain_name
from deckgen.model.drawing import Drawing
from deckgen.outputs.job import Job, PlannedFile
from deckgen.outputs.shop.cards import blank_back, copies, same_size, shop_faces
from deckgen.outputs.shop.extras import shop_extras
from deckgen.outputs.shop.parts import LIST_NAME, check_image_size, image_file, image_size
from deckgen.read.spreadsheet.delimited import csv_for_excel

_XML_NAME = "images/order.xml"
_AUTOFILL_CARDS = 612


class _Entry(NamedTuple):
    """Paths are from the XML's folder."""

    front: str
    back: str
    copies: int


def _suits_autofill(job: Job) -> bool:
    shop = job.deck.print.shop
    return shop.delivers == "images" and bool(shop.autofill_size and same_size(shop.autofill_size, job.deck.size))


def _order_xml(entries: Sequence[_Entry]) -> bytes:
    """The file from which the mpc-autofill desktop tool fills in a MakePlayingCards order."""
    fronts: dict[str, list[int]] = {}
    backs: dict[str, list[int]] = {}
    cards = [entry for entry in entries for _ in range(entry.copies)]
    for slot, entry in enumerate(cards):
        fronts.setdefault(entry.front, []).append(slot)
        backs.setdefault(entry.back, []).append(slot)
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


def plan_images(job: Job) -> list[PlannedFile]:
    faces, size = shop_faces(job), image_size(job.deck)
    check_image_size(job)
    for_shop, has_xml = job.deck.print.shop.delivers == "images", _has_xml(job, copies(faces))
    blank = blank_back(job) if has_xml or any(face.back for face in faces) else None
    digits = max(len(str(len(faces))), 3)

    def planned(name: str, side: str, drawing: Drawing) -> PlannedFile:
        return image_file(name, f"each different {side}: {size} at {size.dpi} dpi", drawing, size, for_shop)

    fronts: list[PlannedFile] = []
    backs: dict[str | None, PlannedFile] = {}
    rows = [["Number", "Name", "Copies", "Front", "Back"]]
    for number, face in enumerate(faces, 1):
        name = face.card.name or face.card.identity
        fronts.append(planned(f"fronts/{number:0{digits}}-{plain_name(name)}", "front", face.front))
        sides = [fronts[-1].name, "none"]
        if back := face.back or blank:
            if back.key not in backs:
                what = "back" if face.back else "blank"
                backs[back.key] = planned(f"backs/{len(backs) + 1:0{digits}}-{what}", "back", back)
            sides[1] = backs[back.key].name
        rows.append([str(number), name, str(face.card.count), *(side.removeprefix("images/") for side in sides)])
    about = "each front's copies and back"
    files = [
        *fronts,
        *backs.values(),
        PlannedFile(LIST_NAME, about, partial(csv_for_excel, rows), for_shop),
    ]
    if has_xml:
        entries = [_Entry(front, back, int(count)) for _, _, count, front, back in rows[1:]]
        about = "the same for the mpc-autofill tool, which can upload the cards for you"
        files.append(PlannedFile(_XML_NAME, about, partial(_order_xml, entries), for_shop=True))
    return files + [file for part in shop_extras(job) for file in part.files] if for_shop else files


def _has_xml(job: Job, count: int) -> bool:
    if not _suits_autofill(job):
        return False
    if count > _AUTOFILL_CARDS:
        message = f"there is no order.xml, because mpc-autofill takes {_AUTOFILL_CARDS} cards at most, not {count:,}"
        job.problems.note("no-order-xml", message, job.deck.place_of("cards"), "split the deck, or upload it by hand")
    return count <= _AUTOFILL_CARDS
