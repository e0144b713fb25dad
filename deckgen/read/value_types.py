"""Key tables, and the types of their values. A table gives both validation and a JSON Schema."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from deckgen.base import limits
from deckgen.base.problems import BadInput, Problems, Value, shortened, suggest
from deckgen.base.units import (
    CARD_SIZES,
    Size,
    is_one_measure,
    normal_key,
    parse_choice,
    parse_length,
    parse_number,
    parse_size,
    parse_whole,
    parse_yes_no,
)
from deckgen.model.conditions import Condition, comparable
from deckgen.model.deck import FORMAT
from deckgen.read.yaml.nodes import Items, Node, Section, as_list, as_section, as_value, is_blank, items_of

Schema = dict[str, Any]

# Editors' YAML readers turn some text into numbers and booleans; deckgen keeps all of it as typed.
SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}


class ValueType(NamedTuple):
    read: Callable[[Node, str], Any]  # from the node and its key; raises BadInput
    schema: Schema


class Key(NamedTuple):
    type: ValueType
    about: str


def read_keys(
    section: Section, table: Mapping[str, Key], what: str, problems: Problems, noun: str = "key", blanks: bool = False
) -> dict[str, Any]:
    """The valid values of `section`; the others are reported. Blank ones are left out, unless `blanks` is set."""
    found = {}
    for name, node in section.nodes.items():
        key = section.keys[name]
        if name not in table:
            message = f'{what} has no {noun} called "{shortened(key.text)}"'
            problems.error("unknown-key", message, key.place, suggest(name, table))
        elif blanks or not is_blank(node):
            with problems.catching(node.place):
                found[name] = table[name].type.read(node, key.text)
    return found


def scalar(parse: Callable[[str], Any], schema: Schema = SCALAR) -> ValueType:
    return ValueType(lambda node, key: parse(as_value(node, key).text.strip()), schema)


def offering(*choices: str) -> Schema:
    """Free text, with some choices for an editor to complete."""
    return {"anyOf": [{"enum": list(choices)}, SCALAR]}


def choice(*choices: str) -> ValueType:
    return scalar(lambda text: parse_choice(text, choices), {"enum": list(choices)})


def whole_number(low: int, high: int) -> ValueType:
    return scalar(lambda text: parse_whole(text, low, high), {"type": "integer", "minimum": low, "maximum": high})


def length(low: float, high: float) -> ValueType:
    def parse(text: str) -> float:
        millimetres = parse_length(text)
        if not low <= millimetres <= high:
            raise BadInput("bad-length", f'"{text}" will not do here', f"give a length from {low:g}mm to {high:g}mm")
        return millimetres

    return scalar(parse, {"type": ["string", "number"]})


def per_cent(low: int, high: int) -> ValueType:
    return scalar(lambda text: round(parse_number(text, "%", low, high)), {"type": ["string", "number"]})


def size(named: dict[str, Size]) -> ValueType:
    return scalar(lambda text: parse_size(text, named), offering(*named))


def size_or_length(low: float, high: float) -> ValueType:
    """A card size, or the one length across a circle or hexagon."""

    def read(node: Node, key: str) -> Any:
        text = as_value(node, key).text
        return length(low, high).read(node, key) if is_one_measure(text) else parse_size(text.strip(), CARD_SIZES, low)

    return ValueType(read, offering(*CARD_SIZES))


def several(item_type: ValueType, example: str, count: int | None = None) -> ValueType:
    """A list of values, or the same typed on one line."""

    def read(node: Node, key: str) -> tuple[Any, ...]:
        if isinstance(node, Items):
            parts = node.nodes
        else:
            value = as_value(node, key)
            words = re.split(r"\s*(?:[,;/×]|(?<!p)x)\s*|\s+(?=[-+\d])", value.text.strip())
            parts = [value._replace(text=word) for word in words]
        if count is not None and len(parts) != count:
            raise BadInput("wrong-shape", f'"{key}" needs {count} values, not {len(parts)}', f"write it like {example}")
        return tuple(item_type.read(part, key) for part in parts)

    sized = {"minItems": count, "maxItems": count} if count else {}
    return ValueType(read, {"anyOf": [{"type": "array", "items": item_type.schema, **sized}, SCALAR]})


def named(item_type: ValueType, example: str) -> ValueType:
    """Values under names of the user's choosing."""

    def read(node: Node, key: str) -> dict[str, Any]:
        found = as_section(node, f'"{key}"', example)
        filled = {name: item for name, item in found.nodes.items() if not is_blank(item)}
        return {name: item_type.read(item, found.keys[name].text) for name, item in filled.items()}

    return ValueType(read, {"type": ["object", "null"], "additionalProperties": item_type.schema})


