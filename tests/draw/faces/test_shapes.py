"""Faces that are cut to a circle or hexagon."""

import pytest
from PIL import Image

from tests.draw.cards import RGB_PRESS, checked, deck_of, where
from tests.helpers import build, page_image, problems

WORD = "parts:\n  word: {text: $name, size: 9pt, left: $x, width: 8mm, top: $y, height: 5mm}\n"


@pytest.mark.parametrize(
    ("shape", "x", "y", "turn", "found"),
    [
        ("rectangle", 4, 4, 0, []),
        ("circle", 4, 4, 0, ["text-off-card"]),
        ("circle", 9, 8, 0, ["outside-safe-area"]),
        ("circle", 3, 27.5, 0, []),
        ("hexagon", 4, 4, 0, ["text-off-card"]),
        ("hexagon", 20, 3, 0, []),
        ("hexagon", 14, 3, 90, ["text-off-card"]),
    ],
)
def test_text_is_checked_against_the_shape(tmp_path, shape, x, y, turn, found):
    card = {"name": "Hut", "x": f"{x}mm", "y": f"{y}mm"}
    report = checked(tmp_path, [card], f"turn: {turn}\n{WORD}", f"shape: {shape}\nsize: 60mm x 60mm\n")
    assert [code for code in ("text-off-card", "outside-safe-area") if problems(report, code)] == found


@pytest.mark.parametrize("shape", ["circle", "hexagon"])
def test_parts_can_test_take_and_be_cut_to_the_shape(tmp_path, shape):
    whole = "left: 0mm, right: 0mm, top: 0mm, bottom: 0mm"
    layout = f"""parts:
  ground: {{shape: card, fill: "#ff0000", {whole}}}
  middle: {{shape: rectangle, fill: "#0000ff", clip: 5mm, only_if: {{card_shape: {shape}}}, {whole}}}
"""
    deck = deck_of(tmp_path, [{"name": "A"}], layout, f"shape: {shape}\nsize: 60mm\nprint: {{sheet_bleed: 3mm}}\n")
    picture = page_image(build(deck, "sheets") / "test-sheets.pdf", dpi=127)
    counts = dict(map(reversed, picture.getcolors(1 << 24)))
    area = 0.7854 if shape == "circle" else 0.866  # of one that is 1 across
    assert counts[0, 0, 255] / 25 == pytest.approx(area * 50**2, rel=0.02)
    assert counts[255, 0, 0] / 25 == pytest.approx(area * (66**2 - 50**2), rel=0.1)


@pytest.mark.parametrize(
    "pile", ["circle, size: 50mm", "hexagon, size: 50mm", "circle, size: 25mm", "rectangle, size: 30x20cm"]
)
def test_the_built_in_design_keeps_every_mix_of_fields_clear_of_the_cut(tmp_path, pile):
    full = {
        "name": "Ada Byron",
        "picture": "icons/flask.svg",
        "role": "Counter",
        "text": "Adds it all up, and then some.",
    }
    fields = list(full)[: 2 if "25mm" in pile else 4]
    mixes = [[name for bit, name in enumerate(fields) if mix >> bit & 1] for mix in range(1, 2 ** len(fields))]
    cards = [{"pile": "own", **{name: full[name] for name in mix}} for mix in mixes]
    report = checked(tmp_path, cards, extra=f"piles: {{own: {{shape: {pile}, back: back}}}}\n")
    assert [one["message"] for one in report["problems"] if one["severity"] != "note"] == []


@pytest.mark.parametrize("pile", ["circle, size: 60mm", "hexagon, size: 60mm", "circle, size: 30mm"])
def test_the_built_in_design_shows_an_unframed_close_up_down_to_the_chin(tmp_path, pile):
    photo = Image.new("RGB", (300, 400), "grey")
    photo.paste("#00ff00", (120, 40, 180, 80))  # the brow
    photo.paste("#ff00ff", (120, 320, 180, 360))  # the chin
    photo.save(tmp_path / "close.png")
    words = [{}, {"role": "Cook"}, {"role": "Cook", "text": "Stirs."}][: 1 if "30mm" in pile else 3]
    cards = [{"pile": "own", "name": "Ada", "picture": "close.png", **more} for more in words]
    deck = deck_of(tmp_path, cards, extra=f"piles: {{own: {{shape: {pile}}}}}\n{RGB_PRESS}")
    (press,) = build(deck, "press").glob("*press*.pdf")
    for index in range(len(cards)):
        brow, chin = (where(page_image(press, index, 200), ink).sum() for ink in ((0, 255, 0), (255, 0, 255)))
        assert brow > 100 and chin == pytest.approx(brow, rel=0.2)
