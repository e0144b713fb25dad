"""The games that deckgen knows. Each package here is one, and the rest of deckgen sees it only as a `Game`."""

from importlib import import_module
from pkgutil import iter_modules

from deckgen.games.game import (
    ROUND_CAP,
    Figure,
    Game,
    Measure,
    Option,
    Outcome,
    Ring,
    ScoreTrack,
    Seats,
    Setting,
    Simulator,
    WrinkleSpec,
)

__all__ = [
    "GAMES",
    "ROUND_CAP",
    "Figure",
    "Game",
    "Measure",
    "Option",
    "Outcome",
    "Ring",
    "ScoreTrack",
    "Seats",
    "Setting",
    "Simulator",
    "WrinkleSpec",
]

_PACKAGES = (import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__) if found.ispkg)
GAMES: dict[str, Game] = {package.GAME.name: package.GAME for package in _PACKAGES}
