import pytest

from tests.draw.cards import checked, colour_at, images_in, near, press_of
from tests.draw.pictures.svg.art import WHOLE, reported, svg
from tests.helpers import problems, write

ORANGE = (232, 89, 12)
SQUARE = 'width="99" height="99"'
FORCE_PIXELS = '<filter id="f"><feOffset/></filter><rect width="1" height="1" filter="url(#f)"/>'
ORANGE_SQUARES = {
    "wide gamut": f'<rect {SQUARE} fill="#e8590c" style="fill:#e8590c;fill:color(display-p3 0 0 1);fill-opacity:1"/>',
    "wide gamut alone": f'<rect {SQUARE} fill="color(display-p3 0.844 0.387 0.169)"/>',
    "oklch": f'<rect {SQUARE} fill="blue" style="fill:oklch(0.646 0.193 41.4)"/>',
    "spaces": f'<rect {SQUARE} fill="rgb(232 89 12 / 100%)"/>',
    "icc": f'<rect {SQUARE} style="fill:#e8590c icc-color(coated, 0, .7, 1, 0)"/>',
    "light and dark": f'<rect {SQUARE} style="fill:light-dark(rgb(232, 89, 12), rgb(0, 0, 0))"/>',
    "unknown, with a fallback": f'<rect {SQUARE} fill="#e8590c" style="fill:color-mix(in srgb, red, blue)"/>',
    "variable": f'<style>:root{{--a:var(--b);--b:#e8590c}}</style><rect {SQUARE} fill="var(--a, blue)"/>',
    "variable's fallback": f'<rect {SQUARE} style="fill:var(--a, var(--b, rgb(232, 89, 12)))"/>',
    "missing variable": f'<rect {SQUARE} fill="#e8590c" style="--a:var(--a);fill:var(--a)"/>',
    "variable through a use": f'<defs><rect id="r" {SQUARE} fill="var(--a, blue)"/><use id="u" href="#r"/></defs>'
    '<use href="#r"/><use href="#u" style="--a:#e8590c"/>',
    "important": f"<style>rect{{fill:#e8590c!important}} #r{{fill:red}}</style>"
    f'<rect id="r" {SQUARE} style="fill:red"/>',
    "dark mode": "<style>rect{fill:#e8590c} @media (prefers-color-scheme:dark){rect{fill:#fff}}</style>"
    f"<rect {SQUARE}/>",
    "gradient stop": '<linearGradient id="g"><stop style="stop-color:#e8590c;stop-color:color(display-p3 0 0 1)"/>'
    f'</linearGradient><rect {SQUARE} fill="url(#g)"/>',
    "transform": '<rect width="20" height="20" fill="#e8590c" style="transform:translateX(60px) rotate(.25turn)'
    ' translate(40px, 0)"/>',
    "language": f'<switch><rect {SQUARE} systemLanguage="xx"/><rect {SQUARE} systemLanguage="en-GB" fill="#e8590c"/>'
    "</switch>",
}


@pytest.mark.parametrize("more", ["", FORCE_PIXELS], ids=["vector", "pixels"])
def test_styles_are_followed_and_an_unknown_colour_takes_its_fallback(tmp_path, more):
    for number, body in enumerate(ORANGE_SQUARES.values()):
        write(tmp_path / f"{number}.svg", svg(body + more))
    layout = WHOLE.replace("40mm", "4mm")
    cards = [{"picture": f"{number}.svg"} for number in range(len(ORANGE_SQUARES))]
    press = press_of(tmp_path, cards, layout)
    colours = {name: colour_at(press, 12, 12, index) for index, name in enumerate(ORANGE_SQUARES)}
    assert {name: colour for name, colour in colours.items() if not near(colour, ORANGE, 6)} == {}
    assert bool(images_in(press)) == bool(more)
    assert problems(checked(tmp_path, cards, layout)) == []


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (f'<rect {SQUARE} fill="var(--brand)"/>', "fill: var(--brand)"),
        (f'<rect {SQUARE} style="stroke:color-mix(in srgb, red, blue)"/>', "stroke: color-mix"),
        ('<text x="50" y="9" writing-mode="tb-rl">Hi</text>', "vertical text"),
        (f'<meshgradient id="m"/><rect {SQUARE} fill="url(#m)"/>', "a mesh gradient"),
        (f'<rect {SQUARE} style="clip-path:circle(40%)"/>', "a clip made in CSS"),
        (f'<rect {SQUARE} style="transform:rotate(9deg);transform-box:fill-box"/>', "own box"),
        ('<rect width="30vw" height="9"/>', "window"),
        (
            '<filter id="f"><feOffset dx="5"/></filter>'
            '<rect width="9" height="9" filter="url(#f)" transform="rotate(40)"/>',
            "turned",
        ),
        (
            '<foreignObject><p xmlns="http://www.w3.org/1999/xhtml"'
            ' style="backdrop-filter:blur(2px)"/></foreignObject>',
            "blur",
        ),
        ('<text y="50">a<tspan opacity=".5">b</tspan></text>', "part of a text"),
    ],
    ids=lambda value: value[-20:],
)
def test_what_cannot_be_drawn_is_named_unless_it_is_hidden(tmp_path, body, named):
    (problem,) = reported(tmp_path, body)
    assert (problem["severity"], problem["code"], problem["line"]) == ("error", "svg-unsupported", 3)
    assert named in problem["message"]
    assert reported(tmp_path, f'<g display="none">{body}</g>') == []
