"""The lines that a shop makes its cutting die from. Each kind is a spot colour, and so a plate of its own."""

from deckgen.drawing import Outline
from deckgen.export.pdf.painter import InkLine
from deckgen.units import POINT

CUT, CREASE = "die-cut", "crease"
_WIDTH = 0.5 * POINT


def cut_line(outline: Outline) -> InkLine:
    return InkLine(outline, (0, 1, 0, 0), _WIDTH, CUT)


def crease_line(outline: Outline) -> InkLine:
    return InkLine(outline, (1, 0, 0, 0), _WIDTH, CREASE)
