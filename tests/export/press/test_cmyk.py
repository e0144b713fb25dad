"""Which inks print where."""

from io import BytesIO

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageCms

from deckgen.base.files import PRESS_PROFILE
from deckgen.export.press import cmyk
from tests.export.press.decks import deck
from tests.export.press.pdfx import broken_rules
from tests.export.press.plates import needs_ghostscript, patch_of, plates
from tests.helpers import build, problems, report

GROUND, NAME = (5, 45, 55, 55), (5, 60, 58, 76)


def fronts(folder, cards, printing=""):
    return plates(build(deck(folder, cards, printing, "back: none"), "press") / "trial-press.pdf")


def colours_in(area):
    pixels = area.round().astype(np.uint8).reshape(-1, 4)
    return {tuple(inks.tobytes()) for inks in np.unique(pixels.view(np.uint32))}


def text_inks(page):
    (inks,) = colours_in(patch_of(page, *NAME)) - colours_in(patch_of(page, *GROUND))
    return inks


def own_profile(folder, change=lambda data: data):
    """The bundled profile under another name."""
    data = change(PRESS_PROFILE.read_bytes().replace(b"ISO Coated v2", b"Corner Shop 7"))
    (folder / "shop.icc").write_bytes(data)
    return deck(folder, ["{name: One, colour: green}"], "icc_profile: shop.icc"), data


@needs_ghostscript
def test_flat_colours_and_pictures_come_back_through_the_profile_as_drawn(tmp_path):
    for name in ("flat.png", "flat.jpg"):
        Image.new("RGB", (360, 360), (0x3A, 0x84, 0x40)).save(tmp_path / name, quality=100)
    cards = [f"{{name: A, colour: '#3a8440', photo: {name}}}" for name in ("flat.png", "flat.jpg")]
    to_screen = ImageCms.buildTransform(
        str(PRESS_PROFILE), ImageCms.createProfile("sRGB"), "CMYK", "RGB", 1, ImageCms.Flags.BLACKPOINTCOMPENSATION
    )
    for page in fronts(tmp_path, cards):
        for inks in colours_in(patch_of(page, 0, 0, 60, 55)):
            seen = to_screen.apply(Image.new("CMYK", (1, 1), tuple(round(ink * 2.55) for ink in inks)))
            assert seen.getpixel((0, 0)) == pytest.approx((0x3A, 0x84, 0x40), abs=5)


@needs_ghostscript
def test_black_and_grey_text_is_black_ink_alone_and_white_is_no_ink(tmp_path):
    inks = ["black", "ink", "midnight", "'#333'", "'#777'", "blue"]
    *dark, grey, blue = pages = fronts(tmp_path, [f"{{name: HHH, colour: white, ink: {ink}}}" for ink in inks])
    assert [text_inks(page) for page in dark] == [(0, 0, 0, 100)] * 4
    assert text_inks(grey)[:3] == (0, 0, 0) and 55 < text_inks(grey)[3] < 75
    assert text_inks(blue)[0] > 80
    assert colours_in(patch_of(pages[0], *GROUND)) == {(0, 0, 0, 0)}


@needs_ghostscript
def test_black_text_overprints_a_colour_only_where_the_limit_has_room(tmp_path):
    cards = [f"{{name: HHH, colour: {colour}, ink: black}}" for colour in ("teal", "orange", "cream")]
    teal, orange, cream = fronts(tmp_path, cards, "ink_limit: 240")
    (ground,) = colours_in(patch_of(teal, *GROUND))
    assert text_inks(teal) == (*ground[:3], 100)
    assert text_inks(orange) == text_inks(cream) == (0, 0, 0, 100)


@needs_ghostscript
def test_rich_black_is_the_same_in_shapes_and_pictures_and_white_text_is_bare(tmp_path):
    Image.new("RGB", (360, 360)).save(tmp_path / "black.png")
    (page,) = fronts(
        tmp_path,
        ["{name: HHH, colour: black, ink: white, photo: black.png}"],
        "shop: longpack, rich_black: [60, 40, 40, 100]",
    )
    assert colours_in(patch_of(page, -2, -2, 60, 55)) == {(60, 40, 40, 100)}
    assert text_inks(page) == (0, 0, 0, 0)


def test_a_rich_black_over_the_limit_is_reported(tmp_path):
    found = report("check", deck(tmp_path, ["{name: A}"], "shop: drivethrucards, ink_limit: 220"))
    assert "240%" in problems(found, "rich-black-thinned")[0]["message"]


