from random import Random

import pytest

from deckgen.games import GAMES
from deckgen.games.danger_llamas.play import bots as danger_bots
from deckgen.games.llama import bots as llama_bots
from deckgen.playtest.estimates import share
from tests.games.decks import danger_deck, rules, shipped

DECKS = {
    "base game": (lambda: danger_deck(rules()), danger_bots),
    "lab2024": (lambda: shipped("lab2024"), danger_bots),
    "llama": (lambda: shipped("llama"), llama_bots),
}


@pytest.mark.parametrize(
    ("name", "style"), [(name, style) for name, (_, bots) in DECKS.items() for style in bots.STYLES]
)
def test_each_style_wins_more_than_its_share_against_random_players(name, style):
    make_deck, bots = DECKS[name]
    deck, random, wins = make_deck(), Random(1), []
    for seat in range(4):
        table = [bots.STYLES[style](random) if other == seat else bots.RandomBot(random) for other in range(4)]
        play = GAMES[deck.game].simulator.seat(deck, table)
        wins += [(seat in winners) / len(winners) for winners in (play(random).winners for _ in range(250))]
    assert share(wins, [1] * len(wins)).low > 1 / 4
