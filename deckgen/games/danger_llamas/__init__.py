"""Danger Llamas, the bluffing game."""

from dataclasses import replace

from deckgen.games.danger_llamas.bots import SIMULATOR
from deckgen.games.danger_llamas.cards import card_defaults, with_own_cards, with_repeats
from deckgen.games.danger_llamas.checks import check
from deckgen.games.danger_llamas.deal import deal_table, never_dealt
from deckgen.games.danger_llamas.facts import facts, score_track, seats
from deckgen.games.danger_llamas.rules import ADVICE, CHARACTER, COLOURS, SETTINGS, SPECIAL, WRINKLES, kind_of
from deckgen.games.game import Game


def with_rules(game: Game) -> Game:
    return replace(
        game,
        check=check,
        deal_table=deal_table,
        simulator=SIMULATOR,
        settings=SETTINGS,
        points="points_to_win",
        wrinkles=WRINKLES,
        advice=ADVICE,
        fields=("name", "colour", "power", "counts_as"),
        after_reading=lambda deck: with_own_cards(with_repeats(deck)),
        never_dealt=never_dealt,
        quiet_notes=("steve-cancels-llamas",),
        oversize_note="nonstandard-deck",
        page_hints={"steve-cancels-llamas": "that only makes the game gentler; it works as it is"},
        own_kind=SPECIAL,
        choices={"counts_as": {"safe": "a safe card", "llama": "a llama", "neutral": "nothing: it is harmless"}},
        counted_as=kind_of,
        card_defaults=card_defaults,
        shared_colours={CHARACTER: COLOURS},
        facts=facts,
        figures={"seats": seats, "score-track": score_track},
    )
