"""CSS resolved into plain attributes with old-style values, since svglib and resvg each know only part of it."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import cssselect2
import tinycss2
from lxml import etree
from PIL.ImageColor import colormap

from deckgen.draw.pictures.svg.document import GEOMETRY, HREFS, NUMBER, SHAPES, SVG, bad_svg, by_id, link_of, tag_of

UNKNOWN = "deckgen-unknown"  # marks an element with a value that cannot be drawn, and no fallback
_PROPERTIES = re.compile(
    r"(?:fill|stroke|font|text|stop|flood|color|marker|mask|clip|transform|background)(?:-[a-z-]+)?"
    r"|(?:alignment|dominant)-baseline|baseline-shift|(?:image|shape)-rendering|(?:letter|word)-spacing"
    r"|(?:backdrop-)?filter|direction|display|isolation|lighting-color|mix-blend-mode|opacity|overflow|paint-order"
    r"|glyph-orientation-[a-z]+|kerning|unicode-bidi|vector-effect|visibility|writing-mode"
)
_GEOMETRY = {*GEOMETRY, "d"}
_STYLE_ONLY = ("font-kerning", "isolation", "mix-blend-mode")  # SVG has no such attributes
_IN_STYLE = (*_STYLE_ONLY, "image-rendering", "font-variation-settings")  # where resvg looks for their newer values
_FONT = re.compile(r"(.*?)(?<!\S)([\d.]+(?:[a-z]+|%))(?:\s*/\s*\S+)?\s+(.+)", re.DOTALL)
_FONT_WORDS = {"font-style": r"italic|oblique", "font-variant": r"small-caps", "font-weight": r"bold|\d00"}

_COLOUR_PROPERTIES = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"}
_KEYWORDS = {"none", "inherit", "transparent", "context-fill", "context-stroke"}
_OLD_COLOUR = re.compile(
    r"#(?:[0-9a-f]{3}){1,2}|rgb\((?:[\d ]+,){2}[\d ]+\)|rgba\((?:[\d ]+,){3}[\d. ]+\)|hsl\([\d. ]+(?:,[\d. ]+%){2}\)"
)
_ARGUMENTS = r"(?:[^()]|\([^()]*\))*"
_VARIABLE = re.compile(rf"var\(\s*(--[\w-]+)\s*(?:,({_ARGUMENTS}))?\)")
_COMPUTED = re.compile(r"\b(?:var|calc|min|max|clamp|env|attr)\(")
_MOST_VARIABLES = 20  # in one value, so that one defined by itself comes to an end
_LONGEST_VALUE = 10_000
_TRANSFORM_UNITS = {"px": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_ONE_AXIS = {"translatex": "translate({} 0)", "translatey": "translate(0 {})", "scalex": "scale({} 1)"}
_ONE_AXIS |= {"scaley": "scale(1 {})", "rotatez": "rotate({})"}
_TRANSFORM = re.compile(r"(?:[\s,]*(?:matrix|translate|scale|rotate|skew[XY])\s*\([-+\d.eE,\s]*\))*[\s,]*")


class _Declaration(NamedTuple):
    name: str
    value: str
    important: bool


def apply_styles(root: Any, path: Path) -> None:
    """Leaves no style sheets, variables or newer kinds of colour."""
    declared = _matched(root, path)
    etree.strip_elements(root, f"{SVG}style", with_tail=False)
    named, copies = by_id(root), count()
    varying = {
        outer
        for element, own in declared.items()
        if "var(" in " ".join([*element.attrib.values(), *(one.value for one in own)])
        for outer in (element, *element.iterancestors())
    }
    # Variables reach a shape through the <use> that shows it, so each use needs a copy, made before any are filled in.
    waiting = list(root.iter(f"{SVG}use")) if varying else []
    hosts = {}
    while waiting:
        use = waiting.pop()
        target = named.get(link_of(use)[1:])
        if target is not None and (target in varying or list(target.iter(f"{SVG}use"))):
            hosts[use] = copy = deepcopy(target)
            declared |= {new: declared.get(old, []) for old, new in zip(target.iter(), copy.iter(), strict=True)}
            waiting += copy.iter(f"{SVG}use")

    def resolve(element: Any, variables: dict[str, str]) -> None:
        own = declared.get(element, [])
        variables = variables | {one.name: one.value for one in own if one.name.startswith("--")}
        _set_attributes(element, own, variables)
        for child in list(element):
            resolve(child, variables)
        if (copy := hosts.get(element)) is not None:
            resolve(copy, variables)
            name = f"deckgen-copy-{next(copies)}"
            copy.set("id", name)
            element.attrib.pop(HREFS[1], None)
            element.set(HREFS[0], f"#{name}")
            etree.SubElement(root, f"{SVG}defs").append(copy)

    resolve(root, {})


def _matched(root: Any, path: Path) -> dict[Any, list[_Declaration]]:
    """Each element's declarations, the weakest first."""
    declared: dict[Any, list[_Declaration]] = {element: [] for element in root.iter(etree.Element)}
    sheets = [sheet for sheet in root.iter(f"{SVG}style") if sheet.get("type", "").strip() in ("", "text/css")]
    if sheets:
        matcher = cssselect2.Matcher()
        for rule in (rule for sheet in sheets for rule in _rules(sheet.text or "", path)):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue  # as a browser does
            for selector in selectors:
                matcher.add_selector(selector, _declarations(tinycss2.serialize(rule.content)))
        for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            matches = matcher.match(wrapper)
            declared[wrapper.etree_element] = [one for *_, pseudo, block in matches if not pseudo for one in block]
    for element, own in declared.items():
        own += _declarations(element.attrib.pop("style", ""))
        own.sort(key=lambda one: one.important)
    return declared


