"""A copy shop's sheets."""

import re
from itertools import pairwise

import numpy as np
import pytest

from tests.export.press.decks import deck
from tests.export.press.pdfx import broken_rules
from tests.export.press.plates import most_ink, needs_ghostscript
from tests.helpers import MM, build, open_text, page_image, problems, report, run
from tests.outputs.shop.decks import game, named_to_send, order_in

LETTERS = "ABCDEFGHIJKLMNOPQRST"
CARDS = [f"{{name: {letter}, rear: {letter.lower()}, colour: red}}" for letter in LETTERS]


def cuts_in(order):
    return [[float(cut) for cut in cuts.split(", ")] for cuts in re.findall(r"Cuts from the \w+ edge: (.+) mm", order)]


def cards_on(page, across, down, mirrored):
    """Each card's letter by its place between the cuts, and the way to its head; as seen from the sheet's front."""
    found = {}
    for char in page.chars:
        x, y = (char["x0"] + char["x1"]) / 2 / MM, (char["top"] + char["bottom"]) / 2 / MM
        head = np.sign(np.round(char["matrix"][2:4], 3)) * (-1 if mirrored else 1, 1)
        place = np.searchsorted(across, page.width / MM - x if mirrored else x), np.searchsorted(down, y)
        if place[0] % 2 and place[1] % 2:
            found[place] = char["text"], tuple(head)
    return found


@pytest.mark.parametrize(
    ("flags", "size", "sheet", "each"),
    [
        ((), "poker", (320, 450), 18),
        (("--paper", "12x18"), "poker", (304.8, 457.2), 18),
        (("--paper", "sra3"), "square", (320, 450), 12),
        (("--paper", "letter"), "tarot", (320, 450), 10),
    ],
)
def test_each_back_is_behind_its_front_and_the_same_way_up(tmp_path, flags, size, sheet, each):
    out = build(deck(tmp_path, CARDS, "shop: copy-shop, sets: 7", f"size: {size}"), "press", *flags)
    path, order, seen = out / "trial-imposed.pdf", order_in(out), ""
    assert broken_rules(path) == set() and f"2 for each set, 14 in all, with up to {each} cards" in order
    with open_text(path) as pdf:
        assert len(pdf.pages) == 4 and (pdf.pages[0].width / MM, pdf.pages[0].height / MM) == pytest.approx(sheet)
        for front, back in zip(pdf.pages[::2], pdf.pages[1::2], strict=True):
            fronts = cards_on(front, *cuts_in(order), mirrored=False)
            behind = {place: (letter.lower(), head) for place, (letter, head) in fronts.items()}
            assert cards_on(back, *cuts_in(order), mirrored=True) == behind
            seen += "".join(letter for letter, _ in fronts.values())
    assert seen == LETTERS


def test_every_card_has_its_bleed_and_every_cut_its_marks(tmp_path):
    out = build(deck(tmp_path, CARDS, "shop: copy-shop"), "press", "--paper", "12x18")
    across, down = cuts_in(order_in(out))
    assert [b - a for a, b in pairwise(across)] == pytest.approx([88.9, 6, 88.9, 6, 88.9])
    fronts, backs = (np.asarray(page_image(out / "trial-imposed.pdf", n, 254).convert("L")) < 235 for n in (0, 1))

    def pixel(length):
        return round(length * 10)

    assert fronts[pixel(down[0] - 2.8) : pixel(down[0]), pixel(across[0] - 2.8) : pixel(across[-1] + 2.8)].all()
    for ink in (fronts, backs):
        assert not (ink[:44].any() or ink[-44:].any() or ink[:, :44].any() or ink[:, -44:].any())
        for line, cuts in ((ink[pixel(down[0] - 5)], across), (ink[:, pixel(across[0] - 5)], down)):
            marked = line[100:-100].nonzero()[0] + 100
            assert all(min(abs(marked - pixel(cut))) <= 2 for cut in cuts) and len(marked) <= 3 * len(cuts)
        assert all(ink[y - 2 : y + 2, x - 2 : x + 2].any() for x in (65, -65) for y in (65, -65))


def test_cards_with_no_backs_make_one_sided_sheets(tmp_path):
    out = build(deck(tmp_path, ["{name: A, back: none, count: 19}"], "shop: copy-shop"), "press")
    assert "Printing: one-sided" in order_in(out) and "(2 pages)" in order_in(out)


def test_a_card_too_large_for_the_sheet_is_an_error(tmp_path):
    found = report("build", deck(tmp_path, CARDS[:1], "shop: copy-shop", "size: 310mm x 440mm"), "--only", "press")
    assert not found["ok"] and "320 x 450 mm sheet" in problems(found, "card-too-large")[0]["message"]


@needs_ghostscript
def test_the_lab_deck_fills_three_sheets_inside_the_ink_limit(tmp_path):
    result = run("build", game(tmp_path, "shop: copy-shop"), "--only", "press", "--strict", "-o", tmp_path)
    assert named_to_send(result) == ["game-imposed.pdf"] and "(6 pages)" in order_in(tmp_path)
    assert broken_rules(tmp_path / "game-imposed.pdf") == set()
    assert most_ink(tmp_path / "game-imposed.pdf", 50, [3, 6]) <= 300


def test_the_booklet_keeps_its_size_on_large_paper(tmp_path):
    out = build(game(tmp_path, "paper: sra3", "llama"), "rulebook")
    with open_text(out / "game-booklet.pdf") as booklet, open_text(out / "game-rulebook.pdf") as book:
        sizes = [max(char["size"] for char in pdf.pages[0].chars if char["upright"]) for pdf in (booklet, book)]
    assert sizes[0] == pytest.approx(sizes[1], rel=0.01)
