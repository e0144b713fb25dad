import gzip
import json
import logging
import marshal
import re
from io import BytesIO

import numpy
import pypdfium2
import pytest
import resvg_py
from PIL import Image

from deckgen.base.files import TEMPLATES, Files, is_bundled
from deckgen.draw.pictures.sources import load_svg
from deckgen.draw.pictures.svg.picture import pack_svg
from deckgen.draw.pictures.svg.plain import read_plain
from deckgen.export.raster import render
from tests.draw.cards import checked, deck_of, images_in, near, press_of
from tests.draw.pictures.svg.art import SMALL, WHOLE, at, printed, svg
from tests.helpers import DECKS, MM, build, page_image, write

STOPS = (
    '<stop offset="0.2" stop-color="red"/><stop offset="0.5" stop-color="gold"/><stop offset="1" stop-color="blue"/>'
)
VECTOR = {
    "thin frame": '<rect x=".5" y=".5" width="99" height="99" fill="none" stroke="black" stroke-width=".5"/>',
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
    "gradient under a transform": '<style>.k{fill:url(#g)}</style><linearGradient id="g" x1="215" x2="285"'
    f' gradientUnits="userSpaceOnUse">{STOPS}</linearGradient>'
    '<path class="k" d="M215,315h70v70h-70Z" transform="translate(-200 -300)"/>',
    "clipped gradient, defined last": '<rect width="99" height="99" fill="url(#g)" clip-path="url(#c)"/>'
    f'<linearGradient id="g">{STOPS}</linearGradient><clipPath id="c"><circle cx="50" cy="50" r="30"/></clipPath>',
    "gradient's default end": f'<linearGradient id="g" gradientUnits="userSpaceOnUse" x1="15">{STOPS}</linearGradient>'
    '<rect x="15" y="15" width="70" height="70" fill="url(#g)"/>',
    "gradient's default circle": f'<radialGradient id="g" gradientUnits="userSpaceOnUse">{STOPS}</radialGradient>'
    '<rect width="99" height="99" fill="url(#g)"/>',
    "long mitre": '<path d="M35 99 50 50 52 99" fill="none" stroke="red" stroke-width="15" stroke-miterlimit="10"/>',
    "short mitre": '<path d="M20 99 50 50 80 99" fill="none" stroke="red" stroke-width="40" stroke-miterlimit="1"/>',
    "faded circle": '<circle cx="50" cy="50" r="35" fill="gold" stroke="navy" stroke-width="12" opacity=".8"/>',
    "faded stroke": '<ellipse cx="50" cy="50" rx="40" ry="25" fill="gold" stroke="navy" stroke-width="12"'
    ' stroke-opacity=".5"/>',
    "dashed circle": '<circle cx="50" cy="50" r="40" fill="none" stroke="navy" stroke-width="12"'
    ' stroke-dasharray="63 251" transform="rotate(-90 50 50)"/>',
    "faded group of one": '<g opacity=".5"><circle cx="70" cy="70" r="20"/></g>',
}
RASTER = {
    "faded layer": '<g opacity=".5"><g><rect width="60" height="60"/><rect x="30" width="60" height="60"/></g></g>',
    "huge number": '<rect width="50" height="50"/><path d="M1e30 0 9 9" stroke="none" fill="red"/>',
    "even-odd clip": '<clipPath id="c"><path d="M5 5H95V95H5ZM30 30H70V70H30Z" clip-rule="evenodd"/></clipPath>'
    '<rect width="99" height="99" clip-path="url(#c)"/>',
    "off-centre glow": f'<radialGradient id="g" fx=".2">{STOPS}</radialGradient>'
    '<rect width="99" height="99" fill="url(#g)"/>',
    "dash offset": '<path d="M0 50H99" stroke="red" stroke-width="40" stroke-dasharray="20" stroke-dashoffset="20"/>',
    "marker": '<path d="M9 9H60" stroke="red" stroke-width="9" marker-end="url(#m)"/>'
    '<marker id="m"><rect width="3" height="3"/></marker>',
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


def share_unlike_resvg(press, source, index=0):
    """The picture is in the SMALL frame, which is drawn 400 pixels wide."""
    drawn = resvg_py.svg_to_bytes(
        svg_string=source, width=400, height=400, background="white", dpi=96, skip_system_fonts=True
    )
    reference = Image.open(BytesIO(bytes(drawn))).convert("RGB")
    with pypdfium2.PdfDocument(press) as pdf:
        page, start, end = pdf[index], 12.99 * MM, 23.1 * MM
        crop = start, page.get_height() - end, page.get_width() - end, start
        frame = page.render(scale=40 / MM, crop=crop).to_pil().convert("RGB")
    left, top = (400 - reference.width) // 2, (400 - reference.height) // 2
    ours = frame.crop((left, top, left + reference.width, top + reference.height))
    one, other = (numpy.asarray(image.reduce(8)).astype(int) for image in (ours, reference))
    return (abs(one - other).max(axis=2) > 48).mean()


@pytest.mark.parametrize("bodies", [VECTOR, RASTER], ids=["vector", "pixels"])
def test_an_svg_looks_as_a_browser_would_draw_it_and_stays_vector_where_it_can(tmp_path, bodies):
    cards = [{"picture": write(tmp_path / f"{name}.svg", svg(body)).name} for name, body in bodies.items()]
    press = press_of(tmp_path, cards, SMALL)
    with pypdfium2.PdfDocument(press) as pdf:
        for index, (name, body) in enumerate(bodies.items()):
            assert share_unlike_resvg(press, svg(body), index) < 0.01, name
            assert any(pdf[index].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])) == (name in RASTER), name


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
        share_unlike_resvg(press_of(tmp_path, [{"picture": "art.svg"}], SMALL), source.replace('width="100%"', ""))
        < 0.01
    )


