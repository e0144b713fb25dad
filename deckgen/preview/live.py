"""The deck as it is now: read again whenever a file changes, and edited one change at a time."""

import threading
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

import watchfiles

from deckgen.base.problems import BadInput, Problem
from deckgen.edit.change import Change, Draft
from deckgen.edit.entries import card_keys, differences, lists_in
from deckgen.edit.history import Direction, History, Lost, Step, save
from deckgen.model.deck import OptionValue
from deckgen.preview.snapshot import Snapshot

_CHECK_DELAY_SECONDS = 0.3  # so that card pictures are made before the slower checks start
_SETTLE_MS = 20  # an editor's save is often several writes and a rename
_POLL_MS = 1000  # network drives and containers may send no events
_MISSPELT = ("unknown-key", "wrong-shape", "unused-field", "nameless-cards")

# An edit that writes new files, such as photos, is a context manager, which removes them if it is refused.
Edit = Callable[[Draft], Change | AbstractContextManager[Change]]


class Typing(NamedTuple):
    """Where an edit was typed or dragged."""

    tab: str
    undo_group: str
    is_stale: Callable[[Draft], bool]  # whether the value that it was typed over has gone


class DeckState(NamedTuple):
    """All that the page shows. It is replaced whole, so any thread may read it."""

    latest: Snapshot
    shown: Snapshot  # the last good one, while the latest is broken
    keys: tuple[int, ...]  # of the cards shown
    version: int  # goes up whenever the page must redraw
    edition: int  # goes up whenever the deck is read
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
        start = time.time_ns() // 1000  # so that a page left open sees the counts go on rising after a restart
        self.now = DeckState(first, first, (), version=start, edition=start)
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

    def edit(self, edit: Edit, in_place: bool = False, typing: Typing | None = None) -> tuple[Change, DeckState]:
        """`in_place` promises that no card moves unless their number changes. Raises BadInput, having changed nothing.

        Typing over a value that another program or tab has changed is held in the history, for the user to choose.
        """

        def attempt() -> Change:
            draft, history = self.now.latest.draft(), self._history
            made = edit(draft)
            with nullcontext(made) if isinstance(made, Change) else made as change:
                step = Step("edit", change.label, refusers=[self.now.keys[at] for at in change.refusers])
                if typing:
                    step = step._replace(group=typing.undo_group, tab=typing.tab)
                if typing and typing.is_stale(draft):
                    entries = [*differences(history.contents, history.contents_of(draft.after(change), in_place))]
                    if history.is_contested(entries, typing.tab):
                        self._record(step._replace(kind="held", entries=entries))
                        return change
                self._save(change)
            self._record(step, change, in_place)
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

    def take_back(self, direction: Direction) -> tuple[Step | None, DeckState]:
        """The step is None if another program had changed all of it since, so that it was only passed over."""
        with self._lock:
            self.refresh()
            if (step := self._history.next_step(direction)) is None:
                raise BadInput(f"nothing-to-{direction}", f"there is nothing to {direction}", "")
            return step if self._take(step).files or not step.patches else None, self.now

    def settle_lost(self, targets: Collection[tuple[int, str]], restore: bool) -> DeckState:
        """Puts back, or gives up, those of these edits that are still lost."""
        with self._lock:
            entries = [one.entry for one in self.refresh().lost if one.entry.target in targets]
            if restore:
                self._take(Step("edit", "putting your edits back", entries))
            else:
                self._record(Step("dropped", "letting your edits go", [entry.reversed() for entry in entries]))
            return self.now

    def close(self) -> None:
        with self._lock, self._changed:
            self._is_closed = True
            self.now.latest.close()
            self.now.shown.close()
            self._changed.notify_all()
        for checker in self._checkers:
            checker.join(2)

    def _take(self, step: Step) -> Change:
        change = self._history.change_for(step, self.now.latest.draft)
        self._save(change)
        self._record(step, change)
        return change

    def _save(self, change: Change) -> None:
        """Not to a list that has a newer workbook beside it: that would make it the newer, and hide the error."""
        names = {path.name for path in change.files}
        for problem in self.now.latest.problems:
            if problem.code == "newer-copy" and problem.subject in names:
                raise BadInput(problem.code, problem.message, "settle that first, at the top of the page")
        save(change)

    def _record(self, step: Step, saved: Change | None = None, in_place: bool = False) -> None:
        history, old = self._history, self.now.latest
        if not (saved and saved.files):
            history.record(step, history.contents)
            self._publish(self.now)
            return
        latest = Snapshot(self._path, old)
        written = old.texts | {path: after for path, (_, after) in saved.files.items()}
        is_as_written = all(written.get(path, text) == text for path, text in latest.texts.items())
        contents = history.contents
        with suppress(BadInput):
            # If another program has saved already, that is a step of its own.
            draft = latest.draft() if is_as_written and not latest.is_broken else old.draft().after(saved)
            contents = history.contents_of(draft, in_place, step.entries)
        if lists_in(contents) - lists_in(history.contents) - {"", *map(str, saved.files)}:
            contents = history.contents  # the deck now names another list, and what that holds is not the page's doing
        history.record(step, contents, saved)
        self._show(latest)

    def _show(self, latest: Snapshot) -> None:
        old, history = self.now, self._history
        shown = old.shown if latest.is_broken and not old.shown.is_broken else latest
        keys = old.keys if shown.job else ()
        if latest.job and shown is latest:
            deck = latest.job.deck
            history.follow(history.contents_of(Draft(deck, latest.texts)))
            keys = tuple(card_keys(history.contents))
            self.wrinkle_options |= {name: wrinkle.options for name, wrinkle in deck.rules.wrinkles.items()}
        self._publish(DeckState(latest, shown, keys, old.version, old.edition + 1))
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
            self.now = now._replace(version=now.version + 1, undo=undo, redo=redo, lost=tuple(lost))
            self._changed.notify_all()

    def _check_later(self, snapshot: Snapshot) -> None:
        def check() -> None:
            if snapshot.closed.wait(_CHECK_DELAY_SECONDS):
                return
            snapshot.check()
            with self._lock:
                if snapshot is self.now.latest:
                    self._publish(self.now)

        checker = threading.Thread(target=check, daemon=True)
        self._checkers = [*filter(threading.Thread.is_alive, self._checkers), checker]
        checker.start()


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
