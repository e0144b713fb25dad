"""SVG to shapes through svglib, checked against resvg. This is the one place that reads svglib's private attributes."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise
from typing import Any

from lxml import etree
from PIL import Image, ImageChops, ImageFilter
from reportlab.graphics import shapes
from svglib import svglib

from deckgen.base.colours import Colour
from deckgen.base.units import Size
from deckgen.draw.pictures.svg.document import CONTAINERS, SHAPES, SVG, Instance, link_of, move_to_defs, numbers, tag_of
from deckgen.model.drawing import (
    IDENTITY,
    Box,
    Drawing,
    Gradient,
    Group,
    Item,
    Matrix,
    Outline,
    Renderer,
    Shape,
    ellipse,
    line,
    polygon,
    rectangle,
    rounded,
    walk,
)

_SEGMENTS = (("m", 2), ("l", 2), ("c", 6), ("h", 0))
_TAGS = {*SHAPES, *CONTAINERS, "use", "symbol", "clipPath", "linearGradient", "radialGradient", "stop"}
_TAGS |= {"title", "desc", "metadata"}
_USUAL_MITRE = 4
_EFFECTS = ("filter", "mask", "mix-blend-mode")
_GRADIENT_ENDS = {"linearGradient": {"x2": "100%"}, "radialGradient": {"cx": "50%", "cy": "50%", "r": "50%"}}

Point = tuple[float, float]
_CURVE_STEPS = 32  # along a curve

_COMPARED_PIXELS = 240
_OVERSAMPLING = (1, 4)  # fine lines can disagree until they are drawn larger and scaled down; a real fault stays
_PATCH = [0] * 9 + [255] * 247  # levels by which a patch of 5 by 5 pixels, too wide to be an edge, may differ
_BLOCK, _BLOCK_LEVELS = 4, 32  # and the mean of a block, which shows a missing line
_ASKEW = Matrix(1, 1e-4, -1e-4, 1)  # too little to see, but PDFium snaps level rectangles to whole pixels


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
        """svglib leaves out the mitre limit, and whether an opacity belongs to the shape or to its fill and stroke."""
        super().applyStyleOnShape(shape, node, only_explicit)
        vars(shape)["has_own_opacity"] = self.attrConverter.findOpacity(node) < 1
        if limit := numbers(self.attrConverter.findAttr(node, "stroke-miterlimit")):
            vars(shape)["mitre_limit"] = max(limit[0], 1)


def may_stay_vector(shown: list[Instance]) -> bool:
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
    alone = deepcopy(element)
    root.append(alone)
    alone.attrib.update({"fill": "none", "stroke": "black", "stroke-width": "1", "stroke-dashoffset": "0"})
    return next((shape.outline for shape, _ in walk(vector_items(root) or []) if isinstance(shape, Shape)), ())


def _prepare_definitions(root: Any) -> None:
    """svglib finds a definition that comes late only in <defs>, and takes a gradient's default ends as lengths."""
    for element in list(root.iter(*(SVG + tag for tag in ("clipPath", *_GRADIENT_ENDS)))):
        if element.getparent().tag != f"{SVG}defs":
            move_to_defs(element)
        if element.get("gradientUnits") == "userSpaceOnUse" and not link_of(element):
            for name, default in _GRADIENT_ENDS.get(tag_of(element), {}).items():
                element.set(name, element.get(name, default))


def _lift_clips(root: Any) -> None:
    """svglib would put a clipped shape's gradient in the clip, so the clip moves to a group round the shape."""
    for element in root.xpath("//*[@clip-path][starts-with(@fill, 'url')]"):
        if tag_of(element) in SHAPES:
            lifted = {name: element.attrib.pop(name) for name in ("id", "clip-path", "transform") if element.get(name)}
            group = etree.Element(f"{SVG}g", lifted)
            element.addprevious(group)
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
        else:
            shape = _shape(node)
            if not (shape.outline and (shape.fill or shape.stroke)):
                continue
            if shape.fill and shape.stroke and shape.stroke_opacity < 1 and not vars(node).get("has_own_opacity"):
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
    if limit and all((mitre > limit) == (mitre > _USUAL_MITRE) for mitre in _mitres(outline)):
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


