"""The deck as it is now: read again whenever a file changes, and edited one change at a time."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

from deckgen.edit.change import Change, Draft
from deckgen.edit.history import History, changed_on_disk
from deckgen.preview.snapshot import Snapshot
from deckgen.problems import BadInput

_CARDS_FIRST_SECONDS = 0.3  # the head start that card pictures have over the slower checks

Edit = Callable[[Draft], AbstractContextManager[Change]]


class Moment(NamedTuple):
    """All that the page shows. It is replaced whole, so any thread may read it."""

    latest: Snapshot
    shown: Snapshot  # the last good one, while the latest is broken
    version: int = 1  # counts every piece of news
    edition: int = 1  # counts readings
    revision: int = 1  # counts changes to the files that can be edited
    changed: str = "the deck"  # which of them changed last
    edited_here: bool = False  # by an edit on the page, which leaves the cards in their order
    undo: str | None = None


class LiveDeck:
    def __init__(self, path: Path) -> None:
        self._path, self._history = path, History()
        self._busy, self._news = threading.RLock(), threading.Condition()
        self._checkers: list[threading.Thread] = []
        self._is_closed = False
        first = Snapshot(path, None)
        self.now = Moment(first, first)
        self._check_later(first)

    def wait(self, version: int, seconds: float) -> Moment:
        """The first moment after `version`; or the present one, if none comes in time."""
        with self._news:
            self._news.wait_for(lambda: self.now.version != version or self._is_closed, seconds)
            return self.now

    def refresh(self) -> Moment:
        with self._busy:
            if not self._is_closed and self.now.latest.files.have_changed():
                self._read()
            return self.now

    def edit(self, revision: int, edit: Edit, burst: str = "") -> tuple[Change, Moment]:
        """`revision` is the one that the user was looking at. Raises BadInput, having changed nothing."""
        with self._busy:
            now = self.refresh()
            if now.latest.is_broken or now.latest.job is None:
                raise BadInput("broken", "nothing can be saved while the deck has an error", "mend the file first")
            if revision != now.revision:
                raise changed_on_disk(now.changed)
            try:
                with edit(Draft(now.latest.job.deck, now.latest.texts)) as change:
                    self._history.save(change, burst)
            except BadInput as error:
                if error.code == "changed-on-disk":  # too quickly for the file's time to show it
                    self._read()
                raise
            if change.after != change.before:
                self._read(edited_here=True)
            return change, self.now

    def undo(self) -> tuple[str, Moment]:
        with self._busy:
            undone = self._history.undo()
            self._read()
            return undone, self.now

    def close(self) -> None:
        with self._busy, self._news:
            self._is_closed = True
            self.now.latest.close()
            self.now.shown.close()
            self._news.notify_all()
        for checker in self._checkers:
            checker.join(2)

    def _read(self, edited_here: bool = False) -> None:
        old = self.now
        latest = Snapshot(self._path, old.latest)
        shown = old.shown if latest.is_broken and not old.shown.is_broken else latest
        texts, old_texts = latest.texts, old.latest.texts
        changed = [path.name for path in texts | old_texts if texts.get(path) != old_texts.get(path)]
        with self._news:
            self.now = Moment(
                latest,
                shown,
                self.now.version + 1,
                old.edition + 1,
                old.revision + bool(changed),
                changed[0] if changed else old.changed,
                edited_here,
                self._history.last_label,
            )
            self._news.notify_all()
        for snapshot in {old.latest, old.shown} - {shown}:
            snapshot.close()
        self._check_later(latest)

    def _check_later(self, snapshot: Snapshot) -> None:
        def check() -> None:
            if snapshot.retired.wait(_CARDS_FIRST_SECONDS):
                return
            snapshot.check()
            with self._news:
                if snapshot is self.now.latest:
                    self.now = self.now._replace(version=self.now.version + 1)
                    self._news.notify_all()

        checker = threading.Thread(target=check, daemon=True)
        self._checkers = [*filter(threading.Thread.is_alive, self._checkers), checker]
        checker.start()


def plain_edit(make: Callable[[Draft], Change]) -> Edit:
    """One that has nothing to clear up if it is refused."""
    return lambda draft: nullcontext(make(draft))
