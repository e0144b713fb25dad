"""The deck as it is now: read again whenever a file changes, and edited one change at a time."""

import threading
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

import watchfiles

from deckgen.base.problems import BadInput, Problem
from deckgen.edit.change import Change, Draft
from deckgen.edit.entries import DECK, differences
from deckgen.edit.history import Direction, History, Lost, Step, save
from deckgen.model.deck import OptionValue
from deckgen.preview.snapshot import Snapshot

_CHECK_DELAY_SECONDS = 0.3  # so that card pictures are made before the slower checks start
_SETTLE_MS = 20  # an editor's save is often several writes and a rename
_POLL_MS = 1000  # network drives and containers may send no events
_MISSPELT = ("unknown-key", "wrong-shape", "unused-field", "nameless-cards")

Edit = Callable[[Draft], AbstractContextManager[Change]]


class DeckState(NamedTuple):
    """All that the page shows. It is replaced whole, so any thread may read it."""

    latest: Snapshot
    shown: Snapshot  # the last good one, while the latest is broken
    keys: tuple[int, ...]  # of the cards shown
    version: int = 1  # goes up whenever the page must redraw
    edition: int = 1  # counts readings of the deck
    undo: Step | None = None
    redo: Step | None = None
    lost: tuple[Lost, ...] = ()

    def position_of(self, key: int) -> int:
        if key not in self.keys:
            message = "this card is no longer in the deck, or was changed too much elsewhere to be recognised"
            raise BadInput("card-gone", message, "copy your text to the right card, or discard it")
        return self.keys.index(key)


