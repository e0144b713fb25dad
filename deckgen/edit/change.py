"""An edit that has been worked out but not yet saved."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from deckgen import limits
from deckgen.edit.permission import made_by_for_each, why_read_only
from deckgen.model import Card, Deck
from deckgen.problems import BadInput, Problems
from deckgen.read.deck.reader import read_deck
from deckgen.resources import Files, absolute


class RecordedFiles(Files):
    """Keeps the bytes of each file that an edit might change."""

    def __init__(self) -> None:
        super().__init__()
        self.texts: dict[Path, bytes] = {}  # decks, card lists and layouts, as they were read

    def read(self, path: Path, limit: int) -> bytes:
        data = super().read(path, limit)
        if limit == limits.TEXT_FILE_BYTES or path.suffix.lower().startswith(".xls"):
            return self.texts.setdefault(absolute(path), data)
        return data


class DraftFiles(Files):
    """The disk, except that some files hold the given bytes."""

    def __init__(self, texts: Mapping[Path, bytes]) -> None:
        super().__init__()
        self._texts = texts

    def read(self, path: Path, limit: int) -> bytes:
        data = self._texts.get(absolute(path))
        return super().read(path, limit) if data is None else data


class Change(NamedTuple):
    files: Mapping[Path, tuple[bytes, bytes]]  # by absolute path: the bytes before and after
    label: str  # completes "Undo ..."
    card: int | None = None  # the position of a card that it adds

    @staticmethod
    def of(path: Path, before: bytes, after: bytes, label: str) -> "Change":
        return Change({absolute(path): (before, after)} if after != before else {}, label)

    def then(self, later: "Change") -> "Change":
        """Both as one."""
        files = {path: (self.files.get(path, own)[0], own[1]) for path, own in later.files.items()}
        return self._replace(files={**self.files, **files})


class Draft:
    """The deck as it was last read, for trying edits on."""

    def __init__(self, deck: Deck, texts: Mapping[Path, bytes]) -> None:
        self.deck, self.texts = deck, texts
        self._read_only: dict[Path, BadInput | None] = {}  # asked for every card, and each look goes to the disk

    def files(self, change: Change | None = None) -> DraftFiles:
        return DraftFiles(self._texts_after(change) if change else self.texts)

    def why_read_only(self, path: Path) -> BadInput | None:
        if path not in self._read_only:
            self._read_only[path] = why_read_only(path, self.deck.path, self.texts.get(absolute(path), b""))
        return self._read_only[path]

    def why_locked(self, card: Card) -> BadInput | None:
        """Why this card cannot be changed or removed, if it cannot."""
        return self.why_read_only(card.place.file) or (made_by_for_each(card) if card.from_for_each else None)

    def editable(self, path: Path) -> bytes:
        if reason := self.why_read_only(path):
            raise reason
        return self.texts[absolute(path)]

    def deck_after(self, change: Change) -> Deck:
        """Refuses a change that would leave the deck unreadable."""
        problems = Problems()
        deck = read_deck(self.deck.path, self.files(change), problems)
        if deck is None or not deck.whole:
            first = next(problem for problem in problems if problem.severity == "error")
            raise BadInput(first.code, f"not saved, because then {first.message}", first.hint)
        return deck

    def in_turn(self, steps: Iterable[Callable[["Draft"], Change]], label: str) -> Change:
        """One change, from steps that each see the deck as the one before left it."""
        whole = Change({}, label)
        for step in steps:
            whole = whole.then(step(Draft(self.deck_after(whole), self._texts_after(whole)) if whole.files else self))
        return whole

    def _texts_after(self, change: Change) -> dict[Path, bytes]:
        return {**self.texts, **{path: after for path, (_, after) in change.files.items()}}
