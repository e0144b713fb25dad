"""The fonts that an SVG's text may use: the deck's and the bundled ones, never the system's."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from deckgen import limits
from deckgen.cache import digest
from deckgen.draw.text.font_files import Typeface, is_web_font, typefaces_in
from deckgen.problems import BadInput
from deckgen.resources import FONTS, Files

if TYPE_CHECKING:
    from deckgen.draw.pictures.svg.survey import Seen

_GENERIC = {"serif", "sansserif", "sans", "monospace", "cursive", "fantasy", "systemui", "initial"}


class SvgFonts:
    def __init__(self, files: Files, own: Sequence[Path] = ()) -> None:
        self._files, self._own = files, own

    @cached_property
    def paths(self) -> list[Path]:
        return [*self._own, *sorted(FONTS.glob("*.ttf"))]

    @cached_property
    def key(self) -> str:
        return digest(*(data for _, data in self._read(self._own)))

    def choose(self, text: "Seen") -> str | None:
        """Names the text's font as resvg knows it. Returns the font that it asks for, if that is missing."""
        asked = [name.strip(" \t\r\n\"'") for name in text.style.get("font-family", "").split(",")]
        for index, name in enumerate(asked):
            if _plain(name) in (*_GENERIC, ""):
                return asked[0] if index else None
            if typeface := self._by_name.get(_plain(name)):
                text.element.set("font-family", '"{}"'.format(typeface.family.replace('"', r"\"")))
                if _plain(name) != _plain(typeface.family):  # Illustrator names one weight, as in Lato-Bold
                    text.element.set("font-weight", str(min(max(round(typeface.weight / 100), 1), 9) * 100))
                    text.element.set("font-style", "italic" if typeface.italic else "normal")
                return None
        return asked[0]

    @cached_property
    def _by_name(self) -> dict[str, Typeface]:
        found: dict[str, Typeface] = {}
        for path, data in self._read(self.paths):
            with suppress(BadInput):
                for typeface in () if is_web_font(data) else typefaces_in(data, path):  # resvg reads no WOFF
                    for name in (typeface.family, typeface.full_name, typeface.font.name):
                        found.setdefault(_plain(name), typeface)
        return found

    def _read(self, paths: Sequence[Path]) -> Iterator[tuple[Path, bytes]]:
        for path in paths:
            with suppress(BadInput):  # the font book reports it
                yield path, self._files.read(path, limits.FONT_BYTES)


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())
