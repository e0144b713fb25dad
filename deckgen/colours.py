"""sRGB colours, the house palette, and readable ink."""

import re
from functools import lru_cache
from typing import NamedTuple

from deckgen.problems import BadInput, suggest

READABLE_CONTRAST = 4.5
UNREADABLE_CONTRAST = 2


class Colour(NamedTuple):
    """Red, green and blue, each from 0 to 255."""

    red: int
    green: int
    blue: int

    def __str__(self) -> str:
        return f"#{self.red:02x}{self.green:02x}{self.blue:02x}"

    def mixed(self, other: "Colour", share: float) -> "Colour":
        """This colour moved `share` (0 to 1) of the way to `other`."""
        return Colour(*(round(own + (theirs - own) * share) for own, theirs in zip(self, other, strict=True)))


WHITE = Colour(255, 255, 255)
FOLD_MARK = Colour(0, 110, 220)
BLACK = Colour(0, 0, 0)
INK = Colour(0x2A, 0x1B, 0x33)
CREAM = Colour(0xFF, 0xF8, 0xEA)

# The first nine are spaced in lightness, so that they differ in greyscale and to colour-blind players.
PALETTE = {
    "midnight": Colour(0x2B, 0x17, 0x40),
    "blue": Colour(0x1F, 0x47, 0x88),
    "red": Colour(0xC2, 0x20, 0x26),
    "green": Colour(0x3A, 0x84, 0x40),
    "sand": Colour(0xAB, 0x80, 0x50),
    "orange": Colour(0xF0, 0x83, 0x1E),
    "teal": Colour(0x45, 0xBF, 0xBC),
    "pink": Colour(0xF7, 0xB8, 0xCF),
    "yellow": Colour(0xFF, 0xDD, 0x4A),
    "purple": Colour(0x7B, 0x3F, 0x98),
    "ink": INK,
    "cream": CREAM,
    "white": WHITE,
    "black": BLACK,
}


@lru_cache(maxsize=4096)
def parse_colour(text: str) -> Colour:
    """A palette name, a CSS name, `#f80` or `#ff8800`."""
    name = re.sub(r"[\s_-]", "", text.lower())
    if name in PALETTE:
        return PALETTE[name]
    if match := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", name):
        return Colour(*bytes.fromhex(match[1] or "".join(digit * 2 for digit in match[2])))

    from PIL import ImageColor

    if name in ImageColor.colormap:
        return Colour(*ImageColor.getrgb(name)[:3])
    hint = suggest(name, [*PALETTE, *ImageColor.colormap])
    if "?" not in hint:
        hint = 'use a name such as green or teal, or a code in quotes such as "#ff8800"'
    raise BadInput("bad-colour", f'there is no colour called "{text}"', hint)


@lru_cache(maxsize=4096)
def luminance(colour: Colour) -> float:
    """Relative luminance, as WCAG defines it."""
    red, green, blue = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def readable_ink(ground: Colour) -> Colour:
    """The house ink or white, whichever reads better on `ground`; black on mid-tones, where neither is enough."""
    best = max((INK, WHITE), key=lambda ink: contrast(ink, ground))
    return best if contrast(best, ground) >= READABLE_CONTRAST else BLACK
