"""One reading of the deck: its cards, its problems and documents as they are ready, and the files it came from."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from deckgen.base.files import T, absolute, folded_name
from deckgen.base.hashes import digest
from deckgen.base.problems import BadInput, Place, Problem, Problems
from deckgen.edit.change import Draft, RecordedFiles
from deckgen.export.pdf.writer import Press, write_pdf
from deckgen.export.raster import page_boxes
from deckgen.model.drawing import Drawing
from deckgen.outputs import OUTPUTS, plan_output
from deckgen.outputs.job import Job, PlannedFile
from deckgen.pipeline.result import in_order
from deckgen.pipeline.run import Request, started

# A file's times, size and inode. For a missing file, any name beside it that differs only in case or accents.
Stamp = tuple[int | str, ...]
_Parsed = dict[tuple[Path, Callable[..., Any]], tuple[Stamp, Any]]
_UNREADABLE = ("bad-yaml", "not-text", "bad-encoding")


class Stamper:
    """Stamps files, to tell later whether they have changed. It lists each folder only once."""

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
    """Notices when a file that was read has changed, and reuses `earlier` findings for those that have not."""

    def __init__(self, earlier: "WatchedFiles | None" = None) -> None:
        super().__init__()
        self.used = self._stamped = _StampedPaths()
        self._known: _Parsed = (earlier._parsed or earlier._known) if earlier else {}
        self._parsed: _Parsed = {}

    def examine(self, path: Path, limit: int, parse: Callable[[bytes, str, Path], T]) -> T:
        self.used.add(absolute(path))
        stamp, known = self._stamped.stamps[absolute(path)], self._known.get((path, parse))
        found: T = known[1] if known and known[0] == stamp else super().examine(path, limit, parse)
        self._parsed[path, parse] = stamp, found
        return found

    def have_changed(self) -> bool:
        stamper = Stamper()
        return any(stamper.stamp(path) != stamp for path, stamp in self._stamped.stamps.copy().items())

    def folders(self) -> set[Path]:
        """Where a change would show. For a file that is missing, that is the nearest folder that is not."""
        paths = [*self._stamped.stamps.copy(), *(Path(os.path.realpath(path)) for path in self.texts.copy())]
        parents = {path.parent for path in paths}
        return {next(filter(os.path.isdir, (folder, *folder.parents)), folder) for folder in parents}


class Document(NamedTuple):
    name: str
    about: str
    key: str
    pdf: bytes
    pages: list[tuple[float, float, float]]  # as `page_boxes` gives them


def _folders_as_pdfs(images: list[PlannedFile], bleed: float) -> list[PlannedFile]:
    folders: dict[tuple[str, str], list[Drawing]] = {}
    for file in images:
        if file.drawing:
            folders.setdefault((file.name.rpartition("/")[0], file.about), []).append(file.drawing)
    return [
        PlannedFile(name, about, partial(write_pdf, pages, "", press=Press(min(bleed, pages[0].bleed))))
        for (name, about), pages in folders.items()
    ]


class Snapshot:
    def __init__(self, path: Path, earlier: "Snapshot | None") -> None:
        self.path = path
        self.files: WatchedFiles = WatchedFiles(earlier.files if earlier else None)
        self.job: Job | None = None
        self.is_checked = False
        self.closed = threading.Event()
        self._problems, self._open, self._planning = Problems(), ExitStack(), threading.RLock()
        self._planned: dict[str, list[PlannedFile]] = {}
        self._documents: dict[str, list[Document]] = {}
        with self._reporting_crashes():
            self.job = self._open.enter_context(started(Request(path), self.files, self._problems))
        self.texts = self.files.texts.copy()
        self._read_problems = frozenset(self._problems)
        # Until the outputs have been planned again, their last problems are kept, so that the list does not flicker.
        self._stale_problems: list[Problem] = earlier._output_problems() if earlier and self.job else []
        faces = [*self.job.faces, *self.job.token_faces] if self.job else []
        self.drawings: dict[str | None, Drawing] = {
            side.key: side for face in faces for side in (face.front, face.back) if side
        }
        is_whole = self.job is not None and self.job.deck.is_complete
        self.is_broken = not is_whole or any(problem.code in _UNREADABLE for problem in self._read_problems)

    def draft(self) -> Draft:
        """For trying edits on. Raises BadInput."""
        if self.is_broken or self.job is None:
            raise BadInput("broken", "nothing can be saved while the deck cannot be read", "mend the file first")
        return Draft(self.job.deck, self.texts)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return in_order(self._all_problems(), self.job.deck if self.job else None)

    @property
    def outputs(self) -> list[str]:
        """The outputs that a build would make."""
        job = self.job
        return [name for name, output in OUTPUTS.items() if job and output.suits(job) and output.by_default(job.deck)]

    def check(self) -> None:
        """Finds the rest of what `deckgen check` would, unless a newer reading comes first."""
        for name in self.outputs:
            if self.closed.is_set():
                return
            self._plan(name)
        with self._planning, self._reporting_crashes():
            if self.job:
                self.job.context.finish()
        self.is_checked = not self.closed.is_set()

    def documents(self, output: str) -> list[Document]:
        """The PDFs that a build would write. For a shop that takes images, "press" is each folder of them."""
        if output not in self._documents:
            if output == "press" and self.job and self.job.deck.print.shop.delivers == "images":
                planned = _folders_as_pdfs(self._plan("images"), self.job.deck.print.shop.bleed)
            else:
                planned = [file for file in self._plan(output) if file.name.endswith(".pdf")]
            files = [(file, file.render()) for file in planned]
            made = [Document(file.name, file.about, digest(pdf), pdf, page_boxes(pdf)) for file, pdf in files]
            self._documents[output] = made
        return self._documents[output]

    def measured(self, measure: Callable[[Job], T]) -> T | None:
        """For trial drawings, which share the job's caches with the outputs being planned."""
        with self._planning, self._reporting_crashes():  # an edit may close the job in mid-measure
            if self.job and not self.closed.is_set():
                return measure(self.job)
        return None

    def close(self) -> None:
        self.closed.set()
        self._open.close()

    def _plan(self, output: str) -> list[PlannedFile]:
        with self._planning, self._reporting_crashes():
            if self.job and output not in self._planned:
                self._planned[output] = plan_output(output, self.job)
        return self._planned.get(output, [])

    def _all_problems(self) -> list[Problem]:
        return list(dict.fromkeys([*self._problems, *([] if self.is_checked else self._stale_problems)]))

    def _output_problems(self) -> list[Problem]:
        return [problem for problem in self._all_problems() if problem not in self._read_problems]

    @contextmanager
    def _reporting_crashes(self) -> Iterator[None]:
        """Shows a bug in deckgen as a problem, so that the page keeps updating."""
        try:
            yield
        except Exception as error:
            if not self.closed.is_set():  # else its pictures were cancelled, and nobody is looking
                logging.getLogger(__name__).exception("deckgen failed on %s", self.path)
                hint = "undo your last change; the terminal has the details, for a bug report"
                self._problems.error("internal-error", f"deckgen itself failed: {error!r}", Place(self.path), hint)
