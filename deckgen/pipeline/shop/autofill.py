"""order.xml, from which the mpc-autofill desktop tool fills in a MakePlayingCards order."""

from collections.abc import Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from deckgen.pipeline.job import Job
from deckgen.pipeline.shop.cards import same_size

NAME = "images/order.xml"
MOST_CARDS = 612


class Entry(NamedTuple):
    """Paths are from the XML's folder."""

    front: str
    back: str
    copies: int


def suits_autofill(job: Job) -> bool:
    shop = job.deck.print.shop
    return shop.delivers == "images" and bool(shop.autofill_size and same_size(shop.autofill_size, job.deck.size))


def order_xml(entries: Sequence[Entry]) -> bytes:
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
