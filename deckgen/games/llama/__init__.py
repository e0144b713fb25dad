"""L.L.A.M.A., the shedding game by Reiner Knizia."""

from deckgen.games.game import Game, Setting
from deckgen.games.llama.cards import card_defaults
from deckgen.games.llama.checks import check
from deckgen.games.llama.deal import deal_table
from deckgen.games.llama.facts import cycle, facts
from deckgen.games.llama.rules import PLAYERS
from deckgen.games.llama.simulator import SIMULATOR

GAME = Game(
    name="llama",
    title="L.L.A.M.A.",
    players=PLAYERS,
    kinds=("number", "llama"),
    check=check,
    deal_table=deal_table,
    simulator=SIMULATOR,
    settings=(Setting("points_to_end", "the score that ends the game.", 40, range(1, 1001)),),
    points="points_to_end",
    fields=("name", "value"),
    back="llama-back",
    card_defaults=card_defaults,
    facts=facts,
    figures={"cycle": cycle},
)
