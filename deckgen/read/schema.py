"""The JSON Schema of a deck file, which gives editors their completion."""

from deckgen.base.files import Files
from deckgen.base.problems import Problems
from deckgen.read.deck.printing import shop_presets
from deckgen.read.deck.rules import wrinkles_schema
from deckgen.read.keys import DECK_KEYS, PRINT_KEYS
from deckgen.read.layouts import LayoutKeys, builtin_names
from deckgen.read.value_types import Key, Schema, offering, table_schema, unread


def deck_schema() -> Schema:
    """It knows the usual spelling of each key; the reader accepts more."""
    # These choices depend on what is installed, so the key tables leave them open.
    print_keys = _with_schemas(PRINT_KEYS, shop={"enum": [*shop_presets(Files(), Problems())]})
    keys = _with_schemas(
        DECK_KEYS,
        wrinkles=wrinkles_schema(),
        layout=offering(*builtin_names()),
        back=offering("none"),
        print=table_schema(print_keys),
    )
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "deckgen deck",
        **table_schema(keys),
        "type": "object",
        "definitions": {"layout": {"title": "deckgen layout", **table_schema(LayoutKeys({}).layout)}},
        "anyOf": [{"required": keys} for keys in (["title", "cards"], ["title", "tokens"], ["based_on"], ["based-on"])],
    }


def _with_schemas(table: dict[str, Key], **schemas: Schema) -> dict[str, Key]:
    return table | {name: Key(unread(schema), table[name].about) for name, schema in schemas.items()}
