"""Danger Llamas, the bluffing game."""

from deckgen.games.danger_llamas.cards import card_defaults
from deckgen.games.danger_llamas.checks import check
from deckgen.games.danger_llamas.kinds import CHARACTER, COLOURS, KINDS
from deckgen.games.danger_llamas.set_up import deal_table
from deckgen.games.danger_llamas.wrinkles import WRINKLES
from deckgen.games.game import Game

DANGER_LLAMAS = Game(
    name="danger-llamas",
    title="Danger Llamas",
    players=range(3, 7),
    keys=("points_to_win", "hand", "own_pile"),
    kinds=KINDS,
    fields=("name", "colour", "power"),
    wrinkles=WRINKLES,
    back="danger-llamas-back",
    card_defaults=card_defaults,
    check=check,
    deal_table=deal_table,
    shared_colours={CHARACTER: COLOURS},
)
