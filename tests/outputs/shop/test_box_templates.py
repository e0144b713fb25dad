"""Boxes on a shop's own template, and the other extras as images."""

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from tests.export.press.pdfx import broken_rules
from tests.helpers import MM, build, open_text, problems, report, run, write
from tests.outputs.shop.decks import game, game_with_short_rules, named_to_send, order_in, sizes_in

# The Game Crafter's figures, in pixels: the image, the walls' five edges, and the lid's top down to the bottom's foot.
TEMPLATES = {
    36: ((2100, 1800), (37.5, 202.5, 960.8, 1125.8, 1884.2), (186.1, 351.1, 1409.5, 1574.5)),
    54: ((2325, 1950), (36.5, 279.5, 1037.8, 1280.8, 2039.1), (186.5, 429.5, 1487.8, 1730.8)),
    72: ((2550, 1950), (37.5, 361.5, 1119.8, 1443.8, 2202.2), (188.5, 512.5, 1570.9, 1894.9)),
    90: ((2775, 2100), (36.7, 441.7, 1200, 1605, 2363.3), (190.8, 595.8, 1654.2, 2059.2)),
    108: ((3075, 2250), (75, 555, 1313.3, 1793.3, 2551.7), (190.8, 670.8, 1729.2, 2209.2)),
}
SAFE, CREASE, NOTCH = 37, 120, 69
OWN = """
    box_templates:
      - title: Small tuck
        holds: 40
        sheet: 180mm x 150mm
        back: [5mm, 30mm, 65mm, 90mm]
        left: [70mm, 30mm, 16mm, 90mm]
        front: [86mm, 30mm, 65mm, 90mm]
        right: [151mm, 30mm, 16mm, 90mm]
        lid: [5mm, 14mm, 65mm, 16mm]
        bottom: [86mm, 120mm, 65mm, 16mm]
        upside_down: [lid]
        safe_margin: 4mm
"""


def boxed(folder, count, printing, more=""):
    top = "title: Quizzy Jumps\nsubtitle: Lab 2026\nblurb: Guess first\ndedication: For Peggy\n"
    cards = f"cards: [{{name: A, count: {count}}}]\n"
    return write(folder / "box.yaml", f"{top}{more}\n{cards}print:\n    shop_extras: yes\n    {printing}\n")


def letters(path):
    """Each with the box round its ink in points from the top left, and the way that it runs: right is (1, 0)."""
    with pypdfium2.PdfDocument(path) as pdf, open_text(path) as plumbed:
        height, text = pdf[0].get_height(), pdf[0].get_textpage()
        boxes = [(text.get_text_range(index, 1), text.get_charbox(index)) for index in range(text.count_chars())]
        ways = plumbed.pages[0].chars
        for letter, (left, foot, right, top) in boxes:
            if letter.strip():
                nearest = min(ways, key=lambda one: abs(one["x0"] - left) + abs(one["y0"] - foot))
                way = np.array(nearest["matrix"][:2]) * (1, -1)
                yield letter, (left, height - top, right, height - foot), tuple(np.round(way / np.hypot(*way)))


def read_panels(path, safe_areas, unit):
    """The text and its directions in each panel. Every letter must lie in one of the `safe_areas`."""
    found = {name: ["", set()] for name in safe_areas}
    for letter, box, way in letters(path):
        left, top, right, foot = (side / unit for side in box)
        inside = [n for n, (a, b, c, d) in safe_areas.items() if a <= left and b <= top and right <= c and foot <= d]
        assert inside, (letter, left, top, right, foot)
        found[inside[0]][0] += letter
        found[inside[0]][1].add(way)
    return found


@pytest.mark.parametrize("holds", TEMPLATES)
def test_each_panel_is_upright_and_its_text_inside_the_safe_lines(tmp_path, holds):
    pixels, x, y = TEMPLATES[holds]
    panels = {name: (x[n], y[1], x[n + 1], y[2]) for n, name in enumerate(("left", "front", "right", "back"))}
    panels |= {"lid": (x[1], y[0], x[2], y[1]), "bottom": (x[1], y[2], x[2], y[3])}
    panels |= {"second": (x[3], y[2], x[4], y[3])} if holds >= 72 else {}
    lower = {"front": CREASE, "back": NOTCH}
    safe = {n: (a + SAFE, b + SAFE + lower.get(n, 0), c - SAFE, d - SAFE) for n, (a, b, c, d) in panels.items()}

    # Text can be read from the same box as a PDF, which the image is then shown to match.
    pdf = (
        build(boxed(tmp_path / "pdf", holds, "shop: thegamecrafter\n    delivers: pdf"), "press") / "box-box-press.pdf"
    )
    found = read_panels(pdf, safe, 72 / 300)
    wanted = {"back": "Guessfirst", "bottom": "ForPeggy", "second": "ForPeggy"}
    for name, (text, ways) in found.items():
        assert wanted.get(name, "QuizzyJumps") in text
        assert ways == ({(0, 1)} if name in ("left", "right") else {(1, 0)})

    (image,) = (build(boxed(tmp_path, holds, "shop: thegamecrafter"), "images") / "images/box").iterdir()
    with Image.open(image) as png, pypdfium2.PdfDocument(pdf) as document:
        assert (png.size, png.mode, image.name) == (pixels, "RGB", f"poker-tuck-box-{holds}-cards.png")
        drawn = document[0].render(scale=300 / 72).to_pil().convert("RGB").resize(png.size)
        assert np.abs(np.asarray(png.reduce(4), int) - np.asarray(drawn.reduce(4), int)).mean() < 1.5
        sheet = np.asarray(png)
        assert all(edge.min(axis=1).max() < 250 for edge in (sheet[0], sheet[-1], sheet[:, 0], sheet[:, -1]))


