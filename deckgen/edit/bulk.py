"""Changes to a deck's cards, across its files, that are read back before they are offered for saving."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from deckgen.edit.change import Change, Draft
from deckgen.edit.saved_text import cannot_edit
from deckgen.edit.sources import CsvRow, WrittenCards, YamlEntry
from deckgen.model import Deck
from deckgen.resources import absolute


class _AddingPlace(NamedTuple):
    source: YamlEntry | CsvRow  # new cards follow this
    shared: Mapping[str, str]  # the fields that its list gives to every row
    start: Mapping[str, str]  # the fields that each new card must have written out
    position: int


class BulkEdit:
    """Each method raises BadInput. An `add` or a `remove` comes last, since it moves the cards after it."""

    def __init__(self, draft: Draft) -> None:
        self.deck, self.draft = draft.deck, draft
        self._written = WrittenCards(self.deck.place_of("cards").file, draft.files())
        self._expected = [dict(fields) for fields in self._written.fields]
        self._edited: dict[Path, bytes] = {}

    def set(self, index: int, fields: Mapping[str, str]) -> None:
        """An empty text clears a field."""
        source, expected = None, self._expected[index]
        self._check_unlocked(index)
        for name, text in fields.items():
            field = self._written.field_for(index, name)
            if text != expected.get(field, ""):
                self._written.check_settable(index, field)
                source = source or self._written.source(index)
                self._edited[absolute(source.path)] = source.set(self._text(source.path), field, text)
                expected[field] = text or self._written.shared(index).get(field, "")
                if not expected[field]:
                    del expected[field]

    def fill(self, index: int, fields: Mapping[str, str]) -> None:
        """Sets those that the card has left empty."""
        given = {name for name, value in self.deck.cards[index].written.items() if value.text}
        given |= self._expected[index].keys()
        if empty := {field: text for field, text in fields.items() if field not in given}:
            self.set(index, empty)

    def folder_for_new(self, kind: str) -> Path:
        return self._adding_place(kind).source.path.parent

    def add(self, kind: str, cards: Sequence[Mapping[str, str]]) -> int:
        """Returns the position of the first."""
        source, shared, start, index = self._adding_place(kind)
        for card in reversed(cards):
            self._edited[absolute(source.path)] = source.add_after(self._text(source.path), {**start, **card})
            self._expected.insert(index, {**shared, **start, **card})
        return index

    def remove(self, indices: Sequence[int]) -> None:
        for index in sorted(indices, reverse=True):
            self._check_unlocked(index)
            source = self._written.source(index)
            self._edited[absolute(source.path)] = source.remove(self._text(source.path))
            del self._expected[index]

    def checked(self, label: str) -> tuple[Change, Deck]:
        """The change, once it has been read back as meant; and the deck as it will be."""
        change = Change({path: (self.draft.texts[path], data) for path, data in self._edited.items()}, label)
        if not change.files:
            return change, self.deck
        deck = self.draft.deck_after(change)
        if WrittenCards(deck.place_of("cards").file, self.draft.files(change)).fields != self._expected:
            raise cannot_edit(next(iter(self._edited)))
        return change, deck

    def change(self, label: str) -> Change:
        return self.checked(label)[0]

    def _adding_place(self, kind: str) -> _AddingPlace:
        """After the last of its kind, in the same list; in the deck file if that is locked or of another kind."""
        cards, written = self.deck.cards, self._written
        last = max((index for index, card in enumerate(cards) if card.kind == kind), default=len(cards) - 1)
        shared, own_kind = written.shared(last), {"kind": kind} if kind else {}
        if self.draft.why_locked(cards[last]) or (kind and cards[last].kind != kind):
            return _AddingPlace(written.in_deck_file(last), {}, own_kind, written.end_of_list(last))
        return _AddingPlace(written.source(last), shared, {} if shared.get("kind") == kind else own_kind, last + 1)

    def _check_unlocked(self, index: int) -> None:
        if reason := self.draft.why_locked(self.deck.cards[index]):
            raise reason

    def _text(self, path: Path) -> bytes:
        return self._edited.get(absolute(path)) or self.draft.editable(path)
