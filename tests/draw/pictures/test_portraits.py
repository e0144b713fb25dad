"""`crop`, `cutout` and `brighten` on the printed card."""

import json
import re

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageDraw

from deckgen.base.hashes import digest
from deckgen.model.portrait import cutout_name
from tests.draw.cards import where
from tests.helpers import build, page_image, problems, report, write

MAGENTA, CYAN = (255, 0, 255), (0, 255, 255)
WORDS = [{}, {"role": "R"}, {"role": "R", "text": "T"}, {"role": "R", "text": "T", "power": "P"}]


def marked(path, box, size=(1600, 1200)):
    """A magenta oval in `box`, on cyan."""
    ImageDraw.Draw(image := Image.new("RGB", size, CYAN)).ellipse(box, MAGENTA)
    image.save(path, compress_level=1)
    return path


def with_cutout(photo, box, size=(1600, 1200)):
    ImageDraw.Draw(shape := Image.new("RGBA", size)).ellipse(box, "black")
    (path := photo.parent / cutout_name(photo, digest(photo.read_bytes()))).parent.mkdir(exist_ok=True)
    shape.save(path, compress_level=1)
    return path


def deck_of(folder, cards, more="layout: character\nprint: {colour: rgb}"):
    cards = [{"name": "N", "picture": "p.png", **card} for card in cards]
    return write(folder / "d.yaml", f"title: T\nback: none\ncards: {json.dumps(cards)}\n{more}\n")


@pytest.mark.parametrize("layout", ["character", "special", "general"])
@pytest.mark.parametrize("box", [(1100, 100, 1500, 500), (0, 0, 1600, 1200), (700, 300, 900, 1100)])
def test_all_of_a_crop_shows_whatever_the_words(tmp_path, layout, box):
    marked(tmp_path / "p.png", box)
    left, top, width, height = box[0], box[1], box[2] - box[0], box[3] - box[1]
    crop = f"{left / 16}% {top / 12}% {width / 16}% {height / 12}%"
    deck = deck_of(tmp_path, [{"crop": crop, **words} for words in WORDS], f"layout: {layout}\nprint: {{colour: rgb}}")
    press = build(deck, "press") / "d-press.pdf"
    for page in range(len(WORDS)):
        ys, xs = np.nonzero(where(page_image(press, page, 200), MAGENTA))
        across, down = np.ptp(xs), np.ptp(ys)
        assert across / down == pytest.approx(width / height, rel=0.025)
        assert len(xs) == pytest.approx(np.pi / 4 * across * down, rel=0.02) and max(across, down) > 290


@pytest.mark.parametrize("size", [(1200, 1200), (1600, 800), (500, 1500)])
def test_a_photo_too_small_for_its_frame_is_continued_in_its_edge_colour(tmp_path, size):
    marked(tmp_path / "p.png", (200, 200, 300, 300), size)
    card = page_image(build(deck_of(tmp_path, [{"crop": "0% 0% 100% 100%"}]), "press") / "d-press.pdf", dpi=254)
    assert where(card, CYAN)[(110, 740, 430, 430), (350, 350, 110, 590)].all()


def test_a_cut_out_is_a_vector_clip_with_a_rim_in_every_output(tmp_path):
    with_cutout(marked(tmp_path / "p.png", (480, 280, 1120, 1520)), (500, 300, 1100, 1500))
    cards = [{"crop": "25% 15% 50% 70%", "cutout": answer} for answer in ("yes", "no")]
    press = build(deck_of(tmp_path, cards), "press", "--strict") / "d-press.pdf"
    lifted, framed = (page_image(press, page, 200) for page in (0, 1))
    assert not where(lifted, CYAN).any() and where(framed, CYAN).mean() > 0.1
    row = np.asarray(lifted, int)[400]
    edge = np.argmax(where(lifted, MAGENTA)[400])
    assert row[edge - 4].min() > 215 and row[edge - 10].max() < 70  # cream, and then ink

    out = build(deck_of(tmp_path, cards[:1], "layout: character\nprint: {low_ink: yes}"), "press,sheets", "--strict")
    with pikepdf.open(out / "d-press.pdf") as pdf:
        images = [one for one in pdf.objects if isinstance(one, pikepdf.Stream) and one.get("/Subtype") == "/Image"]
        assert [(str(one.ColorSpace), "/SMask" in one) for one in images] == [("/DeviceCMYK", False)]
    sheet = page_image(out / "d-sheets.pdf")
    assert where(sheet, (255, 140, 255)).any() and not where(sheet, (140, 255, 255)).any()


