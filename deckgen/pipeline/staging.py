"""Changing a folder all at once, or not at all."""

import os
import shutil
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from deckgen.base.files import move_file, numbered
from deckgen.base.hashes import digest

KEPT = "kept"  # the folder for files that a build would otherwise have destroyed
PREFIX = ".deckgen-"  # of temporary files and folders
_ABANDONED_SECONDS = 24 * 3600


class Stage:
    """New files wait here, on the same disk as their folder, until all are ready."""

    def __init__(self, folder: Path, waiting: Path) -> None:
        self._folder, self._waiting = folder, waiting
        self._files: dict[str, Path] = {}
        self._kept: dict[str, Path] = {}

    def add(self, name: str, content: bytes) -> None:
        """May be called from any thread."""
        self._files[name] = self._waiting / f"{digest(name)}.new"
        self._files[name].write_bytes(content)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps a second build from renaming its files in between ours."""
        from filelock import FileLock

        path = self._folder / f"{PREFIX}lock"
        with FileLock(path):
            try:
                yield
            finally:
                # While it is held: whoever is waiting then sees that it has gone, and makes another.
                with suppress(OSError):
                    path.unlink()

    def keep(self, name: str) -> Path:
        """Where the file of this name will be moved to, instead of being replaced."""
        old = Path(name)
        dated = f"{old.stem}-{date.fromtimestamp((self._folder / old).stat().st_mtime)}"
        self._kept[name] = free_path(self._folder / KEPT / old.parent, dated, old.suffix)
        return self._kept[name]

    def commit(self, obsolete: Collection[str] = ()) -> None:
        """Moves every file into place. If one will not go, as when a viewer has it open, the rest are put back."""
        # Old files are moved aside, not linked: Windows would not delete a link to a file that is open.
        moves = []
        for name in dict.fromkeys([*self._files, *self._kept, *obsolete]):
            if os.path.isfile(target := self._folder / name):
                moves.append((target, self._kept.get(name, self._waiting / f"{digest(name)}.old"), target))
            if name in self._files:
                moves.append((self._files[name], target, target))
        done = []
        try:
            for source, destination, named in moves:
                destination.parent.mkdir(parents=True, exist_ok=True)
                done.append((source, destination))
                try:
                    move_file(source, destination)
                except OSError as error:
                    raise OSError(error.errno, error.strerror, str(named)) from error
        except BaseException:
            for source, destination in reversed(done):
                with suppress(OSError):
                    if not os.path.lexists(source):
                        move_file(destination, source)
            raise
        finally:
            self._remove_empty_folders({path.parent for move in moves for path in move})

    def _remove_empty_folders(self, folders: set[Path]) -> None:
        for folder in folders - {self._waiting}:
            with suppress(OSError):
                while folder != self._folder:
                    folder.rmdir()
                    folder = folder.parent


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    """Numbered if the name is taken."""
    paths = (folder / (name + suffix) for name in numbered(stem))
    return next(path for path in paths if not os.path.lexists(path))


@contextmanager
def staged(folder: Path) -> Iterator[Stage]:
    made = [parent for parent in (folder, *folder.parents) if not parent.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for leftover in folder.glob(f"{PREFIX}stage-*"):
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(leftover)
    # Not mkdtemp: on Windows its folder is for its owner alone, and files keep that when they are moved out.
    waiting = folder / f"{PREFIX}stage-{os.urandom(8).hex()}"
    waiting.mkdir()
    try:
        yield Stage(folder, waiting)
    finally:
        shutil.rmtree(waiting, ignore_errors=True)
        for parent in made:
            with suppress(OSError):
                parent.rmdir()  # only if the build failed and left it empty
