from itertools import combinations

import numpy
import pdfplumber
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from deckgen.base.problems import BadInput
from deckgen.base.units import PAPER_SIZES, Size
from deckgen.draw.sheets.imposition import behind, plan_grid
from deckgen.model.settings import PrintSettings
from tests.helpers import MM, build, page_image, page_texts, problems, report, write

# The letter is off-centre both ways, so a mirrored or upside-down card shows.
FRONT = "background: teal\nparts:\n  a: {text: $name, left: 5mm, width: 10mm, top: 5mm, height: 10mm}\n"
BACK = "background: pink\nparts:\n  a: {text: $rear, right: 5mm, width: 10mm, top: 5mm, height: 10mm}\n"


def sheets_of(folder, count, printing="", size="poker", same_backs=False):
    write(folder / "front.yaml", FRONT)
    write(folder / "rear.yaml", BACK)
    cards = "".join(
        f"  - {{name: {chr(0x410 + n)}, rear: {chr(0x430 + n * (not same_backs))}}}\n" for n in range(count)
    )
    deck = f"title: T\nsize: {size}\nlayout: front.yaml\nback: rear.yaml\nprint: {{{printing}}}\ncards:\n{cards}"
    return build(write(folder / "t.yaml", deck), "sheets") / "t-sheets.pdf"


def letters(page):
    """Each card's letter: its middle in mm, and whether it is upright."""
    return {
        c["text"]: ((c["x0"] + c["x1"]) / 2 / MM, (c["top"] + c["bottom"]) / 2 / MM, c["matrix"][0] > 0)
        for c in page.chars
        if c["text"] > "\u0400"
    }


def marks(page):
    """Cut marks, as the x of each upright one and the y of each level one."""
    found = [line for line in page.lines if abs(max(line["width"], line["height"]) / MM - 3) < 0.01]
    across = sorted({round(line["x0"] / MM, 2) for line in found if line["width"] < 0.01})
    return across, sorted({round(line["top"] / MM, 2) for line in found if line["height"] < 0.01}), found


@pytest.mark.parametrize(("count", "sheets"), [(8, 1), (9, 1), (10, 2), (18, 2)])
def test_no_sheet_is_blank(tmp_path, count, sheets):
    with pdfplumber.open(sheets_of(tmp_path, count, "sides: single")) as pdf:
        assert [len(letters(page)) for page in pdf.pages] == [min(9, count - 9 * n) for n in range(sheets)]


def test_a_row_that_fits_exactly_loses_no_column(tmp_path):
    with pdfplumber.open(sheets_of(tmp_path, 9, "sides: single, margin: 5.25mm")) as pdf:
        assert len(pdf.pages) == 1


@pytest.mark.parametrize("gap", ["0mm", "4mm"])
@pytest.mark.parametrize("flip", ["long-edge", "short-edge"])
@pytest.mark.parametrize("orientation", ["portrait", "landscape"])
def test_each_back_lies_behind_its_front_the_same_way_up(tmp_path, orientation, flip, gap):
    with pdfplumber.open(sheets_of(tmp_path, 4, f"orientation: {orientation}, flip: {flip}, gap: {gap}")) as pdf:
        fronts, backs = map(letters, pdf.pages)
        width, height = pdf.pages[0].width / MM, pdf.pages[0].height / MM
    assert (width > height) == (orientation == "landscape")
    about_upright_edge = (height > width) == (flip == "long-edge")
    for name, (x, y, _) in fronts.items():
        back_x, back_y, upright = backs[name.lower()]
        seen_through = (width - back_x, back_y) if about_upright_edge else (back_x, height - back_y)
        assert seen_through == pytest.approx((x, y), abs=0.02)
        assert upright == about_upright_edge


def test_a_folded_sheet_brings_each_back_behind_its_front(tmp_path):
    with pdfplumber.open(sheets_of(tmp_path, 5, "sides: fold")) as pdf:
        assert [len(letters(page)) for page in pdf.pages] == [8, 2]
        found, height = letters(pdf.pages[0]), pdf.pages[0].height / MM
    for name in "АБВГ":
        x, y, upright = found[name.lower()]
        assert (x, height - y) == pytest.approx(found[name][:2], abs=0.02) and not upright


