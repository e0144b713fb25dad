"""`deckgen new --photos` finds faces, with the models and without them."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.helpers import build, page_image, run, write
from tests.portraits import WALL, files_in, headshot, needs_models, photo, rows_of, shares

either_way = pytest.mark.parametrize("finder", ["no_models", pytest.param("models", marks=needs_models)])
PLACED = {
    "Left": (330, 500, 1, 0),
    "Tiny": (1500, 1000, 0.35, 0),
    "Tilted": (1000, 700, 1.2, 28),
    "Near": (900, 700, 2, 0),
}


def started(folder):
    result = run("new", folder / "lab", "--photos", folder / "snaps")
    assert result.exit_code == 0, result.output
    return rows_of(folder / "lab/characters.csv"), result.output


@either_way
def test_heads_get_one_size_and_one_eye_line(tmp_path, request, finder):
    request.getfixturevalue(finder)
    for name, person in PLACED.items():
        photo(tmp_path / f"snaps/{name}.jpg", person)
    before = files_in(tmp_path / "snaps")
    rows, said = started(tmp_path)
    sizes = []
    for name, (x, y, scale, _) in PLACED.items():
        left, top, width, height = np.array(shares(rows[name]["Crop"])) * (2000, 1500, 2000, 1500)
        assert ((x - left) / width, (y - top) / height) == pytest.approx((0.5, 0.54), abs=0.07), name
        sizes.append(width / scale)
    assert max(sizes) / min(sizes) < 1.2 and "warning" not in said and "Brighten" not in rows["Left"]
    assert files_in(tmp_path / "snaps") == before == files_in(tmp_path / "lab/photos")


@either_way
def test_dark_rooms_groups_and_pets(tmp_path, request, finder):
    request.getfixturevalue(finder)
    photo(tmp_path / "snaps/Dark.jpg", (1000, 700, 2, 0), light=0.25)
    photo(tmp_path / "snaps/Pair.jpg", (400, 700, 1.1, 0), (1300, 700, 1.6, 0))
    photo(tmp_path / "snaps/Dog.jpg")
    rows, said = started(tmp_path)
    assert shares(rows["Dark"]["Brighten"])[0] >= 0.6 and shares(rows["Dark"]["Crop"])[2] < 0.6
    assert shares(rows["Pair"]["Crop"])[0] > 0.4
    assert (rows["Dog"]["Crop"], rows["Dog"]["Cutout"]) == ("3.1% 0% 93.8% 100%", "round")
    assert "Pair.jpg: warning: this photo has 2 faces; the card shows the one on the right" in said
    assert "Dog.jpg: warning: no face" in said and ("deckgen models" in said) == (finder == "no_models")


@either_way
def test_a_round_portrait_holds_the_head_and_leaves_out_a_neighbour(tmp_path, request, finder):
    request.getfixturevalue(finder)
    with Image.open(photo(tmp_path / "pair.jpg", (1000, 700, 2, 0))) as image:
        image.paste(image.crop((800, 450, 1200, 950)), (1230, 450))  # the same head again, cheek to cheek
        (tmp_path / "snaps").mkdir()
        image.save(tmp_path / "snaps/Ana.jpg")
    row = started(tmp_path)[0]["Ana"]
    left, top, width, height = np.array(shares(row["Crop"])) * (2000, 1500, 2000, 1500)

    def shows(x, y):
        return np.hypot((x - left) / width - 0.5, (y - top) / height - 0.5) < 0.5

    own, other = (1000, 1430) if shows(1000, 700) else (1430, 1000)
    assert row["Cutout"] == "round"
    assert all(shows(own + x, 700 + y) for x, y in ((-180, 0), (180, 0), (0, -280), (0, 200)))
    assert not any(shows(other + x, 700) for x in (-150, 0, 150))


def test_a_phones_sideways_photo_is_framed_upright(tmp_path):
    with Image.open(photo(tmp_path / "upright.jpg", (400, 400, 1, 0))) as image:
        (exif := Image.Exif())[274] = 6
        (tmp_path / "snaps").mkdir()
        image.rotate(90, expand=True).save(tmp_path / "snaps/Ana.jpg", exif=exif)
    left, top, width, height = shares(started(tmp_path)[0]["Ana"]["Crop"])
    assert (left + width / 2, top + height / 2) == pytest.approx((0.2, 0.26), abs=0.03)


@needs_models
def test_a_cut_out_is_saved_and_builds_with_no_model_or_network(tmp_path, models):
    headshot(tmp_path / "snaps/Ana.jpg")
    assert started(tmp_path)[0]["Ana"]["Cutout"] == "yes"
    with Image.open(next((tmp_path / "lab/cutouts").iterdir())) as saved:
        alpha = np.asarray(saved.getchannel("A").resize((100, 100)))
    assert (alpha[43, 52], alpha[90, 50], alpha[3, 50], alpha[40, 5]) == (255, 255, 0, 0)

    program = "import sys; sys.modules['cv2'] = sys.modules['ssl'] = None; import deckgen; "
    program += "deckgen.build('lab/deck.yaml', 'bare', only=['press'], strict=True)"
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    press = build(tmp_path / "lab/deck.yaml", "press") / "lab-press.pdf"
    assert press.read_bytes() == (tmp_path / "bare/lab-press.pdf").read_bytes()


@needs_models
def test_a_head_that_the_photo_cuts_is_round(tmp_path, models):
    photo(tmp_path / "snaps/Ana.jpg", (500, 230, 2, 0), size=(1000, 950))
    rows, said = started(tmp_path)
    assert rows["Ana"]["Cutout"] == "round" and "the edge of the photo cuts the head" in said
    # A hat will hide that edge, so the cut-out is wanted after all.
    assert rows["Ana"]["Face in crop"].endswith("% cutout")
    (cutout,) = (tmp_path / "lab/cutouts").iterdir()
    cutout.unlink()
    assert run("add", tmp_path / "lab").exit_code == 0 and cutout.exists()


@needs_models
def test_add_makes_the_cut_out_that_a_special_card_asks_for(tmp_path, models):
    headshot(tmp_path / "officer.jpg")
    cards = "cards: [{kind: safety-steve, picture: officer.jpg, crop: 5% 5% 90% 75%, cutout: yes}]\n"
    deck = write(tmp_path / "d.yaml", "title: T\nlayout: special\n" + cards)
    text = deck.read_bytes()

    def wall():
        pixels = np.asarray(page_image(build(deck, "press") / "d-press.pdf"), int)
        return np.count_nonzero(np.abs(pixels - WALL).max(axis=2) < 25)

    deck.write_bytes(text.replace(b"cutout: yes", b"cutout: no"))
    assert wall() > 300
    deck.write_bytes(text)
    assert run("add", deck).exit_code == 0 and deck.read_bytes() == text
    assert wall() < 30
