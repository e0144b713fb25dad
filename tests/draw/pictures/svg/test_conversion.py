"""`picture: icons.svg#wood`."""

import pypdfium2
import pytest

from tests.draw.cards import checked, deck_of, images_in, near, press_of
from tests.draw.pictures.svg.art import SMALL, WHOLE, at, svg
from tests.helpers import build, page_image, problems, write

RED, WHITE = (255, 0, 0), (255, 255, 255)
OTHERS = '<rect id="rect12" width="500" height="500" fill="blue"/><circle id="stone" r="9"/>'
# In each, "wood" is a red bar twice as wide as it is tall.
SHEETS = {
    "shape": svg(f'{OTHERS}<rect id="wood" x="30" y="70" width="20" height="10" fill="red"/>{OTHERS}'),
    "in a moved layer": svg(
        f'<g fill="red" transform="rotate(90 50 50) scale(2)">{OTHERS}<g id="wood"><rect width="3" height="6"/></g></g>'
    ),
    "tiny": svg(f'{OTHERS}<rect id="wood" x="7.7" y="3.1" width="1.3" height=".65" fill="red"/>'),
    "stroke": svg(f'{OTHERS}<path id="wood" d="M10 10h8" stroke="red" stroke-width="4"/>'),
    "percentages": svg('<rect id="wood" x="50%" width="20%" height="10%" fill="red"/>'),
    "hidden": svg(f'{OTHERS}<g style="display:none"><rect id="wood" width="2" height="1" fill="red"/></g>'),
    "off the page": svg(f'{OTHERS}<rect id="wood" x="-700" y="400" width="60" height="30" fill="red"/>'),
    "defined": svg(f'<defs>{OTHERS}<rect id="wood" width="24" height="12" fill="red"/></defs>', 'style="display:none"'),
    "use": svg(f'{OTHERS}<rect id="bar" width="20" height="10"/><use id="wood" href="#bar" y="40" fill="red"/>'),
    "symbol": svg(
        '<symbol id="wood" viewBox="4 4 8 8"><rect x="4" y="6" width="8" height="4" fill="red"/></symbol>', ""
    ),
    "stack": svg(
        "<style>svg svg{display:none} svg svg:target{display:block}</style>"
        '<svg id="wood" x="9" viewBox="0 0 8 4"><rect width="8" height="4" fill="red"/></svg>'
    ),
    "view": svg('<view id="wood" viewBox="50 0 20 10"/><rect x="50" width="50" height="50" fill="red"/>'),
}


@pytest.mark.parametrize("name", SHEETS)
def test_one_element_fills_the_frame_alone_and_stays_vector(tmp_path, name):
    write(tmp_path / "icons.svg", SHEETS[name])
    press = press_of(tmp_path, [{"picture": "icons.svg#Wood"}], WHOLE)
    image = page_image(press, dpi=254)
    bounds = image.getchannel("G").point(lambda level: level < 128).getbbox()
    assert near(bounds, (130, 230, 530, 430), 1) and near(at(press, 50, 50), RED) and not images_in(press)


def test_elements_of_one_file_differ_and_keep_its_definitions(tmp_path):
    blur = '<filter id="f" x="-1" y="-1" width="3" height="3"><feDropShadow dx="10" dy="0" stdDeviation="0"/></filter>'
    paint = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="red"/></linearGradient>'
    body = '<rect id="a" width="9" height="9" fill="url(#g)"/>'
    body += '<rect id="b" width="10" height="20" fill="red" filter="url(#f)"/>'
    write(tmp_path / "icons.svg", svg(blur + paint + body + '<image id="c" href="gone.png"/>'))
    press = press_of(tmp_path, [{"picture": "icons.svg#a"}, {"picture": "icons.svg#b"}], SMALL)
    assert near(at(press, 75, 50, 0, SMALL), RED)
    assert near(at(press, 25, 50, 1, SMALL), RED) and near(at(press, 75, 50, 1, SMALL), (0, 0, 0))


def test_an_element_serves_as_an_icon_and_in_a_rulebook(tmp_path):
    write(tmp_path / "icons.svg", SHEETS["shape"])
    write(tmp_path / "rules.md", "![Timber](icons.svg#wood)\n")
    deck = deck_of(tmp_path, [{"text": "Pay {wood}"}], extra="icons: {wood: icons.svg#wood}\nrulebook: rules.md\n")
    out = build(deck, "sheets,rulebook")
    for path in (out / "test-sheets.pdf", out / "test-rulebook.pdf"):
        pages = [page_image(path, index) for index in range(len(pypdfium2.PdfDocument(path.read_bytes())))]
        colours = {colour for page in pages for _, colour in page.getcolors(10**6)}
        assert RED in colours and (0, 0, 255) not in colours


@pytest.mark.parametrize("name", ["card #1.svg", "icons.svg#wood"])
def test_a_file_whose_name_has_a_hash_is_still_that_file(tmp_path, name):
    write(tmp_path / "icons.svg", SHEETS["shape"])
    write(tmp_path / name, svg('<rect id="all" width="99" height="99" fill="lime"/>'))
    cards = [{"picture": name}, {"picture": "card #1.svg#all"}] if " " in name else [{"picture": name}]
    press = press_of(tmp_path, cards, WHOLE)
    assert all(near(at(press, 50, 10, index), (0, 255, 0)) for index in range(len(cards)))


@pytest.mark.parametrize(
    ("typed", "message", "hint"),
    [
        ("icons.svg#wod", 'nothing with the id "wod"', 'did you mean "wood"? Its ids are stone, wood, empty, rect12'),
        ("icons.svg#xyz", 'nothing with the id "xyz"', "its ids are stone, wood, empty, rect12"),
        ("icons.svg#empty", 'draws nothing for "empty"', "fill"),
        ("plain.svg#wood", 'nothing with the id "wood"', "nothing in it has an id"),
        ("icon.svg#wood", 'cannot find "icon.svg"', "icons.svg"),
    ],
)
def test_a_missing_element_is_an_error_that_names_those_there_are(tmp_path, typed, message, hint):
    write(tmp_path / "icons.svg", SHEETS["shape"].replace("</svg>", '<g id="empty"/></svg>'))
    write(tmp_path / "plain.svg", svg('<circle r="9"/>'))
    (problem,) = problems(checked(tmp_path, [{"picture": typed}], WHOLE))
    assert (problem["severity"], problem["line"]) == ("error", 3)
    assert message in problem["message"] and hint in problem["hint"]
