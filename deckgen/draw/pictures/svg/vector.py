"""SVG to shapes, by way of svglib. This is the one place that reads svglib's private attributes."""

import re
from copy import deepcopy
from dataclasses import replace
from typing import Any

from lxml import etree
from reportlab.graphics import shapes
from svglib import svglib

from deckgen.colours import Colour
from deckgen.draw.pictures.svg.outlines import mitres
from deckgen.draw.pictures.svg.source import SHAPES, SVG, link_of, numbers, shelve, tag_of
from deckgen.draw.pictures.svg.survey import CONTAINERS, Seen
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
    walk,
)
from deckgen.units import Size

_SEGMENTS = (("m", 2), ("l", 2), ("c", 6), ("h", 0))
_TAGS = {*SHAPES, *CONTAINERS, "use", "symbol", "clipPath", "linearGradient", "radialGradient", "stop"}
_TAGS |= {"title", "desc", "metadata"}
_USUAL_MITRE = 4
_EFFECTS = ("filter", "mask", "mix-blend-mode")
_GRADIENT_ENDS = {"linearGradient": {"x2": "100%"}, "radialGradient": {"cx": "50%", "cy": "50%", "r": "50%"}}


class _Unsupported(Exception):
    pass


class _Attributes(svglib.Svg2RlgAttributeConverter):  # type: ignore[misc]
    def findAttr(self, node: Any, name: str) -> str:
        """svglib's looks for CSS at every step, which is slow. By now all of it has become attributes."""
        while node is not None:
            value: str = node.etree_element.get(name, "").strip()
            if value and value != "inherit":
                return value
            node = node.parent
        return ""


class _ShapeConverter(svglib.Svg2RlgShapeConverter):  # type: ignore[misc]
    def applyStyleOnShape(self, shape: Any, node: Any, only_explicit: bool = False) -> None:
        """svglib leaves out the mitre limit, and whether it is the whole shape that is see-through or each paint."""
        super().applyStyleOnShape(shape, node, only_explicit)
        vars(shape)["fades_whole"] = self.attrConverter.findOpacity(node) < 1
        if limit := numbers(self.attrConverter.findAttr(node, "stroke-miterlimit")):
            vars(shape)["mitre_limit"] = max(limit[0], 1)


def may_stay_vector(shown: list[Seen]) -> bool:
    """False if it has anything that our shapes cannot hold, however small."""
    for element, tag, style, *_ in shown:
        if tag not in _TAGS or any(style.get(name, "none") not in ("none", "normal") for name in _EFFECTS):
            return False
        if tag in CONTAINERS and len(element) > 1 and numbers(style.get("opacity", "1")) not in ([1], [100]):
            return False
        if tag in SHAPES and style.get("stroke", "").startswith("url"):
            return False
        is_clear = re.fullmatch(r"transparent|rgba.*|#\w{8}", style.get("stop-color", ""))
        if tag == "stop" and (is_clear or numbers(style.get("stop-opacity", "1")) not in ([1], [100])):
            return False
    return True


def vector_items(root: Any) -> list[Item] | None:
    """The picture in its own pixels, y down; None if svglib cannot read it. It changes `root`."""
    _prepare_definitions(root)
    _lift_clips(root)

    def silence(_: object) -> bool:
        return False  # the comparison with resvg judges the result, and svglib's complaints do not

    svglib.logger.addFilter(silence)
    try:
        renderer = svglib.SvgRenderer("")
        rules, renderer.attrConverter = renderer.attrConverter.css_rules, _Attributes()
        renderer.attrConverter.css_rules = rules
        renderer.shape_converter = _ShapeConverter("", renderer.attrConverter)
        drawing = renderer.render(root)
        to_pixels = 1 / svglib.PX_TO_PT
        upright = Matrix(to_pixels, 0, 0, -to_pixels, 0, drawing.height * to_pixels)
        return [Group(_items(drawing.contents), upright)]
    except Exception:  # whatever stops svglib, resvg draws the picture instead or says why it cannot
        return None
    finally:
        svglib.logger.removeFilter(silence)


