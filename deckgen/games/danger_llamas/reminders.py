"""Choosing the wording on the cards that suits the wrinkles."""

from collections.abc import Mapping

from deckgen.games.danger_llamas.house_rules import HouseRules
from deckgen.games.danger_llamas.kinds import ALPACA, BLOT_LORD, CAMEL, COUNTS_AS, LLAMA, SPECIAL, STEVE
from deckgen.games.danger_llamas.naming import Noun, capital
from deckgen.words import Words

_LONGEST_NAME = 8


def reminders(house: HouseRules, words: Words, nouns: Mapping[str, Noun]) -> dict[str, str]:
    """The card text of each kind but the characters."""
    blocks = house.steve_blocks
    in_play = {
        ALPACA: "on",
        CAMEL: house.camel_reward,
        BLOT_LORD: "blockable" if BLOT_LORD in blocks else "on",
        STEVE: "both" if blocks[1:] else blocks[0] if blocks else "idle",
    }
    llama = words(
        "reminders.llama." + ("steal" if house.steal else "plain"),
        ending=words("reminders.llama." + ("ending_unless_blocked" if LLAMA in blocks else "ending")),
        loss=words("reminders.llama." + ("loss_to_both" if house.both_partners_pay else "loss")),
    )
    keys = {kind: f"{kind}.{how if kind in house.specials else 'off'}" for kind, how in in_play.items()}
    keys |= {f"{SPECIAL}.{how}": f"{SPECIAL}.{how}" for how in COUNTS_AS}

    def short(kind: str, form: str) -> str:
        """A long name would overflow a small card, so its icon stands for it."""
        return f"{{{kind}}}" if nouns[kind].is_own and len(nouns[kind].title) > _LONGEST_NAME else form

    called = {"a_llama": short(LLAMA, nouns[LLAMA].any), "llamas": short(LLAMA, capital(nouns[LLAMA].many))}
    called |= {"a_camel": short(CAMEL, nouns[CAMEL].any), "blot_lords": short(BLOT_LORD, nouns[BLOT_LORD].many)}
    called["icon"] = "" if called["a_llama"] == "{llama}" else " {llama}"
    others = {kind: words(f"reminders.{key}", **called) for kind, key in keys.items()}
    return {LLAMA: llama} | others


def character_action(house: HouseRules, words: Words, colour: str) -> str:
    """What turning a character of this colour does; empty when it does nothing."""
    effect = words(f"actions.colour.{house.colour_actions[colour]}") if colour in house.colour_actions else ""
    if house.assigned and effect:
        effect = words("actions.both", colour=effect, player=words(f"actions.player_short.{house.assigned}"))
    elif house.assigned:
        effect = words(f"actions.player.{house.assigned}")
    return effect and words("actions.anyone" if house.own_pile_triggers else "actions.others", effect=effect)
