"""Cards as the user wrote them, before the game's defaults and the layouts are applied."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import product

from deckgen.base import limits
from deckgen.base.problems import BadInput, Place, Problem, Problems, Value, YamlPath, listed, shortened, suggest
from deckgen.base.units import normal_key
from deckgen.model.deck import NO_ADDRESS, Address, CardList
from deckgen.model.layout import FIELD, fields_in
from deckgen.read.keys import LIST_KEYS
from deckgen.read.value_types import read_text
from deckgen.read.yaml.nodes import Node, Section, as_section, as_value, items_of

_FILE_FIELDS = ("picture", "back", "layout")
_NO_FILE_NAME = re.compile(r"(?:.*[/\\])?(?:\.\w+)?")

_FOR_EACH_EXAMPLE = "for_each: {suit: [hearts, spades], rank: [A, 2, 3]}"
_MEANT_AS_SEVERAL = re.compile(r",|^\d+ *(?:-|–|\.\.|to) *\d+$")


@dataclass(slots=True)
class Entry:
    place: Place
    values: dict[str, Value]  # `count` among them; an empty value was written as empty
    cells: dict[str, Value] = field(default_factory=dict)  # in a list: the row's own values
    shared: dict[str, Value] = field(default_factory=dict)  # and the keys beside the list, filled in for this row
    item: YamlPath | None = None  # in a YAML list: the path to it
    address: Address = NO_ADDRESS

    def filled(self, name: str) -> Value | None:
        value = self.values.get(name)
        return value if value and value.text else None


@dataclass(slots=True)
class Batch:
    """One card of the deck file, or all the cards of one list or `for_each`."""

    entries: list[Entry] = field(default_factory=list)
    keys: list[tuple[str, Value]] = field(default_factory=list)  # YAML fields, and each as it was typed
    columns: dict[str, Value] = field(default_factory=dict)  # spreadsheet headers, by the field each feeds
    column_numbers: dict[str, int] = field(default_factory=dict)  # by field, from 0
    hidden_columns: Collection[int] = ()  # in a workbook
    header_row: int | None = None
    renamed: dict[str, str] = field(default_factory=dict)  # the field of each header that is not its name
    guessed: list[str] = field(default_factory=list)  # the fields that were found by an English header
    translated: list[str] = field(default_factory=list)  # and by one in another language
    cell_problems: list[tuple[str, Problem]] = field(default_factory=list)  # to report if that field is printed
    shared: dict[str, Value] = field(default_factory=dict)  # what a list gives to the rows that do not say
    in_templates: set[str] = field(default_factory=set)  # the fields that other keys use as `$field`
    named_at: Place | None = None  # a list's line in the deck file
    encoding: str | None = None  # as the deck declares it
    chosen_headers: Collection[str] = ()  # those that the deck names under `columns`
    card_list: CardList | None = None  # once it has its addresses
    from_for_each: bool = False
    complete: bool = True  # false when an error may have lost cards

    def set_addresses(self, path: YamlPath) -> None:
        """`path` leads to this batch in the deck file. Call it before the game changes any value."""
        card_list = None
        if self.named_at:
            keys = {name: normal_key(key.text) for name, key in self.keys if key.place.file != self.named_at.file}
            card_list = CardList(
                keys,
                self.column_numbers,
                self.header_row,
                self.chosen_headers,
                self.encoding,
                self.renamed,
                self.shared,
            )
        self.card_list = card_list
        fixed = card_list.fixed_fields if card_list else {}
        for entry in self.entries:
            own = entry.cells if card_list else entry.values
            fields = fixed | {name: text for name, value in own.items() if (text := value.text.strip())}
            entry.address = Address(path, fields, card_list, entry.item)


def read_fields(section: Section, problems: Problems, skip: tuple[str, ...] = ()) -> dict[str, Value]:
    values = {}
    for name, node in section.nodes.items():
        if name not in skip:
            try:
                values[name] = read_text(node, section.keys[name].text)
            except BadInput as bad:
                if name not in LIST_KEYS:
                    bad.hint = suggest(name, LIST_KEYS, otherwise=bad.hint)
                problems.add(bad.at(node.place))
    return values


class Templates:
    """The keys beside a list or a `for_each`, whose `$fields` are filled in from each row."""

    def __init__(self, keys: Mapping[str, Value], columns: Collection[str], renamed: Mapping[str, str]) -> None:
        """`renamed` gives the field of each header that is not its name."""
        self._keys = keys
        self._fixed = {name: value for name, value in keys.items() if "$" not in value.text}
        self._columns = columns
        self._fields = {**renamed, **{name: name for name in columns}}
        self.uses = {name: [self._field(used) for used in fields_in(value.text)] for name, value in keys.items()}
        self._order: list[str] = []

    def check(self, source: str, problems: Problems) -> bool:
        """Reports the fields that cannot be filled in. Call it before `fill`."""
        errors = Problems()
        for name, value in self._keys.items():
            known = [*self._fields, *(other for other in self._keys if other != name)]
            for used in self.uses[name]:
                if used not in known:
                    message = f'{source} has no field "{shortened(used)}" to fill in the {name} with'
                    errors.error("unknown-field", message, value.place, f"{suggest(used, known)} (write $$ for a $)")
        # A key may use another key, unless a column has that name and the two use each other.
        waits_for = {name: (self._keys.keys() & uses) - {name} for name, uses in self.uses.items()}
        for name, others in waits_for.items():
            others -= {other for other in others if other in self._columns and name in self.uses[other]}
        try:
            order = TopologicalSorter(waits_for).static_order()
            self._order = [name for name in order if name not in self._fixed]
        except CycleError as error:
            circle = error.args[1][1:]
            message = f"the {listed(circle)} are filled in from each other"
            errors.error("unknown-field", message, self._keys[circle[0]].place, "write one of them out")
        problems.extend(errors)
        return not errors

    def fill(self, row: Mapping[str, Value], problems: Problems) -> dict[str, Value]:
        filled = dict(self._fixed)
        for name in self._order:
            filled[name] = self._filled(name, {**filled, **row}, problems)
        return {name: filled[name] for name in self._keys}

    def _field(self, name: str) -> str:
        return self._fields.get(name, name)

    def _filled(self, name: str, values: Mapping[str, Value], problems: Problems) -> Value:
        template = self._keys[name]

        def replacement(match: re.Match[str]) -> str:
            if match[0] == "$$":
                return "$"
            value = values.get(self._field(normal_key(match[1] or match[2])))
            return value.text if value else ""

        text, place = FIELD.sub(replacement, template.text).strip(), template.place
        # As in a layout, a path is relative to the file that holds its beginning.
        start = FIELD.match(template.text)
        first = values.get(self.uses[name][0]) if start and start[0] != "$$" else None
        if first and first.place.file != place.file:
            place = first.place
        if name in _FILE_FIELDS and _NO_FILE_NAME.fullmatch(text):
            return Value("", place)  # an empty cell leaves "photos/.jpg"
        try:
            return read_text(Value(text, place), name)
        except BadInput as bad:
            problems.add(bad.at(place))
            return Value("", place)


def read_for_each(section: Section, problems: Problems) -> Batch:
    """The first field changes slowest, so cards come in the order that the lists read. Raises BadInput."""
    if "spreadsheet" in section.nodes:
        raise BadInput("wrong-shape", '"for_each" cannot go with "spreadsheet"', "give each an entry of its own")
    lists = as_section(section.nodes["for_each"], '"for_each"', _FOR_EACH_EXAMPLE)
    choices = {name: _choices(item, lists.keys[name].text, problems) for name, item in lists.nodes.items()}
    if not choices:
        raise BadInput("wrong-shape", '"for_each" names no fields', f"write it like {_FOR_EACH_EXAMPLE}")
    total = math.prod(map(len, choices.values()))
    if total > limits.CARDS:
        message = f'this "for_each" makes {total:,} cards, over the limit of {limits.CARDS:,}'
        raise BadInput("too-large", message, "list fewer values")

    keys = read_fields(section, problems, ("for_each",))
    templates = Templates(keys, choices, {})
    if not templates.check('this "for_each"', problems):
        return Batch(complete=False)
    batch = Batch(keys=[*((name, section.keys[name]) for name in keys), *lists.keys.items()], from_for_each=True)
    batch.in_templates = set().union(*templates.uses.values())
    for combination in product(*choices.values()):
        chosen = dict(zip(choices, combination, strict=True))
        batch.entries.append(Entry(section.place, chosen | templates.fill(chosen, problems)))
    return batch


def _choices(node: Node, key: str, problems: Problems) -> list[Value]:
    values = [as_value(item, key) for item in items_of(node)]
    if not any(value.text.strip() for value in values):
        message = f'"{key}" has no values, so there would be no cards'
        raise BadInput("wrong-shape", message, f"write it like {_FOR_EACH_EXAMPLE}")
    if len(values) == 1 and _MEANT_AS_SEVERAL.search(values[0].text):
        message = f'"{shortened(values[0].text)}" is one value, so it makes one card'
        hint = f"list each value in square brackets: {key}: [1, 2, 3]"
        problems.warning("yaml-slip", message, node.place, hint, misprint=values[0].text)
    return [read_text(value, key) for value in values]
