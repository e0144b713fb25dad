"""Setting, adding and removing cards wherever they are written: in the deck file, a YAML list or a CSV file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from deckgen.base.files import absolute
from deckgen.base.problems import BadInput, YamlPath, shortened
from deckgen.edit.change import Change, Draft
from deckgen.edit.csv_editor import CsvEditor
from deckgen.edit.files import cannot_edit
from deckgen.edit.yaml_editor import YamlEditor
from deckgen.model.deck import Card, CardList, Deck
from deckgen.model.layout import fields_in


@dataclass(frozen=True)
class _YamlEntry:
    """A card in a YAML file. Each method takes the file's bytes, and returns them edited."""

    file: Path
    path: YamlPath
    encoding: str | None = None
    keys: Mapping[str, str] = field(default_factory=dict)  # a list may call a field something else, such as "Full name"

    def set(self, data: bytes, fields: Mapping[str, str]) -> bytes:
        for name, text in fields.items():
            data = YamlEditor(data, self.file, self.encoding).set((*self.path, self.keys.get(name, name)), text)
        return data

    def add(self, data: bytes, fields: Mapping[str, str], above: bool = False) -> bytes:
        card = {self.keys.get(name, name): text for name, text in fields.items()}
        index = self._index() if above else self._index() + 1
        return YamlEditor(data, self.file, self.encoding).insert(self.path[:-1], index, card)

    def remove(self, data: bytes) -> bytes:
        return YamlEditor(data, self.file, self.encoding).remove(self.path[:-1], self._index())

    def _index(self) -> int:
        index = self.path[-1]
        if not isinstance(index, int):  # a lone card, written with no dash
            raise cannot_edit(self.file)
        return index


@dataclass(frozen=True)
class _CsvRow:
    """A card in a CSV file, with the same methods."""

    file: Path
    row: int
    card_list: CardList
    columns: dict[str, int]  # by field; shared by the list's rows, so that each sees the columns that another adds

    def set(self, data: bytes, fields: Mapping[str, str]) -> bytes:
        editor = self._editor(data, fields)
        return editor.set(self.row, {self.columns[name]: text for name, text in fields.items()})

    def add(self, data: bytes, fields: Mapping[str, str], above: bool = False) -> bytes:
        editor = self._editor(data, fields)
        return editor.insert_row(self.row, {self.columns[name]: text for name, text in fields.items()}, above)

    def remove(self, data: bytes) -> bytes:
        return self._editor(data).remove_row(self.row)

    def _editor(self, data: bytes, fields: Iterable[str] = ()) -> CsvEditor:
        """With a column added for each of the `fields` that has none."""
        editor = CsvEditor(data, self.file, self.card_list.encoding, self.card_list.chosen_headers)
        header_row = self.card_list.header_row
        missing = [name for name in fields if name not in self.columns]
        if not missing:
            return editor
        if header_row is None:
            message = f"{self.file.name} has no header, and no column for the {missing[0]}"
            hint = f'give it one under "columns:" in the deck file, such as "{missing[0]}: 5"'
            raise BadInput("missing-column", message, hint)
        is_lower = "".join(editor.cells(header_row)).islower()
        headers = [(name if is_lower else name.capitalize()).replace("_", " ") for name in missing]
        self.columns.update({name: column for column, name in enumerate(missing, editor.width)})
        return self._editor(editor.add_columns(header_row, headers))


class _Insertion(NamedTuple):
    after: _YamlEntry | _CsvRow
    shared: Mapping[str, str]  # the fields that its list gives to every row
    required: Mapping[str, str]  # the fields that each new card must have written out
    position: int


