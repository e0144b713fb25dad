"""Naming a file that is not what it was taken for, so that a refusal gives the real cause."""

import re
from pathlib import Path

from deckgen.problems import BadFile

_EXPORT = "open it in the program that made it, and export it as a PNG or a PDF"
_ORIGINAL = "copy the original file here instead"
# How each starts, what it is, and what to do.
_PLACEHOLDERS = (
    (
        rb"version https://git-lfs\.",
        "a Git LFS placeholder, not the file itself",
        "install Git LFS and run `git lfs pull`, or download the file by itself",
    ),
    (rb"book\0\0\0\0mark", "a Mac alias, not the file itself", _ORIGINAL),
    (rb"L\0\0\0\x01\x14\x02\0", "a Windows shortcut, not the file itself", _ORIGINAL),
    (rb"\0\x05\x16\x07\0\x02", "a Mac's notes on a file, not the file itself", 'use the one whose name has no "._"'),
)
_OTHERS = (
    (rb"\Z", "empty", "copy it again; it may not have finished downloading"),
    (
        rb"(?i)(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(!doctype html|html|head|body)\b",
        "a web page",
        "the page was saved instead of the file on it: download the file itself",
    ),
    (rb"PK\x03\x04", "a zip archive or an office document", "unpack it or export from it, and name the file inside"),
    (rb"8BPS", "a Photoshop document", _EXPORT),
    (rb"gimp xcf", "a GIMP document", _EXPORT),
    (rb"\0\xffKA", "an Affinity document", _EXPORT),
    (rb"%!PS-AdobeFont|%!FontType1|\x80\x01....%!", "a PostScript Type 1 font", "use its .otf or .ttf version"),
    (rb"%!PS|\xc5\xd0\xd3\xc6", "an EPS or PostScript file", _EXPORT),
    (rb"\xd7\xcd\xc6\x9a|\x01\0\0\0.{36} EMF", "a Windows metafile", _EXPORT),
    (rb"\xff\x0a|\0\0\0\x0cJXL ", "a JPEG XL picture", "save it as a JPEG or a PNG"),
    (rb"\0\0\0\x0cjP  ", "a JPEG 2000 picture", "save it as a JPEG or a PNG"),
    (rb"....ftypcrx |FUJIFILM|IIRO|IIU\0", "a camera's raw file", "export it from a photo editor as a JPEG"),
    (rb"....ftyp(qt  |isom|mp4|M4V|3gp)|\x1a\x45\xdf\xa3", "a video", "save one frame of it as a JPEG"),
)


def refuse_placeholder(data: bytes, path: Path) -> None:
    """Raises BadInput for a file that only stands for another, whatever that should have held."""
    if found := _first_match(data, _PLACEHOLDERS):
        raise BadFile("unreadable-file", path, f"is {found[0]}", found[1])


def mistaken_file(data: bytes) -> tuple[str, str] | None:
    """What it is and what to do, if it is of a kind that people take for a picture or a font."""
    return _first_match(data, (*_PLACEHOLDERS, *_OTHERS))


def _first_match(data: bytes, kinds: tuple[tuple[bytes, str, str], ...]) -> tuple[str, str] | None:
    return next(((kind, hint) for start, kind, hint in kinds if re.match(start, data[:1000], re.DOTALL)), None)
