"""A card list that is a YAML or JSON file. Its keys are read as a table's headers are."""

from pathlib import Path

from deckgen.problems import BadInput, Problems, Value
from deckgen.read.encoding import decode, report_doubts
from deckgen.read.entries import Batch, Entry, read_fields
from deckgen.read.spreadsheet.cards import (
    cell_text,
    empty_batch,
    markup_doubt,
)
from deckgen.read.spreadsheet.columns import map_columns
from deckgen.read.spreadsheet.options import ListOptions
from deckgen.read.spreadsheet.table_file import SET_ENCODING
from deckgen.read.yaml.loader import parse_yaml
from deckgen.read.yaml.nodes import Items, Section, as_list, as_section, is_blank


def read_yaml_list(path: Path, data: bytes, options: ListOptions, problems: Problems) -> Batch:
    decoded = decode(data, options.encoding)
    report_doubts(decoded, path, SET_ENCODING, problems)
    top = parse_yaml(decoded.text, path, problems)
    if isinstance(top, Section):
        top = top.nodes.get("cards", next(iter(top.nodes.values())) if len(top.nodes) == 1 else top)
    if top is None or is_blank(top):
        return Batch([])
    if not isinstance(top, Items):
        raise BadInput("wrong-shape", "this file is not a list of cards", 'start each card with a dash: "- name: Ana"')

    sections = []
    for node in as_list(top):
        try:
            sections.append(as_section(node, "this card", "- {name: Round one, count: 2}"))
        except BadInput as bad:
            problems.extend([bad.at(node.place)])
    keys: dict[str, Value] = {}
    for section in sections:
        keys |= {name: key for name, key in section.keys.items() if name not in keys}
    names, headers = list(keys), list(keys.values())
    written = [read_fields(section, problems) for section in sections]

    def cells_of(column: int) -> list[str]:
        return [card[names[column]].text for card in written if names[column] in card]

    columns = map_columns([key.text for key in headers], cells_of, options.columns, top.place, problems)
    feeds: dict[str, list[str]] = {}
    for field, index in columns.fields.items():
        feeds.setdefault(names[index], []).append(field)

    batch = empty_batch(columns)
    batch.keys = [(field, headers[index]) for field, index in columns.fields.items()]
    for section, card in zip(sections, written, strict=True):
        typed = {field: value for name, value in card.items() for field in feeds.get(name, ())}
        batch.doubts += [(field, doubt) for field, value in typed.items() if (doubt := markup_doubt(*value))]
        values = {field: Value(cell_text(value.text), value.place) for field, value in typed.items()}
        batch.entries.append(Entry(section.place, values))
    return batch
