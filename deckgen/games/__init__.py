"""The games that deckgen knows, by the name that a deck's `game` gives."""

from deckgen.games.danger_llamas import DANGER_LLAMAS
from deckgen.games.game import Game
from deckgen.games.llama import LLAMA

GAMES: dict[str, Game] = {game.name: game for game in (DANGER_LLAMAS, LLAMA)}
