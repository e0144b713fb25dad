"""An edit that has been worked out but not yet saved."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from deckgen.model import Deck
from deckgen.preview.edit.permission import why_read_only
from deckgen.preview.files import DraftFiles, absolute
from deckgen.problems import BadInput, Problems
from deckgen.read.deck.reader import read_deck


class Change(NamedTuple):
    path: Path
    before: bytes
    after: bytes
    label: str  # completes "Undo ..."
    card: int | None = None  # the position of a card that it adds


class Draft:
    """The deck as the page last showed it, for trying edits on."""

    def __init__(self, deck: Deck, texts: Mapping[Path, bytes]) -> None:
        self.deck, self._texts = deck, texts

    def files(self, change: Change | None = None) -> DraftFiles:
        return DraftFiles({**self._texts, absolute(change.path): change.after} if change else self._texts)

    def why_read_only(self, path: Path) -> BadInput | None:
        return why_read_only(path, self.deck.path, self._texts.get(absolute(path), b""))

    def editable(self, path: Path) -> bytes:
        if reason := self.why_read_only(path):
            raise reason
        return self._texts[absolute(path)]

    def deck_after(self, change: Change) -> Deck:
        """Refuses a change that would leave the deck unreadable."""
        problems = Problems()
        deck = read_deck(self.deck.path, self.files(change), problems)
        if deck is None or not deck.whole:
            first = next(problem for problem in problems if problem.severity == "error")
            raise BadInput(first.code, f"not saved, because then {first.message}", first.hint)
        return deck
