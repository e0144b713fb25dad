"""Ink and warnings go by what really lies under and over each line."""

import shutil

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.draw.cards import BLEED, characters, checked, colour_at, near, press_of
from tests.helpers import page_image, problems, write

NAME = "  name: {text: $name, size: 14pt, left: 6mm, right: 6mm, top: 35mm, height: 14mm%s}\n"
BAND = "left: 5mm, right: 5mm, top: 30mm, height: 24mm"
WHOLE = "left: 0mm, right: 0mm, top: 0mm, bottom: 0mm"
CARD = [{"name": "Pay 12 gold today"}]
RED = (194, 32, 38)


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 40">%s</svg>'
    write(folder / "solid.svg", svg % '<rect width="90" height="40" fill="#3a7"/>')
    write(folder / "ring.svg", svg % '<path fill-rule="evenodd" d="M0 0h90v40H0zM2 2v36h86V2z"/>')
    write(folder / "faint.svg", svg % '<rect width="90" height="40" fill-opacity="0.15"/>')
    write(folder / "wedge.svg", svg % '<path d="M45 0l45 40H0z"/>')
    write(folder / "pale.svg", svg % '<path d="M45 0l45 40H0z" fill="#fff"/>')
    Image.new("RGB", (900, 1260), (20, 20, 30)).save(folder / "dark.jpg")
    for name, dark in (("half", (0, 0, 450, 1260)), ("top", (0, 0, 900, 595))):
        ImageDraw.Draw(photo := Image.new("RGB", (900, 1260), "white")).rectangle(dark, "black")
        photo.save(folder / f"{name}.jpg")
    for name, look in (("round", {"fill": "black"}), ("frame", {"outline": "black", "width": 6})):
        ImageDraw.Draw(picture := Image.new("RGBA", (900, 400))).rounded_rectangle((0, 0, 899, 399), 60, **look)
        picture.save(folder / f"{name}.png")
    return folder


@pytest.fixture
def folder(pictures, tmp_path):
    return shutil.copytree(pictures, tmp_path, dirs_exist_ok=True)


def is_light(character):
    return min(character["non_stroking_color"]) > 0.9


def codes(folder, layout, cards=CARD, extra=""):
    return [one["code"] for one in problems(checked(folder, cards, layout, extra))]


@pytest.mark.parametrize(
    ("under", "more", "light"),
    [
        (f"shape: ribbon, rotate: -8, {BAND}", ", rotate: -8", True),
        ("shape: rectangle, rotate: 90, left: centre, width: 14mm, top: 12mm, height: 60mm", "", True),
        (f"picture: solid.svg, tint: midnight, {BAND}", "", True),
        (f"picture: dark.jpg, rotate: 180, {WHOLE}", "", True),
        (f"picture: round.png, {BAND}", "", True),
        (f"picture: ring.svg, {BAND}", "", False),
        (f"picture: frame.png, {BAND}", "", False),
        (f"picture: faint.svg, {BAND}", "", False),
        ("shape: circle, left: centre, width: 8mm, top: 38mm, height: 8mm", ", align: left, size: 8pt", False),
    ],
)
def test_auto_ink_suits_what_is_under_the_words(folder, under, more, light):
    layout = f"parts:\n  under: {{{under}}}\n" + (NAME % more).replace("size: 14pt, " * ("size" in more), "", 1)
    cards = [{"name": "Pay 12"}] if "align" in more else CARD
    assert codes(folder, layout, cards) == []
    assert {is_light(one) for one in characters(press_of(folder, cards, layout))} == {light}


def test_one_narrow_letter_in_a_ribbons_notch_is_a_note(folder):
    found = checked(
        folder, [{"name": "Pay 12 gold control"}], f"parts:\n  under: {{shape: ribbon, {BAND}}}\n" + NAME % ""
    )
    assert [one["severity"] for one in problems(found, "low-contrast")] == ["note"]


def test_each_line_gets_its_own_ink_when_no_one_suits_both(folder):
    layout = f"parts:\n  under: {{picture: top.jpg, {WHOLE}}}\n" + NAME % ", line_height: 1.6"
    cards = [{"name": "AAA\nBBB"}]
    assert codes(folder, layout, cards) == []
    inks = {(one["text"], is_light(one)) for one in characters(press_of(folder, cards, layout))}
    assert inks == {("A", True), ("B", False)}


