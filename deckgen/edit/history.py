"""Saving each change to all its files or none, and undoing it."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from deckgen.base import limits
from deckgen.base.files import write_atomically
from deckgen.base.problems import BadInput, listed
from deckgen.edit.change import Change

_MOST_BYTES = 200 * limits.MB


class History:
    def __init__(self) -> None:
        self._done: list[Change] = []
        self._undo_group = ""

    @property
    def last_label(self) -> str | None:
        return self._done[-1].label if self._done else None

    def save(self, change: Change, undo_group: str = "") -> None:
        """Changes in a row with the same `undo_group`, as while typing in one box, are undone together."""
        if not change.files:
            return
        _replace_all(change.files)
        follows = undo_group and undo_group == self._undo_group and self._done
        if follows and all(self._done[-1].files.get(path, own)[1] == own[0] for path, own in change.files.items()):
            self._done[-1] = self._done[-1].then(change)
        else:
            self._done.append(change)
        self._undo_group = undo_group
        while sum(len(text) for done in self._done for texts in done.files.values() for text in texts) > _MOST_BYTES:
            del self._done[0]

    def undo(self) -> str:
        """Returns the label of the change that it undid."""
        if not self._done:
            raise BadInput("nothing-to-undo", "there is nothing to undo", "")
        last = self._done[-1]
        try:
            _replace_all({path: (after, before) for path, (before, after) in last.files.items()})
        except BadInput as error:
            if error.code != "changed-on-disk":
                raise
            names = listed((path.name for path in last.files), "or")
            message = f"{names} has changed since, and undoing would lose that"
            raise BadInput(error.code, message, "nothing was overwritten; change it back by hand") from None
        self._done.pop()
        self._undo_group = ""
        return last.label


def _replace_all(files: Mapping[Path, tuple[bytes, bytes]]) -> None:
    with ExitStack() as undo:
        for path, (before, after) in files.items():
            _replace(path, before, after)
            undo.callback(_replace, path, after, before)
        undo.pop_all()


def _replace(path: Path, expected: bytes, data: bytes) -> None:
    def check() -> None:
        if not path.is_file() or path.read_bytes() != expected:
            message = f"{path.name} changed on disk meanwhile, so nothing was overwritten"
            raise BadInput("changed-on-disk", message, "this page now shows the new version: check it, and try again")

    try:
        write_atomically(path, data, check=check)
    except OSError as error:
        hint = "close any program that has it open, such as Excel, check that the disk has room, and try again"
        raise BadInput("cannot-write", f"cannot save {path.name}: {error.strerror}", hint) from error
