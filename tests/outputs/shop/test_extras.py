"""The box, booklet and tokens as PDFs."""

import pdfplumber
import pikepdf
import pytest

from tests.export.press.pdfx import broken_rules
from tests.export.press.plates import most_ink, needs_ghostscript, separations
from tests.helpers import MM, all_text, page_image, page_texts, problems, report, run
from tests.outputs.shop.decks import game, game_with_short_rules, named_to_send, order_in

PARTS = ["press", "pocket-press", "box-press", "token-box-press", "tokens-press"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extras")
    path = game(folder, "shop: longpack, shop_extras: yes, sets: 20", "llama")
    result = run("build", path, "--only", "press", "--strict", "-o", folder)
    assert result.exit_code == 0, result.output
    return folder, result


def test_the_last_line_and_the_order_name_every_part_and_nothing_else(built):
    folder, result = built
    assert set(named_to_send(result)) == {f"game-{part}.pdf" for part in PARTS}
    order = order_in(folder)
    sections = {text.split("\n")[0]: text for text in order.split("\n\n")}
    for heading, part in zip(("Rule booklet", "Box", "Token box", "Tokens, 19 mm across"), PARTS[1:], strict=True):
        assert f"File: game-{part}.pdf" in sections[heading]
        assert "Stock: " in sections[heading] and " mm" in sections[heading]
    assert "Number of sets: 20" in order and "to make 50 tokens" in order and "rulebook-press" not in order


@pytest.mark.parametrize("part", [*PARTS[1:], "rulebook-press"])
def test_each_is_pdf_x_with_its_bleed(built, part):
    path = built[0] / f"game-{part}.pdf"
    assert broken_rules(path) == set()
    with pikepdf.open(path) as pdf:
        assert {round(float(page.TrimBox[0] - page.BleedBox[0]) / MM, 2) for page in pdf.pages} == {3}


@needs_ghostscript
@pytest.mark.parametrize("part", PARTS[1:])
def test_each_keeps_the_ink_limit(built, part):
    assert most_ink(built[0] / f"game-{part}.pdf", 60) <= 280


@needs_ghostscript
def test_cut_and_crease_lines_are_plates_of_their_own_and_leave_the_art_whole(built):
    plates = separations(built[0] / "game-box-press.pdf", 200)
    assert plates.keys() == {"Cyan", "Magenta", "Yellow", "Black", "die-cut", "crease"}
    art = sum(plates[ink] for ink in ("Cyan", "Magenta", "Yellow", "Black"))
    for name in ("die-cut", "crease"):  # all but the glue tabs' edges lie on dark art
        under = art[plates[name] > 50]
        assert under.size > 5000 and (under > 100).mean() > 0.75
    rows, columns = (plates["die-cut"] > 50).nonzero()
    assert [side / 200 * 25.4 for side in (rows.min(), columns.min())] == pytest.approx([3, 3], abs=0.3)


@needs_ghostscript
def test_a_token_is_cut_along_the_circle_that_fills_its_trim(built):
    rows, columns = (separations(built[0] / "game-tokens-press.pdf", 254)["die-cut"] > 50).nonzero()
    radii = ((rows + 0.5 - 125) ** 2 + (columns + 0.5 - 125) ** 2) ** 0.5 / 10
    assert (radii.min(), radii.max()) == pytest.approx((9.5, 9.5), abs=0.25)


def test_the_box_has_no_instructions_or_dashes_and_its_art_runs_into_the_bleed(built):
    path = built[0] / "game-box-press.pdf"
    text = all_text(path)
    assert "56 cards, rule booklet" in text and not {"glue", "fold", "cut", "100%"} & set(text.lower().split())
    with pdfplumber.open(path) as pdf:
        assert not any(shape["dash"] and shape["dash"][0] for shape in pdf.pages[0].curves + pdf.pages[0].lines)
    page = page_image(path)
    assert page.getpixel((page.width - 2, page.height // 2)) != (255, 255, 255)


def test_a_shop_with_fixed_boxes_and_no_known_template_gets_the_panels(tmp_path):
    path = game_with_short_rules(tmp_path, "shop: drivethrucards, shop_extras: yes")
    found = report("build", path, "--only", "press", "-o", tmp_path)
    assert len(problems(found, "no-box-template")) == 1 and "box-press" not in order_in(tmp_path)
    assert "Not in this order" in order_in(tmp_path) and "Upload game-press.pdf" in order_in(tmp_path)
    box = tmp_path / "game-box-press.pdf"
    assert broken_rules(box) == set() and b"/Separation" not in box.read_bytes()
    assert len(page_texts(box)) == 6 and "54 cards" in page_texts(box)[1].replace("\xa0", " ")