@pytest.mark.parametrize(
    ("under", "more"),
    [
        (f"picture: half.jpg, {WHOLE}", ""),
        (f"shape: ribbon, rotate: -8, {BAND}", ", colour: black"),
        ("shape: circle, left: 5mm, width: 24mm, top: 30mm, height: 24mm", ""),
        (f"picture: art/patterns/hazard.svg, fit: fill, {BAND}", ", colour: black"),
    ],
)
def test_words_that_are_partly_lost_are_low_contrast(folder, under, more):
    assert codes(folder, f"parts:\n  under: {{{under}}}\n" + NAME % more) == ["low-contrast"]


@pytest.mark.parametrize(
    ("over", "hidden"),
    [
        (f"picture: solid.svg, {BAND}", True),
        (f"picture: solid.svg, tint: red, rotate: 10, {BAND}", True),
        (f"picture: round.png, {BAND}", True),
        ("shape: circle, fill: red, left: 5mm, width: 24mm, top: 30mm, height: 24mm", True),
        ("shape: rectangle, rotate: 60, left: 10mm, width: 40mm, top: 39mm, height: 5mm", True),
        ("text: Sold out, size: 14pt, rotate: 30, left: 6mm, right: 6mm, top: 35mm, height: 14mm", True),
        (f"picture: ring.svg, {BAND}", False),
        (f"picture: frame.png, {BAND}", False),
        (f"picture: faint.svg, {BAND}", False),
        (f"shape: rectangle, outline: red, {BAND}", False),
        ("shape: rectangle, left: 6mm, right: 6mm, top: 44mm, height: 0.4mm", False),
        ("shape: diamond, left: -8mm, width: 24mm, top: 18mm, height: 24mm", False),
    ],
)
def test_text_is_hidden_only_by_what_covers_its_letters(folder, over, hidden):
    assert codes(folder, "parts:\n" + NAME % "" + f"  over: {{{over}}}\n") == ["text-hidden"] * hidden


@pytest.mark.parametrize(
    ("icon", "paper", "ink"),
    [
        ("wedge.svg", "black", 255),
        ("round.png", "midnight", 255),
        ("pale.svg", "white", 40),
        ("solid.svg", "black", None),
    ],
)
def test_an_icon_of_one_colour_takes_the_ink_where_it_would_vanish(folder, icon, paper, ink):
    layout = f"background: {paper}\nparts:\n" + (NAME % "").replace("14pt", "28pt")
    cards, extra = [{"name": "{mark}"}], f"icons: {{mark: {icon}}}\n"
    assert codes(folder, layout, cards, extra) == []
    assert near(colour_at(press_of(folder, cards, layout, extra), 31.75, 43), (ink,) * 3 if ink else (51, 170, 119), 16)


def test_an_icon_that_cannot_take_the_ink_is_reported(folder):
    layout = "background: black\nparts:\n" + NAME % ""
    assert codes(folder, layout, [{"name": "A {mark}"}], "icons: {mark: dark.jpg}\n") == ["low-contrast"]


@pytest.mark.parametrize(
    ("part", "spots"),
    [
        (
            "shape: rectangle, fill: red, left: 0mm, right: 0mm, bottom: 0mm, height: 15mm, rotate: 180",
            [(-2, 91), (65, 80)],
        ),
        (
            "shape: rectangle, fill: red, left: -39.45mm, width: 88.9mm, top: centre, height: 10mm, rotate: 90",
            [(-2, -2)],
        ),
        (
            "picture: red.png, rotate: 90, left: centre, top: centre, width: 88.9mm, height: 63.5mm",
            [(-2, -2), (66, 91)],
        ),
        (
            "shape: rectangle, fill: red, left: 0mm, right: 0mm, top: 40mm, height: 10mm, rotate: -8",
            [(-2.5, 49), (66, 40)],
        ),
        ("picture: red.png, left: -2mm, right: -2mm, top: 40mm, height: 10mm, rotate: 8", [(-2.8, 40), (66.3, 50)]),
    ],
)
def test_rotated_parts_that_reach_the_edge_get_bleed(tmp_path, part, spots):
    Image.new("RGB", (1400, 1000), RED).save(tmp_path / "red.png")
    press = press_of(tmp_path, [{}], f"parts:\n  band: {{{part}}}\n")
    assert all(near(colour_at(press, *spot), RED) for spot in spots)


def test_a_tilted_part_with_one_corner_over_the_edge_is_left_as_it_is(tmp_path):
    layout = "parts:\n  tile: {shape: rectangle, left: 2mm, width: 40mm, top: 20mm, height: 40mm, rotate: 10}\n"
    page = np.asarray(page_image(press_of(tmp_path, [{}], layout), dpi=254).convert("L"))
    assert page[:, : (BLEED - 2) * 10].min() == 255 > page[:, BLEED * 10].min()
