"""Reading our own art straight into shapes, many times faster than svglib does.

It knows only the plain SVG that the art is written in. Fingerprints hash these shapes, so they are those that
`vector` makes; a test compares the two for every bundled file.
"""

import cmath
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from deckgen.base.colours import Colour
from deckgen.base.units import Size
from deckgen.draw.pictures.svg.picture import Svg
from deckgen.model.drawing import IDENTITY, Box, Group, Item, Matrix, Outline, Shape, ellipse, moved, rectangle

_STYLE = {
    "fill": "#000",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-dasharray": "",
}
_LENGTHS = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")
_ATTRIBUTES = {*_STYLE, *_LENGTHS, "id", "viewBox", "d", "href", "transform", "clip-path", "data-wordless"}
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")
_COUNTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}  # of a command's numbers
_POINTS_PER_PIXEL = 0.75
_CLOSE = ("h",)


def read_plain(data: bytes) -> Svg | None:
    """None if it uses more of SVG than this reader knows."""
    root = fromstring(data)
    if "width" in root.attrib or not all(element.attrib.keys() <= _ATTRIBUTES for element in root.iter()):
        return None
    named = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    try:
        items = _children(root, _STYLE | root.attrib, named)
    except (KeyError, ValueError):
        return None
    # svglib works in points with y up, and is then turned back.
    x, y, width, height = _numbers(root.attrib["viewBox"])
    to_points = moved(-x, -height - y).then(Matrix(_POINTS_PER_PIXEL, 0, 0, -_POINTS_PER_PIXEL))
    scale = 1 / _POINTS_PER_PIXEL
    upright = Matrix(scale, 0, 0, -scale, 0, height * _POINTS_PER_PIXEL * scale)
    return Svg("", Size(width, height), [Group([Group(items, to_points)], upright)], "", "", (), ())


def _children(parent: Element, style: Mapping[str, str], named: Mapping[str, Element]) -> list[Item]:
    return [item for child in parent for item in _items(child, style, named)]


def _items(element: Element, inherited: Mapping[str, str], named: Mapping[str, Element]) -> list[Item]:
    tag, own = element.tag.partition("}")[2], element.attrib
    style, matrix = {**inherited, **own}, _matrix(own.get("transform", ""))
    if tag in ("defs", "clipPath"):
        return []
    if tag == "g":
        items = _children(element, style, named)
    elif tag == "use":
        items = _items(named[own["href"]], style, named)
        matrix = moved(float(own.get("x", 0)), float(own.get("y", 0))).then(matrix)
    else:
        items = _shapes(tag, own, style)
    if "clip-path" in own:
        paths = named[own["clip-path"].removeprefix("url(").removesuffix(")")]
        items = [Group(items, clip=tuple(segment for path in paths for segment in _clip(path)))]
    return [Group(items, matrix)] if items and matrix != IDENTITY else items


def _clip(path: Element) -> Iterator[tuple[Any, ...]]:
    if "transform" in path.attrib:
        raise ValueError("a transformed clip")
    return _segments(path.attrib["d"])


def _shapes(tag: str, own: Mapping[str, str], style: Mapping[str, str]) -> list[Item]:
    width, dash = float(style["stroke-width"]), _numbers(style["stroke-dasharray"])
    if dash and tag in ("circle", "ellipse"):
        raise ValueError("dashes that start at three o'clock")
    shape = Shape(
        tuple(_segments(own["d"])) if tag == "path" else _simple_outline(tag, own),
        _colour(style["fill"]),
        _colour(style["stroke"]) if width else None,
        width,
        _CAPS.index(style["stroke-linecap"]),
        _JOINS.index(style["stroke-linejoin"]),
        tuple(dash + dash if len(dash) % 2 else dash),
        style["fill-rule"] == "evenodd",
    )
    shapes = [shape]
    if shape.fill and len(closed := _closed(shape.outline)) > len(shape.outline):
        shapes = [replace(shape, outline=closed, stroke=None, stroke_width=0), replace(shape, fill=None)]
    return [shape for shape in shapes if shape.fill or shape.stroke]


def _simple_outline(tag: str, own: Mapping[str, str]) -> Outline:
    x, y, width, height, cx, cy, r, rx, ry = (float(own.get(name, 0)) for name in _LENGTHS)
    if tag == "rect" and not ry and rx <= min(width, height) / 2:
        return rectangle(Box(x, y, width, height), rx)
    if tag not in ("circle", "ellipse"):
        raise ValueError(tag)
    left, top, right, bottom = cx - (r or rx), cy - (r or ry), cx + (r or rx), cy + (r or ry)
    return ellipse(Box(left, top, right - left, bottom - top))


