"""The colours, mascot and patter of each game's box."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from deckgen.colours import CREAM, INK, PALETTE, WHITE, Colour, luminance, parse_colour
from deckgen.draw.faces.artist import Face
from deckgen.drawing import Shape
from deckgen.problems import BadInput

_PALEST_GROUND = 0.45  # luminance; cream lettering is lost on anything paler


class Theme(NamedTuple):
    ground: Colour  # of the front and back
    dark: Colour  # of the sides, lid and bottom
    trim: Literal["hazard", "bunting", "stripes"]  # the band that runs round the box
    colours: Sequence[Colour]  # of that band
    mascot: str = ""  # a picture; without one, the front shows the cards
    blurb: str = ""
    free_corner: float = 0  # the share of the front's width, at the right, that the mascot's head leaves empty
    accent: Colour = PALETTE["yellow"]
    paper: Colour = CREAM
    low_ink: bool = False

    def in_low_ink(self) -> "Theme":
        pale = [colour.mixed(WHITE, 0.7) for colour in self.colours]
        return self._replace(ground=WHITE, dark=WHITE, colours=pale, accent=WHITE, paper=WHITE, low_ink=True)


_GAMES = {
    "danger-llamas": Theme(
        PALETTE["red"],
        Colour(0x26, 0x1A, 0x3A),
        "hazard",
        (PALETTE["yellow"], INK),
        "art/llama.svg",
        "Bluff your colleagues.\nMind the spit.",
        free_corner=0.4,
    ),
    "llama": Theme(
        PALETTE["purple"],
        Colour(0x12, 0x34, 0x3F),
        "bunting",
        [PALETTE[name] for name in ("yellow", "orange", "red", "teal", "green", "pink")],
        "art/numbers/llama.svg",
        "Shed your cards, or quit while you are ahead.",
    ),
}


def theme_for(game: str | None, faces: Sequence[Face]) -> Theme:
    if game in _GAMES:
        return _GAMES[game]
    used = Counter(colour for face in faces if (colour := _colour_of(face)))
    colours = [colour for colour, _ in used.most_common()]
    ground = next((colour for colour in colours if 0.03 < luminance(colour) < _PALEST_GROUND), PALETTE["blue"])
    stripes = [colour for colour in colours if colour != ground]
    stripes += [PALETTE[name] for name in ("yellow", "orange", "red") if PALETTE[name] not in colours]
    return Theme(ground, ground.mixed(INK, 0.78), "stripes", sorted(stripes[:3], key=luminance, reverse=True))


def _colour_of(face: Face) -> Colour | None:
    if typed := face.card.get("colour"):
        with suppress(BadInput):  # reported with the card, if its layout uses it
            return parse_colour(typed)
    first = face.front.items[0] if face.front.items else None
    return first.fill if isinstance(first, Shape) and isinstance(first.fill, Colour) else None
