"""The preview's way to the disk, which notices when files change."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from deckgen.edit.change import RecordedFiles
from deckgen.resources import Finding, absolute, folded_name

# A file's times, size and inode. For a missing file, any name beside it that differs only in case or accents.
Stamp = tuple[int | str, ...]
Findings = dict[tuple[Path, Callable[..., Any]], tuple[Stamp, Any]]


class Stamper:
    """One look at the disk, which lists each folder only once."""

    def __init__(self) -> None:
        self._listings: dict[Path, dict[str, str]] = {}

    def stamp(self, path: Path) -> Stamp:
        try:
            found = path.stat()
        except (OSError, ValueError):
            alike = self._listing(path.parent).get(folded_name(path.name))
            return (alike,) if alike else ()
        return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino

    def _listing(self, folder: Path) -> dict[str, str]:
        if folder not in self._listings:
            try:
                self._listings[folder] = {folded_name(name): name for name in os.listdir(folder)}
            except (OSError, ValueError):
                self._listings[folder] = {}
        return self._listings[folder]


class _StampedPaths(set[Path]):
    """A path is added just before it is read, so a save that lands during the reading still counts as a change."""

    def __init__(self) -> None:
        super().__init__()
        self.stamps: dict[Path, Stamp] = {}
        self._stamper = Stamper()

    def add(self, path: Path) -> None:
        if path not in self.stamps:
            self.stamps[path] = self._stamper.stamp(path)
        super().add(path)


class WatchedFiles(RecordedFiles):
    def __init__(self, earlier: "WatchedFiles | None" = None) -> None:
        super().__init__()
        self.used = self._stamped = _StampedPaths()
        self._known: Findings = earlier._findings or earlier._known if earlier else {}
        self._findings: Findings = {}

    def examine(self, path: Path, limit: int, finding: Callable[[bytes, Path], Finding]) -> Finding:
        self.used.add(absolute(path))
        stamp, known = self._stamped.stamps[absolute(path)], self._known.get((path, finding))
        found: Finding = known[1] if known and known[0] == stamp else super().examine(path, limit, finding)
        self._findings[path, finding] = stamp, found
        return found

    def have_changed(self) -> bool:
        stamper = Stamper()
        return any(stamper.stamp(path) != stamp for path, stamp in self._stamped.stamps.copy().items())

    def folders(self) -> set[Path]:
        """Where a change would show. For a file that is missing, that is the nearest folder that is not."""
        paths = [*self._stamped.stamps.copy(), *(Path(os.path.realpath(path)) for path in self.texts.copy())]
        return {
            next(filter(os.path.isdir, (folder, *folder.parents)), folder) for folder in {path.parent for path in paths}
        }
