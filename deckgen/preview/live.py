"""The deck as it is now: read again whenever a file changes, and edited one change at a time."""

import threading
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import NamedTuple

from deckgen.cache import digest
from deckgen.edit.change import Change, Draft
from deckgen.edit.history import History, changed_on_disk
from deckgen.edit.settings import labels, setting_texts
from deckgen.model import OptionValue
from deckgen.preview.journal import DECK, Contents, Journal
from deckgen.preview.snapshot import Snapshot
from deckgen.preview.tracking import CardKeys
from deckgen.problems import BadInput

_CARDS_FIRST_SECONDS = 0.3  # the head start that card pictures have over the slower checks

Edit = Callable[[Draft], AbstractContextManager[Change]]


class Moment(NamedTuple):
    """All that the page shows. It is replaced whole, so any thread may read it."""

    latest: Snapshot
    shown: Snapshot  # the last good one, while the latest is broken
    keys: tuple[int, ...]  # of the cards shown
    version: int = 1  # counts everything that the page is told of
    edition: int = 1  # counts readings of the deck
    revision: int = 1  # counts changes to the files that can be edited
    changed: str = "the deck"  # which of them changed last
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
        self._busy, self._news = threading.RLock(), threading.Condition()
        self._checkers: list[threading.Thread] = []
        self._is_closed = False
        self._contents: Contents = {}
        # The options that each wrinkle last had, for switching it back on.
        self.wrinkle_options: dict[str, Mapping[str, OptionValue]] = {}
        first = Snapshot(path, None)
        self.now = Moment(first, first, self._follow(first, in_place=False))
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

    def edit(
        self, edit: Edit, revision: int | None = None, burst: str = "", in_place: bool = False
    ) -> tuple[Change, Moment]:
        """Raises BadInput, having changed nothing.

        With a `revision`, nothing may have changed since. `in_place` promises that the edit moves no card.
        """
        with self._busy:
            try:
                return self._try(edit, revision, burst, in_place)
            except BadInput as error:
                if error.code != "changed-on-disk":
                    raise
                self._read()  # it changed too quickly for the file's time to show it
                return self._try(edit, revision, burst, in_place)

    def undo(self) -> tuple[str, Moment]:
        with self._busy:
            self.refresh()
            undone = self._history.undo()
            self._read(is_own=True)
            return undone, self.now

    def restore_lost(self) -> Moment:
        def restored(draft: Draft) -> Change:
            return self._journal.restored(draft, self.now.keys, self._journal.lost(self._contents))

        return self.edit(plain_edit(restored))[1]

    def forget_lost(self) -> Moment:
        with self._busy, self._news:
            self._journal.forget(self._journal.lost(self._contents))
            self.now = self.now._replace(lost=())
            return self.announce()

    def announce(self) -> Moment:
        """Tells the page that there is news."""
        with self._news:
            self.now = self.now._replace(version=self.now.version + 1)
            self._news.notify_all()
            return self.now

    def close(self) -> None:
        with self._busy, self._news:
            self._is_closed = True
            self.now.latest.close()
            self.now.shown.close()
            self._news.notify_all()
        for checker in self._checkers:
            checker.join(2)

    def _try(self, edit: Edit, revision: int | None, burst: str, in_place: bool) -> tuple[Change, Moment]:
        now = self.refresh()
        if now.latest.is_broken or now.latest.job is None:
            raise BadInput("broken", "nothing can be saved while the deck cannot be read", "mend the file first")
        if revision not in (None, now.revision):
            raise changed_on_disk(now.changed)
        with edit(Draft(now.latest.job.deck, now.latest.texts)) as change:
            self._history.save(change, burst)
        if change.files:
            self._read(is_own=True, written=change if in_place else None)
        return change, self.now

    def _follow(self, shown: Snapshot, in_place: bool) -> tuple[int, ...]:
        if shown.job is None:
            return ()
        deck = shown.job.deck
        cards = [
            {name: value.text.strip() for name, value in card.written.items() if value.text} for card in deck.cards
        ]
        keys = self._keys.follow(cards, digest(*shown.texts.values()), in_place)
        self._contents = {DECK: setting_texts(deck), **dict(zip(keys, cards, strict=True))} if deck.whole else {}
        self.wrinkle_options |= {name: wrinkle.options for name, wrinkle in deck.rules.wrinkles.items()}
        return keys

    def _read(self, is_own: bool = False, written: Change | None = None) -> None:
        """`written` is an edit of ours that moved no card."""
        old, before = self.now, self._contents
        latest = Snapshot(self._path, old.latest)
        shown = old.shown if latest.is_broken and not old.shown.is_broken else latest
        texts, old_texts = latest.texts, old.latest.texts
        changed = [path.name for path in texts | old_texts if texts.get(path) != old_texts.get(path)]
        # Another program may have saved since we did.
        in_place = written is not None and texts == old_texts | {
            path: after for path, (_, after) in written.files.items()
        }
        keys = self._follow(shown, in_place) if shown is latest else old.keys
        if is_own and before and self._contents:
            self._journal.record(before, self._contents)
        names = labels(shown.job.deck) if shown.job else {}
        lost = self._journal.lost(self._contents) if self._contents else []
        with self._news:
            self.now = Moment(
                latest,
                shown,
                keys,
                self.now.version + 1,
                old.edition + 1,
                old.revision + bool(changed),
                changed[0] if changed else old.changed,
                self._history.last_label,
                tuple(self._journal.described(one, names) for one in lost),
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
            if snapshot is self.now.latest:
                self.announce()

        checker = threading.Thread(target=check, daemon=True)
        self._checkers = [*filter(threading.Thread.is_alive, self._checkers), checker]
        checker.start()


def plain_edit(make: Callable[[Draft], Change]) -> Edit:
    """An edit that writes no new files, and so has nothing to clear up if it is refused."""
    return lambda draft: nullcontext(make(draft))
