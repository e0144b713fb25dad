"""The two-sided test sheet whose reading is `back_offset`.

Each numbered line on the back is shifted from its partner on the front by that number of mm. So the line that the
printer puts exactly behind its partner shows the right setting, however the sheet is turned.
"""

from dataclasses import replace

from deckgen.base.colours import BLACK
from deckgen.base.problems import BadInput
from deckgen.base.units import PAPER_SIZES, Size
from deckgen.draw.context import DrawContext, Origin
from deckgen.draw.sheets.footer import footer
from deckgen.draw.sheets.imposition import behind
from deckgen.draw.text.markup import parse_markup
from deckgen.draw.text.typesetter import Style
from deckgen.model.drawing import Box, Drawing, Item, Shape, ellipse, line

_STEP = 0.5
_MOST_STEPS = 8  # each side of zero
_FEWEST_STEPS = 4
_PITCH = 10.0  # over twice the scale's reach, so that no line can match its partner's neighbour
_LINE = 0.25
_TICK = 7.0
_TEXT_INSET = 20.0  # from the middle of the sheet, clear of the scales

_HOW_TO_PRINT = """\
Print both pages on **one sheet** of plain paper, at 100% (actual size), flipped on the **{edge}**.

Use the printer, tray and settings that you will use for the cards. If you turn the paper by hand, turn it the \
same way.

Then read the other side."""
_HOW_TO_READ = """\
**1.** Hold this side towards you, against a window or a lamp.

**2.** The black dot should show inside the ring. If not, the printer flipped on the wrong edge: print it again.

**3.** On each scale, find the numbered line that runs most exactly into a line on the other side. If two are \
equally close, take the number halfway between them."""
_HOW_TO_USE = """\
**4.** Set all of these in your deck file, with your two numbers and any minus signs."""


def calibration_sheet(context: DrawContext, paper: Size) -> list[Drawing]:
    """The front and the back. Any `back_offset` already set is ignored, so a reading never has to be added to it."""
    settings = replace(context.deck.print, sides="duplex", back_offset=(0, 0))
    room = Box(0, 0, *paper).grown(-settings.margin)
    steps = min(int((min(room.width, room.height) / 2 - _PITCH - 4) // (_PITCH + _STEP)), _MOST_STEPS)
    if steps < _FEWEST_STEPS:
        message = f"the test sheet cannot fit on {settings.paper} paper with a margin of {settings.margin:g} mm"
        raise BadInput("paper-too-small", message, "use A5 or larger paper, or a smaller `margin`")

    origin = Origin("the test sheet", context.deck.place_of())
    x, y = room.centre
    front: list[Item] = []
    back: list[Item] = []

    def words(text: str, box: Box, style: Style, valign: str = "top") -> list[Item]:
        return context.text(parse_markup(text, ()), box, style._replace(colour=BLACK), origin, 4, valign)

    def rule(box: Box) -> Shape:
        return Shape(line(box.x, box.y, box.right, box.bottom), None, BLACK, _LINE)

    for step in range(-steps, steps + 1):
        # The scales cross at the middle, where a skewed sheet errs least, and skip it so as not to collide.
        along, offset = (step + (1 if step > 0 else -1)) * _PITCH, step * _STEP
        front.append(rule(behind(Box(x + along, y - _TICK, 0, _TICK + 1), paper, settings)))
        front.append(rule(behind(Box(x - _TICK, y + along, _TICK + 1, 0), paper, settings)))
        along += offset
        back += [rule(Box(x + along, y, 0, _TICK)), rule(Box(x, y + along, _TICK, 0))]
        back += words(f"{offset:g}", Box(x + along - 5, y + _TICK + 1, 10, 4), Style(9, align="centre"), "middle")
        back += words(f"{offset:g}", Box(x + _TICK + 1, y + along - 2, 9, 4), Style(9), "middle")

    width, height = room.width / 2 - _TEXT_INSET - 3, room.height / 2 - _TEXT_INSET - 5
    left, right, top, bottom = room.x + 3, x + _TEXT_INSET, room.y + 5, y + _TEXT_INSET

    def headed(heading: str, text: str, box: Box) -> list[Item]:
        body = Box(box.x, box.y + 9, box.width, box.height - 9)
        return [*words(heading, box._replace(height=8), Style(17, "display")), *words(text, body, Style(10))]

    back += headed("Read this side", _HOW_TO_READ, Box(left, top, width, height))
    back += words(_HOW_TO_USE, Box(right, top + 9, width, height * 0.3), Style(10))
    for index, (indent, text) in enumerate(_deck_lines(context, paper)):
        pitch = min(height * 0.1, 6.5)
        box = Box(right + indent, top + 9 + min(height * 0.32, 20) + index * pitch, width - indent, pitch)
        back += words(text, box, Style(10, bold=True), "middle")
    back += words("**ACROSS**", Box(right, y + _TICK + 6, width, 5), Style(9, align="centre"))
    back += words("**DOWN**", Box(x - 22, bottom + height / 2, 13, 5), Style(9, align="right"))
    ring = Box(left + width / 2, bottom + height / 2, 0, 0)
    back.append(Shape(ellipse(ring.grown(11)), None, BLACK, _LINE))
    front.append(Shape(ellipse(behind(ring.grown(4), paper, settings)), BLACK))
    # Behind the back's one empty corner, so that no words show through others.
    corner = behind(Box(right, bottom, width, height), paper, settings)
    front += headed("Test sheet", _HOW_TO_PRINT.format(edge=settings.flip.replace("-", " ")), corner)
    sides = {"Front": front, "Back": back}
    return [Drawing(paper, [*items, *footer(context, paper, paper.height, name)]) for name, items in sides.items()]


def _deck_lines(context: DrawContext, paper: Size) -> list[tuple[float, str]]:
    """A reading holds only for sheets that go through the printer as this one did, so the deck must fix that too."""
    settings = context.deck.print
    named = (name for name, size in PAPER_SIZES.items() if sorted(size) == sorted(paper))
    return [
        (0, "print:"),
        (3, f"paper: {next(named, settings.paper)}"),
        (3, f"flip: {settings.flip}"),
        (3, f"orientation: {'landscape' if paper.width > paper.height else 'portrait'}"),
        (3, "back_offset: [ACROSS mm, DOWN mm]"),
    ]
