"""Key tables, and the types of their values. A table gives both validation and a JSON Schema."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from deckgen import limits
from deckgen.model import FORMAT
from deckgen.problems import BadInput, Problems, shortened, suggest
from deckgen.read.yaml.nodes import Items, Node, Section, as_list, as_section, as_value, is_blank
from deckgen.units import Size, parse_choice, parse_length, parse_number, parse_size, parse_yes_no
from deckgen.units import parse_count as parse_count
from deckgen.units import parse_whole as parse_whole

Schema = dict[str, Any]

# Editors' YAML readers turn some text into numbers and booleans; deckgen keeps all of it as typed.
SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}


class Form(NamedTuple):
    read: Callable[[Node, str], Any]  # from the node and its key; raises BadInput
    schema: Schema


class Key(NamedTuple):
    form: Form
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
            try:
                found[name] = table[name].form.read(node, key.text)
            except BadInput as bad:
                problems.extend([bad.at(node.place)])
    return found


def scalar(parse: Callable[[str], Any], schema: Schema = SCALAR) -> Form:
    return Form(lambda node, key: parse(as_value(node, key).text.strip()), schema)


def offering(*choices: str) -> Schema:
    """Free text, with some choices for an editor to complete."""
    return {"anyOf": [{"enum": list(choices)}, SCALAR]}


def choice(*choices: str) -> Form:
    return scalar(lambda text: parse_choice(text, choices), {"enum": list(choices)})


def whole(low: int, high: int) -> Form:
    return scalar(lambda text: parse_whole(text, low, high), {"type": "integer", "minimum": low, "maximum": high})


def length(low: float, high: float) -> Form:
    def parse(text: str) -> float:
        millimetres = parse_length(text)
        if not low <= millimetres <= high:
            raise BadInput("bad-length", f'"{text}" will not do here', f"give a length from {low:g}mm to {high:g}mm")
        return millimetres

    return scalar(parse, {"type": ["string", "number"]})


def per_cent(low: int, high: int) -> Form:
    return scalar(lambda text: round(parse_number(text, "%", low, high)), {"type": ["string", "number"]})


def size(named: dict[str, Size]) -> Form:
    return scalar(lambda text: parse_size(text, named), offering(*named))


def several(form: Form, example: str, count: int | None = None) -> Form:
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
        return tuple(form.read(part, key) for part in parts)

    sized = {"minItems": count, "maxItems": count} if count else {}
    return Form(read, {"anyOf": [{"type": "array", "items": form.schema, **sized}, SCALAR]})


def named(form: Form, example: str) -> Form:
    """Values under names of the user's choosing."""

    def read(node: Node, key: str) -> dict[str, Any]:
        found = as_section(node, f'"{key}"', example)
        return {
            name: form.read(item, found.keys[name].text) for name, item in found.nodes.items() if not is_blank(item)
        }

    return Form(read, {"type": ["object", "null"], "additionalProperties": form.schema})


def section(table: Mapping[str, Key], example: str, others: Schema | bool = False) -> Form:
    """Keys of its own, which the caller reads with `read_keys`."""
    return Form(lambda node, key: as_section(node, f'"{key}"', example), table_schema(table, others))


def unread(schema: Schema) -> Form:
    """The node as it is, for the caller to read."""
    return Form(lambda node, key: node, schema)


def list_of(schema: Schema) -> Form:
    """Entries that the caller reads one by one."""
    return Form(lambda node, key: as_list(node), {"type": ["array", "null"], "items": schema})


def table_schema(table: Mapping[str, Key], others: Schema | bool = False) -> Schema:
    properties = {name: {"description": key.about, **key.form.schema} for name, key in table.items()}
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


def _printable(text: str) -> str:
    if len(text) > limits.FIELD_CHARACTERS:
        message = f"this text has {len(text):,} characters, over the limit of {limits.FIELD_CHARACTERS:,}"
        raise BadInput("too-large", message, "shorten it, or look for a missing closing quote")
    return text


TEXT = scalar(_printable)
VALUE = Form(as_value, SCALAR)  # text that keeps its place, as a path must
VALUES = Form(
    lambda node, key: tuple(as_value(item, key) for item in as_list(node)),
    {"anyOf": [{"type": "array", "items": SCALAR}, SCALAR]},
)
YES_NO = scalar(parse_yes_no, {"enum": ["yes", "no", True, False]})
FORMAT_NUMBER = scalar(_parse_format, {"type": "integer", "minimum": 1, "maximum": FORMAT})
