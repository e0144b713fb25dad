"""What lies under and over each line of text, which decides its ink and whether it can be read.

Nearly all text lies on one flat shape, which geometry can show. Otherwise the area is rendered small, and sampled.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from PIL.Image import Image

from deckgen.base.colours import INK, UNREADABLE_CONTRAST, WHITE, Colour, contrast, luminance, readable_ink
from deckgen.base.problems import BadInput
from deckgen.base.units import Size
from deckgen.draw.faces.parts import DrawnPart, ResolvedPart
from deckgen.draw.text.typesetter import PlacedLine
from deckgen.model.drawing import Box, Drawing, Group, Item, Renderer, moved
from deckgen.model.geometry import meet

_PIXELS_PER_MM = 5
_MOST_PIXELS = 400  # along a side
_WEAK_CONTRAST = 3
_LOST_SHARE = 0.4  # of a letter's box, with too little contrast
_HIDDEN_SHARE = 0.25  # of a letter's box, covered; an underline or a strike takes less
_OPAQUE_MASK = [255 if alpha >= 180 else 0 for alpha in range(256)]
_LINEAR_LEVELS = [round(255 * luminance(Colour(level, level, level))) for level in range(256)]


class _Pixels:
    """Pixels of the area of a text part, turned so that its text is level."""

    def __init__(self, image: Image, box: Box) -> None:
        self.image, self._box = image, box
        self._too_faint: dict[tuple[Colour, float], Image] = {}

    def crop(self, image: Image, box: Box) -> Image:
        across, down = image.width / self._box.width, image.height / self._box.height
        left = min(max(round((box.x - self._box.x) * across), 0), image.width - 1)
        top = min(max(round((box.y - self._box.y) * down), 0), image.height - 1)
        right = min(left + max(round(box.width * across), 1), image.width)
        return image.crop((left, top, right, min(top + max(round(box.height * down), 1), image.height)))

    def average(self, box: Box) -> Colour:
        return Colour(*_mean(self.crop(self.image, box)))

    def letters_under(self, mask: Image, line: PlacedLine, share: float) -> list[Box]:
        """The letters that have at least `share` of their box marked in `mask`."""
        if not self.crop(mask, line.box).getbbox():
            return []
        return [letter for letter in line.letters() if _mean(self.crop(mask, letter))[0] >= 255 * share]

    def too_faint(self, ink: Colour, least: float) -> Image:
        """Marks where `ink` would have less contrast than `least`."""
        if (ink, least) not in self._too_faint:
            own = luminance(ink) + 0.05
            marks = [255 if own / least < level / 255 + 0.05 < own * least else 0 for level in range(256)]
            self._too_faint[ink, least] = self._luminance.point(marks)
        return self._too_faint[ink, least]

    @cached_property
    def opaque(self) -> Image:
        return self.image.getchannel("A").point(_OPAQUE_MASK)

    @cached_property
    def _luminance(self) -> Image:
        return self.image.point(_LINEAR_LEVELS * 3).convert("L", (0.2126, 0.7152, 0.0722, 0))


class Background(NamedTuple):
    """What one line of text lies on."""

    line: PlacedLine
    colour: Colour  # its average
    view: _Pixels | None = None  # None when it is flat

    def lost_letters(self, ink: Colour, least: float = UNREADABLE_CONTRAST) -> list[Colour]:
        """The colour behind each letter that has less contrast than `least`."""
        if self.view is None:
            return [self.colour] * len(self.line.letters()) if contrast(ink, self.colour) < least else []
        letters = self.view.letters_under(self.view.too_faint(ink, least), self.line, _LOST_SHARE)
        return [self.view.average(letter) for letter in letters]

    def lost_width(self, ink: Colour) -> float:
        """How much of the line cannot be read, in millimetres."""
        if self.view is None:
            return self.line.box.width if contrast(ink, self.colour) < UNREADABLE_CONTRAST else 0
        faint = self.view.too_faint(ink, UNREADABLE_CONTRAST)
        return sum(letter.width for letter in self.view.letters_under(faint, self.line, _LOST_SHARE))


def best_ink(backgrounds: Sequence[Background], preferred: Colour) -> Colour:
    """The ink that loses the fewest letters."""

    def losses(ink: Colour) -> list[int]:
        levels = (UNREADABLE_CONTRAST, _WEAK_CONTRAST)
        return [sum(len(background.lost_letters(ink, least)) for background in backgrounds) for least in levels]

    if not any(losses(preferred)):
        return preferred
    return min((preferred, *(readable_ink(background.colour) for background in backgrounds), INK, WHITE), key=losses)


class Backgrounds:
    """Finds what lies under and over text parts. `below` is always the shapes and pictures drawn so far, in order."""

    def __init__(self, render: Renderer) -> None:
        self._render = render
        self._view = lru_cache(maxsize=64)(self._rendered)

    def flat(self, box: Box, below: Sequence[DrawnPart]) -> Colour | None:
        """The colour of all of `box`, when geometry shows that it has only one."""
        for drawn in reversed(below):
            if meet(drawn.bounds, box):
                if not (drawn.interior and drawn.interior.holds(box)):
                    return None
                if drawn.fill:
                    return drawn.fill
        return WHITE

    def typical(self, part: ResolvedPart, below: Sequence[DrawnPart]) -> Colour:
        """A colour to set a part's text for, before it is known where its lines fall."""
        if colour := self.flat(Box(*part.box.centre, 0, 0).grown(0.01), below):
            return colour
        view = self._under(part, below)
        return view.average(part.box) if view else WHITE

    def under(self, part: ResolvedPart, lines: Sequence[PlacedLine], below: Sequence[DrawnPart]) -> list[Background]:
        """Empty when a picture cannot be read, which is reported with the picture."""
        found = []
        for line in lines:
            if colour := self.flat(part.on_card(line.box), below):
                found.append(Background(line, colour))
            elif view := self._under(part, below):
                found.append(Background(line, view.average(line.box), view))
            else:
                return []
        return found

    def hides(self, cover: DrawnPart, text: DrawnPart) -> bool:
        """Whether a later shape or picture covers a good part of any letter."""
        if not meet(cover.bounds, text.bounds):
            return False
        if cover.interior and cover.interior.holds(text.bounds):
            return cover.fill is not None
        assert text.part
        view = self._view(text.part, (cover,), True)
        return view is not None and any(view.letters_under(view.opaque, line, _HIDDEN_SHARE) for line in text.lines)

    def _under(self, part: ResolvedPart, below: Sequence[DrawnPart]) -> _Pixels | None:
        area = part.on_card(part.box)
        near = [drawn for drawn in below if meet(drawn.bounds, area)]
        solid = [index for index, one in enumerate(near) if one.fill and one.interior and one.interior.holds(area)]
        return self._view(part, tuple(near[max(solid, default=0) :]), False)

    def _rendered(self, part: ResolvedPart, layers: tuple[DrawnPart, ...], clear: bool) -> _Pixels | None:
        box = part.box
        items: list[Item] = [item for drawn in layers for item in drawn.items]
        level = Group(items, part.turn.inverse()) if part.turn else Group(items)
        drawing = Drawing(Size(box.width, box.height), [Group([level], moved(-box.x, -box.y))])
        width, height = (min(math.ceil(side * _PIXELS_PER_MM), _MOST_PIXELS) for side in drawing.size)
        try:
            return _Pixels(self._render(drawing, width, height, clear), box)
        except BadInput:
            return None


def collide(one: DrawnPart, other: DrawnPart) -> bool:
    """Whether a letter of one text lies well into a line of the other."""
    if not meet(one.bounds, other.bounds):
        return False
    assert one.part and other.part
    for letter in (letter for line in one.lines for letter in line.letters()):
        for share in (0.25, 0.5, 0.75):
            x, y = letter.centre[0], letter.y + share * letter.height
            x, y = one.part.turn.apply(x, y) if one.part.turn else (x, y)
            x, y = other.part.turn.inverse().apply(x, y) if other.part.turn else (x, y)
            if any(line.box.holds(x, y) for line in other.lines):
                return True
    return False


def _mean(image: Image) -> bytes:
    return image.reduce(image.size).tobytes()
