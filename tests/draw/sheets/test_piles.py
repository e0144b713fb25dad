"""Circles, hexagons and boards on home sheets, read back from the PDF."""

import math
from itertools import combinations

import numpy
import pdfplumber
import pytest

from tests.draw.sheets.test_imposition import BACK, FRONT
from tests.helpers import DECKS, MM, build, page_image, report, write

PILES = """
piles:
  wide: {size: 250mm x 60mm}
  tiles: {shape: hexagon, size: 40mm}
  discs: {shape: circle, size: 40mm}
  same: {}
  more: {shape: hexagon, size: 40mm}
  board: {size: 300mm x 290mm}
"""


def sheets_of(folder, cards, printing, front=FRONT, back=BACK):
    write(folder / "front.yaml", front)
    write(folder / "rear.yaml", back)
    deck = f"title: T\nlayout: front.yaml\nback: rear.yaml\nprint: {{{printing}}}{PILES}cards: [{', '.join(cards)}]\n"
    return build(write(folder / "t.yaml", deck), "sheets") / "t-sheets.pdf"


def letters(page):
    """Each card's letter, with its middle in mm and the way that its top points."""
    found = [c for c in page.chars if "\u0400" < c["text"] < "\u0500"]
    return [
        (c["text"], (c["x0"] + c["x1"]) / 2 / MM, (c["top"] + c["bottom"]) / 2 / MM, *numpy.sign(c["matrix"][2:4]))
        for c in found
    ]


@pytest.mark.parametrize(
    ("sides", "flip", "over_top"),
    [
        ("duplex", "long-edge", False),
        ("duplex", "short-edge", True),
        ("manual", "short-edge", True),
        ("fold", "", True),
    ],
)
def test_every_piles_backs_lie_behind_their_fronts_the_same_way_up(tmp_path, sides, flip, over_top):
    piles = ["", "same", "wide", "tiles", "tiles", "tiles", "tiles", "tiles", "more", "discs", "discs"]
    cards = [f"{{name: {chr(0x410 + n)}, rear: {chr(0x430 + n)}, pile: {pile}}}" for n, pile in enumerate(piles)]
    front, back = (layout.replace("5mm", "12mm") for layout in (FRONT, BACK))
    printing = f"sides: {sides}, flip: {flip or 'long-edge'}, orientation: portrait"
    with pdfplumber.open(sheets_of(tmp_path, cards, printing, front, back)) as pdf:
        pages = [letters(page) for page in pdf.pages]
    half = len(pages) // 2
    fronts, backs = {"duplex": (pages[::2], pages[1::2]), "manual": (pages[:half], pages[half:])}.get(
        sides, [pages] * 2
    )
    checked = set()
    for own, behind in zip(fronts, backs, strict=True):
        through = [
            (text, x, 297 - y, right, -up) if over_top else (text, 210 - x, y, -right, up)
            for text, x, y, right, up in behind
        ]
        for name, *place in own:
            if name.isupper() and any(
                other[1:] == pytest.approx(place, abs=0.05) for other in through if other[0] == name.lower()
            ):
                checked.add(name)
    assert len(checked) == len(piles)


@pytest.mark.parametrize(
    ("cards", "captions"),
    [
        (["{count: 4, name: A, rear: a}", "{count: 5, name: B, rear: a, pile: same}"], ["1 of 1, fronts · same"]),
        # Together, their two backs would need bleed, and so a third sheet.
        (
            ["{count: 9, name: A, rear: a}", "{count: 9, name: B, rear: b, pile: same}"],
            ["1 of 2, fronts", "2 of 2, fronts · same"],
        ),
    ],
)
def test_piles_of_one_size_share_sheets_if_that_saves_paper(tmp_path, cards, captions):
    with pdfplumber.open(sheets_of(tmp_path, cards, "")) as pdf:
        assert [page.extract_text().partition("Sheet ")[2] for page in pdf.pages[::2]] == captions


def test_a_small_pile_goes_in_the_room_left_on_any_earlier_sheet(tmp_path):
    cards = ["{name: A}", "{name: B, pile: wide, count: 3}", "{name: C, pile: discs}"]
    with pdfplumber.open(sheets_of(tmp_path, cards, "sides: single", FRONT.replace("5mm", "12mm"))) as pdf:
        captions = [page.extract_text().partition("Sheet ")[2] for page in pdf.pages]
    assert captions == ["1 of 2, fronts · discs", "2 of 2, fronts · wide"]


def test_hexagons_share_straight_cuts_that_cross_no_tile(tmp_path):
    centred = "background: teal\nparts:\n  a: {shape: rectangle, left: centre, width: 2mm, top: centre, height: 2mm}\n"
    sheets = sheets_of(tmp_path, ["{pile: tiles, count: 14}"], "sides: single", centred, centred)
    with pdfplumber.open(sheets) as pdf:
        (page,) = pdf.pages
        dots = [one for one in (*page.rects, *page.curves) if abs(one["width"] / MM - 2) < 0.01]
        middles = numpy.array([(one["x0"] / MM + 1, one["top"] / MM + 1) for one in dots])
        cuts = [numpy.array(line["pts"]) / MM for line in page.lines if line["stroking_color"][0] > 0.5]
    edges = numpy.zeros(14)
    for start, end in cuts:
        along = (end - start) / math.dist(start, end)
        distances = abs((middles - start) @ (along[1], -along[0]))
        assert distances.min() == pytest.approx(20, abs=0.01)
        edges += distances < 20.01
    assert list(edges) == [6] * 14 and len(cuts) < 14 * 6 / 4
    assert min(math.dist(*pair) for pair in combinations(middles, 2)) == pytest.approx(46.19, abs=0.01)


@pytest.mark.parametrize("flip", ["long-edge", "short-edge"])
def test_a_large_board_is_in_overlapping_parts_with_its_back_behind_them(tmp_path, flip):
    front, back = (
        f"parts:\n  a: {{shape: rectangle, fill: '#00ff00', {side}: 10mm, width: 200mm, top: 10mm, height: 200mm}}\n"
        for side in ("left", "right")
    )
    sheets = sheets_of(tmp_path, ["{pile: board}"], f"flip: {flip}", front, back)
    with pdfplumber.open(sheets) as pdf:
        assert [f"Part {n} of 4" in page.extract_text() for n, page in enumerate(pdf.pages[::2], 1)] == [True] * 4
    green = [numpy.all(numpy.asarray(page_image(sheets, n, dpi=50.8)) == (0, 255, 0), axis=2) for n in range(8)]
    for front, back in zip(green[::2], green[1::2], strict=True):
        assert (front != numpy.flip(back, axis=1 if flip == "long-edge" else 0)).mean() < 0.02
    # The square is whole, and 10 mm of it and two bleeds are printed twice each way.
    assert sum(back.sum() for back in green[1::2]) / 4 == pytest.approx(213**2, rel=0.02)


def test_the_example_has_no_warnings_and_says_that_its_board_is_in_parts():
    found = report("check", DECKS / "island/deck.yaml")["problems"]
    assert {one["severity"] for one in found} == {"note"} and "in-parts" in [one["code"] for one in found]
