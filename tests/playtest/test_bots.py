from random import Random

import pytest

from deckgen.games import GAMES
from deckgen.playtest.trials import share
from tests.games.decks import danger_deck, rules, shipped
from tests.games.random_bots import RandomDangerBot, RandomLlamaBot

DECKS = {
    "base game": lambda: danger_deck(rules()),
    "lab2024": lambda: shipped("lab2024"),
    "llama": lambda: shipped("llama"),
}
RANDOM_BOTS = {"danger-llamas": RandomDangerBot, "llama": RandomLlamaBot}


@pytest.mark.parametrize(
    ("name", "style"), [(name, style) for name, deck in DECKS.items() for style in GAMES[deck().game].simulator.styles]
)
def test_each_style_wins_more_than_its_share_against_random_players(name, style):
    deck, random, wins = DECKS[name](), Random(1), []
    simulator = GAMES[deck.game].simulator
    for seat in range(4):
        table = [(simulator.styles[style] if other == seat else RANDOM_BOTS[deck.game])(random) for other in range(4)]
        play = simulator.set_up(deck, table)
        wins += [(seat in winners) / len(winners) for winners in (play(random).winners for _ in range(250))]
    assert share(wins, [1] * len(wins)).low > 1 / 4
