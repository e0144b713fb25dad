"""Trying an edit on the deck before it is saved, and which files and cards may be edited at all."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from deckgen.base import limits
from deckgen.base.files import DECKS, Files, absolute, is_bundled
from deckgen.base.problems import BadInput, Problems
from deckgen.edit.yaml_editor import YamlEditor
from deckgen.games import GAMES
from deckgen.model.deck import Card, Deck
from deckgen.read.deck.reader import read_deck

# In a checkout, the user's own decks may sit beside these.
SHIPPED_DECKS = [name for game in GAMES.values() for name in game.shipped_decks]


class RecordedFiles(Files):
    """Keeps the bytes of each file that an edit might change. Any given `texts` are read in place of the disk's."""

    def __init__(self, texts: Mapping[Path, bytes] | None = None) -> None:
        super().__init__()
        self.texts = dict(texts or {})  # decks, card lists and layouts

    def read(self, path: Path, limit: int) -> bytes:
        if absolute(path) in self.texts:
            return self.texts[absolute(path)]
        data = super().read(path, limit)
        if limit == limits.TEXT_FILE_BYTES or path.suffix.lower().startswith(".xls"):
            self.texts[absolute(path)] = data
        return data


class Change(NamedTuple):
    """An edit that has been worked out but not yet saved."""

    files: Mapping[Path, tuple[bytes, bytes]]  # by absolute path: the bytes before and after
    label: str  # completes "Undo ..."
    card: int | None = None  # the position of a card that it adds
    refusers: Sequence[int] = ()  # the positions of the cards that it removes because their people said no

    def then(self, later: "Change") -> "Change":
        """This change and a later one, combined."""
        files = {path: (self.files.get(path, own)[0], own[1]) for path, own in later.files.items()}
        return self._replace(files={**self.files, **files})


class Draft:
    """The deck as it was last read, for trying edits on."""

    def __init__(self, deck: Deck, texts: Mapping[Path, bytes]) -> None:
        self.deck, self.texts = deck.as_written, texts
        self._read_only: dict[Path, BadInput | None] = {}  # cached, since every card asks and it reads the disk

    def why_read_only(self, path: Path) -> BadInput | None:
        if path not in self._read_only:
            self._read_only[path] = _why_read_only(path, self.deck.path, self.texts.get(absolute(path), b""))
        return self._read_only[path]

    def why_locked(self, card: Card) -> BadInput | None:
        """Why this card cannot be changed or removed, if it cannot."""
        return self.why_read_only(card.place.file) or (_made_by_for_each(card) if card.from_for_each else None)

    def editable(self, path: Path) -> bytes:
        if reason := self.why_read_only(path):
            raise reason
        return self.texts[absolute(path)]

    def editor(self) -> YamlEditor:
        """For the deck file."""
        return YamlEditor(self.editable(self.deck.path), self.deck.path)

    def change_to(self, after: bytes, label: str) -> Change:
        """The change that gives the deck file these bytes."""
        path = absolute(self.deck.path)
        return Change({path: (self.texts[path], after)} if after != self.texts[path] else {}, label)

    def read(self, change: Change | None = None) -> tuple[Deck | None, Problems]:
        """The deck and its problems as they would be after `change`."""
        files, problems = RecordedFiles(self._texts_after(change) if change else self.texts), Problems()
        return read_deck(self.deck.path, files, problems), problems

    def deck_after(self, change: Change) -> Deck:
        """Refuses a change that would leave the deck unreadable."""
        deck, problems = self.read(change)
        if deck is None or not deck.is_complete:
            first = next(problem for problem in problems if problem.severity == "error")
            raise BadInput(first.code, f"not saved, because then {first.message}", first.hint)
        return deck

    def in_turn(self, steps: Iterable[Callable[["Draft"], Change]], label: str) -> Change:
        """One change, from steps that each see the deck as the one before left it."""
        combined = Change({}, label)
        for step in steps:
            combined = combined.then(step(self.after(combined)))
        return combined

    def after(self, change: Change) -> "Draft":
        return Draft(self.deck_after(change), self._texts_after(change)) if change.files else self

    def _texts_after(self, change: Change) -> dict[Path, bytes]:
        return {**self.texts, **{path: after for path, (_, after) in change.files.items()}}


def _why_read_only(path: Path, deck: Path, data: bytes) -> BadInput | None:
    """`path` holds `data`, and is part of the `deck` that the user opened."""
    real = path.resolve()
    is_shipped = real in [(DECKS / name).resolve() for name in SHIPPED_DECKS] or is_bundled(real)
    if is_shipped and real != deck.resolve():
        message = f"these cards come from deckgen's own {path.name}, which other decks rely on"
        return BadInput("bundled", message, "to get a copy that you can edit, run: deckgen new my-deck")
    if data.startswith(b"PK\x03\x04"):
        message = f"this card is a row of {path.name}, and saving a workbook here could lose its formulas or styles"
        hint = 'edit it in Excel, and this page will follow; or save it as "CSV UTF-8" and name that file in the deck'
        return BadInput("workbook", message, hint)
    if real.exists() and not os.access(real, os.W_OK):
        return BadInput("read-only", f"{path.name} is read-only", "unlock it, or work on a copy of its folder")
    return None


def _made_by_for_each(card: Card) -> BadInput:
    where = f"line {card.place.line} of {card.place.file.name}"
    message = f'the "for_each" at {where} makes this card, so it cannot be changed by itself'
    return BadInput("for-each", message, "change that entry in a text editor, or move this card to an entry of its own")