@pytest.mark.parametrize("same_backs", [True, False])
def test_a_folded_sheet_has_a_mark_at_both_ends_of_each_cut(tmp_path, same_backs):
    with pdfplumber.open(sheets_of(tmp_path, 4, "sides: fold", same_backs=same_backs)) as pdf:
        (page,) = pdf.pages
        across, _, _ = marks(page)
        at_fold = [
            line for line in page.lines if line["height"] / MM > 1.4 and abs(line["bottom"] - page.height / 2) < 0.01
        ]
    assert len(across) >= 5 and sorted(round(line["x0"] / MM, 2) for line in at_fold) == across


def test_manual_duplex_has_all_fronts_then_all_backs(tmp_path):
    texts = page_texts(sheets_of(tmp_path, 10, "sides: manual", same_backs=True))
    captions = [text[text.index("Sheet") :] for text in texts]
    assert captions == [f"Sheet {n} of 2, {side}" for side in ("fronts", "backs") for n in (1, 2)]


def test_a_part_filled_sheet_has_marks_on_every_trim_line_and_none_on_a_card(tmp_path):
    with pdfplumber.open(sheets_of(tmp_path, 5, same_backs=True)) as pdf:
        (across, down, found), (back_across, back_down, _) = map(marks, pdf.pages)
    assert across == [9.75, 73.25, 136.75, 200.25] and down == [15.15, 104.05, 192.95]
    assert sorted(round(210 - x, 2) for x in back_across) == across and back_down == down
    for line in found:
        x, y = (line["x0"] + line["x1"]) / 2 / MM, (line["top"] + line["bottom"]) / 2 / MM
        assert not (8.25 < x < 201.75 and 13.65 < y < 194.45)


@pytest.mark.parametrize("flip", ["long-edge", "short-edge"])
def test_the_bleed_round_a_block_lies_behind_the_fronts(tmp_path, flip):
    sheets = sheets_of(tmp_path, 5, f"flip: {flip}", same_backs=True)
    front, back = (numpy.ptp(numpy.asarray(page_image(sheets, index, dpi=127)), axis=2) > 40 for index in (0, 1))
    assert front.sum() / 25 == pytest.approx(193.5 * 91.9 + 130 * 88.9, rel=0.01)
    assert (front != numpy.flip(back, axis=1 if flip == "long-edge" else 0)).mean() < 0.004


def test_back_offset_moves_only_the_backs(tmp_path):
    with (
        pdfplumber.open(sheets_of(tmp_path / "a", 2)) as plain,
        pdfplumber.open(sheets_of(tmp_path / "b", 2, "back_offset: [3mm, -1mm]")) as moved,
    ):
        assert letters(moved.pages[0]) == letters(plain.pages[0])
        for name, (x, y, _) in letters(plain.pages[1]).items():
            assert letters(moved.pages[1])[name][:2] == pytest.approx((x + 3, y - 1), abs=0.01)


def test_large_cards_are_never_scaled(tmp_path):
    with pdfplumber.open(sheets_of(tmp_path, 5, "sides: single", size="3.5in x 5in")) as pdf:
        assert [len(letters(page)) for page in pdf.pages] == [4, 1]
        across, down, _ = marks(pdf.pages[0])
    assert numpy.diff(across) == pytest.approx([88.9] * 2) and numpy.diff(down) == pytest.approx([127] * 2)
    found = report("check", write(tmp_path / "big.yaml", "title: T\nsize: 300mm x 300mm\ncards: [{name: A}]\n"))
    (problem,) = problems(found, "card-too-large")
    assert problem["line"] == 2 and "300 x 300 mm" in problem["message"] and "210 x 297 mm" in problem["message"]


@pytest.mark.parametrize(
    ("orientation", "width", "is_offered"), [("auto", 300, False), ("portrait", 300, False), ("portrait", 250, True)]
)
def test_auto_orientation_is_offered_only_where_it_would_help(tmp_path, orientation, width, is_offered):
    deck = f"title: T\nsize: {width}mm x 100mm\ncards: [{{name: A}}]\nprint: {{orientation: {orientation}}}\n"
    hints = [one["hint"] for one in problems(report("check", write(tmp_path / "big.yaml", deck)), "card-too-large")]
    assert ["orientation" in hint for hint in hints] == [is_offered]


