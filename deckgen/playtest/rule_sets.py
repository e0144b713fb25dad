"""Which rules to try, and which parts of a deck bots cannot try at all."""

from dataclasses import replace
from typing import NamedTuple

from deckgen.games import Simulator
from deckgen.model import Deck, Rules
from deckgen.problems import plural

BASE_GAME = "base game"
OWN_CARDS = "your own cards"
ALL_TOGETHER = "all together"


class RuleSet(NamedTuple):
    label: str
    rules: Rules


def rule_sets(rules: Rules, simulator: Simulator, compare: bool) -> list[RuleSet]:
    """The deck's own rules; or, to compare, the base game, each wrinkle alone, and then the deck's own."""
    own = [OWN_CARDS] * bool(rules.own_cards)
    if not compare or not (rules.wrinkles or own):
        return [RuleSet(", ".join([*rules.wrinkles, *own]) or BASE_GAME, rules)]
    base = replace(rules, wrinkles={}, own_cards={})
    alone = {name: simulator.alone(name, rules) for name in rules.wrinkles}
    singles = [RuleSet(name, replace(base, wrinkles=wrinkles)) for name, wrinkles in alone.items() if wrinkles]
    singles += [RuleSet(label, replace(rules, wrinkles={})) for label in own]
    together = [RuleSet(ALL_TOGETHER, rules)] if len(singles) > 1 else []
    if len(singles) == 1:
        singles = [singles[0]._replace(rules=rules)]
    return [RuleSet(BASE_GAME, base), *singles, *together]


def not_simulated(deck: Deck, simulator: Simulator) -> list[str]:
    powers = sum(1 for card in deck.cards if card.count and card.get("power"))
    written = f"the written {'power' if powers == 1 else 'powers'} of {plural(powers, 'card')}"
    return simulator.not_simulated(deck) + [written] * bool(powers)
