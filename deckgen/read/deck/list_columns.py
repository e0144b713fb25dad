"""What became of a list's columns, once the layouts of its cards are known."""

from collections.abc import Collection

from deckgen.problems import Problems, Value, shortened
from deckgen.read.entries import Batch
from deckgen.read.spreadsheet.columns import are_whole_numbers
from deckgen.read.spreadsheet.headers import bare, translated_field
from deckgen.read.spreadsheet.options import UNDER_LIST

_NUMBERING = ("no", "no.", "nr", "nr.", "#", "n°", "nº", "lp", "lp.", "index", "row")
_MOST_COPIES = 100  # that a column is suspected of holding


def keep_own_fields(batch: Batch, fields: Collection[str]) -> None:
    """A header in another language stays the user's own field where their layout uses it, as in `$anzahl`."""
    for header, name in list(batch.renamed.items()):
        if name in batch.translated and header in fields:
            del batch.renamed[header]
            batch.translated.remove(name)
            key = batch.columns.get(name) or next(key for field, key in batch.keys if field == name)
            if batch.columns:
                batch.columns[header] = batch.columns.pop(name)
            batch.keys = [(header if typed is key else field, typed) for field, typed in batch.keys]
            batch.doubts = [(header if field == name else field, doubt) for field, doubt in batch.doubts]
            batch.in_templates = {header if field == name else field for field in batch.in_templates}
            for entry in batch.entries:
                entry.values.pop(name, None)
                if name in entry.cells:
                    entry.values[header] = entry.cells[name]
                if name in entry.shared:
                    entry.values[name] = entry.shared[name]


def say_which_columns(batch: Batch, problems: Problems) -> None:
    headers = batch.columns or dict(reversed(batch.keys))
    guessed = [name for name in batch.guessed if name in batch.renamed.values() or name == "count"] + batch.translated
    if guessed:
        readings = ", ".join(f'"{headers[name].text}" as the {name}' for name in guessed)
        hint = f'to choose otherwise, add a line such as "columns: {{{guessed[0]}: Another column}}" {UNDER_LIST}'
        problems.note("columns-used", f"reading the column {readings}", headers[guessed[0]].place, hint)


def report_unused_columns(batch: Batch, used: Collection[str], lacks_names: bool, problems: Problems) -> None:
    unused = {name: header for name, header in batch.columns.items() if name not in used}
    if lacks_names and "name" in batch.columns:
        message = f'no card in this list has a name: the column "{shortened(batch.columns["name"].text)}" is empty'
        problems.warning("nameless-cards", message, batch.columns["name"].place, "fill it in, or delete it")
    if not unused:
        return
    first = next(iter(unused.values()))
    names = ", ".join(f'"{shortened(header.text)}"' for header in list(unused.values())[:20])
    message = f"nothing prints the column{'s' * (len(unused) > 1)} {names}{' and more' * (len(unused) > 20)}"
    free = [name for name in ("name", "text", "role", "picture") if name in used and name not in batch.columns]
    # With several, pairing one with a field would be a guess that the user might copy.
    example = shortened(first.text) if len(unused) == 1 else "Its header"
    hint = f'to print one, say which field it is with a line such as "columns: {{{(free or ["text"])[0]}: {example}}}"'
    hint += f" {UNDER_LIST}"
    given = {*batch.columns, *dict(batch.keys)}
    if not given.intersection(used) - {"id", "count", "back"}:
        hint += '; if this row is itself a card, add "header: no" and give the columns by number'
        problems.error("missing-column", f"{message}, so these cards would be blank", first.place, hint)
        return

    slips = {name: near for name in unused if (near := _misspelt(name, used, batch))}
    for name, near in slips.items():
        slip = f'nothing uses the column "{shortened(unused[name].text)}"'
        problems.warning("unused-field", slip, unused[name].place, f'did you mean "{near}"?')
    counts = [header for name, header in unused.items() if _could_be_counts(name, batch)]
    if counts and batch.whole and "count" not in {*given, *slips.values()}:
        _warn_of_counts(counts[0], problems)
    if lacks_names and "name" not in {*given, *slips.values()}:
        problems.warning("nameless-cards", f"no card in this list has a name, and {message}", first.place, hint)
    else:
        problems.note("unused-columns", message, first.place, hint)


def _warn_of_counts(header: Value, problems: Problems) -> None:
    typed = shortened(header.text)
    message = f'each card is printed once, though the unused column "{typed}" looks like numbers of copies'
    hint = f'if it is, add "columns: {{count: {typed}}}" {UNDER_LIST}; if not, add "count: 1" there'
    problems.warning("unused-count", message, header.place, hint)


def _could_be_counts(name: str, batch: Batch) -> bool:
    texts = [entry.values[name].text for entry in batch.entries if name in entry.values]
    if texts and translated_field(bare(batch.columns[name].text)) == "count":  # with a slip in one of its cells
        return True
    if name in _NUMBERING or not are_whole_numbers(texts):
        return False
    numbers = {float(text.replace(",", ".")) for text in texts}
    return max(numbers) <= _MOST_COPIES and numbers != {1}


def _misspelt(name: str, used: Collection[str], batch: Batch) -> str | None:
    """The missing field that `name` is with two letters swapped, or with one dropped."""
    for field in used:
        if field not in batch.columns and len(field) > 3:
            dropped = (field[:index] + field[index + 1 :] for index in range(1, len(field)))
            if (name[:1] == field[0] and sorted(name) == sorted(field)) or name in dropped:
                return field
    return None
