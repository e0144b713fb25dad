"""The deck as it was at one reading: its cards at once, and its other outputs when there is time."""

import logging
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from deckgen.cache import digest
from deckgen.drawing import Drawing
from deckgen.export.raster import page_boxes
from deckgen.pipeline.job import Job, PlannedFile
from deckgen.pipeline.outputs import OUTPUTS, plan_output
from deckgen.pipeline.reporting import in_order
from deckgen.pipeline.run import Request, started
from deckgen.preview.files import WatchedFiles
from deckgen.problems import Place, Problem, Problems

_UNREADABLE = ("bad-yaml", "not-text", "bad-encoding")


class Document(NamedTuple):
    name: str
    about: str
    key: str
    pdf: bytes
    pages: list[tuple[float, float, float]]  # as `page_boxes` gives them


class Snapshot:
    def __init__(self, path: Path, earlier: "Snapshot | None") -> None:
        self.path = path
        self.files: WatchedFiles = WatchedFiles(earlier.files if earlier else None)
        self.job: Job | None = None
        self.is_checked = False
        self.retired = threading.Event()
        self._problems, self._open, self._planning = Problems(), ExitStack(), threading.RLock()
        self._planned: dict[str, list[PlannedFile]] = {}
        self._documents: dict[str, list[Document]] = {}
        with self._surviving():
            self.job = self._open.enter_context(started(Request(path), self.files, self._problems))
        self.texts = self.files.texts.copy()
        self._early = frozenset(self._problems)
        # Until the outputs have been planned again, their last problems stand, so that these do not flicker.
        self._carried: list[Problem] = earlier._late() if earlier and self.job else []
        faces = self.job.faces if self.job else []
        self.drawings: dict[str | None, Drawing] = {
            side.key: side for face in faces for side in (face.front, face.back) if side
        }
        is_whole = self.job is not None and self.job.deck.whole
        self.is_broken = not is_whole or any(problem.code in _UNREADABLE for problem in self._early)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return in_order(self._found(), self.job.deck if self.job else None)

    @property
    def outputs(self) -> list[str]:
        """Those that a build would make."""
        job = self.job
        return [name for name, output in OUTPUTS.items() if job and job.faces and output.by_default(job.deck)]

    def check(self) -> None:
        """Finds the rest of what `deckgen check` would, unless a newer reading comes first."""
        for name in self.outputs:
            if self.retired.is_set():
                return
            self._plan(name)
        with self._planning, self._surviving():
            if self.job:
                self.job.context.finish()
        self.is_checked = not self.retired.is_set()

    def documents(self, output: str) -> list[Document]:
        """The very PDFs that a build would write."""
        if output not in self._documents:
            files = [(file, file.render()) for file in self._plan(output) if file.name.endswith(".pdf")]
            made = [Document(file.name, file.about, digest(pdf), pdf, page_boxes(pdf)) for file, pdf in files]
            self._documents[output] = made
        return self._documents[output]

    def close(self) -> None:
        self.retired.set()
        self._open.close()

    def _plan(self, output: str) -> list[PlannedFile]:
        with self._planning, self._surviving():
            if self.job and output not in self._planned:
                self._planned[output] = plan_output(output, self.job)
        return self._planned.get(output, [])

    def _found(self) -> list[Problem]:
        return list(dict.fromkeys([*self._problems, *([] if self.is_checked else self._carried)]))

    def _late(self) -> list[Problem]:
        return [problem for problem in self._found() if problem not in self._early]

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A fault of deckgen's own is shown like any problem, so that the page never silently stops following."""
        try:
            yield
        except Exception as error:
            if not self.retired.is_set():  # else its pictures were cancelled, and nobody is looking
                logging.getLogger(__name__).exception("deckgen failed on %s", self.path)
                hint = "undo your last change; the terminal has the details, for a bug report"
                self._problems.error("internal-error", f"deckgen itself failed: {error!r}", Place(self.path), hint)