def outline_length(outline: Outline) -> float:
    runs = (points for figure, _ in _figures(outline) for points in figure)
    return sum(math.dist(*step) for points in runs for step in pairwise(_along(points)))


def _mitres(outline: Outline) -> Iterator[float]:
    """For each corner, how many stroke widths long its point would be."""
    for figure, is_closed in _figures(outline):
        runs = [points for points in map(_without_repeats, figure) if len(points) > 1]
        if is_closed:
            runs += runs[:1]
        for before, after in pairwise(runs):
            turn = _heading(*after[:2]) - _heading(*before[-2:])
            yield 1 / max(abs(math.cos(turn / 2)), 1e-9)


def _figures(outline: Outline) -> Iterator[tuple[list[list[Point]], bool]]:
    """Each figure as the points of its lines and curves, and whether it is closed."""
    figure: list[list[Point]] = []
    start = here = (0.0, 0.0)
    for kind, *at in outline:
        points = list(zip(at[::2], at[1::2], strict=True))
        if kind in "lc":
            figure.append([here, *points])
            here = points[-1]
        else:
            yield ([*figure, [here, start]], True) if kind == "h" else (figure, False)
            figure, here = [], points[0] if points else start
            start = here
    yield figure, False


def _along(points: list[Point]) -> Iterator[Point]:
    if len(points) == 2:
        yield from points
        return
    for t in (step / _CURVE_STEPS for step in range(_CURVE_STEPS + 1)):
        weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        x, y = (sum(weight * point[axis] for weight, point in zip(weights, points, strict=True)) for axis in (0, 1))
        yield x, y


def _without_repeats(points: list[Point]) -> list[Point]:
    return [points[0], *(point for before, point in pairwise(points) if math.dist(before, point) > 1e-6)]


def _heading(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def looks_alike(items: Sequence[Item], size: Size, reference: Callable[[int], Image.Image], render: Renderer) -> bool:
    """Whether our shapes match resvg's drawing, which `reference` makes at a width in pixels."""
    for factor in _OVERSAMPLING:
        theirs = reference(max(round(factor * _COMPARED_PIXELS * size.width / max(size)), 1))
        # resvg rounds the height to whole pixels, and stretches the drawing to match.
        to_page = Matrix(theirs.width / size.width, 0, 0, theirs.height / size.height).then(_ASKEW)
        try:
            ours = render(Drawing(Size(*theirs.size), _with_hairlines([Group(items, to_page)], 1)), *theirs.size, True)
        except ValueError:  # a number too large for a PDF
            return False
        if not _differ(*(_premultiplied(image).reduce(factor) for image in (ours, theirs))):
            return True
    return False


def _with_hairlines(items: Sequence[Item], scale: float) -> list[Item]:
    """PDFium widens a stroke to a whole pixel. So does resvg, but it pales the stroke to match."""
    changed: list[Item] = []
    for item in items:
        if isinstance(item, Group):
            a, b, c, d, *_ = item.matrix
            changed.append(replace(item, items=_with_hairlines(item.items, scale * math.sqrt(abs(a * d - b * c)))))
        elif isinstance(item, Shape) and item.stroke and (width := item.stroke_width * scale) < 1:
            paled = replace(item, fill=None, stroke_opacity=item.stroke_opacity * width)
            changed += [replace(item, stroke=None), paled]
        else:
            changed.append(item)
    return changed


def _premultiplied(image: Image.Image) -> Image.Image:
    """As four plain channels, so that white on nothing differs from nothing."""
    return Image.merge("CMYK", image.convert("RGBa").split())


def _differ(one: Image.Image, other: Image.Image) -> bool:
    if _difference(one.reduce(_BLOCK), other.reduce(_BLOCK)).point(lambda level: level > _BLOCK_LEVELS).getbbox():
        return True
    share_unlike = _difference(one, other).point(_PATCH).filter(ImageFilter.BoxBlur(2))
    return share_unlike.histogram()[255] > 0


def _difference(one: Image.Image, other: Image.Image) -> Image.Image:
    red, green, blue, alpha = ImageChops.difference(one, other).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), ImageChops.lighter(blue, alpha))
