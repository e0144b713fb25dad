import json

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft7Validator

from deckgen.base.files import DECKS, TEMPLATES
from deckgen.cli.editing import schema_command
from deckgen.model.layout import PROPERTIES


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(CliRunner().invoke(schema_command).output)
    Draft7Validator.check_schema(schema)
    return Draft7Validator(schema)


@pytest.mark.parametrize("path", sorted(DECKS.glob("*.yaml")), ids=lambda path: path.name)
def test_the_shipped_decks_fit(validator, path):
    document = yaml.safe_load(path.read_text(encoding="utf-8"))
    if "parts" not in document:
        validator.validate(document)


def test_a_deck_with_every_kind_of_key_fits(validator):
    validator.validate(
        yaml.safe_load("""
        based_on: lab2024.yaml
        hand: {llamas: 1, others: 3}
        fonts: [a.otf]
        icons: {coin: coin.svg}
        wrinkles:
          - special-cards: {slots: add, per_player: 2, shuffle_llamas: no}
          - personalities: {colours: {green: miss-turn}}
        cards:
          - {name: 7, color: red, cost: 3}
          - {spreadsheet: a.csv, header: no, columns: {name: 1}}
        print: {back_offset: [0mm, 0], low_ink: no, shop: longpack, rich_black: [60, 40, 40, 100]}
        """)
    )


@pytest.mark.parametrize("line", ["titel: x", "wrinkles: [stael]", "print: {sides: both}", "cards: [{count: -1}]"])
def test_mistakes_do_not_fit(validator, line):
    assert not validator.is_valid(yaml.safe_load(f"based_on: a.yaml\n{line}"))


def test_the_standard_pack_and_its_checks_fit(validator):
    document = yaml.safe_load((DECKS / "playing-cards/deck.yaml").read_text(encoding="utf-8"))
    validator.validate(document | {"tokens": [{"spreadsheet": "t.csv", "columns": {"value": 1}}]})
    assert not validator.is_valid(document | {"checks": [{"each": "suit", "exacty": 13}]})


def test_layouts_have_a_schema_whose_examples_are_sound(validator):
    layouts = Draft7Validator(validator.schema["definitions"]["layout"])
    for path in (*TEMPLATES.rglob("*.yaml"), *DECKS.rglob("*.yaml")):
        if "parts" in (document := yaml.safe_load(path.read_text(encoding="utf-8"))):
            layouts.validate(document)
    assert not layouts.is_valid({"parts": {"a": {"opasity": "60%"}}})
    assert all(known.read(known.example, {}) for known in PROPERTIES.values())
