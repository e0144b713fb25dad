"""A PNG of each face."""

import codecs
import csv
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from deckgen.base.units import CARD_SIZES, parse_size
from tests.export.press.decks import deck
from tests.helpers import build, problems, report, write

PIXELS = {
    "poker": ((825, 1125), (822, 1122)),
    "tcg": ((825, 1125), (816, 1110)),
    "bridge": ((750, 1125), (747, 1122)),
    "tarot": ((900, 1500), (897, 1497)),
    "mini": ((600, 825), (597, 822)),
    "square": ((1125, 1125), (1122, 1122)),
    "88.9mm x 63.5mm": ((825, 1125), (1122, 822)),  # The Game Crafter takes only upright images
}


def square_deck(folder, printing, size="poker"):
    """A black square of one inch in the middle of a red card."""
    width, height = parse_size(size, CARD_SIZES)
    place = f"left: {width / 2 - 12.7:.3f}mm, top: {height / 2 - 12.7:.3f}mm, width: 1in, height: 1in"
    write(folder / "square.yaml", f"background: red\nparts: {{a: {{shape: rectangle, {place}, fill: black}}}}")
    text = f"title: T\nsize: {size}\nlayout: square.yaml\nback: none\nprint: {{{printing}}}\ncards: [{{name: A}}]"
    return write(folder / "t.yaml", text)


def assert_true_size_and_centred(out, pixels, dpi=300):
    with Image.open(out / "images" / "fronts" / "001-a.png") as image:
        assert (image.size, image.mode) == (pixels, "RGB")
        assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.02)
        samples = np.asarray(image)
    assert {tuple(samples[y, x]) for y in (0, -1) for x in (0, -1)} == {tuple(samples[50, 50])}
    for axis, whole in enumerate(pixels):
        black = np.flatnonzero((samples[..., 0] < 100).any(axis=axis))
        assert len(black) == pytest.approx(dpi, abs=1)
        assert black[0] + black[-1] + 1 == pytest.approx(whole, abs=1)


def listed(out):
    with open(out / "images" / "cards.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("size", PIXELS)
@pytest.mark.parametrize(("column", "shop"), [(0, "thegamecrafter"), (1, "makeplayingcards")])
def test_each_shop_gets_its_exact_pixels(tmp_path, size, column, shop):
    assert_true_size_and_centred(build(square_deck(tmp_path, f"shop: {shop}", size), "images"), PIXELS[size][column])


@pytest.mark.parametrize(
    ("printing", "pixels", "dpi"),
    [
        ("", (821, 1121), 300),
        ("image_size: [830, 1110]", (830, 1110), 300),
        ("image_size: [900, 1200], bleed: 0.25in", (900, 1200), 300),
        ("shop: thegamecrafter, dpi: 600", (1650, 2250), 600),
    ],
)
def test_sizes_set_by_hand(tmp_path, printing, pixels, dpi):
    assert_true_size_and_centred(build(square_deck(tmp_path, printing), "images"), pixels, dpi)


@pytest.mark.parametrize(
    ("printing", "size", "code", "severity"),
    [
        ("image_size: [700, 1125]", "poker", "image-too-small", "error"),
        ("image_size: [1125, 825]", "poker", "image-too-small", "error"),
        ("image_size: [900, 1200]", "poker", "image-needs-bleed", "error"),
        ("image_size: [750, 1050]", "poker", "image-bleed", "warning"),
        ("shop: thegamecrafter, bleed: 2mm", "poker", "image-bleed", "note"),
        ("shop: thegamecrafter", "60mm x 90mm", "size-not-in-preset", "warning"),
    ],
)
def test_check_says_when_card_and_image_do_not_fit(tmp_path, printing, size, code, severity):
    found = report("check", square_deck(tmp_path, f"delivers: images, {printing}", size))
    assert [problem["severity"] for problem in problems(found, code)] == [severity]


def test_every_row_has_a_file_that_any_disk_can_hold(tmp_path):
    names = ["Goblin", "Goblin", "goblin", "A: B/C?", "CON", "...", "=1+1", "Łukasz", "long " * 12]
    out = build(deck(tmp_path, [f'{{name: "{name}", count: 2}}' for name in names], "dpi: 72"), "images")
    files = sorted(path.name for path in (out / "images" / "fronts").iterdir())
    assert len({name.casefold() for name in files}) == len(names)
    assert all(re.fullmatch(r"\d{3}-[\w-]{1,40}\.png", name) for name in files)

    assert (out / "images" / "cards.csv").read_bytes().startswith(codecs.BOM_UTF8)
    assert [row["Front"] for row in listed(out)] == [f"fronts/{name}" for name in files]
    assert [(row["Name"], row["Copies"]) for row in listed(out)[6:8]] == [("'=1+1", "2"), ("Łukasz", "2")]


def test_each_different_back_is_written_once_and_paired_in_the_list(tmp_path):
    cards = ["{name: A, rear: x}", "{name: B, rear: y}", "{name: C, rear: x}", "{name: D, back: none}"]
    out = build(deck(tmp_path, cards, "dpi: 72"), "images")
    backs = ["backs/001-back.png", "backs/002-back.png", "backs/001-back.png", "backs/003-blank.png"]
    assert [row["Back"] for row in listed(out)] == backs
    assert {f"backs/{path.name}" for path in (out / "images" / "backs").iterdir()} == set(backs)


def test_order_xml_puts_every_copy_in_a_slot_with_its_back(tmp_path):
    cards = ["{name: 'R&D <1>', rear: x, count: 2}", "{name: B, rear: y, count: 3}", "{name: C, back: none}"]
    images = build(deck(tmp_path, cards, "shop: makeplayingcards", "size: tcg"), "images") / "images"
    order = ElementTree.parse(images / "order.xml").getroot()
    assert [one.text for one in order.find("details")] == ["6", "(S30) Standard Smooth", "false"]

    def slots(side):
        assert all(card.findtext("sourceType") == "Local File" for card in order.find(side))
        return {card.findtext("id"): card.findtext("slots") for card in order.find(side)}

    assert slots("fronts") == {"fronts/001-r-d-1.png": "0,1", "fronts/002-b.png": "2,3,4", "fronts/003-c.png": "5"}
    assert slots("backs") == {"backs/001-back.png": "0,1", "backs/003-blank.png": "5"}
    assert order.findtext("cardback") == "backs/002-back.png"
    assert all((images / one.text).is_file() for one in (*order.iter("id"), order.find("cardback")))


@pytest.mark.parametrize(
    ("shop", "size", "count"),
    [("makeplayingcards", "poker", 1), ("thegamecrafter", "tcg", 1), ("makeplayingcards", "tcg", 613)],
)
def test_there_is_no_order_xml_that_the_tool_could_not_use(tmp_path, shop, size, count):
    out = build(deck(tmp_path, [f"{{name: A, count: {count}}}"], f"shop: {shop}", f"size: {size}"), "images")
    assert (out / "images/cards.csv").exists() and not (out / "images/order.xml").exists()
