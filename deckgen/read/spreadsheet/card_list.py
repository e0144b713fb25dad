"""A `spreadsheet:` entry of the deck, to a card for each row."""

from contextlib import suppress
from pathlib import Path

from deckgen import limits
from deckgen.problems import BadInput, Place, Problems, Value, plural, shortened
from deckgen.read.entries import Batch, Templates, read_fields
from deckgen.read.keys import LIST_KEYS
from deckgen.read.spreadsheet.cards import (
    locate_cards,
    table_batch,
)
from deckgen.read.spreadsheet.options import UNDER_LIST, ListOptions, read_list_options
from deckgen.read.spreadsheet.table import name_rows
from deckgen.read.spreadsheet.table_file import TableFile, read_table_file
from deckgen.read.spreadsheet.yaml_list import read_yaml_list
from deckgen.read.yaml.nodes import Section, is_blank
from deckgen.resources import Files

_WORKBOOK_ENDINGS = (".xlsx", ".xls", ".ods", ".numbers")
_SAME_MOMENT_SECONDS = 60  # files copied or exported together differ by a little


def read_card_list(section: Section, files: Files, problems: Problems) -> Batch:
    own = Problems()
    options = read_list_options(section, own)
    if is_blank(section.nodes["spreadsheet"]):
        own.error("missing-file", '"spreadsheet" names no file', section.place, "write its name, such as team.xlsx")
    shared = read_fields(section, problems, tuple(LIST_KEYS))
    batch = Batch([])
    if (typed := options.spreadsheet) and not own.fail():
        place = typed.place
        try:
            path = files.find(typed.text, place.file.parent)
            is_workbook = path.suffix.lower().startswith(".xls")
            data = files.read(path, limits.WORKBOOK_UNZIPPED_BYTES if is_workbook else limits.TEXT_FILE_BYTES)
            place = Place(path, 1)
            if path.suffix.lower() in (".yaml", ".yml", ".json"):
                batch = read_yaml_list(path, data, options, own)
            else:
                table = read_table_file(path, data, options, own)
                place = table.top
                batch = _table_cards(table, options, own)
            _warn_of_newer_copy(path, typed.place, files, own)
            if not batch.entries and not own.fail():
                hint = (
                    f'the first row names the columns, and cards follow; if it is a card, add "header: no" {UNDER_LIST}'
                )
                own.error("no-cards", "this list has no cards in it", place, hint)
        except BadInput as bad:
            own.extend([bad.at(options.sheet.place if options.sheet and bad.code == "missing-sheet" else place)])
        batch.named_at = typed.place
    _add_shared(batch, shared, own)
    batch.keys += [(name, section.keys[name]) for name in shared]
    batch.whole &= not own.fail()
    problems.extend(own)
    return batch


def _add_shared(batch: Batch, shared: dict[str, Value], problems: Problems) -> None:
    """A row's own cell beats a key beside the list, unless the key is built from it, as `name: Dr $name` is."""
    templates = Templates(shared, dict.fromkeys([*batch.columns, *dict(batch.keys)]), batch.renamed)
    if batch.entries and not templates.check("this list", problems):
        batch.entries.clear()
    batch.shared = shared
    batch.in_templates = set().union(*templates.uses.values())
    for entry in batch.entries:
        entry.cells = {name: value for name, value in entry.values.items() if value.text}
        if shared:
            entry.shared = templates.fill(entry.cells, problems)
            own = {name: value for name, value in entry.cells.items() if name not in templates.uses.get(name, ())}
            entry.values = entry.shared | own
    for name, uses in templates.uses.items():
        bare = [one for one in batch.entries if uses and name not in one.cells and one.cells.keys().isdisjoint(uses)]
        if bare and shared.keys().isdisjoint(uses) and (text := bare[0].values[name].text):
            message = f'with no {uses[0]}, the {name} of {plural(len(bare), "card")} is just "{shortened(text)}"'
            problems.note(
                "empty-field", message, bare[0].place, f"fill in the {uses[0]}, or give the row its own {name}"
            )


def _warn_of_newer_copy(path: Path, place: Place, files: Files, problems: Problems) -> None:
    """A spreadsheet program likes to save a CSV file's edits as a workbook beside it."""
    for ending in _WORKBOOK_ENDINGS if path.suffix.lower() != ".xlsx" else ():
        copy = path.with_suffix(ending)
        files.used.add(copy)
        with suppress(OSError):
            if copy.stat().st_mtime > path.stat().st_mtime + _SAME_MOMENT_SECONDS:
                message = f"{copy.name} is newer than {path.name}, which is the one being printed"
                fix = f'write "spreadsheet: {copy.name}" here' if ending == ".xlsx" else f"export it as {path.name}"
                problems.warning("newer-copy", message, place, f"if your edits are in {copy.name}, {fix}")


def _table_cards(file: TableFile, options: ListOptions, problems: Problems) -> Batch:
    if not options.header and not options.columns:
        hint = f'add a line such as "columns: {{name: 1, text: 2}}" {UNDER_LIST}'
        raise BadInput("missing-column", "with no header row, the deck must say what each column holds", hint)
    if not file.rows:
        return Batch([])
    table = locate_cards(file.rows, options, file.top, problems)
    if numbers := [row.number for row in table.rows if row.number in file.hidden]:
        message = f"printing {name_rows(numbers)} too, though hidden or filtered out in the workbook"
        hint = "unhide them; to leave a card out, delete its row or give it a count of 0"
        problems.warning("hidden-rows", message, file.top.at_line(numbers[0]), hint)
    return table_batch(table, file.doubts, file.top, file.is_csv)
