"""A file is known by its content, and a refusal names what it really is."""

from io import BytesIO

import pytest
from PIL import Image

from tests.draw.cards import checked, colour_at, near, press_of
from tests.draw.text.font_maker import write_font
from tests.helpers import problems, report, run, write

LFS = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 12345\n"


def avif(brand):
    art = Image.new("RGB", (750, 1050), "teal")
    frames = [Image.new("RGB", art.size, "gold")] * (brand == b"avis")
    art.save(encoded := BytesIO(), "AVIF", save_all=True, append_images=frames, speed=10)
    return encoded.getvalue()[:8] + brand + encoded.getvalue()[12:]


@pytest.mark.parametrize("brand", [b"avif", b"avis", b"mif1"])
def test_every_avif_opens(tmp_path, brand):
    (tmp_path / "art.jpg").write_bytes(avif(brand))
    press = press_of(tmp_path, [{"picture": "art.jpg", "layout": "full-picture"}])
    assert near(colour_at(press, 30, 40), (0, 128, 128))


@pytest.mark.parametrize(
    ("name", "deck"),
    [
        ("cards.xlsx", "cards: [{spreadsheet: cards.xlsx}]"),
        ("cards.csv", "cards: [{spreadsheet: cards.csv}]"),
        ("art.png", "cards: [{picture: art.png}]"),
        ("art.svg", "cards: [{picture: art.svg}]"),
        ("own.ttf", "cards: [{name: A}]\nfonts: [own.ttf]"),
        ("own.yaml", "cards: [{name: A}]\nlayout: own.yaml"),
    ],
)
def test_a_git_lfs_placeholder_is_named_whatever_it_stands_for(tmp_path, name, deck):
    write(tmp_path / name, LFS)
    (problem,) = problems(report("check", write(tmp_path / "deck.yaml", f"title: T\n{deck}\n")))
    assert problem["severity"] == "error" and f"{name} is a Git LFS placeholder" in problem["message"]


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"", "empty"),
        (b"\n<!DOCTYPE html>\n<html><body>Sign in", "a web page"),
        (b"PK\x03\x04\x14\0", "a zip archive"),
        (b"8BPS\0\x01", "a Photoshop document"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n", "an EPS"),
        (b"\0\0\0\x14ftypqt  \0\0\0\0qt  ", "a video"),
        (b"book\0\0\0\0mark\0\0\0\0", "a Mac alias"),
    ],
)
def test_a_file_taken_for_a_picture_or_a_font_is_named(tmp_path, content, kind):
    for name in ("art.png", "own.ttf"):
        (tmp_path / name).write_bytes(content)
    found = problems(checked(tmp_path, [{"picture": "art.png"}], extra="fonts: [own.ttf]\n"))
    assert len(found) == 2 and all(f" is {kind}" in problem["message"] for problem in found)


def test_a_new_deck_takes_the_photos_that_a_build_takes_and_says_why_not_the_rest(tmp_path):
    write(tmp_path / "photos/Bo.jpg", LFS)
    (tmp_path / "photos/Ana.avif").write_bytes(avif(b"avis"))
    Image.new("RGB", (9, 9)).save(tmp_path / "photos/form.pdf")
    result = run("new", tmp_path / "lab", "--photos", tmp_path / "photos")
    assert "this file is a Git LFS placeholder" in result.output and "this file is a PDF" in result.output
    assert [path.name for path in (tmp_path / "lab/photos").iterdir()] == ["Ana.avif"]


def test_a_colour_font_is_a_warning_and_prints_its_outlines(tmp_path):
    write_font(tmp_path / "gems.ttf", "\ue000", kind="colour")
    layout = (
        "parts:\n  words: {text: $text, size: 60pt, colour: black, left: 0mm, top: 0mm, width: 40mm, height: 40mm}\n"
    )
    deck = [{"text": "\ue000"}], layout, "fonts: [gems.ttf]\n"
    (problem,) = problems(checked(tmp_path, *deck))
    assert (problem["severity"], problem["code"], problem["line"]) == ("warning", "colour-font", 5)
    assert "gems.ttf" in problem["message"] and near(colour_at(press_of(tmp_path, *deck), 16, 20), (0, 0, 0))


def test_a_coloured_letter_with_no_outline_is_not_left_blank(tmp_path):
    write_font(tmp_path / "gems.ttf", "\U0010fff0", kind="layers")
    found = problems(checked(tmp_path, [{"text": "\U0010fff0"}], extra="fonts: [gems.ttf]\n"))
    assert {problem["code"] for problem in found} == {"colour-font", "missing-glyph"}
