"""Writing users' files: edited text in the encoding it came in, and new files, such as photos, that replace none."""

import codecs
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from deckgen.base.files import folded_name, numbered
from deckgen.base.problems import BadInput, shown_path
from deckgen.read.encoding import decode

NewFiles = dict[Path, bytes | Path]  # a Path is a file to copy
PHOTO_FOLDER = "photos"


class SavedText:
    """A file's text, and how to write it back in the same encoding."""

    def __init__(self, data: bytes, path: Path, encoding: str | None = None) -> None:
        self._decoded, self._path, self._declared = decode(data, encoding), path, encoding
        self.text = self._decoded.text
        self._is_big_endian = data.startswith(codecs.BOM_UTF16_BE)  # Python's "utf-16" writes the other order
        if self.encoded(self.text) != data:  # a few encodings have two spellings of one letter
            raise cannot_edit(path)

    def encoded(self, text: str) -> bytes:
        """Raises BadInput unless the bytes will be read as exactly `text`."""
        name = self._decoded.encoding
        hint = 'save the file as UTF-8 ("CSV UTF-8" in Excel), which holds every letter, and try again'
        if self._declared:
            hint += '; remove its "encoding:" line from the deck too'
        try:
            if self._is_big_endian:
                data = codecs.BOM_UTF16_BE + text.encode("utf-16-be")
            else:
                data = text.encode("windows-1252" if name.lower() == "ansi" else name)
        except UnicodeEncodeError as error:
            message = f'{self._path.name} is saved as {name}, which cannot hold "{text[error.start]}"'
            raise BadInput("cannot-encode", message, hint) from None
        if decode(data, self._declared).text != text:
            message = f"{self._path.name} is saved as {name}, and with this change its letters would be misread"
            raise BadInput("cannot-encode", message, hint)
        return data

    def encoded_or_utf8(self, text: str) -> bytes:
        """As UTF-8, with the mark that Excel needs, if its own encoding will not do and no letter is in doubt."""
        try:
            return self.encoded(text)
        except BadInput:
            if self._declared or self._decoded.guessed:
                raise
            return text.encode("utf-8-sig")


def cannot_edit(path: Path) -> BadInput:
    message = f"this change cannot be made without disturbing something else in {path.name}, so nothing was saved"
    return BadInput("cannot-edit", message, "make it in the file itself")


@contextmanager
def written_new(contents: NewFiles) -> Iterator[None]:
    """Writes the files, and removes them again if the block fails. Raises BadInput."""
    with ExitStack() as undo:
        for path, content in contents.items():
            try:
                for parent in reversed(path.parents):
                    if not parent.exists():
                        parent.mkdir()
                        undo.callback(_quietly, parent.rmdir)
                with path.open("xb") as file:
                    undo.callback(_quietly, path.unlink)
                    file.write(content.read_bytes() if isinstance(content, Path) else content)
            except OSError as error:
                hint = "check that the disk has room, and that you may write to that folder"
                raise BadInput("cannot-write", f"cannot write {shown_path(path)}: {error.strerror}", hint) from error
        yield
        undo.pop_all()


def _quietly(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()


class PhotoFolder:
    """Chooses names for copies in the deck's `photos` folder, and remembers them until they are written."""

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
            other = self._taken.get(folded_name(path.name))
            if other is None:
                return self._taken.setdefault(folded_name(path.name), path)
            if _holds(other, data):
                return other


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
    return False
