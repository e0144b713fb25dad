"""The names that users type, against those that names.yaml promises to keep."""

import re
from pathlib import Path

import click
import pytest
import yaml

import deckgen
from deckgen import layout
from deckgen.cli import commands
from deckgen.colours import PALETTE
from deckgen.games import GAMES
from deckgen.pipeline.outputs import OUTPUTS
from deckgen.read import keys
from deckgen.read.game_files import THEME_KEYS
from deckgen.read.layouts.finder import LAYOUT_KEYS
from deckgen.read.schema import deck_schema
from deckgen.resources import GAME_TEMPLATES, TEMPLATES
from deckgen.rulebook.markdown.document import CONTAINERS, MARKERS
from deckgen.rulebook.template.sandbox import Sandbox
from deckgen.rulebook.template.variables import template_variables
from deckgen.units import CARD_SIZES, PAPER_SIZES
from tests.helpers import DECKS


def read(path):
    return yaml.load(path.read_text("utf-8"), yaml.BaseLoader)


PINNED = {group: names.split() for group, names in read(Path(__file__).with_name("names.yaml")).items()}


def command_line():
    yield "commands", commands.list_commands(None)
    for name in commands.list_commands(None):
        options = [one for one in commands.get_command(None, name).params if isinstance(one, click.Option)]
        flags = [flag for option in options for flag in option.opts]
        choices = [f"{option.opts[0]}={one}" for option in options for one in getattr(option.type, "choices", ())]
        yield f"flags of {name}", flags + choices
    yield "outputs", OUTPUTS


def with_choices(schemas):
    """Each key, and `key=choice` for those that take one of a list."""
    for name, schema in schemas.items():
        yield name
        choices = schema.get("enum", ())
        yield from (f"{name}={choice}" for choice in choices if isinstance(choice, str) and "yes" not in choices)


def deck_file():
    schemas = deck_schema()["properties"]
    yield "deck keys", with_choices({name: schemas[name] for name in keys.DECK_KEYS})
    yield "print keys", with_choices({name: schemas["print"]["properties"][name] for name in keys.PRINT_KEYS})
    yield "card keys", keys.CARD_KEYS | keys.EXACT_CARD_KEYS
    yield "card list keys", keys.LIST_KEYS
    yield "token keys", keys.TOKEN_KEYS
    yield "check keys", keys.CHECK_KEYS
    yield "box keys", keys.BOX_KEYS
    yield "box template keys", keys.BOX_TEMPLATE_KEYS
    yield "card sizes", CARD_SIZES
    yield "paper sizes", PAPER_SIZES
    yield "colours", PALETTE
    yield "icons", [path.stem for path in (TEMPLATES / "icons").iterdir()]
    for name, game in GAMES.items():
        yield f"kinds of {name}", game.kinds
        yield f"settings of {name}", [setting.name for setting in game.settings]
        for wrinkle in game.wrinkles.values():
            choices = [f"{option.name}={choice}" for option in wrinkle.options for choice in option.choices]
            yield f"wrinkle {wrinkle.name}", [wrinkle.name, *(option.name for option in wrinkle.options), *choices]


def layouts():
    yield "layout keys", LAYOUT_KEYS
    part = deck_schema()["definitions"]["layout"]["properties"]["parts"]["additionalProperties"]["properties"]
    for kind in layout.KINDS:
        yield f"properties of {kind}", [name for name, known in layout.PROPERTIES.items() if kind in known.parts]
    yield "other keys of a part", part.keys() - layout.PROPERTIES.keys()
    yield "fields of every card", layout.DERIVED_FIELDS
    yield "fields of boxes and covers", layout.PANEL_FIELDS
    for path in sorted([*TEMPLATES.glob("layouts/*.yaml"), *GAME_TEMPLATES.glob("*/*.yaml")]):
        if path.stem not in ("theme", "words"):
            yield f"parts of {path.parent.name}/{path.stem}", read(path)["parts"]


def dotted(section, prefix=""):
    for name, value in section.items():
        yield from dotted(value, f"{prefix}{name}.") if isinstance(value, dict) else [prefix + name]


def game_files():
    yield "theme keys", THEME_KEYS
    for folder in sorted(GAME_TEMPLATES.iterdir()):
        yield f"words of {folder.name}", dotted(read(folder / "words.yaml"))
        yield f"templates of {folder.name}", [path.relative_to(folder).as_posix() for path in folder.rglob("*.md")]
    for name in GAMES:
        text = (GAME_TEMPLATES / name / "rulebook.md").read_text("utf-8")
        yield f"blocks of {name}", re.findall(r"{%-? block (\w+)", text)


def rulebooks():
    variables = template_variables(deckgen.load(DECKS / "llama.yaml"), [2], True)
    yield "rulebook variables", variables.keys() - {"built_in"}
    yield "rulebook filters", [name for name in Sandbox().filters if not name.startswith("_")]
    yield "rulebook containers", [*CONTAINERS, *MARKERS]


@pytest.fixture(scope="module")
def offered():
    sources = (command_line, deck_file, layouts, game_files, rulebooks)
    return {group: list(names) for source in sources for group, names in source()}


def lacking(wanted, found):
    return [f"{group}: {name}" for group, names in wanted.items() for name in names if name not in found.get(group, ())]


def test_no_name_has_been_removed(offered):
    assert lacking(PINNED, offered) == []


def test_every_name_is_pinned(offered):
    assert lacking(offered, PINNED) == [], "add these to names.yaml, once they are the names to keep"


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("shape", "rectangle ellipse circle diamond ribbon polygon star"),
        ("gradient", "down across diagonal radial"),
        ("fit", "auto fill contain"),
        ("align", "left centre right"),
        ("valign", "top middle bottom"),
        ("show", "fan faces"),
        ("turn", "90 180 270"),
    ],
)
def test_layout_properties_keep_their_choices(name, choices):
    assert [str(layout.PROPERTIES[name].parse(choice)) for choice in choices.split()] == choices.split()
