"""SVG to shapes, by way of svglib. This is the one place that reads svglib's private attributes."""

import logging
from typing import Any

from reportlab.graphics import shapes
from svglib import svglib

from deckgen.colours import Colour
from deckgen.drawing import (
    IDENTITY,
    Box,
    Gradient,
    Group,
    Item,
    Matrix,
    Outline,
    Shape,
    ellipse,
    line,
    polygon,
    rectangle,
    rounded,
)

_SEGMENTS = (("m", 2), ("l", 2), ("c", 6), ("h", 0))


class _Unsupported(Exception):
    pass


class _Complaints(logging.Handler):
    """svglib logs what it skips, and carries on."""

    def emit(self, record: logging.LogRecord) -> None:
        raise _Unsupported(record.getMessage())


def vector_items(root: Any) -> list[Item] | None:
    """The picture in its own pixels, y down; None when svglib cannot be trusted with it."""
    handler = _Complaints(logging.WARNING)
    svglib.logger.addHandler(handler)
    try:
        drawing = svglib.SvgRenderer("").render(root)
        to_pixels = 1 / svglib.PX_TO_PT
        upright = Matrix(to_pixels, 0, 0, -to_pixels, 0, drawing.height * to_pixels)
        return [Group(_items(drawing.contents), upright)]
    except Exception:  # whatever stops svglib, resvg draws the picture instead or says why it cannot
        return None
    finally:
        svglib.logger.removeHandler(handler)


def _items(nodes: list[Any]) -> list[Item]:
    items: list[Item] = []
    for index, node in enumerate(nodes):
        if getattr(node, "isClipPath", False):  # it cuts everything after it
            if getattr(node, "outer", None):
                raise _Unsupported("nested clip")
            return [*items, Group(_items(nodes[index + 1 :]), clip=_outline(node))]
        if isinstance(node, shapes.Group):
            inner, matrix = _items(node.contents), Matrix(*node.transform)
            items += inner if matrix == IDENTITY or not inner else [Group(inner, matrix)]
        elif isinstance(node, svglib.LinearGradientShape | svglib.RadialGradientShape):
            items.append(_gradient(node))
        elif (shape := _shape(node)).outline and (shape.fill or shape.stroke):
            items.append(shape)
    return items


def _shape(node: Any) -> Shape:
    style = node.getProperties()
    fill, stroke = style.get("fillColor"), style.get("strokeColor") if style.get("strokeWidth") else None
    dash: Any = style.get("strokeDashArray") or ()
    if len(dash) == 2 and isinstance(dash[1], list | tuple):
        raise _Unsupported("dash offset")

    def opacity(colour: Any, key: str) -> float:
        return 1 if colour is None else float(colour.alpha if style.get(key) is None else min(style[key], colour.alpha))

    return Shape(
        _outline(node),
        None if fill is None else _colour(fill),
        None if stroke is None else _colour(stroke),
        float(style.get("strokeWidth") or 0),
        style.get("strokeLineCap") or 0,
        style.get("strokeLineJoin") or 0,
        tuple(dash),
        style.get("fillMode", style.get("_fillRule")) == shapes.FILL_EVEN_ODD,
        opacity(fill, "fillOpacity"),
        opacity(stroke, "strokeOpacity"),
    )


def _gradient(node: Any) -> Shape:
    if isinstance(node, svglib.LinearGradientShape):
        coordinates: tuple[float, ...] = (node._x0, node._y0, node._x1, node._y1)
    else:
        coordinates = (node._cx, node._cy, 0, node._cx, node._cy, node._r)
    stops = [(float(at), _colour(colour)) for at, colour in zip(node._positions, node._rl_colors, strict=True)]
    stops = [(0.0, stops[0][1]), *stops, (1.0, stops[-1][1])]
    shape = _shape(node._clip_shape)
    fill = Gradient(coordinates, tuple(dict.fromkeys(stops)), Matrix(*(node._transform or IDENTITY)))
    return Shape(shape.outline, fill, even_odd=shape.even_odd, fill_opacity=float(node._alpha))


def _colour(colour: Any) -> Colour:
    return Colour(*(round(channel * 255) for channel in colour.rgb()))


def _outline(node: Any) -> Outline:
    if isinstance(node, shapes.Path):
        numbers = iter(node.points)
        kinds = (_SEGMENTS[operator] for operator in node.operators)
        return tuple((name, *(next(numbers) for _ in range(count))) for name, count in kinds)
    if isinstance(node, shapes.Rect):
        box = Box(node.x, node.y, node.width, node.height)
        across, down = min(node.rx, box.width / 2), min(node.ry, box.height / 2)
        return rounded(box, across, down) if across and down else rectangle(box)
    if isinstance(node, shapes.Circle | shapes.Ellipse):
        left, top, right, bottom = node.getBounds()
        return ellipse(Box(left, top, right - left, bottom - top))
    if isinstance(node, shapes.Line):
        return line(node.x1, node.y1, node.x2, node.y2)
    if isinstance(node, shapes.Polygon | shapes.PolyLine):
        points = zip(node.points[::2], node.points[1::2], strict=True)
        return polygon(*points, closed=isinstance(node, shapes.Polygon))
    raise _Unsupported(type(node).__name__)
