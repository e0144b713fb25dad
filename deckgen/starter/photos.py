"""The photos in a folder of the user's."""

import re
from pathlib import Path

from deckgen import limits
from deckgen.portrait import CUTOUT_FOLDER
from deckgen.problems import BadInput, Place, Problems, shown_path
from deckgen.resources import Files

_NOT_THEIRS = (CUTOUT_FOLDER, "thumbs.db", "desktop.ini", "icon\r", "__macosx")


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
        elif error := _refusal(path):
            message = f"left out: {error.message.replace(shown_path(path), 'this file')}"
            problems.warning("not-a-photo", message, Place(path), error.hint)
        else:
            photos.append(path)
    return photos


def _natural_order(path: Path) -> tuple[list[str], str]:
    pieces = re.split("([0-9]+)", path.name.casefold())
    return [piece.zfill(20) if piece.isdigit() else piece for piece in pieces], path.name


def is_picture(path: Path) -> bool:
    return _refusal(path) is None


def _refusal(path: Path) -> BadInput | None:
    """Why a build could not use it as a photo."""
    from deckgen.draw.pictures import pdf, photos

    try:
        data = Files().read(path, limits.PICTURE_BYTES)
        if pdf.is_pdf(data):  # among photos it is likelier to be a form than a face
            return BadInput("not-a-photo", f"{shown_path(path)} is a PDF", "to print it, name it as a card's `picture`")
        if not (photos.is_svg(data) and path.suffix.lower() in (".svg", ".svgz")):
            photos.format_of(data, path)
    except BadInput as error:
        return error
    return None
