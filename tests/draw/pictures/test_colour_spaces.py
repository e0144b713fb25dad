"""Charts are encoded by coloraide, whose formulas are independent of ours."""

import struct
from io import BytesIO
from pathlib import Path

import numpy
import pillow_heif
import pytest
from coloraide import Color
from PIL import Image, ImageCms, PngImagePlugin

from deckgen.draw.pictures.photos import upright_copy
from deckgen.draw.pictures.recipes import Recipe, prepare
from deckgen.model.drawing import Box
from tests.draw.cards import colour_at, near, press_of
from tests.draw.pictures.svg.art import SMALL, svg
from tests.helpers import write

COLOURS = [(200, 40, 40), (40, 140, 70), (224, 172, 140), (60, 60, 60)]
SRGB_CHRM = struct.pack(">8I", 31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
ADOBE_CHRM = struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
SRGB_ICC = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def encoded(colour, space):
    light = Color("srgb", [level / 255 for level in colour])
    if space == "rec2100-hlg":  # undo what a screen of 1,000 cd/m² does, on which white is 203
        gain = light.luminance() ** (1 / 1.2 - 1)
        light = Color("srgb-linear", [gain * channel for channel in light.convert("srgb-linear")[:3]])
    return tuple(round(255 * level) for level in light.convert(space)[:3])


def chart(space, colours=COLOURS):
    image = Image.new("RGB", (32 * len(colours), 32))
    for index, colour in enumerate(colours):
        image.paste(encoded(colour, space), (32 * index, 0, *image.size))
    return image


def saved(image, kind, **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def png(image, icc=None, **chunks):
    info = PngImagePlugin.PngInfo()
    for name, content in chunks.items():
        info.add(name.encode(), content.to_bytes(4) if isinstance(content, int) else content)
    return saved(image, "PNG", pnginfo=info, icc_profile=icc)


def heif(image, primaries, curve):
    """Of ten bits, as cameras write."""
    deep = numpy.asarray(image).astype("<u2") * 257
    file = BytesIO()
    codes = {"color_primaries": primaries, "transfer_characteristics": curve, "matrix_coefficients": 6}
    pillow_heif.encode("RGB;16", image.size, deep.tobytes(), file, quality=95, full_range_flag=1, **codes)
    return file.getvalue()


def avif(image, primaries, curve):
    return saved(image, "AVIF", quality=100).replace(b"nclx\0\1\0\x0d", b"nclx" + struct.pack(">HH", primaries, curve))


def jpeg(image, code, index, **options):
    exif = Image.Exif()
    exif[0x8769] = {0xA001: code, 0xA005: {1: index}}
    return saved(image, "JPEG", quality=98, exif=exif, **options)


def patches(data):
    """As the face finder gets them."""
    image = upright_copy(data, Path("chart"), 999)
    return [image.getpixel((x, 16)) for x in range(16, image.width, 32)]


def prepared(data):
    return prepare(data, Path("chart"), Recipe(Box(0, 0, 128, 32), 128, 32))


@pytest.mark.parametrize(
    ("space", "save"),
    [
        ("rec2100-pq", lambda image: heif(image, 9, 16)),
        ("rec2100-hlg", lambda image: heif(image, 9, 18)),
        ("display-p3", lambda image: heif(image, 12, 13)),
        ("rec2100-pq", lambda image: avif(image, 9, 16)),
        ("display-p3", lambda image: avif(image, 12, 13)),
        ("rec2100-pq", lambda image: png(image, SRGB_ICC, cICP=bytes([9, 16, 0, 1]))),
        ("rec2100-pq", lambda image: png(image, SRGB_ICC + b"cicp\0\0\0\0\x09\x10\0\1")),
        ("display-p3", lambda image: png(image, cICP=bytes([12, 13, 0, 1]), gAMA=100_000)),
        ("a98-rgb", lambda image: png(image, cHRM=ADOBE_CHRM, gAMA=45471)),
        ("srgb-linear", lambda image: png(image, gAMA=100_000)),
        ("a98-rgb", lambda image: jpeg(image, 65535, "R03")),
    ],
)
def test_a_declared_colour_space_is_converted(space, save):
    found = patches(save(chart(space)))
    assert all(near(colour, wanted, 6) for colour, wanted in zip(found, COLOURS, strict=True)), found


def test_hdr_white_is_white_but_for_the_room_that_highlights_need():
    lights = chart("rec2100-pq", [(level,) * 3 for level in (255, 340, 600)])
    white, bright, sun = (min(colour) for colour in patches(png(lights, cICP=bytes([9, 16, 0, 1]))))
    assert 240 < white < bright < sun == 255
    assert min(patches(png(lights.crop((0, 0, 32, 32)), cICP=bytes([9, 16, 0, 1])))[0]) == 255


def test_only_a_corrected_photo_gets_new_pixels_and_a_new_fingerprint():
    image = chart("srgb")
    for ordinary in (
        {"cHRM": SRGB_CHRM, "gAMA": 45455},
        {"cHRM": bytes(32), "gAMA": 0},
        {"sRGB": b"\0", "gAMA": 100_000},
        {"cICP": bytes([1, 13, 0, 1])},
    ):
        assert prepared(png(image, **ordinary)) == prepared(png(image)), ordinary
    assert prepared(png(image, SRGB_ICC, cHRM=ADOBE_CHRM)) == prepared(png(image, SRGB_ICC))
    plain = prepared(saved(image, "JPEG", quality=98))
    assert prepared(jpeg(image, 1, "R98")) == prepared(jpeg(image, 65535, "R98")) == plain
    assert prepared(jpeg(image, 65535, "R03")).source != plain.source


def test_an_hdr_photo_prints_true_and_stays_clear_alone_or_inside_an_svg(tmp_path):
    image = Image.new("RGBA", (400, 400), encoded(COLOURS[0], "rec2100-pq"))
    image.paste(0, (0, 200, 400, 400))
    (tmp_path / "a.png").write_bytes(png(image, cICP=bytes([9, 16, 0, 1])))
    write(tmp_path / "a.svg", svg('<image href="a.png" width="100" height="100"/>'))
    press = press_of(tmp_path, [{"picture": "a.png"}, {"picture": "a.svg"}], SMALL)
    for index in range(2):
        assert (
            near(colour_at(press, 15, 12.5, index), COLOURS[0], 6) and colour_at(press, 15, 17.5, index) == (255,) * 3
        )
