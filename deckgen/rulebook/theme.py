"""Each game's colours and ornaments."""

import math
from typing import NamedTuple

from deckgen.colours import CREAM, INK, PALETTE, WHITE, Colour
from deckgen.draw.box.ornaments import rays
from deckgen.drawing import Box, Group, Item, Shape, polygon, rectangle

OUTLINE = 0.35  # mm
RULE = INK.mixed(WHITE, 0.72)
SEAT_COLOURS = tuple(PALETTE[name] for name in ("red", "yellow", "teal", "blue", "pink", "green"))
_BUNTING = tuple(PALETTE[name] for name in ("yellow", "orange", "red", "teal", "pink", "green"))


class Theme(NamedTuple):
    game: str
    accent: Colour  # for headings, so it must read on white
    dark: Colour
    cover: Colour
    low_ink: bool = False

    def ground(self, colour: Colour) -> Colour:
        """What a large area of `colour` is printed as."""
        return WHITE if self.low_ink else colour

    @property
    def on_dark(self) -> Colour:
        return INK if self.low_ink else CREAM


def theme_of(game: str | None, low_ink: bool) -> Theme:
    if game == "danger-llamas":
        return Theme(game, PALETTE["red"], Colour(0x26, 0x1A, 0x3A), PALETTE["red"], low_ink)
    if game == "llama":
        return Theme(game, PALETTE["purple"], Colour(0x12, 0x34, 0x3F), PALETTE["teal"], low_ink)
    return Theme("", PALETTE["blue"], Colour(0x26, 0x1A, 0x3A), PALETTE["blue"], low_ink)


def trimming(theme: Theme, box: Box, pitch: float, corners: float = 0) -> list[Item]:
    """A band that fills `box`: hazard stripes for Danger Llamas, and woven zigzags for the rest."""
    if theme.low_ink:
        middle = box.centre[1]
        return [Shape(polygon((box.x, middle), (box.right, middle), closed=False), None, theme.accent, OUTLINE)]
    top, bottom, lean = box.y, box.bottom, box.height
    starts = [box.x - lean + step * pitch for step in range(math.ceil((box.width + lean) / pitch) + 1)]
    marks: list[Item] = [Shape(rectangle(box), theme.dark)]
    if theme.game == "danger-llamas":
        half = pitch / 2
        stripes = [polygon((x, bottom), (x + lean, top), (x + lean + half, top), (x + half, bottom)) for x in starts]
        marks.append(Shape(tuple(part for stripe in stripes for part in stripe), PALETTE["yellow"]))
    else:
        peak = top + max(box.height - pitch * 0.62, 0) if top < 0 else top  # the bleed takes the dull part
        for turn, colour in enumerate(_BUNTING):
            flags = [polygon((x, bottom), (x + pitch / 2, peak), (x + pitch, bottom)) for x in starts[turn::6]]
            marks += [Shape(tuple(part for flag in flags for part in flag), colour)] if flags else []
    return [Group(marks, clip=rectangle(box, corners))]


def sunburst(theme: Theme, box: Box, centre: tuple[float, float]) -> list[Item]:
    if theme.low_ink:
        return []
    lighter = theme.cover.mixed(PALETTE["orange"] if theme.game == "danger-llamas" else WHITE, 0.22)
    return [
        Group([Shape(rectangle(box), theme.cover), rays(*centre, box.width + box.height, lighter)], clip=rectangle(box))
    ]
