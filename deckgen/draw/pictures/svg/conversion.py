"""Converting an SVG, or one element of it as in `icons.svg#wood`, to shapes or to plain SVG for resvg."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from lxml import etree
from PIL import Image

from deckgen.base.problems import BadInput, nearest, shown_path
from deckgen.base.units import Size, normal_key
from deckgen.draw.pictures.svg.document import (
    CONTAINERS,
    DEFINITIONS,
    GRAPHICS,
    HREFS,
    SVG,
    UNSTATED_SIZE,
    Instance,
    Links,
    bad_svg,
    by_id,
    drawn_instances,
    embedded_error,
    is_in_text,
    link_of,
    move_to_defs,
    normalise_viewport,
    numbers,
    parse_svg,
    prune,
    serialised,
    svg_as_data,
    svg_in_data,
    tag_of,
)
from deckgen.draw.pictures.svg.fallback import name_fallbacks
from deckgen.draw.pictures.svg.picture import Lettering, Svg, SvgFonts, rasterise
from deckgen.draw.pictures.svg.resolution import photos_in
from deckgen.draw.pictures.svg.styles import apply_styles
from deckgen.draw.pictures.svg.unsupported import (
    check_nothing_vanishes,
    max_quick_width,
    rewrite,
    split_morphology,
    unsupported_features,
)
from deckgen.draw.pictures.svg.vector import looks_alike, may_stay_vector, vector_items
from deckgen.model.drawing import Box, Renderer

_IN_TEXT = ("tspan", "textPath", "a")
_PICTURES = {*GRAPHICS, *CONTAINERS, "use", "symbol", "view"}
_GENERATED_ID = re.compile(r"(?:g|svg|path|rect|circle|ellipse|line|polygon|polyline|text|use|image)[\d-]+")
_MOST_LISTED = 30
_SEARCH_PIXELS, _MEASURING_PIXELS = 300, 800
_SEARCHES = 4  # each of an area eight times as wide


class Converter:
    """Converts one SVG, once. `read` gives the files that it links to."""

    def __init__(self, data: bytes, path: Path, read: Callable[[Path], bytes], fonts: SvgFonts) -> None:
        self._path, self._links, self._fonts = path, Links(read), fonts
        self._root = parse_svg(data, path)
        self._links.inline(self._root, path)
        normalise_viewport(self._root)
        # Gathered from this SVG and any inside it.
        self._text: list[str] = []
        self._missing_fonts: list[str] = []
        self._unsupported: list[str] = []
        self._lettering: list[Lettering] = []

    @property
    def source(self) -> str:
        """As written, with its linked pictures inside. Format-1 manifests hashed this."""
        return serialised(self._root)

    def convert(self, name: str, render: Renderer | None) -> Svg:
        """The element called `name`, or else the whole SVG. With a `render`, its shapes are compared with resvg's."""
        root, path = self._root, self._path
        size, shown = self._simplify(root, name)
        source, missing = serialised(root), tuple(dict.fromkeys(self._missing_fonts))
        svg = Svg("", size, None, source, " ".join(self._text), missing, tuple(dict.fromkeys(self._unsupported)))
        items = vector_items(root) if may_stay_vector(shown) else None
        if items and render and not looks_alike(items, size, lambda n: rasterise(source, size, n, path), render):
            items = None
        if items is None:
            softest = max(photos_in(root, path), default=None)
            max_width, lettering = max_quick_width(root, shown), tuple(self._lettering)
            return svg._replace(max_width=max_width, softest_photo=softest, lettering=lettering)
        return svg._replace(items=items, source="")

    def _simplify(self, root: Any, name: str = "") -> tuple[Size, list[Instance]]:
        """Leaves only what is drawn, in forms that both renderers know."""
        path = self._path
        apply_styles(root, path)
        named, choices = by_id(root), _ids_in(root)
        is_sheet = bool(choices) and root.find(f".//{SVG}symbol") is not None
        is_framed = _isolate(root, name, path) if name else True
        drawn = drawn_instances(root)
        shown = [one for one in drawn if one.is_visible]
        check_nothing_vanishes(shown, self._links, named, path)
        prune(root, drawn)
        self._unsupported.extend(unsupported_features(shown, named))
        replaced = self._set_fonts(shown, named)
        showing = {instance.element for instance in shown}
        for image in dict.fromkeys(instance.element for instance in drawn if instance.tag in ("image", "feImage")):
            self._simplify_inner(image, image in showing)

        fonts = self._fonts.paths if self._text else []
        size = normalise_viewport(root)
        rewrite(root, size, drawn)
        split_morphology(drawn)
        if not is_framed:
            if not _crop_to_ink(root, partial(rasterise, path=path, fonts=fonts)):
                raise bad_svg(path, f'draws nothing for "{name}"', "give it a fill or a stroke, or choose another id")
            size = normalise_viewport(root)
        if not name and is_sheet and not any(instance.tag in GRAPHICS for instance in drawn):
            hint = f"choose one of the drawings in it, as in {path.name}#{choices[0]}"
            raise bad_svg(path, "is a sheet of symbols, and shows nothing by itself", hint)
        if size is None:
            raise bad_svg(path, "does not say how big it is", "export it again, or give its <svg> a viewBox")
        if replaced:
            from deckgen.draw.pictures.svg.lettering import measure_lettering  # NumPy is slow to import

            found = measure_lettering(root, size, replaced, partial(rasterise, path=path, fonts=fonts))
            # An inner SVG's points say nothing of where its text is in the outer one.
            self._lettering += found if root is self._root else [one._replace(points=()) for one in found]
        return size, shown

    def _set_fonts(self, shown: list[Instance], named: dict[str, Any]) -> list[Any]:
        """Returns the lines that ask for a font that we lack."""
        typefaces, replaced = {}, []
        for element, tag, style, *_ in shown:
            words = ""
            if tag == "tref" and (target := named.get(link_of(element)[1:])) is not None:
                words = "".join(target.itertext())
            elif tag == "text" or (tag in _IN_TEXT and is_in_text(element)):
                words = " ".join(filter(None, [element.text, *(child.tail for child in element)]))
            if words.strip():
                self._text.append(words)
                typefaces[element], missing = self._fonts.choose(element, style.get("font-family", ""))
                if missing:
                    self._missing_fonts.append(missing)
                    replaced.append(_line_of(element))
        for text in dict.fromkeys(one.element for one in shown if one.tag == "text"):
            if not name_fallbacks(text, typefaces, self._fonts.fallbacks):
                self._unsupported.append("joined letters in a line that needs two fonts")
        return list(dict.fromkeys(replaced))

    def _simplify_inner(self, image: Any, shows: bool) -> None:
        for key in HREFS:
            if data := svg_in_data(image.get(key, "")):
                del image.attrib[key]
                if shows:
                    try:
                        inner = parse_svg(data, self._path)
                        self._simplify(inner)
                    except BadInput as error:
                        raise embedded_error(error, self._path) from error
                    image.set(key, svg_as_data(inner))


