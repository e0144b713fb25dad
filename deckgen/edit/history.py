"""Saving changes, whole or not at all, and taking them back."""

from pathlib import Path

from deckgen import limits
from deckgen.atomic import write_atomically
from deckgen.edit.change import Change
from deckgen.problems import BadInput

_MOST_BYTES = 200 * limits.MB


class History:
    def __init__(self) -> None:
        self._done: list[Change] = []
        self._burst = ""

    @property
    def last_label(self) -> str | None:
        return next((change.label for change in self._done[-1:]), None)

    def save(self, change: Change, burst: str = "") -> None:
        """Changes in a row with the same `burst`, as while typing in one box, are undone together."""
        if change.after == change.before:
            return
        _replace(change.path, change.before, change.after)
        if burst and burst == self._burst and (last := self._done[-1]).after == change.before:
            self._done[-1] = last._replace(after=change.after)
        else:
            self._done.append(change)
        self._burst = burst
        while sum(len(done.before) + len(done.after) for done in self._done) > _MOST_BYTES:
            del self._done[0]

    def undo(self) -> str:
        """Says what it undid."""
        if not self._done:
            raise BadInput("nothing-to-undo", "there is nothing to undo", "")
        last = self._done[-1]
        try:
            _replace(last.path, last.after, last.before)
        except BadInput as error:
            if error.code != "changed-on-disk":
                raise
            message = f"{last.path.name} was changed elsewhere after that edit, and undoing would lose those changes"
            raise BadInput(error.code, message, "nothing was overwritten; change it back by hand") from None
        self._done.pop()
        self._burst = ""
        return last.label


def changed_on_disk(name: str) -> BadInput:
    message = f"{name} changed on disk meanwhile, so nothing was overwritten"
    return BadInput("changed-on-disk", message, "this page now shows the new version: check it, and try again")


def cannot_save(path: Path, error: OSError) -> BadInput:
    hint = "close any program that has it open, such as Excel, check that the disk has room, and try again"
    return BadInput("cannot-write", f"cannot save {path.name}: {error.strerror}", hint)


def _replace(path: Path, expected: bytes, data: bytes) -> None:
    def check() -> None:
        if not path.is_file() or path.read_bytes() != expected:
            raise changed_on_disk(path.name)

    try:
        write_atomically(path, data, check=check)
    except OSError as error:
        raise cannot_save(path, error) from error
