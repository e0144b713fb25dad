"""Piles matched to a shop's products, and an order that can be followed with nothing else to hand."""

import re
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from tests.export.press.decks import deck
from tests.export.press.pdfx import broken_rules
from tests.export.press.plates import needs_ghostscript, separations
from tests.helpers import all_text, build, page_texts, problems, problems_in, report, run, write
from tests.outputs.shop.decks import named_to_send, order_in, sizes_in

PILES = """
    title: Maze
    back: none
    piles:
      rooms: {shape: hexagon, size: 44mm}
      Big Coins: {shape: circle, size: 60mm}
    cards:
      - {name: Thief, count: 2}
      - {name: Hall, pile: rooms, count: 3}
      - {name: Gold, pile: Big Coins}
    """


def maze(folder, printing):
    return write(folder / "maze.yaml", f"{PILES}print: {{{printing}}}")


def test_following_the_steps_buys_every_copy_with_its_back(tmp_path):
    cards = ["{name: A, rear: x, count: 3}", "{name: B, rear: x}", "{name: '**C**', rear: y, count: 2}"]
    out = build(deck(tmp_path, cards, "shop: thegamecrafter, sets: 20, dpi: 72"), "press,images")
    order, fronts = order_in(out), sorted((out / "images/fronts").iterdir())
    assert re.findall(r"^(\d+)\. ", order, re.M) == list("12345678") and "cards.csv" not in order
    assert '"Poker Deck", with 6 cards' in order and 'all 6 images in images/fronts as "Face"' in order
    assert "- C: images/backs/002-back.png" in order and "quantity to 20" in order
    assert len({path.read_bytes() for path in fronts}) == 6
    assert len({Image.open(BytesIO(path.read_bytes())).tobytes() for path in fronts}) == 3


def test_a_pile_with_no_product_is_reported_and_never_offered(tmp_path):
    path = maze(tmp_path, "shop: thegamecrafter, dpi: 100")
    (warning,) = problems_in(path, "press", "size-not-in-preset")
    assert warning.line == 5 and "Circle Tile Set" in warning.message

    result = run("build", path, "--only", "press,images", "-o", tmp_path / "out")
    assert "coins" not in result.stdout.splitlines()[-1] and len(named_to_send(result)) == 4
    bought, missing = order_in(tmp_path / "out").split("\n\n")[1:3]
    assert '"Small Hex Tile Set", with 3 pieces' in bought and "Coins" not in bought
    assert missing.startswith('Not in this order\n- Pile "Big Coins"')
    assert list(sizes_in(tmp_path / "out/images/rooms/fronts").values()) == [(225, 200)] * 3


@needs_ghostscript
def test_each_pile_has_its_own_pdf_and_a_shape_has_its_cutting_line(tmp_path):
    out = build(maze(tmp_path, "shop: generic"), "press")
    for name, pages in (("maze", 2), ("maze-rooms", 3), ("maze-big-coins", 1)):
        path = out / f"{name}-press.pdf"
        assert broken_rules(path) == set() and len(page_texts(path)) == pages and path.name in order_in(out)
    assert b"die-cut" not in (out / "maze-press.pdf").read_bytes()
    rows, columns = (separations(out / "maze-rooms-press.pdf", 254)["die-cut"] > 50).nonzero()
    assert (np.ptp(columns) / 10, np.ptp(rows) / 10) == pytest.approx((50.8, 44), abs=0.4)
    assert np.ptp(columns[rows == rows.min() + 1]) / 10 == pytest.approx(25.4, abs=0.5)


def test_the_proof_shows_a_box_only_if_it_is_ordered(tmp_path):
    write(tmp_path / "side.yaml", 'background: "#ff00ff"\nparts: {}')
    for shop, is_shown in (("thegamecrafter", True), ("makeplayingcards", False)):
        path = deck(tmp_path, ["{name: A}"], f"shop: {shop}, shop_extras: yes", "box: {side: side.yaml}")
        with Image.open(build(path, "proof") / "trial-proof.png") as proof:
            assert (np.asarray(proof) == (255, 0, 255)).all(axis=2).any() == is_shown


def test_a_letter_comes_with_steps_that_name_every_file_to_attach(tmp_path):
    out = build(maze(tmp_path, "shop: longpack, colour: rgb"), "press")
    steps, letter = order_in(out).split("Hello,")
    assert set(re.findall(r"\S+\.pdf", steps)) == {path.name for path in out.glob("*.pdf")}
    assert "email address" in steps and "[your name and address]" in letter