def test_all_bundled_art_is_vector_and_faithful(tmp_path):
    paths = sorted(TEMPLATES.rglob("*.svg"))
    press = press_of(tmp_path, [{"picture": path.relative_to(TEMPLATES).as_posix()} for path in paths], SMALL)
    assert not images_in(press)
    unlike = {path.name: share_unlike_resvg(press, path.read_text("utf-8"), index) for index, path in enumerate(paths)}
    assert not {name: share for name, share in unlike.items() if share > 0.02}


@pytest.mark.parametrize(
    "path", [*sorted(TEMPLATES.rglob("*.svg")), *sorted(DECKS.rglob("*.svg"))], ids=lambda p: p.name
)
def test_shipped_art_passes_the_check_against_resvg_and_reads_the_same_directly(path):
    art = load_svg(path.read_bytes(), path, Files(), render=render)
    assert art.items and not art.unsupported
    if is_bundled(path) and (direct := read_plain(path.read_bytes())):
        pairs = zip(values_of(direct), values_of(art), strict=True)
        assert [(one, other) for one, other in pairs if one != other and abs(one - other) > 1e-10] == []


def values_of(art):
    def flat(value):
        if not isinstance(value, list | tuple):
            return [value]
        return [len(value), *(leaf for inner in value for leaf in flat(inner))]  # the lengths keep the nesting

    return flat(marshal.loads(pack_svg(art)))


def test_the_lab_characters_need_no_svglib_conversion():
    assert {bool(read_plain(path.read_bytes())) for path in TEMPLATES.glob("art/characters/*.svg")} == {True}


@pytest.mark.parametrize("effect", ["", 'filter="blur(0)"'], ids=["vector", "pixels"])
def test_a_tiny_picture_of_no_whole_size_keeps_its_shape(tmp_path, effect):
    press = printed(tmp_path, f'<rect width="1.3" height="1.2" fill="red" {effect}/>', 'viewBox="0 0 2.6 2.4"')
    bounds = page_image(press, dpi=254).getchannel("G").point(lambda level: level < 128).getbbox()
    assert near(bounds, (130, 145, 330, 330), 1) and bool(images_in(press)) == bool(effect)


def test_hairlines_are_no_reason_to_leave_vector(tmp_path):
    lines = "".join(f'<path d="M{x} 0 {x + 9} 99" stroke="black" stroke-width=".05"/>' for x in range(90))
    assert not images_in(printed(tmp_path, lines))


