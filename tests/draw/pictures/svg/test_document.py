import base64
import subprocess
from urllib.parse import quote

import pytest
from PIL import Image

from tests.draw.cards import checked, colour_at, images_in, near, press_of
from tests.draw.pictures.svg.art import SMALL, WHOLE, at, printed, reported, svg
from tests.helpers import problems, write

TEAL = (0, 128, 128)
SQUARE = '<rect width="99" height="99" fill="teal"/>'
SKETCH = '<image width="100" height="100" xlink:href="sketch.png"/>'
HTML = (
    '<foreignObject width="99" height="99"><div xmlns="http://www.w3.org/1999/xhtml"'
    ' style="background:conic-gradient(red,gold)"/></foreignObject>'
)


def image_of(inner):
    return (
        f'<image width="99" height="99" href="data:image/svg+xml;base64,{base64.b64encode(inner.encode()).decode()}"/>'
    )


def test_a_picture_beside_the_svg_is_drawn_and_an_edit_to_it_shows(tmp_path):
    write(tmp_path / "art.svg", svg('<image xlink:href="in%20side.png" width="100" height="100"/>'))
    for colour in ((255, 0, 0), (0, 0, 255)):
        Image.new("RGB", (9, 9), colour).save(tmp_path / "in side.png")
        assert near(colour_at(press_of(tmp_path, [{"picture": "art.svg"}], SMALL), 15, 15), colour)


@pytest.mark.parametrize(
    "body",
    [
        image_of(svg(SQUARE)),
        image_of(svg(image_of(svg('<rect width="99" height="99" fill="var(--a, teal)"/>')))),
        f'<image width="99" height="99" href="data:image/svg+xml;utf8,{quote(svg(SQUARE))}"/>',
        '<image width="99" height="99" href="inner.svg"/>',
    ],
    ids=["embedded", "twice", "as text", "linked"],
)
def test_an_svg_inside_an_svg_is_drawn(tmp_path, body):
    write(tmp_path / "inner.svg", svg(SQUARE))
    assert near(at(printed(tmp_path, body, layout=SMALL), 50, 50, layout=SMALL), TEAL)


@pytest.mark.parametrize(
    "hidden",
    [
        f'<g style="display:none">{SKETCH}<flowRoot>Notes</flowRoot>{HTML}<use href="#gone"/></g>',
        f'<style>.off{{display:none}}</style><g class="off">{SKETCH}</g>',
        f'<g visibility="hidden">{SKETCH}</g><g opacity="0">{SKETCH}</g>',
        f'<defs>{SKETCH}<pattern id="unused">{SKETCH}</pattern></defs>',
        f"<switch>{HTML}<g/></switch>",
    ],
    ids=["layer", "class", "invisible", "unused", "with a fallback"],
)
def test_what_is_hidden_is_not_refused(tmp_path, hidden):
    press = printed(tmp_path, SQUARE + hidden)
    assert near(at(press, 50, 50), TEAL) and not images_in(press)


def test_pixel_art_keeps_its_hard_edges(tmp_path):
    Image.frombytes("L", (2, 1), bytes([0, 255])).save(tmp_path / "dots.png")
    press = printed(tmp_path, '<image href="dots.png" width="100" height="100" style="image-rendering:pixelated"/>')
    assert near(at(press, 47, 50), (0, 0, 0)) and near(at(press, 53, 50), (255, 255, 255))


def test_what_is_used_from_a_hidden_layer_is_drawn(tmp_path):
    body = '<g display="none"><rect id="r" width="50" height="99" fill="teal"/><rect width="99" height="99"/></g>'
    press = printed(tmp_path, body + '<use href="#r"/>')
    assert near(at(press, 25, 50), TEAL) and near(at(press, 75, 50), (255, 255, 255))


