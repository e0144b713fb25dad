"""What is not shown is not in the file. Each photo has a green mark where nobody should see it."""

import base64
import json

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageDraw

from tests.draw.pictures.test_portraits import with_cutout
from tests.helpers import build, page_image, write

MARK, PERSON = (0, 255, 0), (255, 0, 255)
OVAL = (250, 150, 550, 750)


def count(image, colour):
    """Pixels in solid patches of about this hue, which the press's inks keep and JPEG's ringing does not make."""
    red, green, blue = np.moveaxis(np.asarray(image.convert("RGB"), np.int16), 2, 0)
    strength = green - np.maximum(red, blue) if colour == MARK else np.minimum(red, blue) - green
    solid = np.pad(strength > 60, 2, "edge")
    for _ in range(4):  # leaves the middles of squares five pixels wide
        solid = solid[1:, 1:] & solid[1:, :-1] & solid[:-1, 1:] & solid[:-1, :-1]
    return np.count_nonzero(solid)


def embedded(path):
    with pikepdf.open(path) as pdf:
        streams = [one for one in pdf.objects if isinstance(one, pikepdf.Stream) and one.get("/Subtype") == "/Image"]
        for stream in streams:
            if "/SMask" in stream:
                del stream["/SMask"]
        return [pikepdf.PdfImage(stream).as_pil_image().convert("RGB") for stream in streams]


def assert_unmarked(pdf):
    images = embedded(pdf)
    assert sum(count(image, PERSON) for image in images) > 1000, pdf.name
    assert sum(count(image, MARK) for image in images) == 0, pdf.name


def photo(path, shown, size=(800, 600), **options):
    """A person in the oval `shown`, and the mark everywhere beyond a grey gap."""
    draw = ImageDraw.Draw(image := Image.new("RGB", size, MARK))
    draw.ellipse((shown[0] - 25, shown[1] - 25, shown[2] + 25, shown[3] + 25), "grey")
    draw.ellipse(shown, PERSON)
    image.save(path, **options)
    return path


def one_part(folder, part, card=None, colour="rgb"):
    write(folder / "l.yaml", f"parts:\n  photo: {{picture: $picture, {part}}}\n")
    cards = json.dumps([{"name": "N", "picture": "p.png", **(card or {})}])
    deck = f"title: T\nback: none\nlayout: l.yaml\nprint: {{colour: {colour}}}\ncards: {cards}\n"
    return build(write(folder / "d.yaml", deck), "press") / "d-press.pdf"


def test_no_file_holds_a_cut_outs_background_or_its_metadata(tmp_path):
    exif = Image.Exif()
    exif[271] = "secret camera"
    with_cutout(photo(tmp_path / "p.jpg", OVAL, exif=exif, comment="secret note"), OVAL, (800, 600))
    cards = [
        {"name": "Ana", "kind": "character", "picture": "p.jpg", "crop": "20% 15% 60% 80%", "cutout": "yes"},
        {"name": "Ben", "kind": "character", "picture": "p.jpg", "crop": "25% 15% 50% 70%", "cutout": "yes"},
        {"name": "Cy", "kind": "character", "picture": "p.jpg", "crop": "33% 34% 34% 66%", "cutout": "round"},
    ]
    write(
        tmp_path / "faces.yaml",
        "parts:\n  faces: {cards: 3, show: faces, left: 5mm, right: 5mm, top: 5mm, bottom: 5mm}",
    )
    text = f"title: T\nlayout: character\nback: none\nprint: {{shop_extras: yes}}\ncards: {json.dumps(cards)}\n"
    out = build(write(tmp_path / "d.yaml", text + "box: {back: faces.yaml}"), "press,sheets,box")
    pdfs = list(out.rglob("*.pdf"))
    assert len(pdfs) >= 4
    for pdf in pdfs:
        assert_unmarked(pdf)
        assert b"secret" not in pdf.read_bytes()


@pytest.mark.parametrize("card", [{}, {"crop": "0% 0% 100% 100%"}])
def test_a_round_frame_keeps_nothing_of_the_corners(tmp_path, card):
    photo(tmp_path / "p.png", (0, 0, 600, 600), (600, 600))
    press = one_part(tmp_path, "corners: 50%, left: 6mm, top: 6mm, width: 50mm, height: 50mm", card)
    assert_unmarked(press)
    ys, xs = np.mgrid[:700, :695]
    disc = np.hypot(xs - 340.5, ys - 340.5) < 247  # up to its very edge, with no halo
    assert (np.asarray(page_image(press, dpi=254))[:700, :695][disc] == PERSON).all()


