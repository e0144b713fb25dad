"""The built-in layouts, judged on the finished pages."""

import ctypes
import re
import shutil
from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy
import pypdfium2 as pdfium
import pytest
from PIL import Image

from deckgen.base.colours import PALETTE
from deckgen.base.units import CARD_SIZES
from tests.draw.cards import BLEED, characters, checked, copied, in_mm, press_of
from tests.helpers import DECKS, build, page_image, problems, write

DIFFERENT_FRONTS = {"lab2024": [*range(0, 30, 6), *range(30, 54)], "llama": range(0, 56, 8)}
LONG_NAME = "Wilhelmina Featherstonehaugh-Cholmondely"
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "greyscale": [[0.2126, 0.7152, 0.0722]] * 3,
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
}


def linear(pixels):
    shares = numpy.asarray(pixels) / 255
    return numpy.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)


@cache
def luminance(colour):
    return linear(colour) @ VISION["greyscale"][0]


def variant(folder, deck, changes):
    shutil.copy(DECKS / f"{deck}.yaml", folder)
    return write(folder / "v.yaml", f"based_on: {deck}.yaml\n{changes}\n")


def letters_on(page):
    """Each letter's ink box (left, top, right, bottom, in points from the top left), colour and size."""
    text = page.get_textpage()
    for index in range(text.count_chars()):
        if text.get_text_range(index, 1).strip():
            left, bottom, right, top = text.get_charbox(index)
            colour = [ctypes.c_uint() for _ in "rgba"]
            pdfium.raw.FPDFText_GetFillColor(text, index, *colour)
            box = (left, page.get_height() - top, right, page.get_height() - bottom)
            yield box, tuple(channel.value for channel in colour[:3]), pdfium.raw.FPDFText_GetFontSize(text, index)


def assert_readable_and_safe(press, size, pages):
    """Every letter is 4 mm inside the trim, at 4.5:1 to the commonest other colour about it."""
    seen = 0
    with pdfium.PdfDocument(press) as pdf:
        for page in (pdf[index] for index in pages):
            pixels = numpy.asarray(page.render(scale=2).to_pil().convert("RGB")).astype(int) @ (65536, 256, 1)
            for box, ink, _ in letters_on(page):
                left, top, right, bottom = map(in_mm, box)
                assert min(left, top, size.width - right, size.height - bottom) >= 3.99
                left, top, right, bottom = (round(side * 2) for side in box)
                about = Counter(pixels[top - 2 : bottom + 2, left - 2 : right + 2].ravel().tolist())
                ground = next(rgb for packed, _ in about.most_common() if (rgb := tuple(packed.to_bytes(3))) != ink)
                darker, lighter = sorted((luminance(ink), luminance(ground)))
                assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (page.get_textpage().get_text_bounded(), ink, ground)
                seen += 1
    assert seen > 10


@pytest.mark.parametrize("size", CARD_SIZES)
@pytest.mark.parametrize("deck", ["lab2024", "llama"])
def test_the_shipped_cards_are_readable_and_safe_at_every_size(tmp_path, deck, size):
    out = build(variant(tmp_path, deck, f"size: {size}\nback: none\nprint: {{colour: rgb}}"), "press", "--strict")
    assert_readable_and_safe(out / "v-press.pdf", CARD_SIZES[size], DIFFERENT_FRONTS[deck])


@pytest.mark.parametrize("size", ["poker", "mini", "tarot", "square"])
@pytest.mark.parametrize("layout", ["general", "character"])
def test_layouts_hold_up_with_any_mix_of_fields(tmp_path, layout, size):
    Image.new("RGB", (900, 1200), (90, 60, 50)).save(tmp_path / "photo.jpg")
    names = ["Al", LONG_NAME] + ([""] if layout == "general" else [])
    mixes = product(
        names, ["photo.jpg", "art/camel.svg", ""], ["Senior technician", ""], ["Turns coffee into funding.", ""]
    )
    colours = ["white", "black", "#777777", "#ff00ff", "#00ffff", *PALETTE] * 2
    cards = [
        {"layout": layout, "name": name, "picture": picture, "role": role, "text": text, "colour": colour}
        for (name, picture, role, text), colour in zip(mixes, colours, strict=False)
    ]
    if layout == "character":
        cards.append({**cards[0], "power": "Peek at one face-down card before you bid."})
    found = problems(checked(tmp_path, cards, extra=f"size: {size}\n"))
    assert [problem["code"] for problem in found] == (["blank-card"] if layout == "general" else [])  # the empty mix
    press = press_of(tmp_path, cards, extra=f"size: {size}\n")
    assert_readable_and_safe(press, CARD_SIZES[size], range(len(cards)))
    for index, card in enumerate(cards):
        wanted = "".join(card.get(field, "") for field in ("name", "role", "text", "power"))
        assert re.sub(r"\W", "", copied(press, index)).endswith(re.sub(r"\W", "", wanted))


