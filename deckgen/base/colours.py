"""sRGB colours, the built-in palette, and readable ink."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from deckgen.base.problems import BadInput, suggest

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


class Sampled(Colour):
    """Taken from a picture's edge. Decoders differ in their last bit, so a fingerprint leaves its value out."""


@dataclass(frozen=True)
class Blend:
    """The colours of a gradient, evenly spaced."""

    colours: tuple[Colour, ...]

    def at(self, share: float) -> Colour:
        """The colour that is `share` (0 to 1) of the way along."""
        index, rest = divmod(share * (len(self.colours) - 1), 1)
        return self.colours[int(index)].mixed(self.colours[min(int(index) + 1, len(self.colours) - 1)], rest)


OwnColours = Mapping[str, Colour]  # a deck's `colours`, by `colour_key`
NO_COLOURS: OwnColours = {}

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


def colour_key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def parse_colour(text: str, own: OwnColours = NO_COLOURS) -> Colour:
    """One of the deck's own names, a palette name, a CSS name, `#f80`, `#ff8800`, `rgb(...)` or `hsl(...)`."""
    if colour := (own.get(colour_key(text)) if own else None) or _standard(text):
        return colour

    from PIL import ImageColor

    if "(" in text:
        hint = "write it like hsl(210, 60%, 40%), or like rgb(255, 136, 0) with numbers up to 255"
    else:
        usual = 'use a name such as green or teal, or a code in quotes such as "#ff8800"'
        hint = suggest(colour_key(text), [*own, *PALETTE, *ImageColor.colormap], otherwise=usual)
    raise BadInput("bad-colour", f'there is no colour called "{text}"', hint)


@lru_cache(maxsize=4096)
def _standard(text: str) -> Colour | None:
    name = colour_key(text)
    if name in PALETTE:
        return PALETTE[name]
    if match := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", name):
        return Colour(*bytes.fromhex(match[1] or "".join(digit * 2 for digit in match[2])))

    from PIL import ImageColor

    number = r"(\d{1,3}(?:\.\d+)?)"
    if match := re.fullmatch(rf"hsl\( *{number}(?:deg|°)?[ ,]+{number}%?[ ,]+{number}%? *\)", text.strip().lower()):
        is_valid = max(float(match[2]), float(match[3])) <= 100
        return Colour(*ImageColor.getrgb("hsl({},{}%,{}%)".format(*match.groups()))[:3]) if is_valid else None
    if match := re.fullmatch(r"rgb\( *(\d{1,3})[ ,]+(\d{1,3})[ ,]+(\d{1,3}) *\)", text.strip().lower()):
        colour = Colour(*map(int, match.groups()))
        return colour if max(colour) <= 255 else None
    return Colour(*ImageColor.getrgb(name)[:3]) if name in ImageColor.colormap else None


@lru_cache(maxsize=4096)
def luminance(colour: Colour) -> float:
    """Relative luminance, as WCAG defines it."""
    red, green, blue = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: Colour, other: Colour) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def readable_ink(ground: Colour) -> Colour:
    """`INK` or white, whichever reads better on `ground`; black on mid-tones, where neither is enough."""
    best = max((INK, WHITE), key=lambda ink: contrast(ink, ground))
    return best if contrast(best, ground) >= READABLE_CONTRAST else BLACK
