"""The JSON Schema of a layout file."""

from deckgen.layout import PROPERTIES
from deckgen.problems import listed
from deckgen.read.conditions import CONDITIONS
from deckgen.read.layouts.finder import LAYOUT_KEYS
from deckgen.read.yaml.forms import SCALAR, VALUE, VALUES, Form, Key, Schema, table_schema

# Any value may be a `$field`, so a property is described by an example and not by a type.
EXAMPLES = {
    **dict.fromkeys(("left", "right", "width", "top", "bottom", "height"), "6mm"),
    **dict.fromkeys(("gap", "spacing", "corners", "own_bleed"), "3mm"),
    **dict.fromkeys(("hide", "bold", "italic", "capitals", "hang", "optional", "plate"), "yes"),
    **dict.fromkeys(("lighten", "darken", "opacity", "tile"), "60%"),
    **dict.fromkeys(("colour", "shadow", "tint", "rim", "outline"), "hsl(210, 60%, 40%)"),
    "below": "name",
    "turn": "90",
    "rotate": "15",
    "outline_width": "0.3mm",
    "align": "left",
    "valign": "top",
    "text": "$card_number of $card_total",
    "font": "display",
    "size": "12pt",
    "shrink_to": "8pt",
    "line_height": "1.2",
    "picture": "icons.svg#wood",
    "fit": "contain",
    "focus": "50% 30%",
    "repeat": "3",
    "shape": "star",
    "sides": "6",
    "fill": "[gold, navy]",
    "gradient": "across",
    "qr": "$link",
    "cards": "5",
    "of": "character",
    "show": "faces",
    "spread": "13",
}
_TESTS = {
    "only_if": Key(CONDITIONS, "Fields or values that the card must all have, as in {race: [Elf, Dwarf]}."),
    "unless": Key(CONDITIONS, "Fields or values that the card must have none of, as in {cost: 0}."),
}


def layout_schema() -> Schema:
    properties = {
        name: Key(
            VALUES if name == "fill" else VALUE, f"For {listed(known.parts)} parts, as in {name}: {EXAMPLES[name]}"
        )
        for name, known in PROPERTIES.items()
    }
    part = properties | _TESTS
    part["like"] = Key(VALUE, "Another part, whose properties this one shares, as in like: name.")
    part["low_ink"] = Key(Form(VALUE.read, table_schema(properties)), "Properties for low-ink sheets: {fill: none}.")
    inner: dict[str, Schema] = {
        "parts": {"type": ["object", "null"], "additionalProperties": table_schema(part)},
        "cases": {"anyOf": [{"type": "array", "items": table_schema(_TESTS, VALUES.schema)}, SCALAR]},
    }
    keys = {name: Key(Form(VALUE.read, schema), LAYOUT_KEYS[name].about) for name, schema in inner.items()}
    return {"title": "deckgen layout", **table_schema(LAYOUT_KEYS | keys)}