def _line_of(element: Any) -> Any:
    """The nearest <text>, or part of one that has a position of its own."""
    lineage = (element, *element.iterancestors())
    return next((one for one in lineage if tag_of(one) == "text" or "x" in one.attrib), element)


def _ids_in(root: Any) -> list[str]:
    """Of the elements that can be pictures, with hand-written ids before generated ones."""
    in_definitions = {inner for outer in root.iter(*(SVG + tag for tag in DEFINITIONS)) for inner in outer.iter()}
    names = [one.get("id") for one in root.iterdescendants() if tag_of(one) in _PICTURES and one not in in_definitions]
    named = dict.fromkeys(name for name in names if name and not name.startswith("deckgen-"))
    return sorted(named, key=lambda name: bool(_GENERATED_ID.fullmatch(name)))


def _isolate(root: Any, name: str, path: Path) -> bool:
    """Leaves only this element to be drawn. Returns whether it has a frame of its own, which the root then takes."""
    known = _ids_in(root)
    if name not in known and len(alike := [one for one in known if normal_key(one) == normal_key(name)]) == 1:
        name = alike[0]  # as for a file's name, since it may come from a card's field
    if name not in known:
        if name == root.get("id"):
            return True
        raise BadInput("missing-element", f'{shown_path(path)} has nothing with the id "{name}"', _choices(name, known))
    element = by_id(root)[name]
    has_frame = tag_of(element) in ("symbol", "svg", "view") and len(numbers(element.get("viewBox", ""))) == 4
    root.attrib.pop("preserveAspectRatio", None)
    if has_frame:
        root.attrib.update({"viewBox": element.get("viewBox"), "width": "", "height": ""})
    if tag_of(element) == "view":
        return has_frame
    root.attrib.pop("background-color", None)
    lineage = [element, *element.iterancestors()]
    for outer in lineage:
        for key in ("display", "visibility", *(("transform", "clip-path", "mask") if has_frame else ())):
            outer.attrib.pop(key, None)
        if outer is root:
            break
        for other in (*outer.itersiblings(etree.Element), *outer.itersiblings(etree.Element, preceding=True)):
            move_to_defs(other)
        if tag_of(outer) in ("defs", "symbol", "switch") or (has_frame and tag_of(outer) == "svg"):
            outer.tag = f"{SVG}g"
    return has_frame


