"""L.L.A.M.A., the shedding game by Reiner Knizia."""

from deckgen.games.game import Game
from deckgen.games.llama.cards import card_defaults
from deckgen.games.llama.checks import check
from deckgen.games.llama.deal import deal_table
from deckgen.games.llama.rules import PLAYERS

LLAMA = Game(
    name="llama",
    title="L.L.A.M.A.",
    players=PLAYERS,
    keys=("points_to_end",),
    kinds=("number", "llama"),
    fields=("name", "value"),
    wrinkles={},
    back="llama-back",
    card_defaults=card_defaults,
    check=check,
    deal_table=deal_table,
)
