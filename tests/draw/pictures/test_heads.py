"""No hat or crown covers the eyes, however the photo was framed."""

import json

import numpy as np
import pytest
from PIL import Image, ImageDraw

import deckgen
from deckgen.base.hashes import digest
from deckgen.model.portrait import cutout_name
from tests.draw.cards import where
from tests.helpers import build, page_image, problems, report, run, write
from tests.portraits import photo, rows_of, shares

EYES, WALL = (255, 0, 255), (0, 255, 255)
COURT = [f"{{kind: {kind}, suit: hearts}}" for kind in ("king", "queen", "jack")]
# The game, its other lines and cards, how many people it takes to wear every costume, and the pages that show them.
GAMES = {
    "trumps": ("categories: {age: higher}", [], 30, range(30)),
    "happy-families": ("", [], 4, range(0, 32, 4)),
    "pairs": ("size: square\npeople: {fill_up_to: 1, copies: 2}", [], 1, (2, 4)),
    "playing-cards": ("", [*COURT, "{kind: joker}"], 4, range(4)),
}


def eyes_at(path, down, size=1200):
    """A round mark where the eyes are, this far down the photo."""
    ImageDraw.Draw(image := Image.new("RGB", (size, size), WALL)).circle((size / 2, down * size), size / 20, EYES)
    image.save(path, compress_level=1)


def marks(deck, pages):
    """For each card, the topmost mark's width and height in pixels, and where its middle is."""
    press = build(deck, "press") / "d-press.pdf"
    for page in pages:
        seen = where(page_image(press, 2 * page, 200), EYES)
        ys, xs = np.nonzero(seen[: len(seen) * 2 // 3])
        yield np.ptp(xs), np.ptp(ys), xs.mean(), ys.mean()


def deck_of(folder, game, framing):
    lines, others, count, _ = GAMES[game]
    people = [{"kind": "person", "name": f"P{seat}", "picture": "p.png", **framing} for seat in range(count)]
    cards = [json.dumps(one | ({"age": at} if game == "trumps" else {})) for at, one in enumerate(people)]
    text = f"title: T\ngame: {game}\n{lines}\nprint: {{colour: rgb}}\ncards: [{', '.join(cards + others)}]\n"
    return write(folder / "d.yaml", text + ("checks: []\n" if others else ""))


@pytest.mark.parametrize("game", GAMES)
def test_eyes_near_the_top_of_a_photo_that_was_never_framed_show_under_every_hat(tmp_path, game):
    eyes_at(tmp_path / "p.png", 0.14)
    for across, down, *_ in marks(deck_of(tmp_path, game, {}), GAMES[game][3]):
        assert across > 10 and down == pytest.approx(across, abs=2)


def test_a_photo_that_was_never_framed_is_noted_once(tmp_path):
    eyes_at(tmp_path / "p.png", 0.14)
    (note,) = problems(report("check", deck_of(tmp_path, "happy-families", {})), "not-framed")
    assert "deckgen add" in note["hint"]


def test_a_round_photos_face_is_put_in_one_place_at_one_size_wherever_it_is_in_the_crop(tmp_path):
    found = []
    for crop, face in (("20% 20% 60% 60%", "50% 50% 50%"), ("30% 30% 50% 50%", "40% 40% 60%")):
        eyes_at(tmp_path / "p.png", 0.5)
        deck = deck_of(tmp_path, "playing-cards", {"crop": crop, "cutout": "round", "face_in_crop": face})
        found += marks(deck, [0])
    assert found[0] == pytest.approx(found[1], abs=1.5)


def test_framing_saves_where_the_face_is_and_forgets_where_an_earlier_one_was(tmp_path):
    photo(tmp_path / "ana.jpg", (600, 500, 1, 0))
    write(tmp_path / "people.csv", "Name,Picture,Face in crop\nAna,ana.jpg,10% 10% 10%\n")
    deck = write(tmp_path / "d.yaml", "title: T\ngame: pairs\ncards: [{spreadsheet: people.csv, kind: person}]\n")
    assert run("add", deck).exit_code == 0
    row = rows_of(tmp_path / "people.csv")["Ana"]
    (left, top, width, height), (x, y, _) = shares(row["Crop"]), shares(row["Face in crop"])
    assert ((left + x * width) * 2000, (top + y * height) * 1500) == pytest.approx((600, 500), abs=25)
    assert deckgen.load(deck).people[0].portrait.shows_face


def test_a_round_photo_loses_its_background_under_a_costume_if_its_cut_out_keeps_the_face(tmp_path):
    eyes_at(picture := tmp_path / "p.png", 0.5)
    ImageDraw.Draw(shape := Image.new("RGBA", (1200, 1200))).rectangle((500, 400, 700, 1200), "white")
    (cutout := tmp_path / cutout_name(picture, digest(picture.read_bytes()))).parent.mkdir()
    shape.save(cutout)
    eyes, walls = [], []
    for face in ("50% 50% 50%", "50% 50% 50% cutout"):
        deck = deck_of(tmp_path, "playing-cards", {"crop": "20% 20% 60% 60%", "cutout": "round", "face_in_crop": face})
        eyes += marks(deck, [0])
        walls.append(where(page_image(build(deck, "press") / "d-press.pdf", 0, 200), WALL).sum())
    assert eyes[0] == pytest.approx(eyes[1], abs=3)  # a cut-out is a little smaller, to make room for its rim
    assert 0 < walls[1] < 0.7 * walls[0]