class LiveDeck:
    def __init__(self, path: Path) -> None:
        self._path, self._history = path, History(path)
        self._lock, self._changed = threading.RLock(), threading.Condition()
        self._checkers: list[threading.Thread] = []
        self._is_closed = False
        # The options that each wrinkle last had, for switching it back on.
        self.wrinkle_options: dict[str, Mapping[str, OptionValue]] = {}
        # Some problems, such as a reprint's, are found only by a build. Their fixes are offered too.
        self.build_problems: tuple[Problem, ...] = ()
        first = Snapshot(path, None)
        self.now = DeckState(first, first, (), version=0, edition=0)
        self._show(first)

    def wait(self, version: int, seconds: float) -> DeckState:
        """The first state after `version`, or the current one if none comes in time."""
        with self._changed:
            self._changed.wait_for(lambda: self.now.version != version or self._is_closed, seconds)
            return self.now

    def refresh(self) -> DeckState:
        with self._lock:
            if not self._is_closed and self.now.latest.files.have_changed():
                self._show(Snapshot(self._path, self.now.latest))
            return self.now

    def edit(
        self, edit: Edit, undo_group: str = "", in_place: bool = False, is_stale: Callable[[Draft], bool] | None = None
    ) -> tuple[Change, DeckState]:
        """`in_place` promises that the edit moves no card. Raises BadInput, having changed nothing.

        `is_stale` says that it was typed over a value that has gone. If another program changed that, the edit is
        held in the history, for the user to choose.
        """

        def attempt() -> Change:
            draft, history = self._draft(), self._history
            with edit(draft) as change:
                if is_stale and is_stale(draft):
                    entries = [*differences(history.contents, history.contents_of(draft.after(change), in_place))]
                    if history.is_contested(entries):
                        self._note(Step("held", change.label, entries, group=undo_group))
                        return change
                save(change)
            self._saved(Step("edit", change.label, group=undo_group), change, in_place)
            return change

        with self._lock:
            self.refresh()
            try:
                return attempt(), self.now
            except BadInput as error:
                if error.code != "changed-on-disk":
                    raise
                self._show(Snapshot(self._path, self.now.latest))  # it changed too quickly for its time to show it
                return attempt(), self.now

    def take_back(self, direction: Direction) -> tuple[Step, DeckState]:
        with self._lock:
            self.refresh()
            if (step := self._history.next_step(direction)) is None:
                raise BadInput(f"nothing-to-{direction}", f"there is nothing to {direction}", "")
            self._take(step)
            return step, self.now

    def settle_lost(self, targets: Collection[tuple[int, str]], restore: bool) -> DeckState:
        """Puts back, or gives up, those of these edits that are still lost."""
        with self._lock:
            entries = [one.entry for one in self.refresh().lost if one.entry.target in targets]
            if restore:
                self._take(Step("edit", "putting your edits back", entries))
            else:
                self._note(Step("dropped", "letting your edits go", [entry.reversed() for entry in entries]))
            return self.now

    def announce(self) -> DeckState:
        """Wakes the requests that wait for a new state."""
        with self._changed:
            self.now = self.now._replace(version=self.now.version + 1)
            self._changed.notify_all()
            return self.now

    def close(self) -> None:
        with self._lock, self._changed:
            self._is_closed = True
            self.now.latest.close()
            self.now.shown.close()
            self._changed.notify_all()
        for checker in self._checkers:
            checker.join(2)

    def _draft(self) -> Draft:
        latest = self.now.latest
        if latest.is_broken or latest.job is None:
            raise BadInput("broken", "nothing can be saved while the deck cannot be read", "mend the file first")
        return Draft(latest.job.deck, latest.texts)

    def _take(self, step: Step) -> None:
        change = self._history.change_for(step, self._draft)
        save(change)
        self._saved(step, change)

    def _saved(self, step: Step, change: Change, in_place: bool = False) -> None:
        if not change.files:
            self._note(step)
            return
        history, old = self._history, self.now.latest
        latest = Snapshot(self._path, old)
        written = old.texts | {path: after for path, (_, after) in change.files.items()}
        is_as_written = all(written.get(path, text) == text for path, text in latest.texts.items())
        contents = history.contents
        with suppress(BadInput):
            if latest.job and not latest.is_broken and is_as_written:
                draft = Draft(latest.job.deck, latest.texts)
            else:  # another program has saved already, which is a step of its own
                draft = self._draft().after(change)
            contents = history.contents_of(draft, in_place, step.entries)
        history.record(step, contents, change)
        self._show(latest)

    def _note(self, step: Step) -> None:
        """For a step that changes no file."""
        self._history.record(step, self._history.contents)
        self._publish(self.now)

    def _show(self, latest: Snapshot) -> None:
        old, history = self.now, self._history
        shown = old.shown if latest.is_broken and not old.shown.is_broken else latest
        keys = old.keys if shown.job else ()
        if latest.job and shown is latest:
            deck = latest.job.deck
            history.record(Step("other"), history.contents_of(Draft(deck, latest.texts)))
            keys = tuple(key for key in history.contents if key != DECK)
            self.wrinkle_options |= {name: wrinkle.options for name, wrinkle in deck.rules.wrinkles.items()}
        self._publish(DeckState(latest, shown, keys, edition=old.edition + 1))
        for snapshot in {old.latest, old.shown} - {shown, latest}:
            snapshot.close()
        self._check_later(latest)

    def _publish(self, now: DeckState) -> None:
        """Makes this the current state, with what the history says of it."""
        history = self._history
        lost = [] if now.latest.is_broken else history.lost()
        # What is missing may only be under a misspelt key or header.
        if lost and any(one.severity == "error" and one.code in _MISSPELT for one in now.latest.problems):
            lost = [one for one in lost if one.entry.before is not None]
        undo, redo = history.next_step("undo"), history.next_step("redo")
        with self._changed:
            self.now = now._replace(version=self.now.version + 1, undo=undo, redo=redo, lost=tuple(lost))
            self._changed.notify_all()

    def _check_later(self, snapshot: Snapshot) -> None:
        def check() -> None:
            if snapshot.closed.wait(_CHECK_DELAY_SECONDS):
                return
            snapshot.check()
            if snapshot is self.now.latest:
                self.announce()

        checker = threading.Thread(target=check, daemon=True)
        self._checkers = [*filter(threading.Thread.is_alive, self._checkers), checker]
        checker.start()


def plain_edit(make: Callable[[Draft], Change]) -> Edit:
    """An edit that writes no new files, and so has nothing to clear up if it is refused."""
    return lambda draft: nullcontext(make(draft))


def watch(live: LiveDeck, stop: threading.Event) -> None:
    """Reloads the deck at each save. It watches folders, since most programs save by replacing the file."""
    while not stop.is_set():
        folders = live.refresh().latest.files.folders()
        try:
            for _ in watchfiles.watch(
                *folders,
                watch_filter=None,
                recursive=False,
                step=_SETTLE_MS,
                debounce=10 * _SETTLE_MS,
                rust_timeout=_POLL_MS,
                yield_on_timeout=True,
                stop_event=stop,
                ignore_permission_denied=True,
            ):
                if live.refresh().latest.files.folders() != folders:
                    break
        except (OSError, RuntimeError):  # a folder went away, or the system has run out of watches
            stop.wait(_POLL_MS / 4000)