@pytest.fixture
def in_rgb(shared_build):
    """A shipped deck's press PDF, with each front followed by its back."""
    deck = "based_on: %s\nprint: {colour: rgb}\n"
    return lambda name: shared_build(deck % (DECKS / f"{name}.yaml").as_posix(), "--only", "press") / "d-press.pdf"


def test_the_lab_decks_type_is_large_enough(in_rgb):
    with pdfium.PdfDocument(in_rgb("lab2024")) as pdf:
        for index in DIFFERENT_FRONTS["lab2024"]:
            sizes = [size for _, _, size in letters_on(pdf[2 * index])]
            assert sizes[0] >= 12 and min(sizes) >= 8


@pytest.mark.parametrize("vision", VISION)
def test_the_nine_groups_differ_in_a_fanned_hand(in_rgb, vision):
    grounds, icons = [], []
    for index in range(0, 54, 6):
        front = page_image(in_rgb("lab2024"), 2 * index, dpi=254)
        corner = numpy.asarray(front)[BLEED * 10 :, BLEED * 10 :][:200, :130]
        seen = (linear(corner) @ numpy.transpose(VISION[vision])).clip(0.001, 1)
        card = 116 * seen ** (1 / 3) - 16  # lightness, by channel
        grounds.append(card[:200, :30].mean(axis=(0, 1)))
        icons.append(card[50:130, 50:130])
    for one, other in combinations(range(9), 2):
        assert abs(grounds[one] - grounds[other]).max() >= 4, (one, other)
        assert (abs(icons[one] - icons[other]).max(axis=2) > 20).mean() >= 0.2, (one, other)


@pytest.mark.parametrize("deck", ["lab2024", "llama"])
def test_backs_are_the_same_upside_down(in_rgb, deck):
    back = page_image(in_rgb(deck), 1, dpi=254)
    upright, turned = (numpy.asarray(side.reduce(10)).astype(int) for side in (back, back.rotate(180)))
    assert abs(upright - turned).mean() < 3


@pytest.mark.parametrize("deck", ["lab2024", "llama"])
def test_low_ink_uses_a_third_of_the_ink_or_less(tmp_path, shipped_build, deck):
    def ink(sheets):
        pages = (1 - numpy.stack(page_image(sheets, index, dpi=50).split()) / 255 for index in range(12))
        # Cyan, magenta and yellow, with the grey that they share printed in black.
        return sum(page.sum() - 2 * page.min(axis=0).sum() for page in pages)

    low = build(variant(tmp_path, deck, "print: {low_ink: yes}"), "sheets", "--strict") / "v-sheets.pdf"
    assert ink(low) <= ink(shipped_build(deck) / f"{deck}-sheets.pdf") / 3


def test_low_ink_turns_white_on_black_to_dark_on_white_in_the_same_place(tmp_path):
    layout = """
        background: black
        parts:
          band: {shape: rectangle, fill: navy, left: 0mm, right: 0mm, top: 0mm, height: 30mm}
          name: {text: $name, colour: white, size: 20pt, left: 6mm, right: 6mm, top: 10mm, height: 10mm}
    """
    write(tmp_path / "dark.yaml", layout)
    deck = "title: T\nlayout: dark.yaml\nback: none\ncards: [{name: Hello}]\nprint: {colour: rgb, low_ink: %s}\n"
    full = characters(build(write(tmp_path / "a.yaml", deck % "no"), "sheets") / "a-sheets.pdf")[0]
    out = build(write(tmp_path / "b.yaml", deck % "yes"), "sheets,press")
    low = characters(out / "b-sheets.pdf")[0]
    assert (low["x0"], low["top"], low["size"]) == (full["x0"], full["top"], full["size"])
    assert min(full["non_stroking_color"]) == 1 and max(low["non_stroking_color"]) < 0.25
    assert numpy.asarray(page_image(out / "b-sheets.pdf")).mean() > 253
    assert numpy.asarray(page_image(out / "b-press.pdf")).mean() < 40  # a shop's file stays in full colour
