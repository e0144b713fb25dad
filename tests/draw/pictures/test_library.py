import shutil
import struct
import zlib
from io import BytesIO

import numpy
import pytest
from PIL import Image, ImageCms

from deckgen.base.files import PRESS_PROFILE
from tests.draw.cards import checked, colour_at, deck_of, images_in, near, press_of
from tests.helpers import ROOT, build, page_image, problems

RED, GREEN, BLUE, WHITE = (220, 30, 30), (30, 160, 60), (20, 40, 220), (255, 255, 255)
SQUARE = "background: yellow\nparts:\n  art: {picture: $picture, left: 10mm, top: 10mm, width: 40mm, height: 40mm}\n"


def save(path, image, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, **options)


def stripes(size, *colours):
    image = Image.new("RGB", size)
    for index, colour in enumerate(colours):
        image.paste(colour, (0, size[1] * index // len(colours), *size))
    return image


def display_p3():
    """sRGB's profile, with its primaries replaced."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.292, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)


def test_a_sideways_p3_phone_photo_is_upright_true_in_colour_and_has_no_gps(tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    exif[270] = "SECRET PLACE"
    exif.get_ifd(0x8825)[2] = (51.0, 30.0, 0.0)
    stored = stripes((900, 900), (200, 80, 60), BLUE).transpose(Image.Transpose.ROTATE_90)
    save(tmp_path / "phone.jpg", stored, exif=exif, icc_profile=display_p3(), comment="SECRET PLACE")
    press = press_of(tmp_path, [{"picture": "phone.jpg"}], SQUARE)
    assert near(colour_at(press, 15, 15), (216, 69, 50), 4) and near(colour_at(press, 45, 15), (216, 69, 50), 4)
    ((_, _, jpeg),) = images_in(press)
    assert b"SECRET" not in jpeg and not Image.open(BytesIO(jpeg)).getexif()


@pytest.mark.parametrize("ending", ["jpg", "png", "webp", "tiff", "heic"])
def test_every_format_is_turned_upright(tmp_path, ending):
    exif = Image.Exif()
    exif[274] = 6
    if ending == "heic":
        shutil.copy(ROOT / "tests/data/sideways.heic", tmp_path / "a.heic")
    else:
        save(tmp_path / f"a.{ending}", stripes((600, 640), RED, BLUE).transpose(Image.Transpose.ROTATE_90), exif=exif)
    press = press_of(tmp_path, [{"picture": f"a.{ending}"}], SQUARE)
    assert near(colour_at(press, 45, 15), RED) and near(colour_at(press, 15, 45), BLUE)


def test_awkward_modes_keep_their_colours(tmp_path):
    save(tmp_path / "deep.png", Image.fromarray(numpy.full((600, 600), 0x8000, "uint16")))
    save(tmp_path / "clear.png", Image.new("RGBA", (600, 600), (0, 0, 0, 0)))
    save(tmp_path / "half.png", Image.new("LA", (600, 600), (0, 128)))
    save(tmp_path / "indexed.png", Image.new("P", (600, 600), 0), transparency=0)
    save(tmp_path / "ink.jpg", Image.new("CMYK", (600, 600), (255, 0, 0, 0)), icc_profile=PRESS_PROFILE.read_bytes())
    save(tmp_path / "bare.jpg", Image.new("CMYK", (600, 600), (255, 0, 0, 0)))
    yellow, process_cyan = (255, 221, 74), (0, 160, 227)
    wanted = {"deep.png": (128,) * 3, "clear.png": yellow, "half.png": (127, 110, 37), "indexed.png": yellow}
    wanted |= {"ink.jpg": process_cyan, "bare.jpg": process_cyan}
    press = press_of(tmp_path, [{"picture": name} for name in wanted], SQUARE)
    for index, (name, colour) in enumerate(wanted.items()):
        assert near(colour_at(press, 30, 30, index), colour), name


def test_cropping_keeps_the_head_of_a_portrait_unless_focus_says_otherwise(tmp_path):
    save(tmp_path / "tall.png", stripes((600, 1200), RED, GREEN, GREEN, GREEN, GREEN, BLUE))
    press = press_of(tmp_path, [{"picture": "tall.png"}, {"picture": "tall.png", "focus": "50% 90%"}], SQUARE)
    assert near(colour_at(press, 30, 16), RED) and near(colour_at(press, 30, 48), GREEN)
    assert near(colour_at(press, 30, 16, 1), GREEN) and near(colour_at(press, 30, 48, 1), BLUE)


def test_90_copies_of_a_huge_picture_are_embedded_once_at_print_resolution(tmp_path):
    save(tmp_path / "big.jpg", Image.new("RGB", (1890, 1890), RED))
    cards = [{"picture": "big.jpg", "count": 88}, {"picture": "big.jpg", "count": 2}]
    sheets = build(deck_of(tmp_path, cards, SQUARE), "sheets") / "test-sheets.pdf"
    assert [image[:2] for image in images_in(sheets)] == [(473, 473)]


def test_a_soft_photo_is_a_warning_giving_its_dpi(tmp_path):
    save(tmp_path / "tiny.png", Image.new("RGB", (126, 126)))
    (problem,) = problems(checked(tmp_path, [{"picture": "tiny.png"}], SQUARE))
    assert problem["severity"] == "warning" and "80 dpi" in problem["message"]


def test_paths_forgive_backslashes_and_case(tmp_path):
    save(tmp_path / "img/img_1.jpg", Image.new("RGB", (600, 600), RED))
    assert near(colour_at(press_of(tmp_path, [{"picture": "Img\\IMG_1.JPG"}], SQUARE), 30, 30), RED)
    (problem,) = problems(checked(tmp_path, [{"picture": "img/img_1.jpg"}, {"picture": "img/img_2.jpg"}], SQUARE))
    assert problem["line"] == 4 and str(tmp_path / "img" / "img_2.jpg") in problem["hint"]


def test_same_named_pictures_stay_apart_and_an_edit_shows(tmp_path):
    for folder, colour in zip("rgb", (RED, GREEN, BLUE), strict=True):
        save(tmp_path / folder / "1.png", Image.new("RGB", (600, 600), colour))
    cards = [{"picture": f"{folder}/1.png"} for folder in "rgb"]
    assert [colour_at(press_of(tmp_path, cards, SQUARE), 30, 30, index) for index in range(3)] == [RED, GREEN, BLUE]
    save(tmp_path / "g/1.png", Image.new("RGB", (600, 600), WHITE))
    assert colour_at(press_of(tmp_path, cards, SQUARE), 30, 30, 1) == WHITE


def test_art_without_bleed_is_extended_and_keeps_its_edges(tmp_path):
    art = Image.new("RGB", (750, 1050), RED)
    art.paste(BLUE, (59, 59, 691, 991))  # 5 mm in
    save(tmp_path / "face.png", art)
    cards = [{"picture": "face.png", "layout": "full-picture"}]
    press = press_of(tmp_path, cards)
    assert [colour_at(press, x, x) for x in (-2.8, 4.7, 5.3)] == [RED, RED, BLUE]
    assert "mirroring" in problems(checked(tmp_path, cards), "bleed-extended")[0]["message"]


def test_art_on_a_shops_template_keeps_its_own_bleed(tmp_path):
    art = Image.new("RGB", (825, 1125), RED)
    art.paste(BLUE, (38, 38, 787, 1087))
    save(tmp_path / "face.png", art)
    cards = [{"picture": "face.png", "layout": "full-picture"}]
    press = press_of(tmp_path, cards)
    assert near(colour_at(press, -0.4, 40), RED) and near(colour_at(press, 0.4, 40), BLUE)
    assert problems(checked(tmp_path, cards), "own-bleed")


def test_auto_ink_reads_on_a_dark_photo(tmp_path):
    save(tmp_path / "night.png", Image.new("RGB", (600, 600), (10, 10, 30)))
    layout = SQUARE + "  name: {text: $name, left: 10mm, top: 20mm, width: 40mm, height: 20mm, size: 40pt}\n"
    press = press_of(tmp_path, [{"picture": "night.png", "name": "HH"}], layout)
    assert page_image(press, dpi=254).crop((140, 140, 520, 520)).convert("L").getextrema()[1] == 255


def png_header(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in (header, b"IDAT", b"IEND"))
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def cut_short():
    Image.effect_noise((700, 700), 60).save(whole := BytesIO(), "JPEG")
    return whole.getvalue()[:40_000]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes, "empty"),
        (lambda: b"Dear all,", "not a picture"),
        (cut_short, "damaged"),
        (lambda: png_header(60_000, 60_000), "megapixels"),
    ],
)
def test_a_bad_picture_is_an_error_on_its_line(tmp_path, content, cause):
    (tmp_path / "bad.jpg").write_bytes(content())
    (problem,) = problems(checked(tmp_path, [{"picture": "bad.jpg"}], SQUARE))
    assert (problem["severity"], problem["line"]) == ("error", 3) and cause in problem["message"]


@pytest.mark.parametrize("is_photo", [True, False])
def test_only_a_photo_on_a_clear_background_loses_detail_to_save_space(tmp_path, is_photo):
    art = stripes((600, 600), RED, BLUE)
    if is_photo:
        art = Image.blend(art, Image.merge("RGB", [Image.effect_noise(art.size, 40) for _ in "RGB"]), 0.1)
    art.putalpha(stripes(art.size, WHITE, WHITE, WHITE, (0, 0, 0)).convert("L"))
    save(tmp_path / "a.png", art)
    press = press_of(tmp_path, [{"picture": "a.png"}], SQUARE)
    assert any(data.startswith(b"\xff\xd8") for *_, data in images_in(press)) == is_photo
    assert near(colour_at(press, 30, 15), RED, 25) and colour_at(press, 30, 46) == colour_at(press, 5, 5)


def test_a_small_copy_of_part_of_a_photo_shows_that_part(tmp_path):
    save(tmp_path / "a.jpg", stripes((1200, 1200), RED, GREEN, BLUE))
    inset = "  inset: {picture: $picture, focus: 50% 85%, left: 10mm, top: 60mm, width: 12mm, height: 2mm}\n"
    press = press_of(tmp_path, [{"picture": "a.jpg"}], SQUARE + inset)
    assert near(colour_at(press, 16, 61), BLUE) and near(colour_at(press, 30, 15), RED)


def test_a_png_is_turned_upright_by_exif_that_follows_its_pixels(tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    stripes((400, 800), RED, BLUE).save(plain := BytesIO(), "PNG")
    chunk = b"eXIf" + exif.tobytes()[6:]
    late = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    (tmp_path / "a.png").write_bytes(plain.getvalue()[:-12] + late + plain.getvalue()[-12:])
    press = press_of(tmp_path, [{"picture": "a.png"}], SQUARE.replace("$picture,", "$picture, fit: contain,"))
    assert near(colour_at(press, 12, 30), BLUE) and near(colour_at(press, 48, 30), RED)
    assert colour_at(press, 30, 15) == colour_at(press, 5, 5)
