from io import BytesIO

import numpy
import pytest
import resvg_py
from PIL import Image

from deckgen.resources import TEMPLATES
from tests.draw.cards import checked, colour_at, images_in, near, press_of
from tests.helpers import page_image, problems, write

WHOLE = "parts:\n  art: {picture: $picture, left: 10mm, top: 10mm, width: 40mm, height: 40mm}\n"
STOPS = (
    '<stop offset="0.2" stop-color="red"/><stop offset="0.5" stop-color="gold"/><stop offset="1" stop-color="blue"/>'
)
VECTOR = {
    "linear": f'<linearGradient id="g" x2="1" y2="1">{STOPS}</linearGradient>'
    '<circle cx="50" cy="50" r="45" fill="url(#g)"/>',
    "radial": f'<radialGradient id="g">{STOPS}</radialGradient><rect width="100" height="60" fill="url(#g)"/>',
    "alpha": '<rect width="60" height="60" fill="red"/><circle cx="60" cy="60" r="30" fill="blue" fill-opacity=".5"/>',
    "shape opacity": '<rect width="60" height="60" fill="red"/><circle cx="60" cy="60" r="30" opacity=".5"/>',
    "both paints faded": '<rect x="20" y="20" width="60" height="60" fill="red" stroke="blue"'
    ' stroke-width="30" opacity=".5"/>',
    "even-odd": '<path d="M5 5H95V95H5ZM30 30H70V70H30Z" fill-rule="evenodd"/>',
    "non-zero": '<path d="M5 5H95V95H5ZM30 30H70V70H30Z"/><polygon points="50,0 80,99 0,35 99,35 20,99" fill="red"/>',
    "open path": '<path d="M10 90Q50-50 90 90" fill="gold" stroke="red" stroke-width="6" stroke-dasharray="12 6"/>',
    "clip and use": '<clipPath id="c"><circle cx="50" cy="50" r="30"/></clipPath><defs>'
    '<rect id="r" width="50" height="99"/></defs>'
    '<g clip-path="url(#c)"><use href="#r" fill="red" transform="rotate(20)"/></g>',
    "css": "<style>.a{fill:green;stroke:#000;stroke-width:4}</style>"
    '<rect class="a" x="9" y="9" width="70" height="50" rx="20"/>',
}
RASTER = {
    "group opacity": '<g opacity=".5"><rect width="60" height="60"/><rect x="30" y="30" width="60" height="60"/></g>',
    "styled opacity": '<style>g{opacity:.5}</style><g><rect width="60" height="60"/>'
    '<rect x="30" width="60" height="60"/></g>',
    "mask": '<mask id="m"><circle cx="50" cy="50" r="30" fill="#fff"/></mask>'
    '<rect width="99" height="99" mask="url(#m)"/>',
    "filter": '<filter id="f"><feGaussianBlur stdDeviation="6"/></filter>'
    '<circle cx="50" cy="50" r="30" filter="url(#f)"/>',
    "pattern": '<pattern id="p" width=".25" height=".25"><rect width="12" height="12"/></pattern>'
    '<rect width="100" height="100" fill="url(#p)"/>',
    "stop opacity": '<linearGradient id="g"><stop stop-opacity="0"/><stop offset="1"/></linearGradient>'
    '<rect width="99" height="99" fill="url(#g)"/>',
    "gradient stroke": f'<linearGradient id="g">{STOPS}</linearGradient>'
    '<circle cx="50" cy="50" r="30" fill="none" stroke="url(#g)" stroke-width="20"/>',
}


def svg(body, size='viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {size}>{body}</svg>'


def share_unlike_resvg(press, source, index=0):
    drawn = resvg_py.svg_to_bytes(
        svg_string=source, width=400, height=400, background="white", dpi=96, skip_system_fonts=True
    )
    reference = Image.open(BytesIO(bytes(drawn))).convert("RGB")
    left, top = 130 + (400 - reference.width) // 2, 130 + (400 - reference.height) // 2
    ours = page_image(press, index, dpi=254).crop((left, top, left + reference.width, top + reference.height))
    one, other = (numpy.asarray(image.reduce(8)).astype(int) for image in (ours, reference))
    return (abs(one - other).max(axis=2) > 48).mean()


@pytest.mark.parametrize("name", [*VECTOR, *RASTER])
def test_an_svg_looks_as_a_browser_would_draw_it_and_stays_vector_where_it_can(tmp_path, name):
    source = svg({**VECTOR, **RASTER}[name])
    write(tmp_path / "art.svg", source)
    press = press_of(tmp_path, [{"picture": "art.svg"}], WHOLE)
    assert share_unlike_resvg(press, source) < 0.01
    assert bool(images_in(press)) == (name in RASTER)


@pytest.mark.parametrize(
    "size",
    [
        'viewBox="-50 20 100 100"',
        'width="30mm" height="30mm" viewBox="-50 20 100 100"',
        'width="100" height="100"',
        'width="100%" viewBox="10 10 90 90"',
    ],
)
def test_viewports(tmp_path, size):
    source = svg('<circle cx="30" cy="60" r="20" fill="red"/>', size)
    write(tmp_path / "art.svg", source)
    assert (
        share_unlike_resvg(press_of(tmp_path, [{"picture": "art.svg"}], WHOLE), source.replace('width="100%"', ""))
        < 0.01
    )


def test_all_bundled_art_is_vector_and_faithful(tmp_path):
    paths = sorted(TEMPLATES.rglob("*.svg"))
    press = press_of(tmp_path, [{"picture": path.relative_to(TEMPLATES).as_posix()} for path in paths], WHOLE)
    assert not images_in(press)
    unlike = {path.name: share_unlike_resvg(press, path.read_text("utf-8"), index) for index, path in enumerate(paths)}
    assert not {name: share for name, share in unlike.items() if share > 0.02}


def test_a_picture_beside_the_svg_is_drawn_and_an_edit_to_it_shows(tmp_path):
    write(tmp_path / "art.svg", svg('<image xlink:href="in%20side.png" width="100" height="100"/>'))
    for colour in ((255, 0, 0), (0, 0, 255)):
        Image.new("RGB", (9, 9), colour).save(tmp_path / "in side.png")
        assert near(colour_at(press_of(tmp_path, [{"picture": "art.svg"}], WHOLE), 30, 30), colour)


def test_text_in_a_font_we_lack_is_still_drawn(tmp_path):
    write(tmp_path / "art.svg", svg('<text y="80" font-size="90" font-family="No Such Font">H</text>'))
    press = press_of(tmp_path, [{"picture": "art.svg"}], WHOLE)
    assert page_image(press).convert("L").getextrema()[0] < 30


def test_a_whole_card_svg_runs_on_into_the_bleed(tmp_path):
    write(tmp_path / "art.svg", svg('<rect width="635" height="889" fill="red"/>', 'viewBox="0 0 635 889"'))
    press = press_of(tmp_path, [{"picture": "art.svg", "layout": "full-picture"}])
    assert page_image(press, dpi=254).crop((1, 1, 694, 948)).getextrema()[1] == (0, 0)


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
    monkeypatch.setattr("deckgen.limits.SVG_SECONDS", 0.5)
    effect = '<filter id="f">' + '<feMorphology radius="40"/>' * 50 + "</filter>"
    write(tmp_path / "art.svg", svg(effect + '<rect width="99" height="99" filter="url(#f)"/>' * 50))
    (problem,) = problems(checked(tmp_path, [{"picture": "art.svg"}], WHOLE))
    assert "seconds to draw" in problem["message"]
