"""A lab's logo, dedication and blurb."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.draw.cards import where
from tests.helpers import all_text, build, page_image, problems, report, write

MAGENTA = (255, 0, 255)


def logo(path, *inks, background=(0, 0, 0, 0)):
    """Wide, with a magenta dot at each end."""
    draw = ImageDraw.Draw(image := Image.new("RGBA", (1600, 400), background))
    for index, ink in enumerate(inks):
        draw.rectangle((300 + 520 * index, 40, 780 + 520 * index, 360), ink)
    for x in (0, 1500):
        draw.ellipse((x, 150, x + 99, 250), MAGENTA)
    image.save(path)


def marks(image):
    return np.nonzero(where(image, MAGENTA))


@pytest.mark.parametrize("base", ["lab2024", "llama"])
def test_they_reach_the_back_the_box_and_the_rulebook(tmp_path, base):
    logo(tmp_path / "logo.png", "black")
    words = "dedication: For the *night* shift.\nblurb: Made in the tea room.\nprint: {colour: rgb}\n"
    out = build(
        write(tmp_path / "d.yaml", f"based_on: {base}.yaml\nlogo: logo.png\n{words}"), "press,box,rulebook", "--strict"
    )
    for name, page in (("press", 1), ("box", 0), ("rulebook", 0), ("leaflet", 0)):
        assert np.ptp(marks(page_image(out / f"d-{name}.pdf", page))[1]) > 80, name
    back = np.asarray(page_image(out / "d-press.pdf", 1, 144).resize((139, 190), Image.Resampling.BOX), int)
    assert np.abs(back - back[::-1, ::-1]).mean() < 4
    box = all_text(out / "d-box.pdf")
    assert all(words in box for words in ("For the night shift.", "Made in the tea room.", "players", "minutes", "Age"))
    assert "For the night shift." in all_text(out / "d-rulebook.pdf")


@pytest.mark.parametrize(
    ("inks", "background", "least", "most"),
    [
        (["black"], 0, 250, 255),
        (["white"], 0, 0, 60),
        (["white", "black"], 0, 100, 160),
        (["white"], "#c8c8c8", 198, 202),
    ],
)
def test_the_plate_suits_the_logo(tmp_path, inks, background, least, most):
    logo(tmp_path / "logo.png", *inks, background=background)
    deck = write(tmp_path / "d.yaml", "title: T\nlogo: logo.png\ncards: [{name: A}]\nprint: {colour: rgb}\n")
    back = page_image(build(deck, "press") / "d-press.pdf", 1, 200)
    ys, xs = marks(back)
    assert all(least <= level <= most for level in back.getpixel((xs.min() - 6, int(ys.mean()))))


@pytest.mark.parametrize(("size", "codes"), [((4000, 1100), ["back-cropped"]), ((900, 1200), [])])
def test_a_back_that_loses_much_of_its_picture_is_a_warning(tmp_path, size, codes):
    Image.new("RGB", size).save(tmp_path / "logo.png")
    found = problems(report("check", write(tmp_path / "d.yaml", "title: T\nback: logo.png\ncards: [{name: A}]\n")))
    assert [(one["code"], one["line"], "logo: logo.png" in one["hint"]) for one in found] == [
        (c, 2, True) for c in codes
    ]


def test_everybodys_face_is_on_the_back_of_the_box(tmp_path):
    cards = ""
    for number in range(18):
        Image.new("RGB", (90, 90), (255, 0, 80 + 10 * number)).save(tmp_path / f"{number}.png")
        cards += f", {{kind: character, name: P{number}, picture: {number}.png}}"
    deck = write(tmp_path / "d.yaml", f"title: T\ngame: danger-llamas\ncards: [{{kind: llama, count: 6}}{cards}]\n")
    areas = {colour: count for count, colour in page_image(build(deck, "box") / "d-box.pdf").getcolors(10**6)}
    assert all(areas[255, 0, 80 + 10 * number] > 600 for number in range(18))
