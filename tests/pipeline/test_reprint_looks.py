"""`--changed-since` prints a card when, and only when, it would look different."""

import json
import os
import shutil
from collections import Counter

import pytest
from PIL import Image, PngImagePlugin

from deckgen.base.files import FONTS, PRESS_PROFILE
from tests.draw.text.font_maker import write_font
from tests.helpers import ROOT, build, problems, report, write

DECK = """title: Quiz
layout: own.yaml
cards:
  - {name: Ana, picture: a.jpg}
  - {name: Ben, picture: b.png}
  - {name: Cy, picture: c.svg}
"""
LAYOUT = """background: cream
parts:
  rays: {picture: art/patterns/rays.svg, fit: fill, tint: pink, left: 0mm, right: 0mm, top: 0mm, height: 50mm}
  photo: {picture: $picture, left: 6mm, right: 6mm, top: 6mm, height: 40mm}
  name: {text: $name, size: 14pt, left: 6mm, right: 6mm, top: 55mm, height: 14mm}
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">\n<circle cx=".5" cy=".5" r=".4"/>\n</svg>\n'
MOTTO = "  motto: {text: $motto, left: 6mm, right: 6mm, top: 70mm, height: 9mm}\n"


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    photo = Image.linear_gradient("L").resize((700, 700)).convert("RGB")
    photo.save(folder / "a.jpg")
    photo.save(folder / "b.png")
    for name, text in {"c.svg": SVG, "own.yaml": LAYOUT, "q.yaml": DECK}.items():
        write(folder / name, text)
    shutil.copy(FONTS / "NotoSansThai-Bold.ttf", folder / "spare.ttf")
    build(folder / "q.yaml", "press")
    return folder


@pytest.fixture
def folder(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)


def reprint(folder, since="out/manifest.json"):
    """The report, and the cards in the reprint."""
    found = report(
        "build", folder / "q.yaml", "-o", folder / "out", "--only", "press", "--changed-since", folder / since
    )
    assert found["ok"], found["problems"]
    manifest = folder / "out/reprint/manifest.json"
    return found, json.loads(manifest.read_text("utf-8"))["cards"] if found["files"] else []


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_bytes(text.replace(old, new).encode())


@pytest.mark.parametrize(
    ("file", "old", "new", "wanted"),
    [
        ("q.yaml", "cards:", "fonts: [spare.ttf]\ncards:", ""),
        ("q.yaml", "cards:", "print: {sheet_bleed: 5mm}\ncards:", ""),
        ("q.yaml", "cards:", "print: {dpi: 600}\ncards:", ""),
        ("own.yaml", "  name:", MOTTO + "  name:", ""),
        ("own.yaml", "size: 14pt", "size: 14pt, align: centre, bold: no, colour: ink", ""),
        ("own.yaml", "  name:", "  renamed:", ""),
        ("own.yaml", "left: 6mm, right: 6mm", "left: 0.6cm, width: 51.5mm", ""),
        ("own.yaml", "  name:", "  off: {shape: circle, left: -9mm, width: 8mm, top: 0mm, height: 8mm}\n  name:", ""),
        ("c.svg", "\n", "\r\n", ""),
        ("c.svg", "<circle", '<!-- a note --><circle id="dot"', ""),
        ("c.svg", 'r=".4"', 'r=".402"', "Cy"),
        ("own.yaml", "top: 6mm", "top: 6.1mm", "Ana Ben Cy"),
        ("own.yaml", "$picture,", "$picture, darken: 5%,", "Ana Ben"),
        ("q.yaml", "a.jpg", "a.jpg, focus: 50% 90%", "Ana"),
    ],
)
def test_only_a_change_that_shows_is_reprinted(folder, file, old, new, wanted):
    edit(folder / file, old, new)
    assert [card["name"] for card in reprint(folder)[1]] == wanted.split()


def test_a_new_part_reprints_the_cards_that_fill_it(folder):
    edit(folder / "own.yaml", "  name:", MOTTO + "  name:")
    edit(folder / "q.yaml", "name: Cy", "name: Cy, motto: Hi")
    assert [card["name"] for card in reprint(folder)[1]] == ["Cy"]


def test_a_photo_is_known_by_its_pixels_and_not_its_metadata(folder):
    jpeg = (folder / "a.jpg").read_bytes()
    (folder / "a.jpg").write_bytes(jpeg[:2] + b"\xff\xfe\x00\x06Ana!" + jpeg[2:])
    (notes := PngImagePlugin.PngInfo()).add_text("Author", "Ben")
    with Image.open(folder / "b.png") as photo:
        photo.convert("L").save(folder / "b.png", pnginfo=notes, compress_level=1)
        assert reprint(folder)[1] == []
        photo.rotate(90).save(folder / "b.png")
        photo.rotate(90).save(folder / "a.jpg")
    assert [card["name"] for card in reprint(folder)[1]] == ["Ana", "Ben"]


def test_another_borrowed_font_reprints_the_cards_that_use_it(folder, monkeypatch):
    edit(folder / "q.yaml", "Ben", "Ben 字")
    for number in (1, 2):
        (folder / f"fonts{number}").mkdir()
        write_font(folder / f"fonts{number}/Han.ttf", "字", width=400 * number)
    monkeypatch.setenv("DECKGEN_FONT_DIRS", str(folder / "fonts1"))
    build(folder / "q.yaml", "press")
    assert reprint(folder)[1] == []
    monkeypatch.setenv("DECKGEN_FONT_DIRS", str(folder / "fonts2"))
    assert [card["name"] for card in reprint(folder)[1]] == ["Ben 字"]


@pytest.mark.parametrize("setting", ["ink_limit: 260%", "icc_profile: other.icc", "colour: rgb"])
def test_other_colour_settings_are_a_warning(folder, setting):
    (folder / "other.icc").write_bytes(PRESS_PROFILE.read_bytes() + b"\0\0\0\0")
    edit(folder / "q.yaml", "cards:", f"print: {{{setting}}}\ncards:\n  - {{name: Dee}}")
    found, cards = reprint(folder)
    (warning,) = problems(found)
    assert warning["code"] == "colour-differs" and setting.split(":")[0] in warning["message"] and len(cards) == 1


def lab(folder, people):
    cards = [f"{{kind: {kind}, count: 6}}" for kind in ("llama", "alpaca", "camel", "blot-lord", "safety-steve")]
    cards += [f"{{kind: character, name: {name}}}" for name in people]
    return write(folder / "q.yaml", f"title: Lab\ngame: danger-llamas\ncards: [{', '.join(cards)}]\n")


def test_people_keep_their_printed_colours_year_after_year(tmp_path):
    people = [f"Person {number}" for number in range(24)]
    out = build(lab(tmp_path, people), "press")
    people = ["New A", *people[2:], "New B", "New C"]
    lab(tmp_path, people)
    found, cards = reprint(tmp_path)
    assert [(card["name"], card["colour"]) for card in cards] == [
        ("New A", "green"),
        ("New B", "yellow"),
        ("New C", "green"),
    ]
    assert "deck: Person 0, Person 1" in problems(found, "cards-replaced")[0]["message"]
    assert not problems(report("build", tmp_path / "q.yaml", "-o", out, "--only", "press"))

    shutil.copy(out / "reprint/manifest.json", tmp_path / "second.json")
    lab(tmp_path, ["Newest", *people])
    found, cards = reprint(tmp_path, "second.json")
    assert [(card["name"], card["colour"]) for card in cards] == [("Newest", "yellow")]
    colours = Counter(card["colour"] for card in found["cards"] if card["kind"] == "character")
    assert colours == {"green": 7, "yellow": 7, "orange": 6, "blue": 6}


def test_the_colours_of_a_format_1_run_are_worked_out_from_its_hashes(tmp_path):
    folder = shutil.copytree(ROOT / "tests/data/format-1-games", tmp_path / "copy")
    (folder / "lab.yaml").rename(folder / "q.yaml")
    edit(folder / "people.csv", "Cleo,,,,,\n", "")
    edit(folder / "people.csv", "Kit,,,,,\n", "Kit,,,,,\nLu,,,,,\n")
    printed = {card["name"]: card["colour"] for card in reprint(folder, "lab-manifest.json")[1]}
    assert printed == {"Lu": "orange", "Dromedary": "sand"}  # whose icon has been corrected


def test_every_card_to_take_out_is_listed(tmp_path):
    cards = "".join(f"  - {{name: Card {number}}}\n" for number in range(30))
    build(write(tmp_path / "q.yaml", f"title: Quiz\ncards:\n  - {{name: Joker, count: 5}}\n{cards}"), "press")
    write(tmp_path / "q.yaml", "title: Quiz\ncards: [{name: Joker, count: 3}]\n")
    listed = problems(reprint(tmp_path)[0], "cards-replaced")[0]["message"].split(": ")[1]
    assert listed.split(", ") == ["Joker (2 copies)", *(f"Card {number}" for number in range(30))]


@pytest.mark.parametrize("flag", ["--changed-since", "-o"])
def test_a_folder_that_cannot_be_read_is_an_error(folder, monkeypatch, flag):
    real = os.stat

    def refusing(path, *arguments, **options):
        if "locked" + os.sep in str(path):
            raise PermissionError(13, "Permission denied", str(path))
        return real(path, *arguments, **options)

    monkeypatch.setattr(os, "stat", refusing)
    edit(folder / "q.yaml", "Ana", "Anna")
    flags = {"--changed-since": folder / "out", "-o": folder / "out", flag: folder / "locked/inner"}
    found = report("build", folder / "q.yaml", *(word for pair in flags.items() for word in pair))
    assert ["Permission denied" in one["message"] for one in problems(found)] == [True]


def test_colours_taken_from_a_pictures_edge_do_not_depend_on_its_resolution(folder):
    Image.merge("RGB", [Image.effect_noise((1500, 700), 90) for _ in "RGB"]).save(folder / "noise.jpg")
    deck = "title: Quiz\nlogo: noise.jpg\nlayout: character\n"
    deck += "cards:\n  - {name: Ana, picture: noise.jpg, crop: 0% 0% 100% 100%}\n"
    build(write(folder / "q.yaml", deck), "press")
    write(folder / "q.yaml", deck + "print: {dpi: 600}\n")
    assert reprint(folder)[1] == []
