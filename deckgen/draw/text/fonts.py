"""Choosing fonts: the one a layout names, and where to turn for characters it lacks."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from deckgen import limits
from deckgen.cache import digest
from deckgen.draw.text.font_files import BOLD, REGULAR, Typeface, system_faces, typefaces_in, typefaces_of
from deckgen.problems import BadInput, Problems, Value, suggest
from deckgen.resources import FONTS, Files
from deckgen.units import normal_key

EMOJI = "NotoEmoji"
_BUILT_IN = {"text": "NotoSans", "display": "Baloo2"}
_SCRIPTS = ("Arabic", "Hebrew", "Devanagari", "Bengali", "Tamil", "Thai", "Symbols2", "Symbols", "Math")
_FALLBACKS = ("NotoSans", *(f"NotoSans{script}" for script in _SCRIPTS), EMOJI)
# Han characters are drawn differently in each region, and font names say which they follow.
_REGION_WORDS = {
    "ja": (" jp", "hiragino sans", "yu gothic", "meiryo"),
    "ko": (" kr", "malgun", "sd gothic"),
    "": (" sc", "yahei", "pingfang", "heiti"),
}


class FontChoice(NamedTuple):
    family: str = "text"
    bold: bool = False
    italic: bool = False
    region: str = ""  # "ja" or "ko" when the surrounding text shows it


class FontBook:
    def __init__(self, deck_fonts: Sequence[Value], files: Files, problems: Problems) -> None:
        self._families: dict[str, list[Typeface]] = {}  # the deck's
        self._named: dict[str, list[Typeface]] = {}  # the deck's, by every name a layout may use
        self._opened: dict[Path, list[Typeface]] = {}
        self.borrowed: dict[Typeface, Path] = {}  # faces opened from the system
        for value in deck_fonts:
            try:
                path = files.find(value.text, value.place.file.parent)
                typefaces = typefaces_in(files.read(path, limits.FONT_BYTES), path)
            except BadInput as error:
                problems.extend([error.at(value.place)])
                continue
            self._add(typefaces, value.text, path)
            if typefaces[0].has_colours:
                message = f"{path.name} is a colour font, and its colours are not printed: text has one colour"
                hint = "use the font's black-and-white version, or save coloured symbols as SVGs under `icons`"
                problems.warning("colour-font", message, value.place, hint)

    @property
    def key(self) -> str:
        return digest(*(typeface.font.key for family in self._families.values() for typeface in family))

    def primary(self, choice: FontChoice) -> Typeface:
        name = normal_key(choice.family)
        if name in _BUILT_IN:
            return self.bundled(_BUILT_IN[name], choice)
        if name not in self._named:
            hint = suggest(choice.family, [*_BUILT_IN, *self._families]) + " (list font files in the deck's `fonts`)"
            raise BadInput("unknown-font", f'there is no font called "{choice.family}"', hint)
        named = _nearest(self._named[name], choice)
        return _nearest(self._families[named.family], choice) if choice.bold or choice.italic else named

    def fallbacks(self, choice: FontChoice) -> Iterator[Typeface]:
        """The deck's fonts, then the bundled ones, as heavy as the font they stand in for."""
        choice = self._matching(choice)
        yield from (_nearest(family, choice) for family in self._families.values())
        yield from (self.bundled(family, choice) for family in _FALLBACKS)

    def from_system(self, character: str, choice: FontChoice) -> Iterator[Typeface]:
        """Installed fonts that have `character`, the most fitting first."""
        choice = self._matching(choice)

        def misfit(entry: tuple[Path, Typeface]) -> tuple[bool, bool, bool, float]:
            name = entry[1].family.lower()
            regional = any(word in name for word in _REGION_WORDS[choice.region])
            return "mono" in name, "serif" in name, not regional, _distance(entry[1], choice)

        having = [entry for entry in self._system if entry[1].font.shaper.get_nominal_glyph(ord(character))]
        for path, typeface in sorted(having, key=misfit):
            self.borrowed[typeface] = path
            yield typeface

    def bundled(self, family: str, choice: FontChoice) -> Typeface:
        style = ("Bold" if choice.bold else "") + ("Italic" if choice.italic else "")
        for name in (style, "Bold" if choice.bold else "", "Regular", "ExtraBold"):
            path = FONTS / f"{family}-{name}.ttf"
            if path not in self._opened:
                self._opened[path] = typefaces_in(path.read_bytes(), path) if path.exists() else []
            if self._opened[path]:
                break
        return self._opened[path][0]

    @cached_property
    def _system(self) -> list[tuple[Path, Typeface]]:
        return [
            (path, typeface)
            for path, face in system_faces()
            for typeface in typefaces_of(face, f"{path.name} {path.stat().st_size}", face.index)
        ]

    def _matching(self, choice: FontChoice) -> FontChoice:
        return choice._replace(bold=choice.bold or self.primary(choice).weight >= BOLD)

    def _add(self, typefaces: list[Typeface], typed: str, path: Path) -> None:
        for typeface in typefaces:
            self._families.setdefault(typeface.family, []).append(typeface)
            for name in {typeface.family, typeface.full_name, typed, path.name, path.stem}:
                self._named.setdefault(normal_key(name), []).append(typeface)


def _distance(typeface: Typeface, choice: FontChoice) -> float:
    return abs(typeface.weight - (BOLD if choice.bold else REGULAR)) + 1000 * (typeface.italic != choice.italic)


def _nearest(typefaces: list[Typeface], choice: FontChoice) -> Typeface:
    return min(typefaces, key=lambda typeface: _distance(typeface, choice))
