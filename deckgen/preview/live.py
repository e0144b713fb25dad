"""The deck as it is now: read again whenever a file changes, and edited one change at a time."""

import threading
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

import watchfiles

from deckgen.base.cache import digest
from deckgen.base.problems import BadInput, Problem
from deckgen.edit.change import Change, Draft
from deckgen.edit.history import History
from deckgen.edit.settings import labels, setting_texts
from deckgen.model.deck import OptionValue
from deckgen.preview.journal import DECK, CardKeys, Contents, Journal
from deckgen.preview.snapshot import Snapshot

_CHECK_DELAY_SECONDS = 0.3  # so that card pictures are made before the slower checks start
_SETTLE_MS = 20  # an editor's save is often several writes and a rename
_POLL_MS = 1000  # network drives and containers may send no events

Edit = Callable[[Draft], AbstractContextManager[Change]]


class DeckState(NamedTuple):
    """All that the page shows. It is replaced whole, so any thread may read it."""

    latest: Snapshot
    shown: Snapshot  # the last good one, while the latest is broken
    keys: tuple[int, ...]  # of the cards shown
    version: int = 1  # goes up whenever the page must redraw
    edition: int = 1  # counts readings of the deck
    undo: str | None = None
    lost: tuple[str, ...] = ()  # the page's edits that another program has undone

    def position_of(self, key: int) -> int:
        if key not in self.keys:
            message = "this card is no longer in the deck, or was changed too much elsewhere to be recognised"
            raise BadInput("card-gone", message, "copy your text to the right card, or discard it")
        return self.keys.index(key)


class LiveDeck:
    def __init__(self, path: Path) -> None:
        self._path, self._history, self._journal, self._keys = path, History(), Journal(), CardKeys()
        self._lock, self._changed = threading.RLock(), threading.Condition()
        self._checkers: list[threading.Thread] = []
        self._is_closed = False
        self._contents: Contents = {}
        # The options that each wrinkle last had, for switching it back on.
        self.wrinkle_options: dict[str, Mapping[str, OptionValue]] = {}
        # Some problems, such as a reprint's, are found only by a build. Their fixes are offered too.
        self.build_problems: tuple[Problem, ...] = ()
        first = Snapshot(path, None)
        self.now = DeckState(first, first, self._track_cards(first, in_place=False))
        self._check_later(first)

    def wait(self, version: int, seconds: float) -> DeckState:
        """The first state after `version`, or the current one if none comes in time."""
        with self._changed:
            self._changed.wait_for(lambda: self.now.version != version or self._is_closed, seconds)
            return self.now

    def refresh(self) -> DeckState:
        with self._lock:
            if not self._is_closed and self.now.latest.files.have_changed():
                self._read()
            return self.now

    def edit(self, edit: Edit, undo_group: str = "", in_place: bool = False) -> tuple[Change, DeckState]:
        """`in_place` promises that the edit moves no card. Raises BadInput, having changed nothing."""
        with self._lock:
            try:
                return self._save(edit, undo_group, in_place)
            except BadInput as error:
                if error.code != "changed-on-disk":
                    raise
                self._read()  # it changed too quickly for the file's time to show it
                return self._save(edit, undo_group, in_place)

    def undo(self) -> tuple[str, DeckState]:
        with self._lock:
            self.refresh()
            undone = self._history.undo()
            self._read(is_own=True)
            return undone, self.now

    def restore_lost(self) -> DeckState:
        def restored(draft: Draft) -> Change:
            return self._journal.restore(draft, self.now.keys, self._journal.lost(self._contents))

        return self.edit(plain_edit(restored))[1]

    def forget_lost(self) -> DeckState:
        with self._lock, self._changed:
            self._journal.forget(self._journal.lost(self._contents))
            self.now = self.now._replace(lost=())
            return self.announce()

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

    def _save(self, edit: Edit, undo_group: str, in_place: bool) -> tuple[Change, DeckState]:
        now = self.refresh()
        if now.latest.is_broken or now.latest.job is None:
            raise BadInput("broken", "nothing can be saved while the deck cannot be read", "mend the file first")
        with edit(Draft(now.latest.job.deck, now.latest.texts)) as change:
            self._history.save(change, undo_group)
        if change.files:
            self._read(is_own=True, written=change if in_place else None)
        return change, self.now

    def _track_cards(self, shown: Snapshot, in_place: bool) -> tuple[int, ...]:
        if shown.job is None:
            return ()
        deck = shown.job.deck
        cards = [
            {name: value.text.strip() for name, value in card.written.items() if value.text} for card in deck.cards
        ]
        keys = self._keys.follow(cards, digest(*shown.texts.values()), in_place)
        self._contents = {DECK: setting_texts(deck), **dict(zip(keys, cards, strict=True))} if deck.is_complete else {}
        self.wrinkle_options |= {name: wrinkle.options for name, wrinkle in deck.rules.wrinkles.items()}
        return keys

    def _read(self, is_own: bool = False, written: Change | None = None) -> None:
        """`written` is an edit of ours that moved no card."""
        old, before = self.now, self._contents
        latest = Snapshot(self._path, old.latest)
        shown = old.shown if latest.is_broken and not old.shown.is_broken else latest
        # Another program may have saved since we did.
        saved = {path: after for path, (_, after) in written.files.items()} if written else {}
        in_place = written is not None and latest.texts == old.latest.texts | saved
        keys = self._track_cards(shown, in_place) if shown is latest else old.keys
        if is_own and before and self._contents:
            self._journal.record(before, self._contents)
        names = labels(shown.job.deck) if shown.job else {}
        undone = self._journal.lost(self._contents) if self._contents else []
        lost = tuple(self._journal.describe(one, names) for one in undone)
        with self._changed:
            version, edition = self.now.version + 1, old.edition + 1
            self.now = DeckState(latest, shown, keys, version, edition, self._history.last_label, lost)
            self._changed.notify_all()
        for snapshot in {old.latest, old.shown} - {shown}:
            snapshot.close()
        self._check_later(latest)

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