def section(table: Mapping[str, Key], example: str, others: Schema | bool = False) -> ValueType:
    """Keys of its own, which the caller reads with `read_keys`."""
    return ValueType(lambda node, key: as_section(node, f'"{key}"', example), table_schema(table, others))


def unread(schema: Schema) -> ValueType:
    """The node as it is, for the caller to read."""
    return ValueType(lambda node, key: node, schema)


def list_of(schema: Schema) -> ValueType:
    """Entries that the caller reads one by one."""
    return ValueType(lambda node, key: as_list(node), {"type": ["array", "null"], "items": schema})


def table_schema(table: Mapping[str, Key], others: Schema | bool = False) -> Schema:
    properties = {name: {"description": key.about, **key.type.schema} for name, key in table.items()}
    for name in list(properties):
        for spelling in (name.replace("_", "-"), name.replace("colour", "color")):
            properties.setdefault(spelling, {**properties[name], "doNotSuggest": True})
    return {"type": ["object", "null"], "properties": properties, "additionalProperties": others}


def _parse_format(text: str) -> int:
    version = parse_whole(text, 1, 999)
    if version > FORMAT:
        message = f"this file is in format {version}, and this deckgen reads only up to format {FORMAT}"
        raise BadInput("newer-format", message, "it was written for a newer deckgen: install the latest one")
    return version


def read_text(node: Node, key: str) -> Value:
    """Text to print, without the space round it."""
    value = as_value(node, key)
    text = value.text.strip()
    if len(text) > limits.FIELD_CHARACTERS:
        message = f"this text has {len(text):,} characters, over the limit of {limits.FIELD_CHARACTERS:,}"
        raise BadInput("too-large", message, "shorten it, or look for a missing closing quote")
    return value if text == value.text else Value(text, value.place)


TEXT = ValueType(lambda node, key: read_text(node, key).text, SCALAR)
VALUE = ValueType(as_value, SCALAR)  # text that keeps its place, as a path must
VALUES = ValueType(
    lambda node, key: tuple(as_value(item, key) for item in as_list(node)),
    {"anyOf": [{"type": "array", "items": SCALAR}, SCALAR]},
)
YES_NO = scalar(parse_yes_no, {"enum": ["yes", "no", True, False]})
FORMAT_NUMBER = scalar(_parse_format, {"type": "integer", "minimum": 1, "maximum": FORMAT})


def _read_conditions(node: Node, key: str) -> tuple[Condition, ...]:
    """An `only_if`, `unless` or `where`: field names, fields with the values wanted, or a list of both."""
    conditions: list[Condition] = []
    for item in as_list(node):
        if isinstance(item, Section):
            conditions += [Condition(_field(item.keys[name]), _wanted(item, name, key)) for name in item.nodes]
        else:
            conditions += map(Condition, _fields(as_value(item, key)))
    return tuple(conditions)


def _fields(typed: Value) -> list[Value]:
    return [_field(typed._replace(text=word)) for word in typed.text.split(",")]


def _field(typed: Value) -> Value:
    return typed._replace(text=normal_key(typed.text.strip(" ${}")))


def _wanted(section: Section, name: str, key: str) -> dict[str, Value]:
    values = items_of(section.nodes[name])
    if not values or not all(isinstance(value, Value) for value in values):
        hint = f"list the values that count, as in {key}: {{{name}: [1, 2, 3]}}"
        raise BadInput("wrong-shape", f'"{section.keys[name].text}" needs a value to test for, or a list of them', hint)
    return {comparable(value.text): value for value in values if isinstance(value, Value)}


_CONDITION = {"anyOf": [SCALAR, {"type": "object", "additionalProperties": VALUES.schema}]}
CONDITIONS = ValueType(_read_conditions, {"anyOf": [_CONDITION, {"type": "array", "items": _CONDITION}]})
FIELD_NAMES = ValueType(
    lambda node, key: tuple(name.text for value in VALUES.read(node, key) for name in _fields(value)), VALUES.schema
)
