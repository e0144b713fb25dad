"""Danger Llamas, the bluffing game."""

from deckgen.games.danger_llamas.cards import card_defaults
from deckgen.games.danger_llamas.checks import findings
from deckgen.games.danger_llamas.facts import facts, score_track, seats
from deckgen.games.danger_llamas.kinds import CHARACTER, COLOURS, KINDS, SPECIAL, kind_of
from deckgen.games.danger_llamas.own_cards import completed
from deckgen.games.danger_llamas.set_up import deal_table, never_dealt
from deckgen.games.danger_llamas.simulator import SIMULATOR
from deckgen.games.danger_llamas.wrinkles import ADVICE, SETTINGS, WRINKLES
from deckgen.games.game import Game

GAME = Game(
    name="danger-llamas",
    title="Danger Llamas",
    players=range(3, 7),
    kinds=(*KINDS, SPECIAL),
    findings=findings,
    deal_table=deal_table,
    simulator=SIMULATOR,
    settings=SETTINGS,
    points="points_to_win",
    wrinkles=WRINKLES,
    advice=ADVICE,
    fields=("name", "colour", "power", "counts_as"),
    completed=completed,
    never_dealt=never_dealt,
    quiet_notes=("steve-cancels-llamas",),
    people=CHARACTER,
    own_kind=SPECIAL,
    choices={"counts_as": {"safe": "a safe card", "llama": "a llama", "neutral": "nothing: it is harmless"}},
    counted_as=kind_of,
    back="danger-llamas-back",
    card_defaults=card_defaults,
    shared_colours={CHARACTER: COLOURS},
    facts=facts,
    figures={"seats": seats, "score-track": score_track},
)
