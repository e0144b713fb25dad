"""A folder of photos, and the deck's copies of them."""

import filecmp
import os
import re
import unicodedata
import warnings
from pathlib import Path

from deckgen import limits
from deckgen.portrait import CUTOUT_FOLDER
from deckgen.problems import Place, Problems
from deckgen.resources import folded_name

_RASTER_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_NOT_THEIRS = (CUTOUT_FOLDER, "thumbs.db", "desktop.ini", "icon\r", "__macosx")
_UNSAFE = re.compile('[<>:"\\\\|?*\0-\x1f\ud800-\udfff]')


def find_photos(folder: Path, listed: Path | None, problems: Problems) -> list[Path]:
    """Whatever else the folder holds, but for the list of people, is reported. Raises OSError."""
    photos = []
    for path in sorted(folder.iterdir(), key=_natural_order):
        if (
            path.name.startswith(".")
            or path.name.lower() in _NOT_THEIRS
            or (listed and listed.resolve() == path.resolve())
        ):
            continue
        if path.is_dir():
            problems.warning("not-a-photo", "left out this folder", Place(path), "move any photos in it up beside it")
        elif not is_picture(path):
            hint = f"a photo can be JPEG, PNG, WebP, HEIC or SVG, of up to {limits.PICTURE_BYTES // limits.MB} MB"
            problems.warning("not-a-photo", "left out this file, which is not a usable picture", Place(path), hint)
        else:
            photos.append(path)
    return photos


class PhotoFolder:
    """Chooses where a deck keeps its copies of photos."""

    def __init__(self) -> None:
        self._taken: dict[str, Path] = {}  # Windows and macOS take a.jpg and A.jpg for one file

    def place_for(self, photo: Path, home: Path) -> Path:
        """A photo that is in the deck's `home` already, or has a copy there, is not copied again."""
        if Path(os.path.abspath(photo)).is_relative_to(os.path.abspath(home)) and not _UNSAFE.search(photo.name):
            return photo
        folder = home / "photos"
        if not self._taken and folder.is_dir():
            self._taken = {folded_name(path.name): path for path in folder.iterdir()}
        stem, ending = (
            unicodedata.normalize("NFC", _UNSAFE.sub("_", part).strip()) for part in (photo.stem, photo.suffix)
        )
        path, number = folder / (stem + ending), 1
        while other := self._taken.get(folded_name(path.name)):
            if other.is_file() and filecmp.cmp(photo, other, shallow=False):
                return other
            number += 1
            path = folder / f"{stem}-{number}{ending}"
        self._taken[folded_name(path.name)] = path
        return path


def _natural_order(path: Path) -> tuple[list[str], str]:
    pieces = re.split("([0-9]+)", path.name.casefold())
    return [piece.zfill(20) if piece.isdigit() else piece for piece in pieces], path.name


def is_picture(path: Path) -> bool:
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
