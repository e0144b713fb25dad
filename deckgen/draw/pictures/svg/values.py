"""CSS values rewritten in the older forms that both renderers know."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from PIL.ImageColor import colormap

from deckgen.draw.pictures.svg.source import NUMBER

COLOURS = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"}
_KEYWORDS = {"none", "inherit", "transparent", "context-fill", "context-stroke"}
_OLD_COLOUR = re.compile(
    r"#(?:[0-9a-f]{3}){1,2}|rgb\((?:[\d ]+,){2}[\d ]+\)|rgba\((?:[\d ]+,){3}[\d. ]+\)|hsl\([\d. ]+(?:,[\d. ]+%){2}\)"
)
_ARGUMENTS = r"(?:[^()]|\([^()]*\))*"
_VARIABLE = re.compile(rf"var\(\s*(--[\w-]+)\s*(?:,({_ARGUMENTS}))?\)")
_SUMS = re.compile(r"\b(?:var|calc|min|max|clamp|env|attr)\(")
_MOST_VARIABLES = 20  # in one value, so that one defined by itself comes to an end
_LONGEST_VALUE = 10_000
_TRANSFORM_UNITS = {"px": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_ONE_WAY = {"translatex": "translate({} 0)", "translatey": "translate(0 {})", "scalex": "scale({} 1)"}
_ONE_WAY |= {"scaley": "scale(1 {})", "rotatez": "rotate({})"}
_TRANSFORM = re.compile(r"(?:[\s,]*(?:matrix|translate|scale|rotate|skew[XY])\s*\([-+\d.eE,\s]*\))*[\s,]*")


def first_usable(name: str, values: Sequence[str], variables: Mapping[str, str]) -> str | None:
    """The first of a property's values that can be drawn; the rest are its fallbacks."""
    filled = [_filled_in(value, variables) for value in values]
    if name in COLOURS:
        # A wide-gamut colour cannot be printed, and its fallback is the designer's own choice of the nearest.
        filled.sort(key=lambda value: value.startswith("color("))
    for value in filled:
        if not _SUMS.search(value):
            plain = _paint(value) if name in COLOURS else _transform(value) if name == "transform" else value
            if plain is not None:
                return plain
    return None


def _filled_in(value: str, variables: Mapping[str, str]) -> str:
    for _ in range(_MOST_VARIABLES):
        if not (found := _VARIABLE.search(value)) or len(value) > _LONGEST_VALUE:
            break
        value = value.replace(found[0], variables.get(found[1], found[2] or found[0]), 1)
    return value.removesuffix("!important").strip()


@lru_cache(maxsize=1024)
def _paint(value: str) -> str | None:
    if server := re.fullmatch(r"url\(([^)]*)\)\s*(.*)", value, re.DOTALL):
        address = server[1].strip(" \"'")
        return f"url({address}) {_paint(server[2]) or ''}".strip() if server[2] else f"url({address})"
    colour = re.sub(r"(?<=\S)\s+(?:icc-color|icc-named-color|device-\w+|cielab)\(.*", "", value.lower())
    if either := re.fullmatch(rf"light-dark\(({_ARGUMENTS}?),{_ARGUMENTS}\)", colour):
        return _paint(either[1].strip())
    if colour in _KEYWORDS or colour in colormap or _OLD_COLOUR.fullmatch(colour):
        return colour
    if colour in ("currentcolor", "unset", ""):
        return "currentColor" if colour == "currentcolor" else "inherit"

    from coloraide import Color

    try:
        return Color(colour).convert("srgb").to_string(hex=True, fit="clip")
    except ValueError:
        return None


def _transform(value: str) -> str | None:
    """CSS's units and one-way functions, in the form of SVG's attribute."""
    if value == "none":
        return "scale(1)"
    units = "|".join(_TRANSFORM_UNITS)
    value = re.sub(rf"({NUMBER})({units})", lambda found: repr(float(found[1]) * _TRANSFORM_UNITS[found[2]]), value)
    value = re.sub(rf"(?i)({'|'.join(_ONE_WAY)})\(([^)]*)\)", lambda f: _ONE_WAY[f[1].lower()].format(f[2]), value)
    return value if _TRANSFORM.fullmatch(value) else None
