"""Cards as the user wrote them, before the game's defaults and the layouts are applied."""

from dataclasses import dataclass, field

from deckgen.problems import BadInput, Place, Problem, Problems, Value, suggest
from deckgen.read.keys import LIST_KEYS
from deckgen.read.yaml.forms import TEXT
from deckgen.read.yaml.nodes import Section, as_value


@dataclass(slots=True)
class Entry:
    place: Place
    values: dict[str, Value]  # `count` among them; an empty value was written as empty


@dataclass
class Batch:
    """One card of the deck file, or all the cards of one list or `for_each`."""

    entries: list[Entry]
    keys: list[tuple[str, Value]] = field(default_factory=list)  # YAML fields, and each as it was typed
    columns: dict[str, Value] = field(default_factory=dict)  # spreadsheet headers, by the field each feeds
    renamed: dict[str, str] = field(default_factory=dict)  # the field of each header that is not its name
    guessed: list[str] = field(default_factory=list)  # the fields that were found by an English header
    translated: list[str] = field(default_factory=list)  # and by one in another language
    doubts: list[tuple[str, Problem]] = field(default_factory=list)  # to report if that field is printed
    shared: dict[str, Value] = field(default_factory=dict)  # what a list gives to the rows that do not say
    named_at: Place | None = None  # a list's line in the deck file
    from_for_each: bool = False
    whole: bool = True


def read_fields(section: Section, problems: Problems, skip: tuple[str, ...] = ()) -> dict[str, Value]:
    values = {}
    for name, node in section.nodes.items():
        if name not in skip:
            try:
                key = section.keys[name].text
                values[name] = Value(TEXT.read(as_value(node, key), key), node.place)
            except BadInput as bad:
                if (near := suggest(name, LIST_KEYS)).startswith("did you") and name not in LIST_KEYS:
                    bad.hint = near
                problems.extend([bad.at(node.place)])
    return values
