"""L.L.A.M.A., the shedding game by Reiner Knizia."""

from deckgen.games.game import DealTable, Game
from deckgen.games.llama.cards import card_defaults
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
    check=lambda deck: [],
    deal_table=lambda deck: DealTable((), None),
)
