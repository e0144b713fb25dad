"""The box and the cover show every face, or none."""

import numpy as np
import pytest
from PIL import Image

from tests.helpers import all_text, build, open_text, page_image, problems, report, write


def colour_of(person):
    return 250, 3 + 7 * (person % 12), 250 - 7 * (person // 12)


def built(folder, people, only, more=""):
    """Each person's photo is one flat colour. The first is Safety Steve."""
    cards = [f"{{kind: {kind}, count: 6}}" for kind in ("llama", "alpaca", "camel", "blot-lord")]
    for person in range(people):
        Image.new("RGB", (60, 60), colour_of(person)).save(folder / f"{person}.png")
        kind = "character" if person else "safety-steve, count: 6"
        cards.append(f"{{kind: {kind}, name: Person {person}, picture: {person}.png}}")
    deck = write(folder / "d.yaml", f"title: Test\ngame: danger-llamas\ncards: [{', '.join(cards)}, {more}]\n")
    return report("build", deck, "--only", only, "-o", folder)


def people_on(path, people, page=0):
    counts, colours = map(np.array, zip(*page_image(path, page).getcolors(2**24), strict=True))
    return sum(counts[np.abs(colours - colour_of(one)).max(axis=1) < 3].sum() > 60 for one in range(people))


def test_everybody_is_on_the_box_and_the_cover(tmp_path):
    found = built(tmp_path, 28, "box,rulebook", "{kind: character, name: Quinn Zeller}")
    assert people_on(tmp_path / "d-box.pdf", 28) == people_on(tmp_path / "d-rulebook.pdf", 28) == 28
    assert "QZ" in all_text(tmp_path / "d-box.pdf") and not problems(found, "faces-left-out")


def test_nobody_is_on_it_when_the_faces_would_be_too_small(tmp_path):
    found = built(tmp_path, 75, "box")
    assert len(problems(found, "faces-left-out")) == 1
    assert "Person" not in all_text(tmp_path / "d-box.pdf") and people_on(tmp_path / "d-box.pdf", 75) == 0


@pytest.mark.parametrize(("crop", "faces"), [("2% 0% 50% 100%", 2), ("50% 0% 50% 100%", 3)])
def test_somebody_who_is_also_a_special_card_is_on_the_box_once(tmp_path, crop, faces):
    pair = Image.new("RGB", (800, 400), colour_of(0))
    pair.paste(colour_of(5), (420, 0, 800, 400))
    for name in ("pair.png", "copy.png"):
        pair.save(tmp_path / name)
    Image.new("RGB", (400, 400), colour_of(10)).save(tmp_path / "bo.png")
    cards = [
        "{kind: llama, count: 6}",
        f"{{kind: safety-steve, name: Safety Ana, picture: copy.png, crop: {crop}}}",
        "{kind: character, name: Ana, picture: pair.png, crop: 0% 0% 50% 100%, count: 9}",
        "{kind: character, name: Bo, picture: bo.png, count: 9}",
    ]
    deck = write(tmp_path / "d.yaml", f"title: Test\ngame: danger-llamas\ncards: [{', '.join(cards)}]\n")
    with open_text(build(deck, "box") / "d-box.pdf") as pdf:
        assert len({(image["x0"], image["top"]) for image in pdf.pages[0].images}) == faces