@pytest.mark.parametrize(
    "part",
    [
        "left: 30mm, top: 10mm, width: 80mm, height: 60mm",
        "left: 30mm, top: 10mm, width: 80mm, height: 60mm, rotate: 5",
        "left: 6mm, top: 6mm, width: 30mm, height: 30mm, tile: 60mm",
    ],
)
def test_what_lies_beyond_the_bleed_or_a_tiled_frame_is_blank(tmp_path, part):
    image = Image.new("RGB", (800, 600), MARK)
    image.paste(PERSON, (0, 0, 450, 600))
    image.save(tmp_path / "p.png")
    assert_unmarked(one_part(tmp_path, part))


@pytest.mark.parametrize("alpha", [0, 1])
@pytest.mark.parametrize("name", ["p.png", "p.svg"])
def test_the_colour_under_clear_pixels_is_dropped(tmp_path, name, alpha):
    image = Image.open(photo(tmp_path / "p.png", (100, 100, 300, 300), (400, 400)))
    ImageDraw.Draw(mask := Image.new("L", image.size, alpha)).ellipse((100, 100, 300, 300), 255)
    image.putalpha(mask)
    image.save(tmp_path / "p.png")
    data = base64.b64encode((tmp_path / "p.png").read_bytes()).decode()
    inner = f'<image width="400" height="400" href="data:image/png;base64,{data}"/>'
    write(tmp_path / "p.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 400">{inner}</svg>')
    assert_unmarked(one_part(tmp_path, "left: 6mm, top: 6mm, width: 20mm, height: 20mm", {"picture": name}))


@pytest.mark.parametrize("corners", [0, 1, 40, 255])
def test_a_round_frame_keeps_nothing_of_a_see_through_pictures_corners(tmp_path, corners):
    image = Image.open(photo(tmp_path / "p.png", (0, 0, 600, 600), (600, 600)))
    ImageDraw.Draw(mask := Image.new("L", image.size, corners)).ellipse((0, 0, 600, 600), 250)
    image.putalpha(mask)
    image.save(tmp_path / "p.png")
    assert_unmarked(one_part(tmp_path, "corners: 50%, left: 6mm, top: 6mm, width: 50mm, height: 50mm"))


@pytest.mark.parametrize("colour", ["rgb", "cmyk"])
def test_a_pdf_used_as_art_keeps_only_what_shows(tmp_path, colour):
    photo(tmp_path / "p.pdf", (100, 0, 700, 600))
    part = "fit: fill, corners: 50%, left: 6mm, top: 6mm, width: 30mm, height: 30mm"
    assert_unmarked(one_part(tmp_path, part, {"picture": "p.pdf"}, colour))


def test_a_shared_card_has_nothing_under_its_clear_corners(tmp_path):
    Image.new("RGB", (750, 1050), MARK).save(tmp_path / "p.png")
    deck = write(
        tmp_path / "d.yaml", "title: T\nback: none\nlayout: full-picture\ncards: [{name: N, picture: p.png}]\n"
    )
    (shared,) = (build(deck, "share") / "share").glob("*.png")
    pixels = np.asarray(Image.open(shared))
    assert np.unique(pixels[pixels[..., 3] == 0], axis=0).tolist() == [[255, 255, 255, 0]]


@pytest.mark.parametrize("crop", ["0% 0% 100% 100%", "5% 30% 90% 20%", "40% 40% 20% 20%"])
@pytest.mark.parametrize("size", [(1600, 800), (600, 1500)])
def test_fill_fills_an_outlined_frame_whatever_the_crop(tmp_path, size, crop):
    Image.new("RGB", size, PERSON).save(tmp_path / "p.png")
    part = "fit: fill, outline: black, outline_width: 1mm, left: 6mm, top: 6mm, width: 50mm, height: 60mm"
    card = np.asarray(page_image(one_part(tmp_path, part, {"crop": crop}), dpi=254))
    assert (card[99:685, 99:585] == PERSON).all()
    assert all(card[y, x].max() < 40 for x, y in ((92, 390), (592, 390), (340, 92), (340, 692)))