def test_letter_is_landscape_with_a_true_ruler(tmp_path):
    with pdfplumber.open(sheets_of(tmp_path, 9, "paper: letter", same_backs=True)) as pdf:
        page = pdf.pages[0]
        assert (round(page.width), round(page.height), len(letters(page))) == (792, 612, 8)
        assert max(line["width"] for line in page.lines) / MM == pytest.approx(50, abs=0.01)
        assert "50 mm: print at 100%" in page.extract_text()


def test_tokens_go_through_the_printer_the_same_way_round_as_the_cards(tmp_path):
    deck = write(tmp_path / "t.yaml", "title: T\ncards: [{name: A}]\ntokens: [{value: 1}]\nprint: {paper: letter}\n")
    assert page_image(build(deck, "tokens") / "t-tokens.pdf", dpi=72).size == (792, 612)


lengths = st.integers(0, 100).map(lambda tenths: tenths / 10)


@given(
    st.builds(Size, st.floats(20, 200), st.floats(20, 200)),
    st.builds(
        PrintSettings,
        paper=st.sampled_from(list(PAPER_SIZES.values())),
        sides=st.sampled_from(["duplex", "fold"]),
        flip=st.sampled_from(["long-edge", "short-edge"]),
        orientation=st.sampled_from(["auto", "portrait", "landscape"]),
        margin=lengths,
        gap=lengths,
        sheet_bleed=st.none() | lengths,
    ),
    st.booleans(),
)
def test_any_grid_is_true_size_inside_the_margins_and_flips_onto_itself(card, settings, backs_differ):
    try:
        grid = plan_grid(card, settings, True, backs_differ)
    except BadInput:
        assume(False)
    fronts = grid.slots
    backs = [behind(front, grid.paper, settings) for front in fronts]
    edge = settings.margin + 3 + grid.outer_bleed - 1e-3
    for box in fronts + backs:
        assert (box.width, box.height) == card
        assert min(box.x, box.y, grid.paper.width - box.right, grid.paper.height - box.bottom) >= edge
    for one, other in combinations((fronts + backs if grid.folded else fronts)[-30:], 2):
        assert (
            max(one.x - other.right, other.x - one.right, one.y - other.bottom, other.y - one.bottom)
            >= 2 * grid.bleed - 1e-6
        )
    for front, back in zip(fronts, backs, strict=True):
        assert behind(back, grid.paper, settings) == pytest.approx(front)
    assert (grid.columns + 1) * (card.width + grid.spacing) - grid.spacing > grid.paper.width - 2 * edge - 0.01


@pytest.mark.parametrize(
    ("size", "printing", "ruler"),
    [
        ("poker", "sides: fold", 50),
        ("poker", "back_offset: [0mm, 1mm]", 50),
        ("mini", "sides: single", 40),
        ("mini", "paper: letter", 40),
        ("20mm x 21.4mm", "sides: single", 50),
    ],
)
def test_no_cut_mark_crosses_the_footer_of_a_full_sheet(tmp_path, size, printing, ruler):
    count = 18 if size.isalpha() else 120
    backs = f"[{{count: 1, back: none}}, {{count: {count - 1}}}]"
    write(
        tmp_path / "plain.yaml",
        "background: teal\nparts: {a: {shape: star, left: 9mm, top: 9mm, width: 2mm, height: 2mm}}",
    )
    text = f"title: T\nsize: {size}\nlayout: plain.yaml\nback: plain.yaml\nprint: {{{printing}}}\ncards: {backs}\n"
    with pdfplumber.open(build(write(tmp_path / "t.yaml", text), "sheets") / "t-sheets.pdf") as pdf:
        for page in pdf.pages[:2]:
            scale = [line for line in page.lines if line["linewidth"] > page.lines[0]["linewidth"] * 1.2]
            cuts = [line for line in page.lines if line not in scale]
            assert [(a, b) for a in (*page.chars, *scale) for b in cuts if overlap(a, b)] == []
        first = pdf.pages[0]
        assert f"{ruler} mm: print at 100% (actual size). Sheet 1 of" in " ".join(first.extract_text().split())
        assert any(line["width"] / MM == pytest.approx(ruler, abs=0.01) for line in first.lines)


def overlap(a, b):
    return a["x0"] <= b["x1"] and b["x0"] <= a["x1"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]
