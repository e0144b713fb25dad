"""A PDF's first page as a picture."""

import pikepdf
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from tests.draw.cards import checked, colour_at, images_in, near, press_of
from tests.helpers import problems

RED, YELLOW, TEAL = (255, 0, 0), (255, 221, 74), (0, 128, 128)
SQUARE = "background: yellow\nparts:\n  art: {picture: $picture, left: 10mm, top: 10mm, width: 40mm, height: 40mm}\n"
CARDS = [{"picture": "art.pdf"}]


def write_logo(folder, change=lambda pdf: None):
    """A small, wide page whose left half is red."""
    canvas = Canvas(str(folder / "art.pdf"), (40, 20))
    canvas.setFillColorRGB(1, 0, 0)
    canvas.rect(0, 0, 20, 20, stroke=0, fill=1)
    canvas.setFont("Helvetica", 2)
    canvas.drawString(1, 1, "a")
    canvas.save()
    with pikepdf.open(folder / "art.pdf", allow_overwriting_input=True) as pdf:
        change(pdf)
        pdf.save()


def test_a_logo_shows_whole_and_sharp_on_the_cards_own_colour(tmp_path):
    write_logo(tmp_path)
    press = press_of(tmp_path, CARDS, SQUARE)
    assert near(colour_at(press, 11, 30), RED)
    assert near(colour_at(press, 40, 30), YELLOW) and near(colour_at(press, 20, 15), YELLOW)
    assert images_in(press)[0][0] == pytest.approx(40 / 25.4 * 600, abs=1)
    assert problems(checked(tmp_path, CARDS, SQUARE)) == []


def test_a_page_is_turned_as_it_is_read_and_cut_to_its_trim(tmp_path):
    def change(pdf):
        pdf.pages[0].TrimBox, pdf.pages[0].Rotate = [10, 0, 30, 20], 90

    write_logo(tmp_path, change)
    press = press_of(tmp_path, CARDS, SQUARE)
    assert near(colour_at(press, 11, 11), RED) and near(colour_at(press, 49, 29), RED)
    assert near(colour_at(press, 30, 32), YELLOW)


def test_a_whole_card_runs_on_into_the_bleed_and_later_pages_are_noted(tmp_path):
    art = Image.new("RGB", (750, 1050), "teal")
    art.save(tmp_path / "art.pdf", resolution=300, save_all=True, append_images=[Image.new("RGB", art.size, "gold")])
    cards = [{"picture": "art.pdf", "layout": "full-picture"}]
    press = press_of(tmp_path, cards)
    assert near(colour_at(press, 30, 40), TEAL) and near(colour_at(press, -2.5, -2.5), TEAL)
    found = checked(tmp_path, cards)
    assert problems(found) == [] and "2 pages" in problems(found, "pdf-pages")[0]["message"]


def test_a_small_photo_in_a_pdf_is_still_soft(tmp_path):
    Image.new("RGB", (100, 100), "teal").save(tmp_path / "art.pdf")
    (problem,) = problems(checked(tmp_path, CARDS, SQUARE))
    assert problem["code"] == "low-resolution" and "100 x 100 pixels" in problem["hint"]


def test_a_font_that_the_pdf_lacks_is_named(tmp_path):
    def change(pdf):
        pdf.pages[0].Resources.Font.F1.BaseFont = pikepdf.Name.SlimGothic

    write_logo(tmp_path, change)
    (problem,) = problems(checked(tmp_path, CARDS, SQUARE))
    assert problem["code"] == "missing-font" and '"SlimGothic"' in problem["message"]


def test_a_locked_or_damaged_pdf_says_so(tmp_path):
    pdf = pikepdf.new()
    pdf.add_blank_page()
    pdf.save(tmp_path / "locked.pdf", encryption=pikepdf.Encryption(user="a", owner="b"))
    (tmp_path / "cut.pdf").write_bytes(b"%PDF-1.4")
    locked, cut = problems(checked(tmp_path, [{"picture": "locked.pdf"}, {"picture": "cut.pdf"}], SQUARE))
    assert "needs a password" in locked["message"] and "damaged PDF" in cut["message"]
