"""A deck's wrinkles and options as plain, typed values."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from deckgen.games.danger_llamas.kinds import (
    ALPACA,
    BLOT_LORD,
    CAMEL,
    LLAMA,
    NEUTRAL,
    SPECIAL_KINDS,
    STEVE,
    colour_name,
)
from deckgen.games.danger_llamas.wrinkles import SPECIAL_CARDS, WRINKLES
from deckgen.layout import normal_key
from deckgen.model import Rules


@dataclass(frozen=True, slots=True)
class HouseRules:
    """An option of a wrinkle that is off holds the value that has no effect."""

    points_to_win: int
    llamas: int  # in each hand
    others: int
    whole_own_pile: bool
    steal: bool
    self_llama: str
    teams: bool
    both_partners_pay: bool
    confer: bool
    specials: tuple[str, ...]  # the special kinds in play
    danger_kinds: tuple[str, ...]  # the kinds that are dealt as llamas
    deadly: tuple[str, ...]  # the kinds that end a run
    neutral: tuple[str, ...]  # the kinds that do no harm, and do not count
    replace: bool
    deal: str
    per_player: int
    shuffle_llamas: bool
    steve_blocks: tuple[str, ...]
    limit_blot_lords: bool
    camel_reward: str  # empty when camels are not in play
    assigned: str  # empty when nobody plays as a character
    colour_actions: Mapping[str, str]
    own_pile_triggers: bool

    @property
    def blind_specials(self) -> bool:
        return bool(self.specials) and self.deal != "same"

    @property
    def specials_each(self) -> int:
        return self.per_player if self.blind_specials else len(self.specials)

    @property
    def plain_each(self) -> int:
        """Negative when more cards are replaced than the hand has."""
        return self.others - self.specials_each if self.replace else self.others

    @property
    def hand_size(self) -> int:
        return self.llamas + max(self.plain_each, 0) + self.specials_each


def house_rules(rules: Rules) -> HouseRules:
    def option(wrinkle: str, name: str) -> Any:
        chosen = rules.wrinkles[wrinkle].options if wrinkle in rules.wrinkles else {}
        return chosen.get(name, WRINKLES[wrinkle].defaults[name])

    options = rules.options
    specials = tuple(kind for kind in SPECIAL_KINDS if kind in rules.wrinkles) + tuple(rules.own_cards)
    danger = (LLAMA,) if ALPACA in specials else (LLAMA, ALPACA)
    groups = {normal_key(name): colour for name, colour in rules.groups.items()}
    # A Steve cannot block a Blot Lord who is only a safe card.
    blocks = [kind for kind in option(STEVE, "protects_from") if kind == LLAMA or kind in specials]
    assigned = option("personalities", "assigned")
    return HouseRules(
        points_to_win=int(options["points_to_win"]),
        llamas=int(options["hand_llamas"]),
        others=int(options["hand_others"]),
        whole_own_pile=options["own_pile"] == "all",
        steal="steal" in rules.wrinkles,
        self_llama=option("steal", "self_llama"),
        teams="teams" in rules.wrinkles,
        both_partners_pay=option("teams", "penalty") == "both",
        confer=option("teams", "confer") == "yes",
        specials=specials,
        danger_kinds=danger,
        deadly=danger + tuple(kind for kind, how in rules.own_cards.items() if how == LLAMA),
        neutral=tuple(kind for kind in specials if kind == ALPACA or rules.own_cards.get(kind) == NEUTRAL),
        replace=option(SPECIAL_CARDS, "slots") == "replace",
        deal=option(SPECIAL_CARDS, "deal"),
        per_player=option(SPECIAL_CARDS, "per_player"),
        shuffle_llamas=option(SPECIAL_CARDS, "shuffle_llamas") == "yes",
        steve_blocks=tuple(kind for kind in (LLAMA, BLOT_LORD) if kind in blocks and STEVE in specials),
        limit_blot_lords=option(BLOT_LORD, "limit") == "players",
        camel_reward=option(CAMEL, "reward") if CAMEL in specials else "",
        assigned="" if assigned == "none" else assigned,
        colour_actions={
            groups.get(normal_key(colour), colour_name(colour)): action
            for colour, action in option("personalities", "colours").items()
        },
        own_pile_triggers=option("personalities", "triggers") == "anyone",
    )