def _closed(outline: Outline) -> Outline:
    closed = [outline[0]]
    for segment in (*outline[1:], ("m",)):
        if segment[0] == "m" and closed[-1] != _CLOSE:
            closed.append(_CLOSE)
        closed.append(segment)
    return tuple(closed[:-1])


def _commands(path: str) -> Iterator[tuple[str, list[float]]]:
    for letter, text in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        if letter in "Zz":
            yield "Z", []
            continue
        numbers, count = _numbers(text), _COUNTS[letter.upper()]
        for start in range(0, len(numbers), count):
            yield letter, numbers[start : start + count]
            letter = {"M": "L", "m": "l"}.get(letter, letter)


def _segments(path: str) -> Iterator[tuple[Any, ...]]:
    x = y = 0.0
    start = control = (x, y)
    before = ""
    for letter, at in _commands(path):
        kind = letter.upper()
        if before == "Z" and kind != "M":
            yield "m", x, y
        if letter != kind:
            origin = {"H": (x,), "V": (y,), "A": (0, 0, 0, 0, 0, x, y)}.get(kind) or (x, y, x, y, x, y)
            at = [one + other for one, other in zip(origin, at, strict=False)]
        if kind in "ST":
            is_smooth = before in (("C", "S") if kind == "S" else ("Q", "T"))
            at = [x + (x - control[0]), y + (y - control[1]), *at] if is_smooth else [x, y, *at]
        if kind in "CS":
            control = at[2], at[3]
            yield "c", *at
        elif kind in "QT":
            control = at[0], at[1]
            x1, y1 = x + 2 / 3 * (at[0] - x), y + 2 / 3 * (at[1] - y)
            yield "c", x1, y1, x1 + 1 / 3 * (at[2] - x), y1 + 1 / 3 * (at[3] - y), *at[2:]
        elif kind == "A":
            yield from _arc(complex(x, y), complex(*at[5:]), *at[:5])
        elif kind == "Z":
            at = list(start)
            yield _CLOSE
        else:
            at = [at[0], y] if kind == "H" else [x, at[0]] if kind == "V" else at
            yield "m" if kind == "M" else "l", *at
        x, y, before = at[-2], at[-1], kind
        if kind == "M":
            start = x, y


def _arc(
    start: complex, end: complex, across: float, down: float, tilt: float, large: float, clockwise: float
) -> Iterator[tuple[Any, ...]]:
    """As equal curves of up to a quarter turn. It is worked out with the ellipse squeezed into a unit circle."""
    if tilt or start == end or not (across and down):
        raise ValueError("an unusual arc")
    half = complex((end - start).real / across, (end - start).imag / down) / 2  # of the chord
    growth = max(abs(half), 1)  # of radii that are too short to span it
    half, across, down = half / growth, across * growth, down * growth
    short_way = 2 * math.asin(min(abs(half), 1))
    turn = (math.tau - short_way if large else short_way) * (1 if clockwise else -1)
    steps = math.ceil(abs(turn) / (math.pi / 2) - 1e-9)
    first = 2 * half / (cmath.rect(1, turn) - 1)  # from the centre to the start
    handle = 4j / 3 * math.tan(turn / steps / 4)
    for step in range(steps):
        one, other = (first * cmath.rect(1, turn * at / steps) for at in (step, step + 1))
        offsets = (point - first for point in (one * (1 + handle), other * (1 - handle), other))
        yield "c", *(at for to in offsets for at in (start.real + to.real * across, start.imag + to.imag * down))


def _matrix(transform: str) -> Matrix:
    matrix = IDENTITY
    for name, text in re.findall(r"(\w+)\((.*?)\)", transform):
        match name, _numbers(text):
            case "translate", [x, *down]:
                steps = [moved(x, sum(down))]
            case "scale", factors:
                steps = [Matrix(factors[0], 0, 0, factors[-1])]
            case "rotate", [degrees, *centre]:
                cos, sin, (x, y) = math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), centre or (0, 0)
                steps = [moved(x, y), Matrix(cos, sin, -sin, cos), moved(-x, -y)]
            case "matrix", numbers:
                steps = [Matrix(*numbers)]
            case _:
                raise ValueError(name)
        for step in steps:
            matrix = step.then(matrix)
    return matrix


def _colour(paint: str) -> Colour | None:
    if paint == "none":
        return None
    digits = paint.removeprefix("#")
    return Colour(*bytes.fromhex("".join(digit + digit for digit in digits) if len(digits) == 3 else digits))


def _numbers(text: str) -> list[float]:
    return list(map(float, _NUMBER.findall(text)))