def test_rgb_keeps_the_boxes_and_claims_nothing(tmp_path):
    out = build(deck(tmp_path, ["{name: A, colour: red}"], "colour: rgb"), "press")
    assert broken_rules(out / "trial-press.pdf") == {"colour", "identification", "output-intent"}
    assert "PDF/X" not in (out / "trial-order.txt").read_text(encoding="utf-8")


def test_a_profile_for_an_rgb_shop_is_not_ignored_silently(tmp_path):
    found = report("check", deck(tmp_path, ["{name: A}"], f"colour: rgb, icc_profile: profiles/{PRESS_PROFILE.name}"))
    assert problems(found, "unused-setting")


def test_the_output_intent_names_the_profile_that_was_used(tmp_path):
    with pikepdf.open(build(deck(tmp_path, ["{name: A}"]), "press") / "trial-press.pdf") as pdf:
        assert pdf.Root.OutputIntents[0].OutputConditionIdentifier == "FOGRA39"
        described = ImageCms.getProfileDescription(BytesIO(pdf.Root.OutputIntents[0].DestOutputProfile.read_bytes()))
        assert pdf.Root.OutputIntents[0].Info == described.strip()

    path, data = own_profile(tmp_path)
    out = build(path, "press")
    assert broken_rules(out / "trial-press.pdf") == set()
    with pikepdf.open(out / "trial-press.pdf") as pdf:
        intent = pdf.Root.OutputIntents[0]
        assert intent.DestOutputProfile.read_bytes() == data
        assert intent.OutputConditionIdentifier == "Custom" and str(intent.Info).startswith("Corner Shop 7")
    order = (out / "trial-order.txt").read_text(encoding="utf-8")
    assert "Corner Shop 7" in order and "FOGRA39" not in order


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda data: b"", "not an ICC"),
        (lambda data: b"<html>Not found</html>" * 20, "not an ICC"),
        (lambda data: ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), "for RGB colour"),
        (lambda data: data[:200], "damaged"),
        (lambda data: data[:-1000], "damaged"),
        (lambda data: data[:2000] + bytes(len(data) - 2000), "damaged"),
    ],
)
def test_check_finds_a_profile_that_cannot_be_used(tmp_path, change, said):
    (problem,) = problems(report("check", own_profile(tmp_path, change)[0]), "bad-profile")
    assert problem["severity"] == "error" and said in problem["message"] and "shop.icc" in problem["message"]


def test_check_finds_a_missing_profile(tmp_path):
    assert problems(report("check", deck(tmp_path, ["{name: A}"], "icc_profile: gone.icc")), "missing-file")


def test_a_profile_too_new_for_the_standard_is_a_warning(tmp_path):
    path, _ = own_profile(tmp_path, lambda data: data[:8] + b"\4" + data[9:])
    assert problems(report("check", path), "profile-too-new")


@pytest.mark.parametrize("size", [(1, 1), (9, 7), (501, 803)])
@pytest.mark.parametrize("limit", [240, 300])
def test_a_jpeg_of_noise_decodes_within_the_limit_however_near_it_lies(size, limit):
    press = cmyk.Cmyk(cmyk.bundled_profile(), limit)
    for most in range(press.limit // 4 - 45, press.limit // 4 + 45, 15):
        inks = np.random.default_rng(most).integers(most - 60, most, (*size[::-1], 4), np.uint8)
        decoded = np.asarray(Image.open(BytesIO(press.encode(Image.frombytes("CMYK", size, inks.data), True))))
        assert decoded.sum(axis=2).max() <= press.limit
        assert abs(decoded[..., 3] - inks[..., 3].astype(int)).mean() < 5


def test_no_rounding_in_the_jpeg_can_take_an_untried_block_over_the_limit():
    jpeg = cmyk.Cmyk(cmyk.bundled_profile(), 300).encode(Image.new("CMYK", (8, 8)), True)
    frequency, place = np.indices((8, 8))
    waves = abs(np.cos((2 * place + 1) * frequency * np.pi / 16)) * np.where(frequency, 4, 8) ** -0.5
    (steps,) = Image.open(BytesIO(jpeg)).quantization.values()
    worst = (waves.T @ (np.reshape(steps, (8, 8)) / 2) @ waves).max()
    assert 4 * (worst + 2) <= cmyk._MOST_RINGING
