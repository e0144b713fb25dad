"""Opening font files: the bundled ones, the deck's and the system's."""

import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any

import uharfbuzz as hb

from deckgen.cache import digest
from deckgen.drawing import Font
from deckgen.file_kinds import mistaken_file
from deckgen.problems import BadInput, shown_path

_FAMILY, _FULL_NAME, _POSTSCRIPT_NAME, _TYPOGRAPHIC_FAMILY = 1, 4, 6, 16
_COLOUR_TABLES = ("COLR", "SVG ", "CBDT", "CBLC", "sbix")
REGULAR, BOLD = 400, 700


@dataclass(frozen=True, eq=False)
class Typeface:
    """One weight and slant of a family."""

    font: Font
    family: str
    full_name: str
    weight: float
    italic: bool
    has_colours: bool = False  # which are not printed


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
        if has_outlines(face)
        for typeface in typefaces_of(face, key, index)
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


def has_outlines(face: Any) -> bool:
    return bool(face.glyph_count > 0 and {"glyf", "CFF ", "CFF2"} & set(face.table_tags))


def typefaces_of(face: Any, key: str, index: int) -> list[Typeface]:
    """A static face as it is; a variable one at regular and bold."""
    axis = next((axis for axis in face.axis_infos if axis.tag == "wght"), None)
    weights = sorted({min(max(weight, axis.min_value), axis.max_value) for weight in (REGULAR, BOLD)}) if axis else [0]
    family = face.get_name(_TYPOGRAPHIC_FAMILY) or face.get_name(_FAMILY) or "Font"
    found = []
    for weight in weights:
        shaper = hb.Font(face)
        name = face.get_name(_POSTSCRIPT_NAME) or family
        if weight:
            shaper.set_variations({"wght": weight})
            name += f"-{weight:.0f}"
        font = Font(digest(key, f"{index} {weight}"), name, shaper, face.upem)
        italic = bool(shaper.get_style_value(hb.StyleTag.ITALIC))
        full_name = face.get_name(_FULL_NAME) or family
        found.append(Typeface(font, family, full_name, shaper.get_style_value(hb.StyleTag.WEIGHT), italic))
    return found


def system_faces() -> Iterator[tuple[Path, Any]]:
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
                if has_outlines(face) and not _has_colours(face):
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
    """One font as a plain file, less some tables; empty if it is damaged."""
    from fontTools.ttLib import TTFont

    plain = BytesIO()
    try:
        font = TTFont(BytesIO(data), fontNumber=index, recalcTimestamp=False)
        font.flavor = None
        for tag in without:
            if tag in font:
                del font[tag]
        font.save(plain)
    except Exception:  # fontTools raises whatever a damaged table trips over
        return b""
    return plain.getvalue()
