"""Where a card is written: an entry of a YAML list, or a row of a CSV file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from deckgen import limits
from deckgen.edit.csv_editor import CsvEditor
from deckgen.edit.saved_text import cannot_edit
from deckgen.edit.yaml_editor import Route, YamlEditor
from deckgen.layout import FIELD, fields_in
from deckgen.problems import BadInput, Place, Problems, shortened
from deckgen.read.deck.cards import read_batches
from deckgen.read.entries import Batch, Entry
from deckgen.read.spreadsheet.card_list import CardTable, expected_headers, locate_cards
from deckgen.read.spreadsheet.table import ListOptions, read_list_options
from deckgen.read.yaml.loader import load_yaml
from deckgen.read.yaml.nodes import Items, Node, Section, as_list, is_blank
from deckgen.resources import Files
from deckgen.units import normal_key


@dataclass(frozen=True)
class YamlEntry:
    path: Path
    route: Route
    encoding: str | None = None
    keys: Mapping[str, str] | None = None  # a list may call a field something else, such as "Full name"

    def set(self, data: bytes, field: str, text: str) -> bytes:
        return YamlEditor(data, self.path, self.encoding).set((*self.route, self._key(field)), text)

    def add_after(self, data: bytes, fields: Mapping[str, str]) -> bytes:
        card = {self._key(field): text for field, text in fields.items()}
        return YamlEditor(data, self.path, self.encoding).insert(self.route[:-1], self._index + 1, card)

    def remove(self, data: bytes) -> bytes:
        return YamlEditor(data, self.path, self.encoding).remove(self.route[:-1], self._index)

    def _key(self, field: str) -> str:
        return (self.keys or {}).get(field, field)

    @property
    def _index(self) -> int:
        if not isinstance(index := self.route[-1], int):  # a lone card, written with no dash
            raise cannot_edit(self.path)
        return index


@dataclass(frozen=True)
class CsvRow:
    path: Path
    row: int
    options: ListOptions

    def set(self, data: bytes, field: str, text: str) -> bytes:
        editor, columns = self._with_columns(data, [field])
        return editor.set(self.row, columns[field], text)

    def add_after(self, data: bytes, fields: Mapping[str, str]) -> bytes:
        editor, columns = self._with_columns(data, list(fields))
        return editor.insert_row(self.row, {columns[field]: text for field, text in fields.items()})

    def remove(self, data: bytes) -> bytes:
        return self._opened(data)[0].remove_row(self.row)

    def _opened(self, data: bytes) -> tuple[CsvEditor, CardTable]:
        editor = CsvEditor(data, self.path, self.options.encoding, expected_headers(self.options.columns))
        return editor, locate_cards(editor.rows, self.options, Place(self.path, 1), Problems())

    def _with_columns(self, data: bytes, fields: list[str]) -> tuple[CsvEditor, dict[str, int]]:
        editor, table = self._opened(data)
        for field in [field for field in fields if field not in table.columns.fields]:
            if table.header is None:
                hint = f'give it one under "columns:" in the deck file, such as "{field}: 5"'
                raise BadInput("missing-column", f"{self.path.name} has no header, and no column for the {field}", hint)
            name = field if "".join(table.header.cells).islower() else field.capitalize()
            editor, table = self._opened(editor.add_column(table.header.number, name.replace("_", " ")))
            if field not in table.columns.fields:
                raise cannot_edit(self.path)
        return editor, table.columns.fields


class WrittenCards:
    """A deck's cards as the user wrote them, in the deck's order and before the game fills in the rest."""

    def __init__(self, path: Path, files: Files) -> None:
        """`path` is the file that has the `cards` key."""
        self._path, self._files = path, files
        top = load_yaml(path, files, Problems(), Place(path))
        if not isinstance(top, Section) or "cards" not in top.nodes:
            raise cannot_edit(path)
        self._nodes, self._routes = as_list(top.nodes["cards"]), _routes(top.nodes["cards"], ("cards",))
        self._batches = read_batches(self._nodes, files, Problems())
        self._positions = [(at, row) for at, batch in enumerate(self._batches) for row in range(len(batch.entries))]
        self.fields = [_as_written(batch, entry) for batch in self._batches for entry in batch.entries]

    def shared(self, index: int) -> dict[str, str]:
        """What this card's list gives to the rows that do not say."""
        return _fixed_keys(self._batches[self._positions[index][0]])

    def check_settable(self, index: int, field: str) -> None:
        """Refuses a field that is built from its own column, as in `name: Dr $name`: the page shows the result."""
        batch = self._batches[self._positions[index][0]]
        template = batch.shared.get(field)
        if template and field in (self.field_for(index, name) for name in fields_in(template.text)):
            message = f'"{field}: {shortened(template.text)}" at {template.place} makes the {field} of this card'
            raise BadInput("read-only", message, "change that line, or the card's row in the list")

    def field_for(self, index: int, name: str) -> str:
        """A layout may know a column by its own header, such as $photo."""
        return self._batches[self._positions[index][0]].renamed.get(name, name)

    def in_deck_file(self, index: int) -> YamlEntry:
        """The card itself, or else the entry that names its list."""
        return YamlEntry(self._path, self._routes[self._positions[index][0]])

    def end_of_list(self, index: int) -> int:
        """The position after the last card of this card's list."""
        at, row = self._positions[index]
        return index - row + len(self._batches[at].entries)

    def source(self, index: int) -> YamlEntry | CsvRow:
        at, row = self._positions[index]
        batch, node = self._batches[at], self._nodes[at]
        if batch.named_at is None or not isinstance(node, Section):
            return self.in_deck_file(index)
        options, place = read_list_options(node, Problems()), batch.entries[row].place
        if batch.columns:
            return CsvRow(place.file, place.line or 0, options)
        return self._in_yaml_list(YamlEntry(place.file, (), options.encoding), batch, row)

    def _in_yaml_list(self, file: YamlEntry, batch: Batch, row: int) -> YamlEntry:
        top = YamlEditor(self._files.read(file.path, limits.TEXT_FILE_BYTES), file.path, file.encoding).top
        route: Route = ()
        if isinstance(top, Section):
            route = ("cards" if "cards" in top.nodes else next(iter(top.nodes)),)
            top = top.nodes[str(route[0])]
        assert top is not None
        keys = {field: normal_key(key.text) for field, key in batch.keys if key.place.file == file.path}
        return replace(file, route=_routes(top, route)[row], keys=keys)


def _as_written(batch: Batch, entry: Entry) -> dict[str, str]:
    """Values that are filled in from other fields are left out, since an edit to those changes them too."""
    own = entry.cells if batch.named_at else entry.values
    return _fixed_keys(batch) | {name: value.text.strip() for name, value in own.items() if value.text.strip()}


def _fixed_keys(batch: Batch) -> dict[str, str]:
    return {name: value.text for name, value in batch.shared.items() if value.text and not FIELD.search(value.text)}


def _routes(node: Node, route: Route) -> list[Route]:
    """To each entry that `as_list` gives."""
    if not isinstance(node, Items):
        return [route]
    return [(*route, index) for index, item in enumerate(node.nodes) if not is_blank(item)]
