"""How fast the bots play, in CPU time on one core. Run it with `python benchmarks/playtest.py`."""

import platform
import tempfile
import time
from random import Random

from click.testing import CliRunner

import deckgen.games
from deckgen.base.files import DECKS, Files
from deckgen.base.problems import Problems
from deckgen.cli.playing import command
from deckgen.model.settings import Overrides
from deckgen.read.deck.reader import read_deck

GAMES = 3000
PLAYERS = 4


def games_a_second(name: str) -> None:
    deck = read_deck(DECKS / f"{name}.yaml", Files(), Problems(), Overrides(wrinkles=("none",)))
    assert deck and deck.game
    simulator = deckgen.games.GAMES[deck.game].simulator
    for style, make_bot in simulator.styles.items():
        random = Random(1)
        play = simulator.set_up(deck, [make_bot(random)] * PLAYERS)
        start = time.process_time()
        for _ in range(GAMES):
            play(random)
        print(f"{deck.title}, {PLAYERS} {style} bots: {GAMES / (time.process_time() - start):,.0f} games a second")


def default_comparison(name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        start = time.process_time()
        result = CliRunner().invoke(command, [str(DECKS / f"{name}.yaml"), "--compare", "-o", folder])
        assert result.exit_code == 0, result.output
        print(f"playtest decks/{name}.yaml --compare: {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.platform()}")
    games_a_second("lab2024")
    games_a_second("llama")
    default_comparison("lab2024")
    default_comparison("pub-night")
