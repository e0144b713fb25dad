"""Finding the games. Each is a folder in templates/games, and may have a package here that adds its rules."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import yaml

from deckgen.base.files import DECKS, GAME_TEMPLATES
from deckgen.games.game import (
    ROUND_CAP,
    Game,
    Measure,
    Option,
    Outcome,
    Ring,
    ScoreTrack,
    Seats,
    Simulator,
    Starter,
    WrinkleSpec,
)

__all__ = [
    "GAMES",
    "ROUND_CAP",
    "STARTERS",
    "Game",
    "Measure",
    "Option",
    "Outcome",
    "Ring",
    "ScoreTrack",
    "Seats",
    "Simulator",
    "Starter",
    "WrinkleSpec",
]


def _read_game(name: str, keys: dict[str, Any]) -> Game:
    fewest, most = keys.pop("players")
    game = Game(name=name, players=range(fewest, most + 1), **keys)
    package = name.replace("-", "_")
    if any(found.ispkg and found.name == package for found in iter_modules(__path__)):
        game = import_module(f"{__name__}.{package}").with_rules(game)
    return game


def _read_folder(folder: Path) -> Starter:
    """Its game.yaml has the fields of `Game` and, under `starter`, those of `Starter`."""
    keys = yaml.load((folder / "game.yaml").read_bytes(), yaml.CSafeLoader)
    starter = {"name": folder.name} | keys.pop("starter")
    game = None if folder.name == "default" else _read_game(folder.name, keys)
    deck = DECKS / game.shipped_decks[0] if game and game.shipped_decks else folder / "starter.yaml"
    return Starter(game=game, title=keys["title"], deck=deck, **starter)


def _read_folders() -> list[Starter]:
    starters = []
    for path in GAME_TEMPLATES.glob("*/game.yaml"):
        try:
            starters.append(_read_folder(path.parent))
        except (KeyError, TypeError, ValueError, yaml.YAMLError) as error:
            error.add_note(f"Check the keys of {path} against CONTRIBUTING.md.")
            raise
    return sorted(starters, key=lambda starter: (starter.order, starter.name))


# By their names for `deckgen new --from`. The first is the default.
STARTERS = {starter.name: starter for starter in _read_folders()}
GAMES = {starter.game.name: starter.game for starter in STARTERS.values() if starter.game}
