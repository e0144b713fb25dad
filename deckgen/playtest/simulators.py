"""Each game's engine, bots and measures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from deckgen.games.danger_llamas.deal import deal_hands, plan_deal, table_sizes
from deckgen.games.danger_llamas.house_rules import house_rules
from deckgen.games.danger_llamas.play import bots as danger_bots
from deckgen.games.danger_llamas.play.match import start_match
from deckgen.games.danger_llamas.play.rounds import play_game
from deckgen.games.danger_llamas.supply import supply_of
from deckgen.games.llama import bots as llama_bots
from deckgen.games.llama import play as llama_play
from deckgen.games.llama.deal import rank_counts, token_counts
from deckgen.games.simulation import Outcome
from deckgen.model import Deck, Rules
from deckgen.playtest.measures import DANGER_LLAMAS_MEASURES, LLAMA_MEASURES, Measure

Play = Callable[[Random], Outcome]


@dataclass(frozen=True)
class Simulator:
    styles: Mapping[str, Callable[[Random], Any]]  # each makes a bot
    measures: tuple[Measure, ...]
    table_sizes: Callable[[Rules], list[int]]
    seat: Callable[[Deck, Sequence[Any]], Play]  # one bot for each player


def _seat_danger_llamas(deck: Deck, bots: Sequence[Any]) -> Play:
    supply, house = supply_of(deck.cards), house_rules(deck.rules)
    deal = plan_deal(supply, house, len(bots))
    return lambda random: play_game(start_match(house, deal_hands(deal, supply, random), bots, random))


def _seat_llama(deck: Deck, bots: Sequence[Any]) -> Play:
    cards = [rank for rank, count in rank_counts(deck).items() for _ in range(count)]
    tokens = token_counts(deck)
    return lambda random: llama_play.play_game(cards, tokens, deck.rules.points_to_end, bots, random)


SIMULATORS = {
    "danger-llamas": Simulator(danger_bots.STYLES, DANGER_LLAMAS_MEASURES, table_sizes, _seat_danger_llamas),
    "llama": Simulator(llama_bots.STYLES, LLAMA_MEASURES, lambda rules: list(rules.players), _seat_llama),
}
