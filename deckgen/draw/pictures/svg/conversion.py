"""From an SVG's tree to shapes, or to plain SVG for resvg."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from deckgen.draw.pictures.svg import elements
from deckgen.draw.pictures.svg.comparison import looks_alike
from deckgen.draw.pictures.svg.fonts import SvgFonts
from deckgen.draw.pictures.svg.links import Links, embedded_fault, svg_as_data, svg_in_data
from deckgen.draw.pictures.svg.loading import Svg
from deckgen.draw.pictures.svg.omissions import omissions, refuse_losses
from deckgen.draw.pictures.svg.raster import rasterise
from deckgen.draw.pictures.svg.rewrites import rewrite
from deckgen.draw.pictures.svg.source import (
    HREFS,
    SVG,
    bad_svg,
    by_id,
    link_of,
    normalise_viewport,
    parse_svg,
    serialised,
)
from deckgen.draw.pictures.svg.spreads import split_spreads, widest_quick
from deckgen.draw.pictures.svg.styles import apply_styles
from deckgen.draw.pictures.svg.survey import MARKS, Seen, prune, survey, visible
from deckgen.draw.pictures.svg.vector import may_stay_vector, vector_items
from deckgen.drawing import Renderer
from deckgen.problems import BadInput
from deckgen.units import Size

_IN_TEXT = ("tspan", "textPath", "a")


class Converter:
    """For one use. `read` gives the files that the SVG links to."""

    def __init__(self, data: bytes, path: Path, read: Callable[[Path], bytes], fonts: SvgFonts) -> None:
        self._path, self._links, self._fonts = path, Links(read), fonts
        self._root = parse_svg(data, path)
        self._links.inline(self._root, path)
        normalise_viewport(self._root)
        # Gathered from this SVG and any inside it.
        self._text: list[str] = []
        self._missing_fonts: list[str] = []
        self._omissions: list[str] = []

    @property
    def source(self) -> str:
        """As written, with its linked pictures inside. Format-1 manifests hashed this."""
        return serialised(self._root)

    def convert(self, name: str, render: Renderer | None) -> Svg:
        """The element called `name`, or the whole if that is empty. Shapes are checked if there is a `render`."""
        root, path = self._root, self._path
        size, shown = self._simplify(root, name)
        source, missing = serialised(root), tuple(dict.fromkeys(self._missing_fonts))
        svg = Svg("", size, None, source, " ".join(self._text), missing, tuple(dict.fromkeys(self._omissions)))
        items = vector_items(root) if may_stay_vector(shown) else None
        if items and render and not looks_alike(items, size, lambda n: rasterise(source, size, [n], path), render):
            items = None
        if items is None:
            return svg._replace(widest=widest_quick(root, shown))
        return svg._replace(items=items, source="")

    def _simplify(self, root: Any, name: str = "") -> tuple[Size, list[Seen]]:
        """Leaves only what is drawn, in forms that both renderers know."""
        path = self._path
        apply_styles(root, path)
        named, choices = by_id(root), elements.ids_in(root)
        is_sheet = bool(choices) and root.find(f".//{SVG}symbol") is not None
        is_framed = elements.isolate(root, name, path) if name else True
        drawn = survey(root)
        refuse_losses(shown := visible(drawn), self._links, named, path)
        prune(root, drawn)
        self._omissions.extend(omissions(shown, named))
        for seen in shown:
            self._read_text(seen, named)
        showing = {seen.element for seen in shown}
        for image in dict.fromkeys(seen.element for seen in drawn if seen.tag in ("image", "feImage")):
            self._simplify_inner(image, image in showing)

        fonts = self._fonts.paths if self._text else []
        size = normalise_viewport(root)
        rewrite(root, size, drawn)
        split_spreads(drawn)
        if not is_framed:
            if not elements.crop_to_ink(root, partial(rasterise, path=path, fonts=fonts)):
                raise bad_svg(path, f'draws nothing for "{name}"', "give it a fill or a stroke, or choose another id")
            size = normalise_viewport(root)
        if not name and is_sheet and not any(seen.tag in MARKS for seen in drawn):
            hint = f"choose one of the drawings in it, as in {path.name}#{choices[0]}"
            raise bad_svg(path, "is a sheet of symbols, and shows nothing by itself", hint)
        if size is None:
            raise bad_svg(path, "does not say how big it is", "export it again, or give its <svg> a viewBox")
        return size, shown

    def _read_text(self, seen: Seen, named: dict[str, Any]) -> None:
        element, words = seen.element, ""
        if seen.tag == "tref" and (target := named.get(link_of(element)[1:])) is not None:
            words = "".join(target.itertext())
        elif seen.tag == "text" or (
            seen.tag in _IN_TEXT and next(element.iterancestors(f"{SVG}text"), None) is not None
        ):
            words = " ".join(filter(None, [element.text, *(child.tail for child in element)]))
        if words.strip():
            self._text.append(words)
            self._missing_fonts.extend(filter(None, [self._fonts.choose(seen)]))

    def _simplify_inner(self, image: Any, shows: bool) -> None:
        for key in HREFS:
            if data := svg_in_data(image.get(key, "")):
                del image.attrib[key]
                if shows:
                    image.set(key, self._simplified(data))

    def _simplified(self, data: bytes) -> str:
        try:
            self._simplify(inner := parse_svg(data, self._path))
        except BadInput as error:
            raise embedded_fault(error, self._path) from error
        return svg_as_data(inner)
