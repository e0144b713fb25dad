"""A `spreadsheet:` entry of the deck, to a card for each row."""

import csv
import io

from deckgen import limits
from deckgen.layout import normal_key
from deckgen.problems import BadInput, Place, Problems, Value
from deckgen.read.entries import Batch, Entry, read_fields
from deckgen.read.keys import LIST_KEYS
from deckgen.read.nodes import Section
from deckgen.resources import Files


def read_card_list(section: Section, files: Files, problems: Problems) -> Batch:
    typed = LIST_KEYS["spreadsheet"].form.read(section.nodes["spreadsheet"], "spreadsheet")
    try:
        path = files.find(typed.text, typed.place.file.parent)
        rows = list(csv.reader(io.StringIO(files.read(path, limits.TEXT_FILE_BYTES).decode("utf-8-sig"), newline="")))
    except BadInput as bad:
        problems.extend([bad.at(typed.place)])
        return Batch([], whole=False)
    chosen = LIST_KEYS["columns"].form.read(section.nodes["columns"], "columns") if "columns" in section.nodes else {}
    renamed = {normal_key(value.text): name for name, value in chosen.items()}
    names = [renamed.get(normal_key(header), normal_key(header)) for header in rows[0]]
    shared = read_fields(section, problems, tuple(LIST_KEYS))
    entries = []
    for number, row in enumerate(rows[1:], 2):
        place = Place(path, number)
        entries.append(Entry(place, shared | {n: Value(c, place) for n, c in zip(names, row, strict=False) if c}))
    return Batch(entries, named_at=typed.place)
