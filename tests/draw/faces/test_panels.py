"""Boxes and covers are layouts, and the parts of the language that they need."""

import numpy as np
import pytest
import zxingcpp

from tests.draw.cards import BLEED, characters, checked, colour_at, copied, in_mm, near, press_of, where
from tests.helpers import build, page_image, problems, report, write

MAGENTA = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4.5" cy="4.5" r="4" fill="#f0f"/></svg>'
)
ACROSS = "left: 6mm, right: 6mm"


def pixels_of(path, colour, index=0):
    return np.count_nonzero(where(page_image(path, index), colour, 9))


def test_a_users_own_llama_reaches_the_box_and_the_covers(tmp_path):
    write(tmp_path / "art/llama.svg", MAGENTA)
    out = build(write(tmp_path / "d.yaml", "based_on: lab2024.yaml\n"), "box,rulebook")
    assert all(pixels_of(out / f"d-{name}.pdf", (255, 0, 255)) > 5000 for name in ("box", "rulebook", "leaflet"))


def test_a_box_and_a_cover_can_be_the_users_own_or_start_from_ours(tmp_path):
    write(tmp_path / "logo.svg", MAGENTA)
    logo = "parts:\n  logo: {picture: logo.svg, left: 3mm, width: 14mm, top: 45%, height: 14mm}\n"
    write(tmp_path / "front.yaml", f"based_on: box-front\n{logo}")
    write(tmp_path / "cover.yaml", f"based_on: cover\n{logo}")
    write(tmp_path / "back.yaml", f'parts:\n  words: {{text: "Ours: $contents", {ACROSS}, top: 20mm, height: 20mm}}\n')
    deck = "based_on: lab2024.yaml\nbox: {front: front.yaml, back: back.yaml}\ncover: cover.yaml\n"
    out = build(write(tmp_path / "d.yaml", deck), "box,rulebook", "--strict")
    assert all(pixels_of(out / f"d-{name}.pdf", (255, 0, 255)) > 1000 for name in ("box", "rulebook"))
    box = copied(out / "d-box.pdf")
    assert "Ours: 54 cards" in box and "3–6" in box and "Mind the spit" not in box


def test_markup_in_a_title_works_everywhere(tmp_path):
    out = build(
        write(tmp_path / "d.yaml", 'based_on: llama.yaml\ntitle: "The *Great* **Game**"\n'),
        "press,box,rulebook,proof",
        "--strict",
    )
    texts = [
        *(copied(out / f"d-{name}.pdf") for name in ("box", "rulebook", "leaflet")),
        (out / "d-order.txt").read_text("utf-8"),
    ]
    assert all("Great" in text and "*" not in text for text in texts)
    assert b"(The Great Game)" in (out / "d-press.pdf").read_bytes()


@pytest.mark.parametrize(
    ("key", "layout", "code"),
    [
        ("box: {front: own.yaml}", f"parts:\n  a: {{text: $blurp, {ACROSS}, top: 9mm, height: 9mm}}", "unknown-field"),
        ("box: {frnt: own.yaml}", "background: red", "unknown-key"),
        ("cover: own.yaml", "background: red", "unused-setting"),
        ("layout: own.yaml", f"parts:\n  a: {{cards: 3, {ACROSS}, top: 9mm, height: 9mm}}", "bad-part"),
    ],
)
def test_mistakes_are_reported(tmp_path, key, layout, code):
    write(tmp_path / "own.yaml", layout)
    deck = write(tmp_path / "d.yaml", f"title: T\ncards: [{{name: A}}]\n{key}\n")
    assert [one["code"] for one in problems(report("check", deck))] == [code]


STACK = f"""
    parts:
      name: {{text: $name, valign: top, {ACROSS}, top: 10mm, height: 30mm}}
      role: {{like: name, text: $role, below: name, gap: 5mm, height: 10mm}}
      text: {{like: role, text: $text, below: role}}
"""


def test_below_follows_the_part_as_drawn_and_closes_up(tmp_path):
    cards = [
        {"name": "N", "role": "R", "text": "T"},
        {"name": "N\nN", "role": "R", "text": "T"},
        {"name": "N", "text": "T"},
        {"text": "T"},
    ]
    press = press_of(tmp_path, cards, STACK)
    full, tall, no_role, alone = (
        {one["text"]: in_mm(one["top"]) for one in characters(press, page)} for page in range(4)
    )
    assert full["R"] - full["N"] == pytest.approx(5 + 2.54, abs=0.1)
    assert tall["T"] - full["T"] == pytest.approx(9 * 1.25 * 25.4 / 72, abs=0.05)
    assert (no_role["T"], alone["T"]) == pytest.approx((full["R"], full["N"]), abs=0.01)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("role: {below: text}", "not an earlier part"),
        ("role: {like: nmae}", "not a part"),
        ("name: {like: text}", "leads back"),
    ],
)
def test_a_part_that_names_the_wrong_part_is_an_error(tmp_path, change, said):
    write(tmp_path / "base.yaml", STACK)
    found = problems(checked(tmp_path, [{"name": "N"}], f"based_on: base.yaml\nparts:\n  {change}\n"), "bad-part")
    assert any(said in one["message"] and one["line"] == 3 for one in found)


def test_an_outline_or_a_plate_makes_text_readable_on_anything(tmp_path):
    layout = f"""
        parts:
          edged: {{text: I, font: display, size: 90pt, colour: white, outline: red, outline_width: 3mm,
                  {ACROSS}, top: 5mm, height: 40mm}}
          plated: {{text: $name, size: 20pt, fill: blue, {ACROSS}, top: 60mm, height: 10mm}}
    """
    assert problems(checked(tmp_path, [{"name": "o o"}], layout)) == []
    press = press_of(tmp_path, [{"name": "o o"}], layout)
    assert copied(press) == "I o o" and min(characters(press)[-1]["non_stroking_color"]) == 1
    assert near(colour_at(press, 31.75, 25), (255, 255, 255)) and near(colour_at(press, 36, 25), (194, 32, 38))
    assert near(colour_at(press, 31.75, 65), (31, 71, 136)) and near(colour_at(press, 10, 65), (255, 255, 255))


def test_a_tile_repeats_into_the_bleed_and_a_turned_part_keeps_its_place(tmp_path):
    write(tmp_path / "dot.svg", MAGENTA)
    layout = """
        parts:
          dots: {picture: dot.svg, tile: 100%, left: 0mm, right: 0mm, top: 10mm, height: 6.35mm}
          spine: {text: $name, turn: 90, size: 20pt, left: 5mm, width: 9mm, top: 20mm, height: 60mm}
          code: {qr: $name, right: 5mm, width: 30mm, top: 40mm, height: 30mm}
    """
    press = press_of(tmp_path, [{"name": "Read downwards"}], layout)
    row = np.asarray(page_image(press, dpi=254))[round((13.175 + BLEED) * 10), :, 1] < 128
    assert np.count_nonzero(np.diff(row.astype(int)) == 1) == 11 and row[0]
    letters = characters(press)
    assert (
        all(4 < in_mm(one["x0"]) < in_mm(one["x1"]) < 15 for one in letters) and letters[0]["top"] < letters[-1]["top"]
    )
    assert [code.text for code in zxingcpp.read_barcodes(page_image(press, dpi=200))] == ["Read downwards"]