@pytest.mark.parametrize("based_on", ["lab2024", "llama"])
def test_the_shipped_boxes_keep_their_text_inside_the_safe_lines(tmp_path, based_on):
    _, x, y = TEMPLATES[72]  # their cards alone would go in the box for 54, or nearly
    walls = {
        n: (x[n] + SAFE, y[1] + SAFE + {1: CREASE, 3: NOTCH}.get(n, 0), x[n + 1] - SAFE, y[2] - SAFE) for n in range(4)
    }
    ends = {(n, m): (x[n] + SAFE, y[m] + SAFE, x[n + 1] - SAFE, y[m + 1] - SAFE) for n, m in ((1, 0), (1, 2), (3, 2))}
    out = build(
        game_with_short_rules(tmp_path, "shop: thegamecrafter, delivers: pdf, shop_extras: yes", based_on), "press"
    )
    assert all(text for text, _ in read_panels(out / "game-box-press.pdf", walls | ends, 72 / 300).values())


def test_the_game_crafter_gets_only_images_in_its_own_sizes(tmp_path):
    path = game(tmp_path, "shop: thegamecrafter, shop_extras: yes", "llama")
    result = run("build", path, "--only", "press,images", "--strict", "-o", tmp_path / "out")
    out, order = tmp_path / "out", order_in(tmp_path / "out")
    assert named_to_send(result) == ["fronts", "backs", "tokens", "booklet", "box"]
    assert ".pdf" not in order and "Poker Tuck Box (72 cards)" in order

    assert set(sizes_in(out / "images/booklet").values()) == {(825, 1125)} and len(
        sizes_in(out / "images/booklet")
    ) in (8, 12, 16, 20)
    assert sizes_in(out / "images/tokens") == {
        f"{name}-{side}": (pixels, pixels)
        for name, pixels in (("01-worth-1", 300), ("02-worth-10", 375))
        for side in ("face", "back")
    }


def test_what_the_shop_does_not_sell_is_said(tmp_path):
    found = report("check", boxed(tmp_path, 109, "shop: thegamecrafter", "tokens: [{value: 1, size: 40mm}]"))
    said = {one["code"]: one["message"] for one in problems(found)}
    assert "the largest is for 108" in said["no-box-fits"] and "25.4 mm across" in said["token-resized"]
    (warning,) = problems(report("check", boxed(tmp_path, 20, "shop: thegamecrafter", "size: mini")))
    assert warning["code"] == "no-box-fits" and "44.45 x 63.5 mm" in warning["message"]


@pytest.mark.parametrize(
    ("size", "box", "pixels"),
    [("bridge", 54, (2175, 1800)), ("tarot", 40, (2325, 2025)), ("square", 48, (2850, 1800))],
)
def test_other_cards_get_the_box_that_is_made_for_them(tmp_path, size, box, pixels):
    out = build(boxed(tmp_path, 1, "shop: thegamecrafter", f"size: {size}"), "images")
    assert sizes_in(out / "images/box") == {f"{size}-tuck-box-{box}-cards": pixels}


def test_makeplayingcards_gets_each_panel_with_bleed(tmp_path):
    found = report("build", boxed(tmp_path, 55, "shop: makeplayingcards"), "--only", "images", "-o", tmp_path)
    assert problems(found, "no-box-template")
    sizes = sizes_in(tmp_path / "images/box")
    wall, side, end = (840, 1140), (337, 1140), (840, 337)  # 65 x 90.4 x 22.4 mm, and 36 pixels all round
    assert sizes == {"front": wall, "back": wall, "left": side, "right": side, "lid": end, "bottom": end}


def test_a_user_can_add_their_shops_box(tmp_path):
    out = build(boxed(tmp_path, 30, OWN.strip()), "press", "--strict")
    assert broken_rules(out / "box-box-press.pdf") == set() and "Product: Small tuck" in order_in(out)
    safe = {"back": (9, 34, 66, 116), "left": (74, 34, 82, 116), "front": (90, 34, 147, 116)}
    safe |= {"right": (155, 34, 163, 116), "lid": (9, 18, 66, 26), "bottom": (90, 124, 147, 132)}
    found = read_panels(out / "box-box-press.pdf", safe, MM)
    assert found["lid"][1] == {(-1, 0)} and found["front"][1] == {(1, 0)} and "Guessfirst" in found["back"][0]
    with open_text(out / "box-box-press.pdf") as pdf:
        assert (pdf.pages[0].width / MM, pdf.pages[0].height / MM) == pytest.approx((180, 150))


@pytest.mark.parametrize(("count", "has_own_box"), [(30, False), (50, True)])
def test_tokens_go_in_a_bag_only_when_they_get_no_box(tmp_path, count, has_own_box):
    order = order_in(build(boxed(tmp_path, count, OWN.strip(), "tokens: [{value: 1}]"), "press"))
    assert ("Token box" in order, "Not in this box: the tokens" in order) == (has_own_box, not has_own_box)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[151mm, 30mm", "[171mm, 30mm", "`right` runs off the template"),
        ("[151mm, 30mm", "[141mm, 30mm", "`front` and `right` overlap"),
        ("holds: 40", "holds:", "has no `holds`"),
        ("[70mm, 30mm, 16mm, 90mm]", "[70mm, 30mm]", "needs 4 values"),
        ("180mm x", "180 x", "has no unit"),
        ("safe_margin: 4mm", "safe_margin: 9mm", "no room"),
    ],
)
def test_a_mistake_in_a_template_is_named_at_its_line(tmp_path, old, new, said):
    (error,) = problems(report("check", boxed(tmp_path, 30, OWN.strip().replace(old, new))))
    assert error["severity"] == "error" and said in error["message"] and error["line"] > 9
