"""See-through art, made opaque."""

import numpy as np
import pdfplumber
import pikepdf
import pytest
from PIL import Image, ImageDraw

from tests.export.press.decks import AWKWARD_CARDS, deck
from tests.export.press.pdfx import images
from tests.export.press.plates import needs_ghostscript, patch_of, plates
from tests.helpers import build, page_image, page_texts


def press_pdf(folder, cards, printing=""):
    return build(deck(folder, cards, printing, "back: none"), "press") / "trial-press.pdf"


def picture_count(path):
    with pikepdf.open(path) as pdf:
        return len(images(pdf))


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    return press_pdf(tmp_path_factory.mktemp("awkward"), AWKWARD_CARDS)


def test_text_over_and_under_the_art_is_still_text(awkward):
    assert sorted(page_texts(awkward)[0].split()) == ["Above", "Glow", "Underneath"]


def test_the_cards_look_as_they_do_in_rgb(awkward, tmp_path):
    plain = press_pdf(tmp_path, AWKWARD_CARDS, "colour: rgb")
    for page in range(len(AWKWARD_CARDS)):
        flat, drawn = (np.asarray(page_image(path, page).convert("L"), dtype=int) for path in (awkward, plain))
        assert (abs(flat - drawn) > 60).mean() < 0.002


@needs_ghostscript
def test_text_under_the_art_is_veiled_by_it_and_black_ink_alone_beside_it(tmp_path):
    (page,) = plates(press_pdf(tmp_path, ["{colour: white, ink: black, art: glow.png, under: HHHHHHHH}"]), 300)
    beside, under = patch_of(page, 5, 22, 24, 30, 300), patch_of(page, 29, 24, 35, 28, 300)
    assert beside[..., 3].max() == 100 and beside[..., :3].max() == 0
    letters = under[under[..., 3] > 20]
    assert len(letters) > 100 and letters[:, 1].min() > 80 and letters[:, 3].max() < 70


@needs_ghostscript
def test_a_patch_has_the_very_inks_of_the_ground_round_it(tmp_path):
    colours = ["teal", "black", "white", "midnight"]
    cards = [f"{{colour: {colour}, art: glow.png}}" for colour in colours]
    pages = plates(press_pdf(tmp_path, cards, "ink_limit: 240, rich_black: [60, 40, 40, 100]"), 300)
    rows, columns = (np.arange(count) * 25.4 / 300 - 3 for count in pages[0].shape[:2])
    distance = np.hypot(columns[None, :] - 32, rows[:, None] - 26)
    for colour, page in zip(colours, pages, strict=True):
        ground = page[50, 50]
        assert (page[(distance > 8.2) & (distance < 25)] == ground).all(), colour
        assert (page[distance < 4] != ground).any(axis=1).all(), colour


def test_cards_that_look_the_same_there_share_one_patch_of_600_dpi(tmp_path):
    cards = [f"{{name: Card {n}, colour: {['teal', 'pink'][n % 2]}, art: glow.png, over: Top {n}}}" for n in range(12)]
    path = press_pdf(tmp_path, cards)
    assert picture_count(path) == 2
    with pdfplumber.open(path) as pdf:
        placed = [image for page in pdf.pages for image in page.images]
    assert [round(image["srcsize"][0] / image["width"] * 72, -1) for image in placed] == [600] * 12


@pytest.mark.parametrize("shape", [(0, 0, 70, 40), (130, 90, 200, 170), (230, 260, 299, 299)])
def test_a_patch_covers_only_what_is_painted_and_lies_just_where_it_did(tmp_path, shape):
    ImageDraw.Draw(art := Image.new("RGBA", (300, 300))).rectangle(shape, "black")
    art.save(tmp_path / "art.png")

    def dark_bounds(path):
        return page_image(path, dpi=600).convert("L").point(lambda level: level < 128).getbbox()

    card = "{colour: white, art: art.png}"
    drawn = dark_bounds(press_pdf(tmp_path, [card], "colour: rgb"))
    path = press_pdf(tmp_path, [card])
    assert dark_bounds(path) == pytest.approx(drawn, abs=2)
    with pikepdf.open(path) as pdf:
        (patch,) = images(pdf)
        assert max(int(patch.Width), int(patch.Height)) < 300  # of the 572 that the whole picture would take


def test_a_clear_picture_leaves_nothing_and_a_cut_out_leaves_text_beside_it_alone(tmp_path):
    Image.new("RGBA", (300, 300)).save(tmp_path / "clear.png")
    assert picture_count(press_pdf(tmp_path, ["{colour: teal, art: clear.png, under: Underneath}"])) == 0
    corner = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(corner).ellipse((0, 0, 40, 40), "red")
    corner.save(tmp_path / "corner.png")
    assert picture_count(press_pdf(tmp_path, ["{colour: teal, art: corner.png, under: Underneath}"])) == 1
