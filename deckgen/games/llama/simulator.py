"""L.L.A.M.A. as the playtest plays it."""

from collections.abc import Sequence
from typing import Any

from deckgen.games.llama.bots import STYLES
from deckgen.games.llama.deal import rank_counts, token_counts
from deckgen.games.llama.play import play_game
from deckgen.games.simulation import ROUNDS, TURNS, Measure, Play, Simulator
from deckgen.model import Deck

_MEASURES = (
    ROUNDS,
    TURNS,
    Measure("mean_score", "Average score", "The average final score", "scores", "player"),
    Measure("winning_score", "Winning score", "The winner's score", "winning_score", "game"),
    Measure("gone_out", "Hand emptied", "Rounds ended by an empty hand", "gone_out", "round", is_share=True),
    Measure(
        "tokens_ran_out", "Tokens run out", "Games where the tokens run out", "tokens_ran_out", "game", is_share=True
    ),
)


def _seat(deck: Deck, bots: Sequence[Any]) -> Play:
    cards = [rank for rank, count in rank_counts(deck).items() for _ in range(count)]
    tokens, points_to_end = token_counts(deck), int(deck.rules.options["points_to_end"])
    return lambda random: play_game(cards, tokens, points_to_end, bots, random)


SIMULATOR = Simulator(STYLES, _seat, _MEASURES)
