"""A PNG of each face, for shops that take images, and the lists that pair and count them."""

from collections.abc import Sequence
from functools import partial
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
    listing = PlannedFile(LIST_NAME, "each front's copies and back", partial(csv_for_excel, rows), for_shop)
    files = [*fronts, *backs.values(), listing]
    if has_xml:
        cards = [(front, back) for _, _, count, front, back in rows[1:] for _ in range(int(count))]
        about = "the same for the mpc-autofill tool, which can upload the cards for you"
        files.append(PlannedFile(_XML_NAME, about, partial(_order_xml, cards), for_shop=True))
    return files + [file for part in shop_extras(job) for file in part.files] if for_shop else files


def _has_xml(job: Job, count: int) -> bool:
    shop = job.deck.print.shop
    if not (shop.delivers == "images" and shop.autofill_size and same_size(shop.autofill_size, job.deck.size)):
        return False
    if count > _AUTOFILL_CARDS:
        message = f"there is no order.xml, because mpc-autofill takes {_AUTOFILL_CARDS} cards at most, not {count:,}"
        job.problems.note("no-order-xml", message, job.deck.place_of("cards"), "split the deck, or upload it by hand")
    return count <= _AUTOFILL_CARDS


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
