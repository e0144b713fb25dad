"""A `for_each` entry: a card for every combination of some fields' values."""

import math
import re
from itertools import product

from deckgen import limits
from deckgen.problems import BadInput, Problems, Value, shortened
from deckgen.read.entries import Batch, Entry, Templates, read_fields
from deckgen.read.yaml.forms import TEXT
from deckgen.read.yaml.nodes import Items, Node, Section, as_section, as_value

_EXAMPLE = "for_each: {suit: [hearts, spades], rank: [A, 2, 3]}"
_MEANT_AS_SEVERAL = re.compile(r",|^\d+ *(?:-|–|\.\.|to) *\d+$")


def has_for_each(section: Section) -> bool:
    """Plain text under that key is a field of the user's own."""
    return isinstance(section.nodes.get("for_each"), Section | Items)


def read_for_each(section: Section, problems: Problems) -> Batch:
    """The first field changes slowest, so cards come in the order that the lists read."""
    node = section.nodes["for_each"]
    try:
        if "spreadsheet" in section.nodes:
            raise BadInput("wrong-shape", '"for_each" cannot go with "spreadsheet"', "give each an entry of its own")
        lists = as_section(node, '"for_each"', _EXAMPLE)
        choices = {name: _choices(item, lists.keys[name].text, problems) for name, item in lists.nodes.items()}
        if not choices:
            raise BadInput("wrong-shape", '"for_each" names no fields', f"write it like {_EXAMPLE}")
        if (total := math.prod(map(len, choices.values()))) > limits.CARDS:
            message = f'this "for_each" makes {total:,} cards, over the limit of {limits.CARDS:,}'
            raise BadInput("too-large", message, "list fewer values")
    except BadInput as bad:
        problems.extend([bad.at(node.place)])
        return Batch([], whole=False)

    keys = read_fields(section, problems, ("for_each",))
    templates = Templates(keys, choices, {})
    if not templates.check('this "for_each"', problems):
        return Batch([], whole=False)
    batch = Batch([], [*((name, section.keys[name]) for name in keys), *lists.keys.items()], from_for_each=True)
    batch.in_templates = set().union(*templates.uses.values())
    for combination in product(*choices.values()):
        chosen = dict(zip(choices, combination, strict=True))
        batch.entries.append(Entry(section.place, chosen | templates.fill(chosen, problems)))
    return batch


def _choices(node: Node, key: str, problems: Problems) -> list[Value]:
    values = [as_value(item, key) for item in node.nodes] if isinstance(node, Items) else [as_value(node, key)]
    if not any(value.text.strip() for value in values):
        raise BadInput("wrong-shape", f'"{key}" has no values, so there would be no cards', f"write it like {_EXAMPLE}")
    if len(values) == 1 and _MEANT_AS_SEVERAL.search(values[0].text):
        message = f'"{shortened(values[0].text)}" is one value, so it makes one card'
        problems.warning(
            "yaml-slip",
            message,
            node.place,
            f"list each value in square brackets: {key}: [1, 2, 3]",
            misprint=values[0].text,
        )
    return [Value(TEXT.read(value, key), value.place) for value in values]
