"""Opening font files, and choosing a font: the one that a layout names, then fallbacks for characters it lacks."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz as hb

from deckgen.base import limits
from deckgen.base.files import FONTS, Files, mistaken_file
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, Problems, Value, shown_path, suggest
from deckgen.base.units import normal_key
from deckgen.model.drawing import Font

_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME, _TYPOGRAPHIC_FAMILY = 1, 4, 6, 16
_COLOUR_TABLES = ("COLR", "SVG ", "CBDT", "CBLC", "sbix")
REGULAR, BOLD = 400, 700
_NORMAL_WIDTH = 100

EMOJI = "NotoEmoji"
_BUILT_IN = {"text": "NotoSans", "display": "Baloo2"}
_SCRIPTS = ("Arabic", "Hebrew", "Devanagari", "Bengali", "Tamil", "Thai", "Symbols2", "Symbols", "Math")
_FALLBACKS = ("NotoSans", *(f"NotoSans{script}" for script in _SCRIPTS), EMOJI)
# Han characters are drawn differently in each region, and font names say which they follow.
_REGION_NAMES = {
    "ja": r" jp\b|hiragino sans(?! gb| cns)|yu gothic|meiryo|source han \w+$",
    "ko": r" kr?\b|malgun|sd gothic",
    "zh-Hant": r" (tc|tw|hk|hc|cns)\b|jhenghei",
    "zh-Hans": r" (sc|cn|gb)\b|yahei|pingfang|heiti",
}


@dataclass(frozen=True, eq=False)
class Typeface:
    """One weight, width and slant of a family."""

    font: Font
    family: str
    full_name: str
    style_group: str  # shared by the regular, bold and italics that were made to go together
    weight: float
    width: float  # per cent
    italic: bool
    axes: Mapping[str, float]  # where a variable font is set
    has_colours: bool = False  # only its outlines are printed

    @cached_property
    def region(self) -> str:
        return next((region for region, name in _REGION_NAMES.items() if re.search(name, self.family.lower())), "")


@lru_cache(maxsize=64)
def typefaces_in(data: bytes, path: Path) -> list[Typeface]:
    """Everything in a TTF, OTF, WOFF or collection."""
    plain = _unpacked(data) if is_web_font(data) else data
    key, faces = digest(plain), _faces(plain)
    if has_colours := any(map(_has_colours, faces)):
        # HarfBuzz would measure a glyph by its coloured layers, and so pass one that has no outline to print.
        faces = [face for index in range(len(faces)) for face in _faces(_unpacked(plain, index, _COLOUR_TABLES))]
    found = [
        replace(typeface, has_colours=has_colours)
        for index, face in enumerate(faces)
        if _has_outlines(face)
        for typeface in _typefaces_of(face, key, index)
    ]
    if not found:
        kind, hint = mistaken_file(data) or ("not a font, or is damaged", "")
        if has_colours or any(face.glyph_count for face in faces):
            kind, hint = "a font of small pictures, with no outlines to print", "use its black-and-white version"
        raise BadInput("bad-font", f"{shown_path(path)} is {kind}", hint or "use a .ttf or .otf file")
    return found


def is_web_font(data: bytes) -> bool:
    return data[:4] in (b"wOFF", b"wOF2")


def _faces(data: bytes) -> list[Any]:
    blob = hb.Blob(data)
    return [hb.Face(blob, index) for index in range(min(hb.Face(blob).count, 64))]


def _has_colours(face: Any) -> bool:
    return any(tag in _COLOUR_TABLES for tag in face.table_tags)


def _has_outlines(face: Any) -> bool:
    return bool(face.glyph_count > 0 and {"glyf", "CFF ", "CFF2"} & set(face.table_tags))


def _typefaces_of(face: Any, key: str, index: int) -> list[Typeface]:
    """A static face as it is; a variable one at regular and bold."""
    axis = next((axis for axis in face.axis_infos if axis.tag == "wght"), None)
    weights = sorted({min(max(weight, axis.min_value), axis.max_value) for weight in (REGULAR, BOLD)}) if axis else [0]
    return [_typeface(face, digest(key, f"{index} {weight}"), {"wght": weight} if weight else {}) for weight in weights]


def _typeface(face: Any, key: str, axes: Mapping[str, float]) -> Typeface:
    shaper = hb.Font(face)
    shaper.set_variations(dict(axes))
    family = face.get_name(_TYPOGRAPHIC_FAMILY) or face.get_name(_FAMILY) or "Font"
    name = "-".join([face.get_name(_POSTSCRIPT_NAME) or family, *(f"{value:.0f}" for value in axes.values())])
    weight, width = shaper.get_style_value(hb.StyleTag.WEIGHT), shaper.get_style_value(hb.StyleTag.WIDTH)
    italic = bool(shaper.get_style_value(hb.StyleTag.ITALIC) or axes.get("slnt"))
    full_name, group = face.get_name(_FULL_NAME) or family, face.get_name(_FAMILY) or family
    return Typeface(Font(key, name, shaper, face.upem), family, full_name, group, weight, width, italic, axes)


def _varied(typeface: Typeface, wanted: Mapping[str, float]) -> Typeface:
    """As near to `wanted` as its axes go. A static face has none."""
    face, axes = typeface.font.shaper.face, dict(typeface.axes)
    for axis in face.axis_infos:
        now = axes.get(axis.tag, axis.default_value)
        if (value := min(max(wanted.get(axis.tag, now), axis.min_value), axis.max_value)) != now:
            axes[axis.tag] = value
    return typeface if axes == typeface.axes else _typeface(face, digest(typeface.font.key, repr(axes)), axes)


def _named_styles(typeface: Typeface) -> Iterator[tuple[str, Typeface]]:
    """The styles that a variable font lists, such as "Inter Black"."""
    face = typeface.font.shaper.face
    for style in face.named_instances:
        axes = {axis.tag: value for axis, value in zip(face.axis_infos, style.design_coords, strict=False)}
        yield f"{typeface.family} {face.get_name(style.subfamily_name_id)}", _varied(typeface, axes)


def _system_faces() -> Iterator[tuple[Path, Any]]:
    """Every installed face with plain outlines. The files are mapped, not read."""
    for folder in _system_folders():
        for path in sorted(folder.rglob("*")):
            # LastResort has a placeholder box for every character.
            if path.suffix.lower() not in (".ttf", ".otf", ".ttc", ".otc") or "lastresort" in path.name.lower():
                continue
            try:
                blob = hb.Blob.from_file_path(path)
            except (hb.HarfBuzzError, OSError):
                continue
            for index in range(hb.Face(blob).count):
                face = hb.Face(blob, index)
                if _has_outlines(face) and not _has_colours(face):
                    yield path, face


def _system_folders() -> list[Path]:
    if (chosen := os.environ.get("DECKGEN_FONT_DIRS")) is not None:
        return [Path(folder) for folder in chosen.split(os.pathsep) if folder]
    home = Path(os.path.expanduser("~"))
    by_system = {
        "win32": [
            Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
            home / "AppData/Local/Microsoft/Windows/Fonts",
        ],
        "darwin": [Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"],
    }
    unix = [Path("/usr/share/fonts"), Path("/usr/local/share/fonts"), home / ".local/share/fonts", home / ".fonts"]
    return by_system.get(sys.platform, unix)


def _unpacked(data: bytes, index: int = 0, without: Sequence[str] = ()) -> bytes:
    """One font as an uncompressed file, without some tables; empty if it is damaged."""
    from fontTools.ttLib import TTFont

    plain = BytesIO()
    try:
        font = TTFont(BytesIO(data), fontNumber=index, recalcTimestamp=False)
        font.flavor = None
        for tag in without:
            if tag in font:
                del font[tag]
        font.save(plain)
    except Exception:  # a damaged table can make fontTools raise anything
        return b""
    return plain.getvalue()


class FontChoice(NamedTuple):
    family: str = "text"
    bold: bool = False
    italic: bool = False
    region: str = ""  # whose forms of Han characters, if that is known


@cache
def bundled_typeface(family: str, choice: FontChoice) -> Typeface:
    bold, italic = "Bold" if choice.bold else "", "Italic" if choice.italic else ""
    paths = (FONTS / f"{family}-{style}.ttf" for style in (bold + italic, bold, "Regular", "ExtraBold"))
    return _bundled_file(next(filter(Path.exists, paths)))


@cache
def _bundled_file(path: Path) -> Typeface:
    """One Typeface however it was chosen, since a PDF embeds each separately."""
    return typefaces_in(path.read_bytes(), path)[0]


class FontBook:
    def __init__(self, deck_fonts: Sequence[Value], files: Files, problems: Problems, region: str = "") -> None:
        self.region = region  # for text that does not show its own
        self._in_style = cache(self._nearest_style)
        self._families: dict[str, list[Typeface]] = {}  # the deck's
        self._named: dict[str, list[Typeface]] = {}  # the deck's, by every name a layout may use
        self.borrowed: dict[Typeface, Path] = {}  # faces opened from the system
        self.paths: list[Path] = []  # of the deck's
        for value in deck_fonts:
            with problems.catching(value.place):
                path = files.find(value.text, value.place.file.parent)
                self.paths.append(path)
                typefaces = typefaces_in(files.read(path, limits.FONT_BYTES), path)
                for typeface in typefaces:
                    self._families.setdefault(typeface.family, []).append(typeface)
                    for name in {typeface.family, typeface.full_name, value.text, path.name, path.stem}:
                        self._named.setdefault(normal_key(name), []).append(typeface)
                if typefaces[0].has_colours:
                    message = f"{path.name} is a colour font, and its colours are not printed: text has one colour"
                    hint = "use the font's black-and-white version, or save coloured symbols as SVGs under `icons`"
                    problems.warning("colour-font", message, value.place, hint)
        for family in self._families.values():
            for name, style in (named for typeface in family for named in _named_styles(typeface)):
                self._named.setdefault(normal_key(name), [style])

    @property
    def key(self) -> str:
        return digest(*(typeface.font.key for family in self._families.values() for typeface in family))

    def primary(self, choice: FontChoice) -> Typeface:
        name = normal_key(choice.family)
        if name in _BUILT_IN:
            return bundled_typeface(_BUILT_IN[name], choice)
        if name not in self._named:
            hint = suggest(choice.family, [*_BUILT_IN, *self._families]) + " (list font files in the deck's `fonts`)"
            raise BadInput("unknown-font", f'there is no font called "{choice.family}"', hint)
        named = _plainest(self._named[name], choice.region)
        return self._in_style(named, choice.bold, choice.italic) if choice.bold or choice.italic else named

    def fallbacks(self, choice: FontChoice) -> Iterator[Typeface]:
        """The deck's fonts, then the bundled ones, in the weight of the chosen font."""
        choice = self._matching(choice)
        for family in sorted(self._families.values(), key=lambda family: _foreignness(family[0], choice.region)):
            yield self._in_style(_plainest(family), choice.bold, choice.italic)
        yield from (bundled_typeface(family, choice) for family in _FALLBACKS)

    def from_system(self, character: str, choice: FontChoice) -> Iterator[Typeface]:
        """Installed fonts that have `character`, the best match first."""
        choice = self._matching(choice)
        region, weight = choice.region or "zh-Hans", BOLD if choice.bold else REGULAR

        def rank(entry: tuple[Path, Typeface]) -> tuple[float, ...]:
            face, name = entry[1], entry[1].family.lower()
            kind = "mono" in name, "serif" in name, face.region[:2] != region[:2], face.region != region
            return *kind, face.italic != choice.italic, abs(face.weight - weight), abs(face.width - _NORMAL_WIDTH)

        candidates = [entry for entry in self._system if entry[1].font.shaper.get_nominal_glyph(ord(character))]
        for path, typeface in sorted(candidates, key=rank):
            self.borrowed[typeface] = path
            yield typeface

    @cached_property
    def _system(self) -> list[tuple[Path, Typeface]]:
        return [
            (path, typeface)
            for path, face in _system_faces()
            for typeface in _typefaces_of(face, f"{path.name} {path.stat().st_size}", face.index)
        ]

    def _matching(self, choice: FontChoice) -> FontChoice:
        return choice._replace(bold=choice.bold or self.primary(choice).weight >= BOLD)

    def _nearest_style(self, plain: Typeface, bold: bool, italic: bool) -> Typeface:
        """The bold or italic of `plain`. Slanting or thickening it is better than another width or weight."""
        weight, italic = max(plain.weight, BOLD) if bold else plain.weight, italic or plain.italic
        wanted = {**plain.axes, "wght": weight, "wdth": plain.width}
        if italic and not plain.italic:
            has_italic_axis = any(axis.tag == "ital" for axis in plain.font.shaper.face.axis_infos)
            wanted |= {"ital": 1} if has_italic_axis else {"slnt": -14}

        def rank(face: Typeface) -> tuple[float, ...]:
            keeps_weight = (bold and face.weight > plain.weight) or abs(face.weight - plain.weight) < 100
            shape = abs(face.width - plain.width) // 5, not keeps_weight, face.italic != italic
            return *shape, abs(face.weight - weight), face.style_group != plain.style_group

        return min((_varied(face, wanted) for face in (plain, *self._families[plain.family])), key=rank)


def _foreignness(typeface: Typeface, region: str) -> int:
    """0 unless it is made for another region; the other form of Chinese is the nearest."""
    if not region or typeface.region in ("", region):
        return 0
    return 1 if typeface.region[:2] == region[:2] else 2


def _plainest(typefaces: Iterable[Typeface], region: str = "") -> Typeface:
    def rank(face: Typeface) -> tuple[float, ...]:
        return _foreignness(face, region), face.italic, abs(face.weight - REGULAR), abs(face.width - _NORMAL_WIDTH)

    return min(typefaces, key=rank)
