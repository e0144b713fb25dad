"""The `photos` folder beside a deck, where its copies of pictures go."""

import os
from contextlib import suppress
from pathlib import Path

from deckgen.file_names import numbered
from deckgen.resources import folded_name

PHOTO_FOLDER = "photos"


class PhotoFolder:
    """Chooses names for copies, and remembers them until they are written."""

    def __init__(self) -> None:
        self._taken: dict[str, Path] = {}  # Windows and macOS take a.jpg and A.jpg for one file

    def place_for(self, data: bytes, home: Path, stem: str, ending: str) -> Path:
        """A free name in the deck's `home`, or else the file of that name that holds `data` already."""
        folder = home / PHOTO_FOLDER
        if not self._taken:
            with suppress(OSError):  # there is no folder yet, or else writing to it will say what is wrong
                self._taken = {folded_name(name): folder / name for name in os.listdir(folder)}
        names = numbered(stem)
        while True:
            path = folder / (next(names) + ending)
            if (other := self._taken.get(folded_name(path.name))) is None:
                return self._taken.setdefault(folded_name(path.name), path)
            if _holds(other, data):
                return other


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    return False
