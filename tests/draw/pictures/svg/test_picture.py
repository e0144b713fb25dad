import numpy
import pytest

from tests.draw.cards import near, press_of
from tests.draw.pictures.svg.art import SMALL, at, printed, reported, svg
from tests.draw.text.font_maker import write_font
from tests.helpers import page_image, write


def test_text_in_a_font_we_lack_is_still_drawn(tmp_path):
    write(tmp_path / "art.svg", svg('<text y="80" font-size="90" font-family="No Such Font">H</text>'))
    press = press_of(tmp_path, [{"picture": "art.svg"}], SMALL)
    assert page_image(press).convert("L").getextrema()[0] < 30


@pytest.mark.parametrize(
    "body",
    [
        '<text y="50" font-family="Slim Gothic">Pay</text>',
        """<g style="font:bold 12px/2 'Slim Gothic', sans-serif"><text y="50"><tspan>Pay</tspan></text></g>""",
        '<style>@font-face{font-family:"Slim Gothic";src:url(slim.woff)} text{font-family:Slim Gothic}</style>'
        '<text y="50">Pay</text>',
    ],
    ids=["attribute", "inherited", "web font"],
)
def test_a_missing_font_is_named(tmp_path, body):
    (problem,) = reported(tmp_path, body)
    assert (problem["severity"], problem["code"]) == ("warning", "missing-font")
    assert '"Slim Gothic"' in problem["message"]


@pytest.mark.parametrize(
    "body",
    [
        '<text y="50">Pay</text><text y="70" font-family="sans-serif">Pay</text>',
        '<text y="50" font-family="Slim Gothic, Noto Sans">Pay</text>',
        '<text y="50" font-family="Slim Gothic"> <tspan font-family="Baloo 2">Pay</tspan></text>',
        '<text y="50" font-family="Slim Gothic" display="none">Pay</text>',
    ],
)
def test_a_font_that_is_not_needed_is_not_missed(tmp_path, body):
    assert reported(tmp_path, body) == []


@pytest.mark.parametrize("name", ["Slim Gothic", "slim gothic", "SlimGothic"])
def test_the_decks_font_is_used_once_it_is_listed(tmp_path, name):
    body, listed = f'<text y="90" font-size="120" font-family="{name}">.</text>', "fonts: [slim.ttf]\n"
    assert near(at(printed(tmp_path, body, layout=SMALL), 40, 30, layout=SMALL), (255, 255, 255))
    write_font(tmp_path / "slim.ttf", ".", "Slim Gothic")
    assert reported(tmp_path, body, listed) == []
    assert near(at(printed(tmp_path, body, extra=listed, layout=SMALL), 40, 30, layout=SMALL), (0, 0, 0))


def ink(folder, words, style, extra=""):
    """How much of the picture's line of text is dark, in each column of pixels."""
    body = f'<text y="50" font-size="16" {style}>{words}</text>'
    assert reported(folder, body, extra) == []
    image = page_image(printed(folder, body, extra=extra), dpi=300).convert("L")
    return numpy.trim_zeros((numpy.asarray(image) < 128).sum(axis=0))


@pytest.mark.parametrize("style", ['font-family="Slim Gothic"', 'font-weight="bold"'])
def test_one_character_from_another_font_leaves_the_rest_of_its_line_alone(tmp_path, style):
    write_font(tmp_path / "slim.ttf", "Go", "Slim Gothic")
    plain, with_arrow = (ink(tmp_path, words, style, "fonts: [slim.ttf]\n") for words in ("Go", "Go ⇥"))
    assert list(with_arrow[: len(plain)]) == list(plain) and with_arrow[len(plain) :].sum() > 50


def test_a_line_with_a_ligature_has_its_emoji_and_not_a_box(tmp_path):
    alone, after_ligature = (ink(tmp_path, words, "") for words in ("🦙", "fit 🦙"))
    assert after_ligature[-len(alone) - 2 :].sum() == pytest.approx(alone.sum(), rel=0.05)


@pytest.mark.parametrize(("words", "codes"), [("Go سلام", ["svg-unsupported"]), ("سلام", []), ("Go שלום", [])])
def test_joined_letters_that_share_a_line_with_another_font_stop_the_build(tmp_path, words, codes):
    assert [one["code"] for one in reported(tmp_path, f'<text y="50">{words}</text>')] == codes


LONG = '<text x="10" y="50" font-size="20" font-family="Slim Gothic">Pay two coins</text>'
SHORT = LONG.replace(" two coins", "")
CLIPPED = '<clipPath id="c"><rect width="{}" height="100"/></clipPath><g clip-path="url(#c)">{}</g>'


@pytest.mark.parametrize(
    ("body", "is_cut"),
    [
        (LONG, True),
        (LONG.replace('x="10"', 'x="90" text-anchor="end" opacity="0.5" fill="white"'), True),
        (CLIPPED.format(100, LONG), True),
        (CLIPPED.format(30, SHORT), True),
        (f'<defs><g id="t">{SHORT}</g></defs><use href="#t" x="70"/>', True),
        (CLIPPED.format(100, SHORT), False),
        (f'<rect x="-20" width="200" height="90"/>{SHORT}', False),
        (SHORT + SHORT.replace('x="10"', 'x="104"'), False),
        (SHORT + LONG.replace("Slim Gothic", "Noto Sans").replace("50", "80"), False),
    ],
    ids=["edge", "left", "frame", "clip", "copy", "fits", "shape runs off", "note beside it", "its own font"],
)
def test_text_that_is_cut_off_in_another_font_stops_the_build(tmp_path, body, is_cut):
    found = {one["code"]: one for one in reported(tmp_path, body)}
    assert found.pop("missing-font")["severity"] == "warning"
    assert [(code, one["severity"]) for code, one in found.items()] == [("svg-text-cut", "error")] * is_cut
    assert all('part of "Pay' in one["message"] for one in found.values())


@pytest.mark.parametrize(
    ("part", "extra", "is_cut"),
    [
        ("left: 10mm, width: 10mm, top: 10mm, height: 10mm", "", False),
        ("left: 10mm, width: 6mm, top: 10mm, height: 10mm, fit: fill", "", True),
        ("left: -3mm, width: 10mm, top: 10mm, height: 10mm", "", True),
        ("left: 0mm, right: 0mm, top: 0mm, bottom: 0mm", "size: 30mm x 30mm", False),
        ("left: 0mm, right: 0mm, top: 0mm, bottom: 0mm", "size: 30mm\nshape: circle", True),
    ],
)
def test_text_in_another_font_may_be_cut_off_by_its_part_or_the_card(tmp_path, part, extra, is_cut):
    found = reported(
        tmp_path, SHORT.replace("50", "20"), extra + "\n", f"parts:\n  art: {{picture: $picture, {part}}}\n"
    )
    codes = [one["code"] for one in found]
    assert "missing-font" in codes and ("svg-text-cut" in codes) == is_cut
