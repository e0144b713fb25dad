"""The deck's tokens, which are listed as its cards are."""

from pathlib import Path

from deckgen import limits
from deckgen.layout import Layout
from deckgen.model import Token
from deckgen.problems import BadInput, Problems
from deckgen.read.deck.batches import read_batches
from deckgen.read.deck.field_use import warn_of_unused
from deckgen.read.deck.list_columns import keep_own_fields, report_unused_columns, say_which_columns
from deckgen.read.entries import Batch, Entry
from deckgen.read.keys import TOKEN_KEYS
from deckgen.read.layouts.finder import Layouts
from deckgen.read.spreadsheet.options import UNDER_LIST
from deckgen.read.yaml.forms import read_keys
from deckgen.read.yaml.nodes import Node, Section
from deckgen.resources import Files

_USUAL_DIAMETER = 19.0
_SETTINGS = ("count", "size", "layout")


def read_tokens(nodes: list[Node], deck: Path, layouts: Layouts, files: Files, problems: Problems) -> tuple[Token, ...]:
    try:
        batches = read_batches(nodes, files, problems, "token", "- {value: 1, colour: white, count: 50}")
    except BadInput as bad:
        problems.extend([bad.at(nodes[0].place)])
        return ()
    tokens, total = [], 0
    for batch in batches:
        own = [_layout(entry, deck, layouts) for entry in batch.entries]
        printed = {name for layout in own for name in layout.fields}
        keep_own_fields(batch, printed)
        if own and layouts.broken.isdisjoint(own):
            _report_fields(batch, printed, problems)
        for entry, layout in zip(batch.entries, own, strict=True):
            tokens.append(_token(entry, layout, batch, problems))
            total += tokens[-1].count
            if total > limits.TOKENS:
                message = f"with this token the deck passes the limit of {limits.TOKENS:,} tokens"
                problems.error("too-large", message, entry.place, "check the counts")
                return tuple(tokens[:-1])
    return tuple(tokens)


def _layout(entry: Entry, deck: Path, layouts: Layouts) -> Layout:
    named = entry.values.get("layout")
    return layouts.named(named) if named and named.text else layouts.default("token", deck)


def _token(entry: Entry, layout: Layout, batch: Batch, problems: Problems) -> Token:
    typed = Section(entry.place)
    for name in _SETTINGS:
        if value := entry.values.get(name):
            typed.put(name, value._replace(text=name), value)
    settings = read_keys(typed, TOKEN_KEYS, "a token", problems)
    values = {name: value for name, value in entry.values.items() if value.text and name not in _SETTINGS}
    values |= {
        header: values[name] for header, name in batch.renamed.items() if header in layout.fields and name in values
    }
    return Token(settings.get("count", 1), settings.get("size", _USUAL_DIAMETER), values, entry.place, layout)


def _report_fields(batch: Batch, printed: set[str], problems: Problems) -> None:
    used = {*printed, *TOKEN_KEYS, "name", *(name for header, name in batch.renamed.items() if header in printed)}
    used |= batch.in_templates
    say_which_columns(batch, problems)
    problems.extend(problem for name, problem in batch.doubts if name in used)
    warn_of_unused(batch.keys, used, "token", problems)
    report_unused_columns(batch, used, False, problems)
    shown = (printed - {"colour"}) & {*batch.columns, *batch.renamed, *batch.shared}
    if (header := batch.columns.get("name")) and not shown:
        message = f'these tokens will be blank: their layout does not print the column "{header.text}"'
        hint = f'to print it, add "columns: {{value: {header.text}}}" {UNDER_LIST}'
        problems.warning("unused-field", message, header.place, hint)
