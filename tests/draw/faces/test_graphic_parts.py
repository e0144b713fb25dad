"""Colours, gradients, opacity, shapes, repeats and turned layouts, read back from the pages."""

import json
from itertools import groupby

import numpy as np
import pytest

from tests.draw.cards import BLEED, characters, checked, colour_at, deck_of, images_in, in_mm, near, press_of
from tests.export.press.pdfx import broken_rules
from tests.helpers import build, page_image, page_texts, problems, write

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)
SQUARE = "left: 10mm, top: 10mm, width: 40mm, height: 40mm"
CARD = [{"id": "a"}]
TWO_SQUARES = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
    <rect width="10" height="10" fill="#00f"/><rect width="5" height="10" fill="#f00"/></svg>"""


def parts(*properties):
    return "parts:\n" + "".join(f"  p{index}: {{{own}}}\n" for index, own in enumerate(properties))


def painted(path, index=0):
    """Where the trim of a page is not white, at ten pixels to the millimetre."""
    edge = BLEED * 10
    return np.asarray(page_image(path, index, 254).convert("L"))[edge:-edge, edge:-edge] < 200


def stretches(row):
    """The start and length of each painted stretch, in millimetres."""
    runs = [list(run) for is_painted, run in groupby(range(len(row)), row.__getitem__) if is_painted]
    return [(round(run[0] / 10), round(len(run) / 10)) for run in runs]


@pytest.mark.parametrize("fill", ["hsl(240, 100%, 50%)", '"hsl(240 100% 50%)"', "rgb(0, 0, 255)", "Deep-Sea", "red"])
def test_ways_to_name_a_colour(tmp_path, fill):
    own = 'colours: {deep sea: "#0000ff", red: deep_sea}\n'
    assert colour_at(press_of(tmp_path, CARD, parts(f"shape: circle, fill: {fill}, {SQUARE}"), own), 30, 30) == BLUE


def test_own_colours_reach_cards_groups_and_the_box(tmp_path):
    write(tmp_path / "games/default/theme.yaml", "side_colour: boss\n")
    cards = [{"name": "A", "colour": "boss"}, {"name": "B", "role": "PI"}]
    press = press_of(tmp_path, cards, extra='colours: {boss: "#ff0000"}\ngroups: {PI: boss}\n')
    assert colour_at(press, 31.7, 81, 0) == colour_at(press, 31.7, 81, 1) == RED
    box = page_image(build(tmp_path / "test.yaml", "box") / "test-box.pdf")
    assert sorted(box.getcolors(10**6))[-2][1] == RED


@pytest.mark.parametrize(
    ("colours", "colour", "said"),
    [
        ('{boss: "#ff0000"}', "bos", 'did you mean "boss"?'),
        ("{boss: gren}", "boss", 'did you mean "green"?'),
        ("{none: red}", "red", "choose another name"),
        ("{}", "hsl(0, 200%, 50%)", "hsl(210, 60%, 40%)"),
    ],
)
def test_a_wrong_colour_is_one_error(tmp_path, colours, colour, said):
    (problem,) = problems(checked(tmp_path, [{"name": "A", "colour": colour}], extra=f"colours: {colours}\n"))
    assert said in problem["hint"]


@pytest.mark.parametrize(
    ("way", "start", "end"),
    [("", (30, 10.2), (30, 49.8)), ("across", (10.2, 30), (49.8, 30)), ("radial", (30, 30), (11, 11))],
)
def test_a_gradient_runs_from_its_first_colour_to_its_last(tmp_path, way, start, end):
    layout = parts(f'shape: rectangle, fill: [$first, hsl(240, 100%, 50%)], gradient: "{way}", {SQUARE}')
    press = press_of(tmp_path, [{"first": "#ff0000"}], layout)
    assert near(colour_at(press, *start), RED) and near(colour_at(press, *end), BLUE)


def test_a_background_gradient_spans_the_trim_and_runs_on(tmp_path):
    press = press_of(tmp_path, CARD, 'background: ["#ff0000", "#0000ff"]\n')
    assert near(colour_at(press, 30, -2), RED, 1) and near(colour_at(press, 30, 91), BLUE, 1)
    assert near(colour_at(press, 30, 44.45), (128, 0, 128), 3)


def test_a_faded_picture_does_not_show_through_itself(tmp_path):
    write(tmp_path / "two.svg", TWO_SQUARES)
    press = press_of(tmp_path, CARD, parts(f"picture: two.svg, opacity: 60%, {SQUARE}"))
    assert near(colour_at(press, 20, 30), (255, 102, 102), 2) and near(colour_at(press, 40, 30), (102, 102, 255), 2)


@pytest.mark.parametrize(
    "layout",
    [
        parts(f"text: Words, colour: black, opacity: 15%, {SQUARE}"),
        parts(f"text: Words, fill: black, opacity: 15%, {SQUARE}"),
        parts(f"text: Words, colour: white, fill: [white, white, black], gradient: across, {SQUARE}"),
        parts(f"shape: rectangle, fill: black, opacity: 10%, {SQUARE}", f"text: Words, colour: white, {SQUARE}"),
        parts(
            f"shape: rectangle, fill: [navy, white], {SQUARE}", f"text: Words, colour: white, valign: bottom, {SQUARE}"
        ),
        "turn: 90\n" + parts(f"shape: star, fill: black, {SQUARE}", f"text: Words, colour: black, {SQUARE}"),
    ],
)
def test_the_contrast_check_sees_the_paint_as_it_prints(tmp_path, layout):
    assert [one["code"] for one in problems(checked(tmp_path, CARD, layout))] == ["low-contrast"]


def test_a_thin_veil_does_not_hide_text(tmp_path):
    def said(opacity):
        layout = parts(f"text: Words, {SQUARE}", f"shape: rectangle, fill: red, opacity: {opacity}, {SQUARE}")
        return [one["code"] for one in problems(checked(tmp_path, CARD, layout))]

    assert (said("0.3"), said("90%")) == ([], ["text-hidden"])


EVERYTHING = "turn: 90\nbackground: [cream, pink]\n" + parts(
    "shape: star, fill: [gold, navy], outline: ink, left: 5mm, top: 5mm, width: 20mm, height: 20mm",
    "picture: art/camel.svg, repeat: 2, opacity: 50%, left: 15mm, top: 10mm, width: 30mm, height: 15mm",
    "text: Outlined, colour: white, outline: navy, opacity: 80%, left: 5mm, top: 30mm, width: 40mm, height: 10mm",
    "shape: rectangle, fill: white, right: 5mm, top: 30mm, width: 30mm, height: 20mm",
    "text: Tint, colour: black, opacity: 60%, right: 5mm, top: 30mm, width: 30mm, height: 20mm",
)


def test_the_cmyk_file_is_pdfx_and_looks_like_the_rgb_one(tmp_path):
    cmyk = build(deck_of(tmp_path / "cmyk", CARD, EVERYTHING), "press") / "test-press.pdf"
    assert broken_rules(cmyk) == set()
    flat, drawn = (
        np.asarray(page_image(path).convert("L"), dtype=int) for path in (cmyk, press_of(tmp_path, CARD, EVERYTHING))
    )
    assert (abs(flat - drawn) > 60).mean() < 0.002


def test_faded_text_on_a_flat_colour_stays_type_in_black_ink_alone(tmp_path):
    layout = parts(f"text: Tint, colour: black, opacity: 60%, {SQUARE}")
    press = build(deck_of(tmp_path, CARD, layout), "press") / "test-press.pdf"
    *colours, black = characters(press)[0]["non_stroking_color"]
    assert images_in(press) == [] and colours == [0, 0, 0] and 0.5 < black < 0.85


def test_low_ink_leaves_gradients_white(tmp_path):
    def ink(setting):
        deck = deck_of(tmp_path, CARD, EVERYTHING, f"print: {{low_ink: {setting}}}\n")
        return (np.asarray(page_image(build(deck, "sheets") / "test-sheets.pdf")) < 250).any(axis=2).sum()

    assert ink("yes") < ink("no") / 5


def test_opacity_gradients_and_turns_are_part_of_a_cards_fingerprint(tmp_path):
    changes = [("", ""), ("50%", "51%"), ("80%", "81%"), ("gold, navy", "navy, gold"), ("turn: 90", "turn: 270")]
    hashes = set()
    for old, new in changes:
        manifest = press_of(tmp_path, CARD, EVERYTHING.replace(old, new)).with_name("manifest.json")
        hashes.add(json.loads(manifest.read_text("utf-8"))["cards"][0]["hash"])
    assert len(hashes) == len(changes)


@pytest.mark.parametrize(
    ("shape", "share"), [("polygon, sides: 4", 0.5), ("polygon", 0.6495), ("polygon, sides: 3", 0.433), ("star", 0.382)]
)
def test_polygons_and_stars_are_regular_and_as_large_as_fits(tmp_path, shape, share):
    ink = painted(press_of(tmp_path, CARD, parts(f"shape: {shape}, {SQUARE}")))
    assert ink.sum() / 400**2 == pytest.approx(share, abs=0.01)
    assert ink[100:500, 100:500].sum() == pytest.approx(ink.sum(), rel=0.001)


@pytest.mark.parametrize("kind", ["picture: two.svg", "shape: rectangle"])
def test_a_row_has_as_many_copies_as_the_card_says_and_shrinks_to_fit(tmp_path, kind):
    write(tmp_path / "two.svg", TWO_SQUARES)
    row = f"{kind}, repeat: $cost, spacing: 2mm, align: left, left: 10mm, width: 40mm, top: 10mm, height: 8mm"
    cards = [{"cost": "2"}, {"cost": "9"}, {"cost": "0"}, {"id": "free"}]
    press = press_of(tmp_path, cards, parts(row, "text: Card, left: 6mm, right: 6mm, top: 50mm, height: 9mm"))
    two, nine, *none = (stretches(painted(press, index)[140]) for index in range(4))
    assert two == [(10, 8), (20, 8)] and none == [[], []]
    assert len(nine) == 9 and (nine[0], nine[-1]) == ((10, 4), (46, 4))


def test_a_tall_part_repeats_downwards(tmp_path):
    layout = parts(
        "shape: circle, repeat: 3, spacing: 2mm, valign: bottom, left: 10mm, width: 8mm, top: 0mm, height: 50mm"
    )
    assert stretches(painted(press_of(tmp_path, CARD, layout))[:, 140]) == [(22, 8), (32, 8), (42, 8)]


@pytest.mark.parametrize("cost", ["X", "1.5", "-1", "101"])
def test_a_repeat_that_is_no_count_is_blamed_on_its_card(tmp_path, cost):
    (problem,) = problems(checked(tmp_path, [{"cost": cost}], parts(f"shape: circle, repeat: $cost, {SQUARE}")))
    assert (problem["code"], problem["line"]) == ("bad-number", 3)


@pytest.mark.parametrize(("turn", "x", "y"), [(90, 65, 85), (270, -2, 4)])
@pytest.mark.parametrize("designed", ["poker", "88.9mm x 63.5mm"])
def test_a_landscape_design_is_turned_onto_the_card_with_its_bleed(tmp_path, turn, x, y, designed):
    band = 'shape: rectangle, fill: "#ff0000", right: 0mm, width: 10%, top: 0mm, height: 10mm'
    words = "text: Wide, size: 10pt, left: 70mm, right: 5mm, top: centre, height: 9mm"
    press = press_of(tmp_path, CARD, f"turn: {turn}\ndesigned_for: {designed}\n" + parts(band, words))
    assert [colour_at(press, x, y), colour_at(press, 63.5 - x, y), colour_at(press, x, 88.9 - y)] == [RED, WHITE, WHITE]
    first, *_, last = characters(press)
    assert (first["top"] < last["top"]) == (in_mm(first["top"]) > 60) == (turn == 90)
    assert first["width"] == pytest.approx(10, abs=0.01) and len(page_texts(press)) == 1