def _crop_to_ink(root: Any, draw: Callable[[str, Size, int], Image.Image]) -> bool:
    """Fits the root to what it paints, strokes and shadows included. False if that is nothing."""
    page = Box(*numbers(root.get("viewBox"))) if normalise_viewport(root) else Box(0, 0, *UNSTATED_SIZE)
    # Percentages go on being measured against the page.
    sides = {name: repr(side) for name, side in page._asdict().items()}
    inner = etree.Element(f"{SVG}svg", sides, viewBox=" ".join(map(repr, page)), overflow="visible")
    inner.extend(list(root))
    root.append(inner)

    def ink(area: Box, pixels: int) -> Box | None:
        _set_frame(root, area)
        width = max(round(pixels * area.width / max(area[2:])), 1)
        return _ink_bounds(draw(serialised(root), Size(*area[2:]), width).getchannel("A"), area)

    area = page.grown(max(page[2:]) / 4)
    for _ in range(_SEARCHES):
        found, step = ink(area, _SEARCH_PIXELS), max(area[2:]) / _SEARCH_PIXELS
        if found and area.grown(-step).holds(found.x, found.y) and area.grown(-step).holds(found.right, found.bottom):
            break
        area = area.grown(3.5 * max(area[2:]))
    while found and step > max(found[2:]) / _MEASURING_PIXELS * 2 and step > 1e-5:
        area = found.grown(2 * step)
        found, step = ink(area, _MEASURING_PIXELS), max(area[2:]) / _MEASURING_PIXELS
    if found:
        _set_frame(root, found)
    return found is not None


def _ink_bounds(alpha: Image.Image, area: Box) -> Box | None:
    """The bounds of what is painted, to a fraction of a pixel: a partly covered pixel counts in part."""
    if not (box := alpha.getbbox()):
        return None
    left, top, right, bottom = box
    edges = [(left, top, left + 1, bottom), (left, top, right, top + 1)]
    edges += [(right - 1, top, right, bottom), (left, bottom - 1, right, bottom)]
    most = max(alpha.tobytes())
    uncovered = [1 - max(alpha.crop(edge).tobytes()) / most for edge in edges]
    scale = area.width / alpha.width
    x, y = area.x + (left + uncovered[0]) * scale, area.y + (top + uncovered[1]) * scale
    width, height = right - left - uncovered[0] - uncovered[2], bottom - top - uncovered[1] - uncovered[3]
    return Box(x, y, max(width, 0.5) * scale, max(height, 0.5) * scale)


def _set_frame(root: Any, box: Box) -> None:
    root.attrib.update({"viewBox": " ".join(map(repr, box)), "width": repr(box.width), "height": repr(box.height)})


def _choices(name: str, known: list[str]) -> str:
    if not known:
        return "nothing in it has an id: name the drawing in your drawing program, and export it with its ids"
    more = f", and {len(known) - _MOST_LISTED:,} more" if len(known) > _MOST_LISTED else ""
    ids = ", ".join(known[:_MOST_LISTED]) + more
    near = nearest(name, known)
    return f'did you mean "{near}"? Its ids are {ids}' if near else f"its ids are {ids}"
