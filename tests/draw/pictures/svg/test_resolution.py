from PIL import Image

from tests.draw.cards import checked
from tests.draw.pictures.svg.art import WHOLE, svg
from tests.helpers import problems, write

PHOTO = '<image id="p" href="p.png" width="63" height="63"/>'
# The SVG is 100 units and 0.4 inches across. So the photo's 16 pixels print at 40 dpi if they fill it.
DPI_OF = {
    '<image href="p.png" width="100%" height="100%"/>': 40,
    '<image href="p.png" height="50"/>': 80,
    '<image href="p.png" width="100" height="25"/>': 160,
    '<image href="p.png" width="100" height="25" preserveAspectRatio="xMidYMid slice"/>': 40,
    f'<g transform="rotate(9) scale(.5)">{PHOTO}</g>': 127,
    f'<svg width="50" height="50" viewBox="0 0 63 63">{PHOTO}</svg>': 80,
    f'<symbol id="s" viewBox="0 0 63 63">{PHOTO}</symbol><use href="#s" width="9" height="9"/><use href="#s"/>': 40,
    '<image href="inner.svg" width="50" height="50"/>': 80,
    # As Figma fills a shape.
    f'<defs>{PHOTO}<pattern id="f" patternContentUnits="objectBoundingBox" width="1" height="1">'
    '<use href="#p" transform="scale(0.015873)"/></pattern></defs><circle cx="50" cy="50" r="25" fill="url(#f)"/>': 80,
    '<image href="p.png" width="15" height="15"/>': None,
    f'<g display="none">{PHOTO}</g><mask id="m">{PHOTO}</mask><rect width="99" height="99" mask="url(#m)"/>': None,
    '<image href="shadow.png" width="100" height="100"/>': None,
}


def test_a_photo_inside_an_svg_is_soft_or_not_by_the_size_at_which_it_prints(tmp_path):
    Image.new("RGB", (16, 16), "teal").save(tmp_path / "p.png")
    Image.new("RGBA", (9, 9), (0, 0, 0, 190)).save(tmp_path / "shadow.png")
    write(tmp_path / "inner.svg", svg(PHOTO, 'viewBox="0 0 63 63"'))
    cards = [{"picture": write(tmp_path / f"{n}.svg", svg(body)).name} for n, body in enumerate(DPI_OF)]
    found = problems(checked(tmp_path, cards, WHOLE.replace("40mm", "0.4in")), "low-resolution")
    wanted = [f"{n}.svg prints at only {dpi} dpi" for n, dpi in enumerate(DPI_OF.values()) if dpi]
    assert [problem["message"].partition("soft: the photo in ")[2] for problem in found] == wanted
    assert "16 x 16 pixels" in found[0]["hint"]
