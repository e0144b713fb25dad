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