class BulkEdit:
    """Several edits that are read back together. Each method raises BadInput.

    An `add` or a `remove` must come last, since it moves the cards after it.
    """

    def __init__(self, draft: Draft) -> None:
        self.deck, self.draft = draft.deck, draft
        self._expected = [dict(card.address.fields) for card in self.deck.cards]
        self._edited: dict[Path, bytes] = {}
        self._columns: dict[CardList, dict[str, int]] = {}

    def set(self, index: int, fields: Mapping[str, str]) -> None:
        """An empty text clears a field."""
        card, expected = self._unlocked(index), self._expected[index]
        card_list, source, changed = card.address.card_list, self._source(card), {}
        for header, text in fields.items():
            name = card_list.field_for(header) if card_list else header
            if text == expected.get(name, ""):
                continue
            if card_list:
                _check_settable(card_list, name)
            changed[name] = text
            expected[name] = text or _shared_fields(card).get(name, "")
            if not expected[name]:
                del expected[name]
        if changed:
            self._edited[absolute(source.file)] = source.set(self._text(source.file), changed)

    def fill(self, index: int, fields: Mapping[str, str]) -> None:
        """Sets those that the card has left empty."""
        given = {name for name, value in self.deck.cards[index].written.items() if value.text}
        given |= self._expected[index].keys()
        if empty := {name: text for name, text in fields.items() if name not in given}:
            self.set(index, empty)

    def folder_for_new(self, kind: str) -> Path:
        return self._insertion(kind).after.file.parent

    def add(self, kind: str, cards: Sequence[Mapping[str, str]]) -> int:
        """Returns the position of the first."""
        source, shared, required, index = self._insertion(kind)
        for card in reversed(cards):
            self._edited[absolute(source.file)] = source.add(self._text(source.file), {**required, **card})
            self._expected.insert(index, {**shared, **required, **card})
        return index

    def put_back(self, listed_in: str, above: int, fields: Mapping[str, str]) -> int:
        """Adds a card to the list of that name, as near as it can to below the card at `above`. Returns where."""
        cards = self.deck.cards
        mates = [index for index, card in enumerate(cards) if list_name(card) == listed_in]
        earlier = [index for index in mates if index <= above]
        if not (listed_in and mates):
            entry = cards[max(above, 0)].address.entry
            index = 0 if above < 0 else 1 + max(at for at, card in enumerate(cards) if card.address.entry == entry)
            source: _YamlEntry | _CsvRow = self._in_deck_file(cards[max(above, 0)])
            shared, is_first = {}, above < 0
        else:
            neighbour = self._unlocked(earlier[-1] if earlier else mates[0])
            index = earlier[-1] + 1 if earlier else mates[0]
            source, shared, is_first = self._source(neighbour), _shared_fields(neighbour), not earlier
        own = {name: text for name, text in fields.items() if shared.get(name) != text}
        self._edited[absolute(source.file)] = source.add(self._text(source.file), own, is_first)
        self._expected.insert(index, {**shared, **fields})
        return index

    def remove(self, indices: Sequence[int]) -> None:
        for index in sorted(indices, reverse=True):
            source = self._source(self._unlocked(index))
            self._edited[absolute(source.file)] = source.remove(self._text(source.file))
            del self._expected[index]

    def checked(self, label: str) -> tuple[Change, Deck]:
        """The change, once the deck has been read back with the cards intended; and that deck."""
        change = Change({path: (self.draft.texts[path], data) for path, data in self._edited.items()}, label)
        if not change.files:
            return change, self.deck
        deck = self.draft.deck_after(change)
        if [card.address.fields for card in deck.cards] != self._expected:
            raise cannot_edit(next(iter(self._edited)))
        return change, deck

    def change(self, label: str) -> Change:
        return self.checked(label)[0]

    def _source(self, card: Card) -> _YamlEntry | _CsvRow:
        card_list, item = card.address.card_list, card.address.item
        if card_list is None:
            return self._in_deck_file(card)
        if item is not None:
            return _YamlEntry(card.place.file, item, card_list.encoding, card_list.keys)
        columns = self._columns.setdefault(card_list, dict(card_list.columns))
        return _CsvRow(card.place.file, card.place.line or 0, card_list, columns)

    def _in_deck_file(self, card: Card) -> _YamlEntry:
        return _YamlEntry(self.deck.place_of("cards").file, card.address.entry)

    def _insertion(self, kind: str) -> _Insertion:
        """After the last card of the kind, in its list; in the deck file if there is none, or its list is locked."""
        cards = self.deck.cards
        last = max((index for index, card in enumerate(cards) if card.kind == kind), default=len(cards) - 1)
        card, own_kind = cards[last], {"kind": kind} if kind else {}
        if self.draft.why_locked(card) or (kind and card.kind != kind):
            end = max(index for index, other in enumerate(cards) if other.address.entry == card.address.entry)
            return _Insertion(self._in_deck_file(card), {}, own_kind, end + 1)
        shared = _shared_fields(card)
        return _Insertion(self._source(card), shared, {} if shared.get("kind") == kind else own_kind, last + 1)

    def _unlocked(self, index: int) -> Card:
        if reason := self.draft.why_locked(self.deck.cards[index]):
            raise reason
        return self.deck.cards[index]

    def _text(self, path: Path) -> bytes:
        return self._edited.get(absolute(path)) or self.draft.editable(path)


def list_name(card: Card) -> str:
    """Empty for a card in the deck file."""
    return str(absolute(card.place.file)) if card.address.card_list else ""


def _shared_fields(card: Card) -> dict[str, str]:
    return card.address.card_list.fixed_fields if card.address.card_list else {}


def _check_settable(card_list: CardList, name: str) -> None:
    """Refuses a field that is built from its own column, as in `name: Dr $name`: the page shows the result."""
    template = card_list.shared.get(name)
    if template and name in map(card_list.field_for, fields_in(template.text)):
        message = f'"{name}: {shortened(template.text)}" at {template.place} makes the {name} of this card'
        raise BadInput("read-only", message, "change that line, or the card's row in the list")
