"""Which rules to try, and which parts of a deck bots cannot try at all."""

from dataclasses import replace
from typing import NamedTuple

from deckgen.games.danger_llamas.house_rules import house_rules
from deckgen.games.danger_llamas.kinds import SPECIAL_KINDS
from deckgen.model import Deck, Rules, Wrinkle
from deckgen.problems import plural

BASE_GAME = "base game"
ALL_TOGETHER = "all together"
_DEALING = "special-cards"


class RuleSet(NamedTuple):
    label: str
    rules: Rules


def rule_sets(rules: Rules, compare: bool) -> list[RuleSet]:
    """The deck's own rules; or, to compare, the base game, each wrinkle alone, and then the deck's own."""
    if not compare or not rules.wrinkles:
        return [RuleSet(", ".join(rules.wrinkles) or BASE_GAME, rules)]
    singles = [
        RuleSet(name, replace(rules, wrinkles=_alone(name, rules))) for name in rules.wrinkles if _acts(name, rules)
    ]
    together = [RuleSet(ALL_TOGETHER, rules)] if len(singles) > 1 else []
    if len(singles) == 1:
        singles = [singles[0]._replace(rules=rules)]
    return [RuleSet(BASE_GAME, replace(rules, wrinkles={})), *singles, *together]


def not_simulated(deck: Deck) -> list[str]:
    house = house_rules(deck.rules)
    powers = sum(1 for card in deck.cards if card.count and card.get("power"))
    parts = {
        "partners conferring": house.confer,
        "buying the drinks": house.assigned == "buy-drinks",
        f"the written {'power' if powers == 1 else 'powers'} of {plural(powers, 'card')}": powers > 0,
    }
    return [part for part, present in parts.items() if present]


def _acts(name: str, rules: Rules) -> bool:
    """Whether a wrinkle, taken alone, changes anything that is simulated."""
    house = house_rules(rules)
    if name == "personalities":
        return bool(house.colour_actions) or house.assigned in ("finish-run", "sit-out")
    return name != _DEALING or house.shuffle_llamas


def _alone(name: str, rules: Rules) -> dict[str, Wrinkle]:
    """A special card is dealt the way the deck deals it, though shuffling the llamas is a change of its own."""
    alone = {name: rules.wrinkles[name]}
    if name in SPECIAL_KINDS and (dealing := rules.wrinkles.get(_DEALING)):
        alone[_DEALING] = replace(dealing, options={**dealing.options, "shuffle_llamas": "no"})
    return alone
