"""Many changes to a deck's cards, across its files, saved together or not at all."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from deckgen.edit.cards import adding_place
from deckgen.edit.change import Change, Draft, absolute
from deckgen.edit.history import History
from deckgen.edit.saved_text import cannot_edit
from deckgen.edit.sources import WrittenCards
from deckgen.model import Deck


class BulkEdit:
    """Each method raises BadInput. `add` comes last, since it moves the cards after it."""

    def __init__(self, deck: Deck, texts: Mapping[Path, bytes]) -> None:
        self.deck, self.draft, self._texts = deck, Draft(deck, texts), texts
        self._written = WrittenCards(deck.place_of("cards").file, self.draft.files())
        self._expected = [dict(fields) for fields in self._written.fields]
        self._edited: dict[Path, bytes] = {}

    def fill(self, index: int, fields: Mapping[str, str]) -> None:
        """Sets those that the card has left empty."""
        for field, text in fields.items():
            if field not in self._expected[index]:
                source = self._written.source(index)
                self._edited[absolute(source.path)] = source.set(self._text(source.path), field, text)
                self._expected[index][field] = text

    def folder_for_new(self, kind: str) -> Path:
        return adding_place(self.draft, self._written, kind).source.path.parent

    def add(self, kind: str, cards: Sequence[Mapping[str, str]]) -> None:
        source, shared, start, index = adding_place(self.draft, self._written, kind)
        for card in reversed(cards):
            self._edited[absolute(source.path)] = source.add_after(self._text(source.path), {**start, **card})
            self._expected.insert(index, {**shared, **start, **card})

    def checked(self) -> Deck:
        """The deck as it will be, once it has been read back as meant."""
        draft = Draft(self.deck, {**self._texts, **self._edited})
        deck = draft.deck_after(None)
        if WrittenCards(deck.place_of("cards").file, draft.files()).fields != self._expected:
            raise cannot_edit(next(iter(self._edited), deck.path))
        return deck

    def save(self) -> None:
        history = History()
        with ExitStack() as undo:
            for path, data in self._edited.items():
                history.save(Change(path, self._texts[path], data, ""))
                undo.callback(history.undo)
            undo.pop_all()

    def _text(self, path: Path) -> bytes:
        return self._edited.get(absolute(path)) or self.draft.editable(path)