def test_the_check_is_made_once_for_a_file_and_never_for_bundled_art(tmp_path, monkeypatch):
    checks = []
    monkeypatch.setenv("DECKGEN_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr("deckgen.draw.pictures.svg.conversion.looks_alike", lambda *_: checks.append(1) or True)
    write(tmp_path / "art.svg", svg(VECTOR["css"]))
    write(tmp_path / "linked.svg", svg(VECTOR["css"] + '<image href="gone.png" display="none"/>'))
    for _ in range(2):
        checked(tmp_path, [{"picture": name} for name in ("art.svg", "linked.svg", "art/llama.svg")], WHOLE)
    assert len(checks) == 2


@pytest.mark.parametrize("level", [logging.DEBUG, logging.CRITICAL])
def test_the_callers_logging_changes_nothing_and_hears_nothing(tmp_path, monkeypatch, caplog, level):
    monkeypatch.setenv("DECKGEN_CACHE_DIR", str(tmp_path / "cache"))
    caplog.set_level(level)
    # svglib complains of the first and draws it rightly; it complains of the second and does not.
    press = printed(tmp_path, '<rect width="-5" height="9"/><rect width="50" height="50"/>')
    assert not images_in(press)
    clips = '<path d="M5 5H95V95H5ZM30 30H70V70H30Z" clip-rule="evenodd"/><rect width="2" height="2"/>'
    press = printed(
        tmp_path, f'<clipPath id="c">{clips}</clipPath><path d="M0 0H99V99H0Z" clip-path="url(#c)"/>', layout=SMALL
    )
    assert near(at(press, 50, 50, layout=SMALL), (255, 255, 255)) and near(at(press, 15, 15, layout=SMALL), (0, 0, 0))
    assert not [record for record in caplog.records if record.name.startswith("svglib")]


def test_see_through_circles_stay_round_when_flattened_for_the_press(tmp_path):
    write(tmp_path / "art.svg", svg(VECTOR["faded circle"]))
    press = build(deck_of(tmp_path, [{"picture": "art.svg"}], WHOLE), "press") / "test-press.pdf"
    assert near(at(press, 50, 89), at(press, 50, 11)) and at(press, 50, 89)[0] < 120


def test_a_mitre_limit_counts_as_a_change_only_where_it_shows(tmp_path):
    def card_hash(points, limit):
        printed(
            tmp_path, f'<path d="M{points}" fill="none" stroke="red" stroke-width="9" stroke-miterlimit="{limit}"/>'
        )
        return json.loads((tmp_path / "out/manifest.json").read_text("utf-8"))["cards"][0]["hash"]

    assert card_hash("9 9 50 9 50 50", 4) == card_hash("9 9 50 9 50 50", 10)
    assert card_hash("35 99 50 50 52 99", 4) != card_hash("35 99 50 50 52 99", 10)


def test_dashes_are_measured_by_the_stated_path_length(tmp_path):
    ring = 'fill="none" stroke="teal" stroke-width="12" pathLength="100" stroke-dasharray="75 25"'
    press = printed(tmp_path, f'<circle cx="50" cy="50" r="35" {ring}/>')
    angles = numpy.radians(range(5, 360, 10))
    inked = [at(press, 50 + 35 * numpy.cos(angle), 50 + 35 * numpy.sin(angle))[0] < 128 for angle in angles]
    assert inked == [True] * 27 + [False] * 9


def test_a_stroke_that_does_not_scale(tmp_path):
    line = '<path d="M0 5H10" stroke="red" stroke-width="4" vector-effect="non-scaling-stroke" transform="scale(10)"/>'
    press = printed(tmp_path, line)
    assert near(at(press, 50, 51), (255, 0, 0)) and near(at(press, 50, 54), (255, 255, 255))


@pytest.mark.parametrize("style", ["background-color:navy", "background: #000080"])
def test_the_roots_background_fills_the_picture(tmp_path, style):
    size = f'width="100" height="100" viewBox="25 0 50 100" style="{style}"'
    press = printed(tmp_path, '<path d="M50 15 70 85H30Z" fill="white"/>', size)
    assert near(at(press, 3, 3), (0, 0, 128)) and near(at(press, 50, 60), (255, 255, 255))
    assert near(at(press, -3, 50), (255, 255, 255)) and not images_in(press)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: f'\r\n  <?xml version="1.0"?>\r\n{text}'.encode(),
        lambda text: re.sub(r' xmlns="[^"]*"', "", text).encode(),
        lambda text: re.sub(r"(.*)(<rect[^>]*>)", r"<!DOCTYPE svg [<!ENTITY r '\2'>]>\1&r;", text).encode(),
    ],
    ids=["compressed", "utf-16", "marked", "blank first line", "no namespace", "entity"],
)
def test_ways_of_saving_it(tmp_path, saved):
    (tmp_path / "art.svg").write_bytes(saved(svg('<rect width="99" height="99" fill="red"/>')))
    assert near(at(press_of(tmp_path, [{"picture": "art.svg"}], WHOLE), 50, 50), (255, 0, 0))


def test_a_whole_card_svg_runs_on_into_the_bleed(tmp_path):
    write(tmp_path / "art.svg", svg('<rect width="635" height="889" fill="red"/>', 'viewBox="0 0 635 889"'))
    press = press_of(tmp_path, [{"picture": "art.svg", "layout": "full-picture"}])
    assert page_image(press, dpi=254).crop((1, 1, 694, 948)).getextrema()[1] == (0, 0)
