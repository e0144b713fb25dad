"""Danger Llamas, the bluffing game."""

from collections.abc import Mapping
from dataclasses import replace

from deckgen.games.danger_llamas.bots import SIMULATOR, measures
from deckgen.games.danger_llamas.cards import card_defaults, joined_words, with_own_cards, with_repeats
from deckgen.games.danger_llamas.checks import check
from deckgen.games.danger_llamas.deal import deal_table, never_dealt
from deckgen.games.danger_llamas.facts import facts, score_track, seats
from deckgen.games.danger_llamas.rules import (
    ADVICE,
    CHARACTER,
    COLOURS,
    LLAMA,
    REPEAT,
    SETTINGS,
    SPECIAL,
    WRINKLES,
    kind_of,
    settings_called,
    worded,
    wrinkles_called,
)
from deckgen.games.game import Game


def _renamed(game: Game, own_names: Mapping[str, str]) -> Game:
    simulator = replace(SIMULATOR, measures=measures("own goal", "an")) if LLAMA in own_names else SIMULATOR
    choices = {"counts_as": {**game.choices["counts_as"], LLAMA: worded("{a llama}", own_names)}}
    settings, wrinkles = settings_called(own_names), wrinkles_called(own_names)
    return replace(game, settings=settings, wrinkles=wrinkles, choices=choices, simulator=simulator)


def with_rules(game: Game) -> Game:
    return replace(
        game,
        check=check,
        deal_table=deal_table,
        simulator=SIMULATOR,
        settings=SETTINGS,
        points="points_to_win",
        audience="made_for",
        joined_words=joined_words(),
        repeat=REPEAT,
        wrinkles=WRINKLES,
        renamed=_renamed,
        advice=ADVICE,
        fields=("name", "colour", "power", "counts_as"),
        after_reading=lambda deck: with_own_cards(with_repeats(deck)),
        never_dealt=never_dealt,
        quiet_notes=("steve-cancels-llamas",),
        oversize_note="nonstandard-deck",
        page_hints={
            "steve-cancels-llamas": "that only makes the game gentler; it works as it is",
            "duplicate-character": "print just one, or rename one if they are different people",
        },
        own_kind=SPECIAL,
        choices={"counts_as": {"safe": "a safe card", "llama": "a llama", "neutral": "nothing: it is harmless"}},
        counted_as=kind_of,
        card_defaults=card_defaults,
        shared_colours={CHARACTER: COLOURS},
        facts=facts,
        figures={"seats": seats, "score-track": score_track},
    )
