"""One SVG on one card."""

from tests.draw.cards import checked, colour_at, press_of
from tests.helpers import problems, write

WHOLE = "parts:\n  art: {picture: $picture, left: 10mm, top: 10mm, width: 40mm, height: 40mm}\n"
SMALL = WHOLE.replace("40mm", "10mm")  # much quicker where the SVG becomes pixels
SIZE = 'viewBox="0 0 100 100"'


def svg(body, size=SIZE):
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {size}>{body}</svg>'


def printed(folder, body, size=SIZE, extra="", layout=WHOLE):
    write(folder / "art.svg", svg(body, size))
    return press_of(folder, [{"picture": "art.svg"}], layout, extra)


def reported(folder, body, extra="", layout=SMALL):
    """Its errors and warnings."""
    write(folder / "art.svg", svg(body))
    return problems(checked(folder, [{"picture": "art.svg"}], layout, extra))


def at(press, x, y, index=0, layout=WHOLE):
    """The colour at these hundredths of the picture's frame."""
    step = {WHOLE: 0.4, SMALL: 0.1}[layout]
    return colour_at(press, 10 + step * x, 10 + step * y, index)