USE_BOMB = '<g id="a0"/>' + "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 10 + "</g>" for n in range(9))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (svg('<image href="../secret.png" width="9" height="9"/>'), "outside its own folder"),
        (svg('<image href="SECRET" width="9" height="9"/>'), "outside its own folder"),
        (svg('<image href="file://SECRET" width="9" height="9"/>'), "outside its own folder"),
        (svg('<image href="gone.png" width="9" height="9"/>'), "cannot find"),
        (svg('<use href="../other.svg#a"/>'), "another file"),
        (svg('<style>@import "../other.css";</style>'), "another file"),
        ('<!DOCTYPE svg [<!ENTITY x SYSTEM "file://SECRET">]>' + svg("<text>&x;</text>"), "damaged"),
        (svg("<g>"), "damaged"),
        (svg("<text>\U0010fffd</text>"), "no font has"),
        (svg("<flowRoot>Lost words</flowRoot>"), "would vanish"),
        (svg(HTML), "HTML"),
        (svg(f"<switch>{HTML}</switch>"), "HTML"),
        (svg('<image href="data:image/png;base64,AAAA" width="9" height="9"/>'), "holds an embedded picture that is"),
        (svg(image_of(svg('<image href="../secret.png" width="9" height="9"/>'))), "outside its own folder"),
        (svg('<image href="bad.svg" width="9" height="9"/>'), "SVGs inside one"),
        (svg('<rect width="9" height="9" fill="url(other.svg#g)"/>'), "another file"),
        (svg(image_of(svg(SQUARE, ""))), "holds an embedded picture that does not say how big"),
        (svg('<use href="#gone"/>'), "does not hold"),
        (svg('<symbol id="wood"><rect width="9" height="9"/></symbol>'), "sheet of symbols"),
        ("<!DOCTYPE html><html><svg/></html>", "a web page"),
        ("<mxfile/>", "<mxfile>"),
        (svg(USE_BOMB), "shapes"),
        (svg('<path id="p" d="M0 0' + "l1 1" * 20_000 + '"/>' + '<use href="#p"/>' * 30), "path data"),
        (svg("", ""), "how big"),
    ],
    ids=lambda value: value[-50:],
)
def test_an_svg_that_cannot_be_drawn_truly_and_safely_is_an_error(tmp_path, source, cause):
    Image.new("RGB", (9, 9)).save(tmp_path / "secret.png")
    write(tmp_path / "art/bad.svg", source.replace("SECRET", (tmp_path / "secret.png").as_posix()))
    (problem,) = problems(checked(tmp_path, [{"picture": "art/bad.svg"}], WHOLE))
    assert (problem["severity"], problem["line"]) == ("error", 3) and cause in problem["message"]


def test_an_effect_that_would_never_finish_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("deckgen.base.limits.SVG_SECONDS", 0.3)
    effect = '<filter id="f">' + '<feMorphology radius="40"/>' * 50 + "</filter>"
    write(tmp_path / "art.svg", svg(effect + '<rect width="99" height="99" filter="url(#f)"/>' * 50))
    (problem,) = problems(checked(tmp_path, [{"picture": "art.svg"}], WHOLE))
    assert "seconds to draw" in problem["message"]


def test_a_wide_inner_glow_is_drawn_at_the_resolution_that_is_quick(tmp_path):
    glow = (
        '<filter id="f" x="0" y="0" width="16" height="16" filterUnits="userSpaceOnUse">'
        '<feMorphology in="SourceAlpha" operator="erode" radius="2"/><feGaussianBlur stdDeviation=".2" result="core"/>'
        '<feFlood flood-color="#ffd8a8"/><feComposite in2="core" operator="out"/>'
        '<feComposite in2="SourceGraphic" operator="atop"/></filter>'
        '<rect x="1" y="1" width="14" height="14" rx="3" fill="#e8590c" filter="url(#f)"/>'
    )
    press = printed(tmp_path, glow, 'viewBox="0 0 16 16"')
    assert all(near(at(press, *point), (232, 89, 12)) for point in ((50, 25), (25, 50), (75, 50), (50, 75)))
    assert all(near(at(press, *point), (255, 216, 168)) for point in ((50, 12), (12, 50), (88, 50), (50, 88)))
    (note,) = problems(checked(tmp_path, [{"picture": "art.svg"}], WHOLE), "svg-slow")
    assert note["severity"] == "note" and f"{images_in(press)[0][0] / 40 * 25.4:.0f} dpi" in note["message"]


def test_a_busy_computer_gives_an_error_and_never_a_coarser_picture(tmp_path, monkeypatch):
    run = subprocess.run

    def slow_once(command, **options):
        monkeypatch.setattr(subprocess, "run", run)
        raise subprocess.TimeoutExpired(command, options["timeout"])

    monkeypatch.setattr(subprocess, "run", slow_once)
    body = '<filter id="f"><feOffset/></filter><rect width="98" height="98" fill="teal" filter="url(#f)"/>'
    assert [(one["severity"], one["code"]) for one in reported(tmp_path, body)] == [("error", "too-large")]
    assert images_in(printed(tmp_path, body, layout=SMALL))[0][0] == 237  # 10 mm at 600 dpi
