"""The JSON Schema of a deck file, which gives editors their completion."""

from deckgen.games import GAMES, Option, WrinkleSpec
from deckgen.problems import Problems
from deckgen.read.deck.printing import shop_presets
from deckgen.read.keys import DECK_KEYS, PRINT_KEYS
from deckgen.read.layouts.finder import builtin_names
from deckgen.read.layouts.parts import LayoutKeys
from deckgen.read.yaml.forms import YES_NO, Form, Key, Schema, offering, table_schema
from deckgen.read.yaml.nodes import as_value
from deckgen.resources import Files


def deck_schema() -> Schema:
    """It knows the usual spelling of each key; the reader accepts more."""
    wrinkles = [spec for game in GAMES.values() for spec in game.wrinkles.values()]
    with_options = table_schema({spec.name: _described(_options(spec), spec.about) for spec in wrinkles})
    names = [{"const": spec.name, "description": spec.about} for spec in wrinkles]
    print_keys = PRINT_KEYS | {
        "shop": _described({"enum": [*shop_presets(Files(), Problems())]}, PRINT_KEYS["shop"].about)
    }
    # These depend on what is installed, so the table of keys leaves them open.
    choices = {
        "wrinkles": {"type": ["array", "null"], "items": {"anyOf": [*names, with_options]}},
        "layout": offering(*builtin_names()),
        "back": offering("none"),
        "print": table_schema(print_keys),
    }
    keys = DECK_KEYS | {name: _described(schema, DECK_KEYS[name].about) for name, schema in choices.items()}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "deckgen deck",
        **table_schema(keys),
        "type": "object",
        "definitions": {"layout": {"title": "deckgen layout", **table_schema(LayoutKeys({}).layout)}},
        "anyOf": [{"required": ["title", "cards"]}, {"required": ["based_on"]}, {"required": ["based-on"]}],
    }


def _described(schema: Schema, about: str) -> Key:
    return Key(Form(as_value, schema), about)


def _options(spec: WrinkleSpec) -> Schema:
    options = table_schema({option.name: _described(_option(option), option.about) for option in spec.options})
    return {"anyOf": [options, YES_NO.schema]}


def _option(option: Option) -> Schema:
    one = YES_NO.schema if set(option.choices) == {"yes", "no"} else {"enum": list(option.choices)}
    if option.shape == "number":
        return {"type": "integer", "minimum": 1}
    if option.shape == "list":
        return {"anyOf": [{"type": "array", "items": one, "minItems": 1}, one]}
    return {"type": "object", "additionalProperties": one} if option.shape == "colours" else one
