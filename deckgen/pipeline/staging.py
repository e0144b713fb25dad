"""Changing a folder all at once, or not at all."""

import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from deckgen.cache import digest

_PREFIX = ".deckgen-"
_ABANDONED_SECONDS = 24 * 3600


class Stage:
    """New files wait here, on the same disk as their folder, until all are ready."""

    def __init__(self, folder: Path, waiting: Path) -> None:
        self._folder, self._waiting = folder, waiting
        self._files: dict[str, Path] = {}

    def add(self, name: str, content: bytes) -> None:
        """May be called from any thread."""
        self._files[name] = self._waiting / f"{digest(name)}.new"
        self._files[name].write_bytes(content)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps a second build from renaming its files in between ours."""
        from filelock import FileLock

        path = self._folder / f"{_PREFIX}lock"
        with FileLock(path):
            try:
                yield
            finally:
                # While it is held: whoever is waiting then sees that it has gone, and makes another.
                with suppress(OSError):
                    path.unlink()

    def commit(self, obsolete: Iterable[str] = ()) -> None:
        """Moves every file into place. If one will not go, as when a viewer has it open, the rest are put back."""
        undo: list[tuple[Path, Path | None]] = []
        try:
            for name, new in self._files.items():
                target = self._folder / name
                target.parent.mkdir(parents=True, exist_ok=True)
                undo.append((target, _kept(target, new.with_suffix(".old"))))
                try:
                    os.replace(new, target)
                except OSError as error:
                    raise OSError(error.errno, error.strerror, str(target)) from error
        except BaseException:
            for target, old in reversed(undo):
                with suppress(OSError):
                    os.replace(old, target) if old else target.unlink()
            raise
        for name in obsolete:
            with suppress(OSError):
                (self._folder / name).unlink()


@contextmanager
def staged(folder: Path) -> Iterator[Stage]:
    made = [parent for parent in (folder, *folder.parents) if not parent.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for leftover in folder.glob(f"{_PREFIX}stage-*"):
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(leftover)
    # Not mkdtemp: on Windows its folder is for its owner alone, and files keep that when they are moved out.
    waiting = folder / f"{_PREFIX}stage-{os.urandom(8).hex()}"
    waiting.mkdir()
    try:
        yield Stage(folder, waiting)
    finally:
        shutil.rmtree(waiting, ignore_errors=True)
        for parent in made:
            with suppress(OSError):
                parent.rmdir()  # only if the build failed and left it empty


def _kept(target: Path, copy: Path) -> Path | None:
    if not target.is_file():
        return None
    try:
        os.link(target, copy)
    except OSError:  # some disks have no hard links
        shutil.copy2(target, copy)
    return copy
