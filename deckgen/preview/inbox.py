"""Photos and lists dropped on the page, held in a temporary folder until they go into a deck."""

import filecmp
import re
import shutil
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from deckgen.base.files import move_file, numbered, portable_name, sent_name
from deckgen.base.hashes import digest
from deckgen.base.problems import UPLOADS, BadInput, DeckError, OptionError, Problems, listed
from deckgen.edit.starter.photos import unzip
from deckgen.edit.starter.proposal import Sources

_LISTS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")


class Inbox:
    def __init__(self) -> None:
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._lock = threading.Lock()
        self.progress = ""
        self.problems: defaultdict[str, Problems] = defaultdict(Problems)  # by batch: found in unpacking it
        self.offered: dict[str, Path] = {}  # the photos that the page may ask to see

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def put(self, batch: str, name: str, data: IO[bytes]) -> None:
        """Keeps as much of the file's name as it can, above all its end, where a form puts the sender's name."""
        own = Path(portable_name(sent_name(name).strip(" .")) or "photo")
        folder = self._batch(batch)
        arrived, photos = folder / "arrived" / (own.stem[-80:] + own.suffix[:10]), folder / "photos"
        try:
            for inner in ("arrived", "photos", "lists"):
                (folder / inner).mkdir(parents=True, exist_ok=True)
            with arrived.open("wb") as file:
                shutil.copyfileobj(data, file)
            if own.suffix.lower() == ".zip":
                unzip(arrived, photos, self.problems[batch])
            else:
                _move(arrived, photos)
            for path in [path for path in photos.iterdir() if path.suffix.lower() in _LISTS]:
                _move(path, folder / "lists")
        except OSError as error:
            hint = "rename it, or free some disk space"
            raise BadInput("cannot-write", f"cannot take {own}: {error.strerror}", hint) from error
        finally:
            shutil.rmtree(arrived.parent, ignore_errors=True)

    @contextmanager
    def sources(self, batch: str) -> Iterator[Sources]:
        """Whatever stops the batch from being used is raised as BadInput."""
        folder = self._batch(batch)
        lists = sorted(folder.glob("lists/*"))
        if len(lists) > 1:
            message = f"there are several lists: {listed(path.name for path in lists)}"
            raise BadInput("several-lists", message, "cancel, and drop one list of people at a time")
        photos = folder / "photos" if any(folder.glob("photos/*")) else None
        try:
            yield Sources(photos, next(iter(lists), None), progress=lambda doing: setattr(self, "progress", doing))
        except DeckError as error:
            first = next(problem for problem in error.problems if problem.severity == "error")
            is_folder = first.code == "no-photos"
            message = "none of those files is a photo" if is_folder else f"{first.place.file.name}: {first.message}"
            hint = "use JPEG, PNG, WebP or HEIC files, each named after its person" if is_folder else first.hint
            raise BadInput(first.code, message, hint) from error
        except OptionError as error:
            raise BadInput("no-people", "this game has no cards for people", "leave out the photos") from error
        finally:
            self.progress = ""

    def offer(self, photo: Path) -> str:
        """The key by which the page may ask for it."""
        key = digest(repr(photo))[:20]
        self.offered[key] = photo
        return key

    def discard(self, batch: str) -> None:
        shutil.rmtree(self._batch(batch), ignore_errors=True)
        self.problems.pop(batch, None)

    def _batch(self, batch: str) -> Path:
        if not re.fullmatch(r"[0-9a-f-]{1,40}", batch):
            raise BadInput("bad-request", "these files were not sent as expected", "reload this page")
        with self._lock:
            self._folder = self._folder or tempfile.TemporaryDirectory(prefix=UPLOADS)
            return Path(self._folder.name, batch)


def _move(file: Path, folder: Path) -> None:
    """A file that is dropped twice is kept once."""
    paths = (folder / (stem + file.suffix) for stem in numbered(file.stem, "{} ({})"))
    move_file(file, next(path for path in paths if not path.exists() or filecmp.cmp(file, path, shallow=False)))
