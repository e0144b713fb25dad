"""Danger Llamas as the playtest plays it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from deckgen.games.danger_llamas.deal import deal_hands, plan_deal, table_sizes
from deckgen.games.danger_llamas.house_rules import house_rules
from deckgen.games.danger_llamas.kinds import SPECIAL_KINDS
from deckgen.games.danger_llamas.play.bots import STYLES
from deckgen.games.danger_llamas.play.match import start_match
from deckgen.games.danger_llamas.play.rounds import play_game
from deckgen.games.danger_llamas.supply import supply_of
from deckgen.games.danger_llamas.wrinkles import SPECIAL_CARDS
from deckgen.games.simulation import ROUNDS, TURNS, Measure, Play, Simulator
from deckgen.model import Deck, Rules, Wrinkle

_MEASURES = (
    ROUNDS,
    TURNS,
    Measure(
        "runs_succeeded",
        "Runs made",
        "Runs that succeed",
        "successes",
        "round",
        is_share=True,
        rises="more runs succeed",
        falls="fewer runs succeed",
    ),
    Measure(
        "self_llamas",
        "Self-llamas",
        "Runs that end in a self-llama",
        "self_llamas",
        "round",
        is_share=True,
        rises="self-llamas get commoner",
        falls="self-llamas get rarer",
    ),
    Measure("mean_bid", "Top bid", "The winning bid", "bids", "round", rises="bids go higher", falls="bids stay lower"),
    Measure(
        "knocked_out",
        "Out early",
        "Players out before the last round",
        "knocked_out",
        "player",
        is_share=True,
        rises="more players are knocked out",
        falls="fewer players are knocked out",
    ),
)


def _seat(deck: Deck, bots: Sequence[Any]) -> Play:
    supply, house = supply_of(deck), house_rules(deck.rules)
    deal = plan_deal(supply, house, len(bots))
    return lambda random: play_game(start_match(house, deal_hands(deal, supply, random), bots, random))


def _alone(name: str, rules: Rules) -> dict[str, Wrinkle]:
    """A special card is dealt the way the deck deals it, though shuffling the llamas is a change of its own."""
    house, alone = house_rules(rules), {name: rules.wrinkles[name]}
    if name == "personalities" and not (house.colour_actions or house.assigned in ("finish-run", "sit-out")):
        return {}
    if name in SPECIAL_KINDS and (dealing := rules.wrinkles.get(SPECIAL_CARDS)):
        alone[SPECIAL_CARDS] = replace(dealing, options={**dealing.options, "shuffle_llamas": "no"})
    return alone if name != SPECIAL_CARDS or house.shuffle_llamas else {}


def _not_simulated(deck: Deck) -> list[str]:
    house = house_rules(deck.rules)
    return ["partners conferring"] * house.confer + ["buying the drinks"] * (house.assigned == "buy-drinks")


SIMULATOR = Simulator(STYLES, _seat, _MEASURES, table_sizes, _alone, _not_simulated)
