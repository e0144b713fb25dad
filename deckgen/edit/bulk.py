"""Setting, adding and removing cards wherever they are written: in the deck file, a YAML list or a CSV file."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path

from deckgen.base.files import absolute
from deckgen.base.problems import BadInput, YamlPath, shortened
from deckgen.edit.change import Change, Draft
from deckgen.edit.csv_editor import CsvEditor
from deckgen.edit.files import cannot_edit
from deckgen.edit.yaml_editor import YamlEditor
from deckgen.model.cast import PERSON, SEAT, Claim
from deckgen.model.deck import Card, CardList, Deck
from deckgen.model.layout import fields_in

TOKENS = "tokens:"  # starts the name of a list of tokens, and alone stands for those in the deck file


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

    def rename(self, data: bytes, old: str, new: str, header: str) -> bytes:
        """The column that holds `old`, if there is one."""
        if old not in self.columns or self.card_list.header_row is None:
            return data
        self.columns[new] = self.columns.pop(old)
        return self._editor(data).set(self.card_list.header_row, {self.columns[new]: header})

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


@dataclass(frozen=True)
class _FirstToken:
    """Where a token goes in a deck file that has none."""

    file: Path

    def add(self, data: bytes, fields: Mapping[str, str], above: bool) -> bytes:
        return YamlEditor(data, self.file).set(("tokens",), [fields])


class BulkEdit:
    """Several edits that are read back together. Each method raises BadInput.

    An `add` or `insert`, and then a `remove`, must come last, since they move the cards after them.
    """

    def __init__(self, draft: Draft) -> None:
        self.deck, self.draft = draft.deck, draft
        self._expected = [dict(card.address.fields) for card in self.deck.pieces]
        self._added: list[tuple[int, dict[str, str]]] = []  # each with the position of the card that it goes above
        self._removed: set[int] = set()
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

    def rename(self, old: str, new: str, header: str) -> None:
        """Moves every card's value to another field. In a table, its column gets the `header`."""
        for index, (card, expected) in enumerate(zip(self.deck.cards, self._expected, strict=False)):
            card_list = card.address.card_list
            name = card_list.field_for(old) if card_list else old
            if new in expected or (card_list and new in card_list.columns):
                raise BadInput("same-name", f'there is already a column called "{header}"', "choose another name")
            if card_list and name in card_list.columns and isinstance(row := self._source(card), _CsvRow):
                self._edited[absolute(row.file)] = row.rename(self._text(row.file), name, new, header)
                expected |= {new: expected.pop(name)} if name in expected else {}
            elif name in expected:
                self.set(index, {new: expected[name], name: ""})

    def fill(self, index: int, fields: Mapping[str, str]) -> None:
        """Sets those that the card has left empty."""
        given = {name for name, value in self.deck.cards[index].written.items() if value.text}
        given |= self._expected[index].keys()
        if empty := {name: text for name, text in fields.items() if name not in given}:
            self.set(index, empty)

    def seat_people(
        self, joining: Sequence[Mapping[str, str]] = (), leaving: Collection[int] = ()
    ) -> list[Mapping[str, str]]:
        """Writes down the seats of those who stay, so that nobody moves later. Returns `joining`, with theirs."""
        staying = {at: card for at, card in enumerate(self.deck.cards) if card.seat and at not in leaving}
        if self.deck.cast is None or not all(map(has_headings, staying.values())):
            return list(joining)
        claims = [Claim(card.seat, self._expected[at].get("group", card.get("group"))) for at, card in staying.items()]
        seats = self.deck.cast.seating([*claims, *(Claim(0, card.get("group", "")) for card in joining)]).people
        for (index, card), seat in zip(staying.items(), seats, strict=False):
            if not self.draft.why_locked(card):
                self.set(index, {SEAT: str(seat)})
        return [{**card, SEAT: str(seat)} for card, seat in zip(joining, seats[len(claims) :], strict=True)]

    def folder_for_new(self, kind: str) -> Path:
        listed_in, _ = self._place_for_new(kind)
        return Path(listed_in).parent if listed_in else self.deck.place_of("cards").file.parent

    def add(self, kind: str, cards: Sequence[Mapping[str, str]], leaving: Collection[int] = ()) -> int:
        """Returns the position of the first. People may take the seats of those who are `leaving`."""
        if kind == PERSON:
            cards = self.seat_people(cards, leaving)
        listed_in, above = self._place_for_new(kind, cards[0].get("pile", ""))
        own_kind = {"kind": kind} if kind else {}
        return min(self.insert(listed_in, above, {**own_kind, **card}) for card in reversed(cards))

    def insert(self, listed_in: str, above: int, fields: Mapping[str, str]) -> int:
        """Adds a card to the list of that name, as near as it can to below the card at `above`. Returns where."""
        cards, empty, is_token = self.deck.pieces, self.deck.empty_list, listed_in.startswith(TOKENS)
        source: _YamlEntry | _CsvRow | _FirstToken
        peers = [index for index, card in enumerate(cards) if card.pile.is_tokens == is_token]
        mates = [index for index, card in enumerate(cards) if list_name(card) == listed_in]
        earlier = [index for index in mates if index <= above]
        if empty and listed_in == str(absolute(empty.file)):
            columns = self._columns.setdefault(empty.card_list, dict(empty.card_list.columns))
            source = _CsvRow(empty.file, empty.card_list.header_row or 0, empty.card_list, columns)
            index, shared, is_first = empty.position, empty.card_list.fixed_fields, False
        elif is_token and not peers:
            source, index, shared, is_first = _FirstToken(self.deck.path), len(cards), {}, True
        elif not peers:
            raise cannot_edit(self.deck.path)
        elif not (listed_in.removeprefix(TOKENS) and mates):
            neighbour, is_first = cards[min(max(above, peers[0]), peers[-1])], above < peers[0]
            same_entry = [at for at in peers if cards[at].address.entry == neighbour.address.entry]
            index = peers[0] if is_first else same_entry[-1] + 1
            source, shared = self._in_deck_file(neighbour), {}
        else:
            neighbour = self._unlocked(earlier[-1] if earlier else mates[0])
            index = earlier[-1] + 1 if earlier else mates[0]
            source, shared, is_first = self._source(neighbour), _shared_fields(neighbour), not earlier
        own = {name: text for name, text in fields.items() if shared.get(name) != text}
        self._edited[absolute(source.file)] = source.add(self._text(source.file), own, is_first)
        self._added.append((index, {**shared, **fields}))
        return index

    def remove(self, indices: Sequence[int]) -> None:
        for index in sorted(indices, reverse=True):
            source = self._source(self._unlocked(index))
            self._edited[absolute(source.file)] = source.remove(self._text(source.file))
        self._removed.update(indices)

    def checked(self, label: str) -> tuple[Change, Deck]:
        """The change, once the deck has been read back with the cards intended; and that deck."""
        change = Change({path: (self.draft.texts[path], data) for path, data in self._edited.items()}, label)
        if not change.files:
            return change, self.deck
        deck = self.draft.deck_after(change)
        kept = [(index, fields) for index, fields in enumerate(self._expected) if index not in self._removed]
        expected = sorted([*reversed(self._added), *kept], key=itemgetter(0))
        if [card.address.fields for card in deck.as_written.pieces] != [fields for _, fields in expected]:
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
        return _YamlEntry(self.deck.place_of("tokens" if card.pile.is_tokens else "cards").file, card.address.entry)

    def _place_for_new(self, kind: str, pile: str = "") -> tuple[str, int]:
        """After the last card of the kind and pile in a list that can be changed, or else in the deck file."""
        cards, empty = self.deck.cards, self.deck.empty_list
        mates = [index for index, card in enumerate(cards) if (card.kind, card.pile.name) == (kind, pile)]
        listed = [index for index in mates if list_name(cards[index]) and not self.draft.why_locked(cards[index])]
        if kind == PERSON and empty and not (listed or self.draft.why_read_only(empty.file)):
            return str(absolute(empty.file)), empty.position - 1
        if not cards:
            raise cannot_edit(self.deck.path)
        last = (listed or mates or [len(cards) - 1])[-1]
        is_stranger = (kind and cards[last].kind != kind) or cards[last].pile.name != pile
        is_apart = is_stranger or self.draft.why_locked(cards[last])
        return "" if is_apart else list_name(cards[last]), last

    def _unlocked(self, index: int) -> Card:
        if reason := self.draft.why_locked(self.deck.pieces[index]):
            raise reason
        return self.deck.pieces[index]

    def _text(self, path: Path) -> bytes:
        return self._edited.get(absolute(path)) or self.draft.editable(path)


def list_name(card: Card) -> str:
    """Empty for a card in the deck file."""
    file = str(absolute(card.place.file)) if card.address.card_list else ""
    return TOKENS + file if card.pile.is_tokens else file


def has_headings(card: Card) -> bool:
    """A table with no header row cannot gain a column."""
    card_list = card.address.card_list
    return not (card_list and card_list.columns and card_list.header_row is None)


def _shared_fields(card: Card) -> dict[str, str]:
    return card.address.card_list.fixed_fields if card.address.card_list else {}


def _check_settable(card_list: CardList, name: str) -> None:
    """Refuses a field that is built from its own column, as in `name: Dr $name`: the page shows the result."""
    template = card_list.shared.get(name)
    if template and name in map(card_list.field_for, fields_in(template.text)):
        message = f'"{name}: {shortened(template.text)}" at {template.place} makes the {name} of this card'
        raise BadInput("read-only", message, "change that line, or the card's row in the list")