def _rules(sheet: str, path: Path) -> Iterator[Any]:
    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule":
            subject = tinycss2.serialize(rule.prelude).strip().lower()
            if rule.lower_at_keyword == "media" and subject in ("all", "screen"):
                yield from _rules(tinycss2.serialize(rule.content or []), path)
            elif rule.lower_at_keyword == "import" and "font" not in subject:  # a missing font is named later
                raise bad_svg(path, "takes a style from another file", "export it again with everything embedded")


@lru_cache(maxsize=1024)
def _declarations(block: str) -> tuple[_Declaration, ...]:
    found = []
    for one in tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True):
        if one.type == "declaration":
            name = one.name if one.name.startswith("--") else one.lower_name
            value = re.sub(r"[\0-\x1f]", " ", tinycss2.serialize(one.value)).strip()  # XML cannot hold these
            found += [_Declaration(*pair, one.important) for pair in _longhands(name, value)]
    return tuple(found)


def _longhands(name: str, value: str) -> list[tuple[str, str]]:
    if name == "marker":
        return [(f"marker-{where}", value) for where in ("start", "mid", "end")]
    if name == "font" and (font := _FONT.fullmatch(value)):
        words = [(key, (re.findall(pattern, font[1]) or ["normal"])[0]) for key, pattern in _FONT_WORDS.items()]
        return [*words, ("font-size", font[2]), ("font-family", font[3])]
    if name == "d":
        return [(name, value.removeprefix("path").strip("()\"' "))]
    return [("background-color" if name == "background" else name, value)]


def _set_attributes(element: Any, own: list[_Declaration], variables: dict[str, str]) -> None:
    if not element.tag.startswith(SVG):
        element.set("style", ";".join(f"{one.name}:{one.value}" for one in own))
        return
    has_geometry = tag_of(element) in SHAPES or tag_of(element) == "image"
    offered = {
        name: [value]
        for name, value in element.attrib.items()
        if name in _COLOUR_PROPERTIES or name == "transform" or "(" in value
    }
    for name, value, _ in own:
        if _PROPERTIES.fullmatch(name) or (has_geometry and name in _GEOMETRY):
            offered.setdefault(name, [element.get(name)] if name in element.attrib else []).append(value)
    for name in _STYLE_ONLY:
        element.attrib.pop(name, None)
    element.attrib.pop(UNKNOWN, None)
    for name, values in offered.items():
        if not (_PROPERTIES.fullmatch(name) or name in _GEOMETRY):
            continue
        if (usable := _first_usable(name, values[::-1], variables)) is not None:
            element.set(name, usable)
        else:
            element.attrib.pop(name, None)
            if not name.startswith("background") or element.getparent() is None:
                element.set(UNKNOWN, f"{name}: {values[-1][:60]}")
    if style := ";".join(f"{name}:{element.get(name)}" for name in _IN_STYLE if name in element.attrib):
        element.set("style", style)


def _first_usable(name: str, values: Sequence[str], variables: Mapping[str, str]) -> str | None:
    """The first of a property's values that can be drawn; the rest are its fallbacks."""
    filled = [_with_variables(value, variables) for value in values]
    if name in _COLOUR_PROPERTIES:
        # A wide-gamut colour cannot be printed, and its fallback is the designer's own choice of the nearest.
        filled.sort(key=lambda value: value.startswith("color("))
    for value in filled:
        if not _COMPUTED.search(value):
            plain = _plain_transform(value) if name == "transform" else value
            if name in _COLOUR_PROPERTIES:
                plain = _plain_paint(value)
            if plain is not None:
                return plain
    return None


def _with_variables(value: str, variables: Mapping[str, str]) -> str:
    for _ in range(_MOST_VARIABLES):
        if not (found := _VARIABLE.search(value)) or len(value) > _LONGEST_VALUE:
            break
        value = value.replace(found[0], variables.get(found[1], found[2] or found[0]), 1)
    return value.removesuffix("!important").strip()


@lru_cache(maxsize=1024)
def _plain_paint(value: str) -> str | None:
    if server := re.fullmatch(r"url\(([^)]*)\)\s*(.*)", value, re.DOTALL):
        address = server[1].strip(" \"'")
        return f"url({address}) {_plain_paint(server[2]) or ''}".strip() if server[2] else f"url({address})"
    colour = re.sub(r"(?<=\S)\s+(?:icc-color|icc-named-color|device-\w+|cielab)\(.*", "", value.lower())
    if either := re.fullmatch(rf"light-dark\(({_ARGUMENTS}?),{_ARGUMENTS}\)", colour):
        return _plain_paint(either[1].strip())
    if colour in _KEYWORDS or colour in colormap or _OLD_COLOUR.fullmatch(colour):
        return colour
    if colour in ("currentcolor", "unset", ""):
        return "currentColor" if colour == "currentcolor" else "inherit"

    from coloraide import Color

    try:
        return Color(colour).convert("srgb").to_string(hex=True, fit="clip")
    except ValueError:
        return None


def _plain_transform(value: str) -> str | None:
    """CSS's units and one-axis functions, in the form of SVG's attribute."""
    if value == "none":
        return "scale(1)"
    units = "|".join(_TRANSFORM_UNITS)
    value = re.sub(rf"({NUMBER})({units})", lambda found: repr(float(found[1]) * _TRANSFORM_UNITS[found[2]]), value)
    value = re.sub(rf"(?i)({'|'.join(_ONE_AXIS)})\(([^)]*)\)", lambda f: _ONE_AXIS[f[1].lower()].format(f[2]), value)
    return value if _TRANSFORM.fullmatch(value) else None