def outline_of(element: Any, view: Size) -> Outline:
    """One shape's outline, in its own units."""
    root = etree.Element(f"{SVG}svg", viewBox=f"0 0 {view.width} {view.height}")
    root.append(alone := deepcopy(element))
    alone.attrib.update({"fill": "none", "stroke": "black", "stroke-width": "1", "stroke-dashoffset": "0"})
    return next((shape.outline for shape, _ in walk(vector_items(root) or []) if isinstance(shape, Shape)), ())


def _prepare_definitions(root: Any) -> None:
    """svglib finds a definition that comes late only in <defs>, and takes a gradient's default ends as lengths."""
    for element in list(root.iter(*(SVG + tag for tag in ("clipPath", *_GRADIENT_ENDS)))):
        if element.getparent().tag != f"{SVG}defs":
            shelve(element)
        if element.get("gradientUnits") == "userSpaceOnUse" and not link_of(element):
            for name, default in _GRADIENT_ENDS.get(tag_of(element), {}).items():
                element.set(name, element.get(name, default))


def _lift_clips(root: Any) -> None:
    """svglib would put a clipped shape's gradient in the clip, so the clip moves to a group round the shape."""
    for element in root.xpath("//*[@clip-path][starts-with(@fill, 'url')]"):
        if tag_of(element) in SHAPES:
            lifted = {name: element.attrib.pop(name) for name in ("id", "clip-path", "transform") if element.get(name)}
            element.addprevious(group := etree.Element(f"{SVG}g", lifted))
            group.append(element)


def _items(nodes: list[Any]) -> list[Item]:
    items: list[Item] = []
    for index, node in enumerate(nodes):
        if getattr(node, "isClipPath", False):  # it cuts everything after it
            return [*items, Group(_items(nodes[index + 1 :]), clip=_outline(node))]
        if isinstance(node, shapes.Group):
            inner, matrix = _items(node.contents), Matrix(*node.transform)
            items += inner if matrix == IDENTITY or not inner else [Group(inner, matrix)]
        elif isinstance(node, svglib.LinearGradientShape | svglib.RadialGradientShape):
            items += _filled(nodes[index + 1], node)
        elif (shape := _shape(node)).outline and (shape.fill or shape.stroke):
            if shape.fill and shape.stroke and shape.stroke_opacity < 1 and not vars(node).get("fades_whole"):
                # Painted together, a PDF's stroke hides the fill under it.
                items += [replace(shape, stroke=None), replace(shape, fill=None)]
            else:
                items.append(shape)
    return items


def _shape(node: Any) -> Shape:
    style = node.getProperties()
    fill, stroke = style.get("fillColor"), style.get("strokeColor") if style.get("strokeWidth") else None
    dash: Any = style.get("strokeDashArray") or ()
    if len(dash) == 2 and isinstance(dash[1], list | tuple):
        raise _Unsupported("dash offset")
    outline, join = _outline(node), style.get("strokeLineJoin") or 0
    if dash and stroke and isinstance(node, shapes.Circle | shapes.Ellipse):
        outline = (("m", *outline[2][-2:]), *outline[4:9:2], outline[2], ("h",))  # dashes start at three o'clock
    limit = vars(node).get("mitre_limit") if stroke and not join else None
    # Illustrator gives every stroke a limit. One that changes no corner must not change a fingerprint.
    if limit and all((mitre > limit) == (mitre > _USUAL_MITRE) for mitre in mitres(outline)):
        limit = None

    def opacity(colour: Any, key: str) -> float:
        return 1 if colour is None else float(colour.alpha if style.get(key) is None else min(style[key], colour.alpha))

    return Shape(
        outline,
        None if fill is None else _colour(fill),
        None if stroke is None else _colour(stroke),
        float(style.get("strokeWidth") or 0),
        style.get("strokeLineCap") or 0,
        join,
        tuple(dash),
        style.get("fillMode", style.get("_fillRule")) == shapes.FILL_EVEN_ODD,
        opacity(fill, "fillOpacity"),
        opacity(stroke, "strokeOpacity"),
        mitre_limit=limit,
    )


def _filled(node: Any, gradient: Any) -> list[Item]:
    """A gradient under the transforms of its shape, `node`, which svglib leaves it outside."""
    if node is gradient._clip_shape:
        return [_gradient(gradient)]
    for child in node.contents if isinstance(node, shapes.Group) else ():
        if inner := _filled(child, gradient):
            return inner if (matrix := Matrix(*node.transform)) == IDENTITY else [Group(inner, matrix)]
    return []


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
