"""What a `spreadsheet:` entry says about its file."""

from collections.abc import Mapping
from typing import NamedTuple

from deckgen.problems import Problems, Value
from deckgen.read.keys import LIST_KEYS
from deckgen.read.yaml.forms import read_keys
from deckgen.read.yaml.nodes import Section

UNDER_LIST = 'under "spreadsheet:" in the deck file'  # where a hint says to put one of these


class ListOptions(NamedTuple):
    """The keys of LIST_KEYS, with their defaults."""

    spreadsheet: Value | None = None
    columns: Mapping[str, Value] = {}
    sheet: Value | None = None
    encoding: str | None = None
    header: bool = True


def read_list_options(entry: Section, problems: Problems) -> ListOptions:
    values = read_keys(entry.only(LIST_KEYS), LIST_KEYS, "a card list", problems)
    if "encoding" in values:
        values["encoding"] = values["encoding"].text.strip()
    return ListOptions(**values)
