"""An `only_if`, `unless` or `where`: field names, fields with the values wanted, or a list of both."""

from deckgen.conditions import Condition, comparable
from deckgen.problems import BadInput, Value
from deckgen.read.yaml.forms import SCALAR, VALUES, Form
from deckgen.read.yaml.nodes import Items, Node, Section, as_list, as_value
from deckgen.units import normal_key


def read_conditions(node: Node, key: str) -> tuple[Condition, ...]:
    """Raises BadInput."""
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
    node = section.nodes[name]
    values = node.nodes if isinstance(node, Items) else [node]
    if not values or not all(isinstance(value, Value) for value in values):
        hint = f"list the values that count, as in {key}: {{{name}: [1, 2, 3]}}"
        raise BadInput("wrong-shape", f'"{section.keys[name].text}" needs a value to test for, or a list of them', hint)
    return {comparable(value.text): value for value in values if isinstance(value, Value)}


_ONE = {"anyOf": [SCALAR, {"type": "object", "additionalProperties": VALUES.schema}]}
CONDITIONS = Form(read_conditions, {"anyOf": [_ONE, {"type": "array", "items": _ONE}]})
FIELD_NAMES = Form(
    lambda node, key: tuple(name.text for value in VALUES.read(node, key) for name in _fields(value)), VALUES.schema
)
