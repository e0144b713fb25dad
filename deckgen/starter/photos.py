"""The people in a folder of photos."""

import os
import re
import unicodedata
import warnings
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from deckgen import limits
from deckgen.problems import Place, Problems, plural
from deckgen.starter.names import is_camera_name, person_name

_RASTER_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "icon\r", "__macosx")
_UNSAFE = re.compile('[<>:"\\\\|?*\0-\x1f\ud800-\udfff]')


class Photo(NamedTuple):
    name: str
    source: Path
    picture: str  # where the deck has it, from the deck's folder


def find_photos(folder: Path, deck_folder: Path, problems: Problems) -> list[Photo]:
    """Whatever else the folder holds is reported. Raises OSError."""
    photos: list[Photo] = []
    taken: set[str] = set()
    for path in sorted(folder.iterdir(), key=_natural_order):
        if path.name.startswith(".") or path.name.lower() in _SYSTEM_FILES:
            continue
        if path.is_dir():
            problems.warning("not-a-photo", "left out this folder", Place(path), "move any photos in it up beside it")
        elif not _is_picture(path):
            hint = f"a photo can be JPEG, PNG, WebP, HEIC or SVG, of up to {limits.PICTURE_BYTES // limits.MB} MB"
            problems.warning("not-a-photo", "left out this file, which is not a usable picture", Place(path), hint)
        else:
            name = person_name(re.sub("[\0-\x1f\ud800-\udfff]", " ", path.stem))
            photos.append(Photo(name, path, _picture(path, deck_folder, taken)))

    repeats = Counter(photo.name for photo in photos)
    for name in [name for name, count in repeats.items() if count > 1]:
        same = ", ".join(photo.source.name for photo in photos if photo.name == name)
        message = f'{repeats[name]} photos give the name "{name}": {same}'
        problems.warning("same-name", message, Place(folder), "in the spreadsheet, rename them or delete a row")
    if unnamed := [photo for photo in photos if is_camera_name(photo.source.stem)]:
        message = f'no person\'s name for {plural(len(unnamed), "photo")}, so a card will say "{unnamed[0].name}"'
        problems.warning("camera-name", message, Place(unnamed[0].source), "type the names into the spreadsheet")
    return photos


def _natural_order(path: Path) -> tuple[list[str], str]:
    pieces = re.split("([0-9]+)", path.name.casefold())
    return [piece.zfill(20) if piece.isdigit() else piece for piece in pieces], path.name


def _picture(path: Path, deck_folder: Path, taken: set[str]) -> str:
    source, home = Path(os.path.abspath(path)), Path(os.path.abspath(deck_folder))
    if source.is_relative_to(home) and not _UNSAFE.search(source.name):
        return source.relative_to(home).as_posix()
    stem, ending = (unicodedata.normalize("NFC", _UNSAFE.sub("_", part).strip()) for part in (path.stem, path.suffix))
    name, number = stem + ending, 1
    while name.casefold() in taken:  # Windows and macOS take a.jpg and A.jpg for one file
        number += 1
        name = f"{stem}-{number}{ending}"
    taken.add(name.casefold())
    return f"photos/{name}"


def _is_picture(path: Path) -> bool:
    from PIL import Image

    try:
        if not path.is_file() or path.stat().st_size > limits.PICTURE_BYTES:
            return False
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            start = file.read(10_000)
            if (path.suffix.lower() == ".svg" and b"<svg" in start) or start[4:12] in (
                b"ftyp" + b for b in _HEIC_BRANDS
            ):
                return True
            return Image.open(file).format in (*_RASTER_FORMATS, "MPO")
    except Image.DecompressionBombError:
        return True  # the build has its own, higher limit
    except (OSError, ValueError, SyntaxError):
        return False