def test_the_order_names_a_file_to_print_at_home_what_the_shop_cannot_make(tmp_path):
    path = maze(tmp_path, "shop: makeplayingcards, shop_extras: yes, dpi: 72")
    out = build(path, "press,box")
    assert set(re.findall(r"Print (\S+) at home", order_in(out))) == {
        "maze-rooms-sheets.pdf",
        "maze-big-coins-sheets.pdf",
        "maze-box.pdf",
    }
    words = all_text(out / "maze-rooms-sheets.pdf")
    assert words.count("Hall") == 3 and "Thief" not in words


def test_a_reprint_names_only_its_own_cards(tmp_path):
    out = build(maze(tmp_path, "colour: rgb, shop_extras: yes"), "press", "--cards", "hall")
    order = order_in(out / "reprint")
    assert "- Hall: 3 copies" in order and not re.search("Thief|Coins|Box|reprint-press", order)


def test_a_reprints_order_says_which_old_cards_to_take_out(tmp_path):
    out = build(deck(tmp_path, ["{name: Ana}", "{name: Bob}"], "colour: rgb"), "press")
    build(deck(tmp_path, ["{name: Ana}", "{name: Rob}"], "colour: rgb"), "press", "--changed-since", out)
    assert "Take these out of each set: - Bob" in " ".join(order_in(out / "reprint").split())


def test_longpacks_box_is_for_a_quote_until_it_has_its_markings(tmp_path):
    printing = "shop: longpack, shop_extras: yes, colour: rgb"
    found = report("build", deck(tmp_path, ["{name: A, count: 54}"], printing), "--only", "press", "-o", tmp_path)
    assert problems(found, "no-box-markings") and "for the quote only" in order_in(tmp_path)
    path = deck(tmp_path, ["{name: A, count: 54}"], f"{printing}, box_markings: Made in China", "dedication: For Peggy")
    out = build(path, "press")
    assert "For Peggy Made in China" in all_text(out / "trial-box-press.pdf") and "quote only" not in order_in(out)


def test_tokens_that_are_not_ordered_are_not_in_the_folder_to_upload(tmp_path):
    tokens = "tokens: [{value: 1}, {value: 5, shape: hexagon}]"
    out = build(write(tmp_path / "t.yaml", f"title: T\n{tokens}\nprint: {{shop: thegamecrafter}}"), "images")
    assert sorted(sizes_in(out / "images/tokens")) == ["01-worth-1-back", "01-worth-1-face"]


def test_the_summary_names_each_piles_sheets_for_a_copy_shop(tmp_path):
    text = "title: T\npiles: {gear: {size: mini}}\ncards: [{name: A}, {name: B, pile: gear}]\nprint: {shop: copy-shop}"
    said = run("build", write(tmp_path / "t.yaml", text), "--only", "press", "-o", tmp_path / "out").stdout
    assert re.findall(r"^  (\S*imposed.pdf) ", said, re.M) == ["t-imposed.pdf", "t-gear-imposed.pdf"]


def test_a_pile_in_the_size_that_the_shops_warning_gives_is_ordered(tmp_path):
    text = (
        "title: T\npiles: {gear: {size: %s}}\ncards: [{name: A}, {name: B, pile: gear}]\nprint: {shop: drivethrucards}"
    )
    (warning,) = problems(report("check", write(tmp_path / "t.yaml", text % "mini")), "size-differs")
    path = write(tmp_path / "t.yaml", text % re.search(r"`size: (.*)`", warning["hint"])[1])
    assert problems(report("check", path)) == [] and "Upload t-gear-press.pdf" in order_in(build(path, "press"))


def test_tokens_of_several_shapes_have_their_own_headings_and_one_file_to_print(tmp_path):
    text = "title: T\ntokens: [{value: 1}, {value: 5, shape: hexagon}]\nprint: {shop: drivethrucards}"
    order = order_in(build(write(tmp_path / "t.yaml", text), "press"))
    assert "- Tokens, 19 mm across" in order and "- Hexagonal tokens, 19 mm across" in order
    assert "19 mm across the flats" in order and order.count("Print t-tokens.pdf") == 1


def test_a_token_with_no_value_is_known_by_its_picture(tmp_path):
    text = "title: T\ntokens: [{picture: icons/flask.svg, count: 3}]\nprint: {shop: thegamecrafter}"
    assert '- Token "flask.svg": quantity 3' in order_in(build(write(tmp_path / "t.yaml", text), "press"))