@pytest.mark.parametrize("box", [(0, 0, 1200, 1200), (1000, 100, 1600, 900)])
def test_a_round_portrait_is_its_crops_oval_with_a_stickers_rim(tmp_path, box):
    marked(tmp_path / "p.png", (box[0] - 6, box[1] - 6, box[2] + 6, box[3] + 6))
    width, height = box[2] - box[0], box[3] - box[1]
    card = {"crop": f"{box[0] / 16}% {box[1] / 12}% {width / 16}% {height / 12}%", "cutout": "round"}
    press = build(deck_of(tmp_path, [card, card | WORDS[-1]]), "press", "--strict") / "d-press.pdf"
    for page in (0, 1):
        image = page_image(press, page, 200)
        ys, xs = np.nonzero(where(image, MAGENTA))
        assert np.ptp(xs) / np.ptp(ys) == pytest.approx(width / height, rel=0.02) and np.ptp(ys) > 260
        assert len(xs) == pytest.approx(np.pi / 4 * np.ptp(xs) * np.ptp(ys), rel=0.02) and not where(image, CYAN).any()
        row = np.asarray(image, int)[round(ys.mean())]
        assert row[xs.min() - 4].min() > 215 and row[xs.min() - 10].max() < 70  # cream, and then ink


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda photo, cutout: marked(photo, (0, 0, 9, 9)), "no cut-out has been made"),
        (lambda photo, cutout: cutout.write_bytes(cutout.read_bytes()[:900]), "damaged"),
        (lambda photo, cutout: Image.new("RGB", (16, 12)).save(cutout), "no transparent background"),
        (lambda photo, cutout: with_cutout(photo, (0, 0, 99, 99), (100, 200)), "cropped or turned"),
        (lambda photo, cutout: with_cutout(photo, (0, 0, 99, 99)), "somebody outside the crop"),
    ],
)
def test_a_cut_out_that_does_not_fit_is_a_warning(tmp_path, spoil, said):
    photo = marked(tmp_path / "p.png", (500, 300, 1100, 1500))
    spoil(photo, with_cutout(photo, (500, 300, 1100, 1500)))
    (found,) = problems(report("check", deck_of(tmp_path, [{"crop": "25% 15% 50% 70%", "cutout": "yes"}])))
    assert (found["severity"], found["code"], found["line"]) == ("error", "no-cutout", 3) and said in found["message"]


def test_a_missing_folder_of_cut_outs_is_one_error_for_the_cards_that_have_not_accepted_it(tmp_path):
    for number, name in enumerate("ABC"):
        Image.new("RGB", (900, 900), (number * 90, 0, 0)).save(tmp_path / f"{name}.png")
    cards = ", ".join(f"{{name: {name}, picture: {name}.png, cutout: yes}}" for name in "ABC")
    text = f"title: T\ncards: [{cards}]\naccept: [{{problem: no-cutout, card: B, text: B.png}}]"
    (found,) = problems(report("check", write(tmp_path / "t.yaml", text)))
    assert (found["severity"], found["code"]) == ("error", "no-cutout") and "deckgen add" in found["hint"]
    assert "cutouts, so 2 files" in found["message"] and 'on 2 cards: "A" and "C"' in found["message"]


def test_brighten_lifts_shadows_and_is_reprinted(tmp_path):
    Image.new("RGB", (900, 900), (60, 60, 60)).save(tmp_path / "p.png")
    printed = (build(deck_of(tmp_path, [{}]), "press") / "manifest.json").rename(tmp_path / "printed.json")
    out = build(deck_of(tmp_path, [{"brighten": "50%"}]), "press", "--changed-since", printed)
    assert page_image(out / "reprint/d-reprint-press.pdf").getpixel((130, 150)) == pytest.approx((123,) * 3, abs=2)


@pytest.mark.parametrize(
    "card",
    [{"crop": "wheat"}, {"crop": "60% 0% 60% 50%"}, {"cutout": "maybe"}, {"cutout": "round"}, {"brighten": "lots"}],
)
def test_a_value_that_does_not_suit_is_only_a_warning(tmp_path, card):
    marked(tmp_path / "p.png", (0, 0, 9, 9))
    (found,) = problems(report("check", deck_of(tmp_path, [card])))
    assert found["severity"] == "warning" and re.match(f"the {next(iter(card))} is not used", found["message"])


def test_a_layouts_own_crop_field_keeps_its_meaning(tmp_path):
    marked(tmp_path / "p.png", (0, 0, 800, 600))
    part = "label: {text: $crop, fill: white, left: 6mm, right: 6mm, top: 20mm, height: 6mm}"
    write(tmp_path / "farm.yaml", f"based_on: general\nparts:\n  {part}\n")
    deck = deck_of(tmp_path, [{"crop": "wheat"}, {"crop": "0% 0% 20% 20%"}], "layout: farm.yaml")
    press = build(deck, "press", "--strict") / "d-press.pdf"
    assert np.array_equal(*(np.asarray(page_image(press, page))[140:] for page in (0, 1)))
