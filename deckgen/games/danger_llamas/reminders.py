"""Choosing the wording on the cards that suits the wrinkles."""

from collections.abc import Mapping

from deckgen.games.danger_llamas.house_rules import HouseRules
from deckgen.games.danger_llamas.kinds import ALPACA, BLOT_LORD, CAMEL, COUNTS_AS, LLAMA, SPECIAL, STEVE
from deckgen.games.danger_llamas.naming import Noun, capital
from deckgen.words import Words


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
    called = {"a_llama": nouns[LLAMA].any, "llamas": capital(nouns[LLAMA].many)}
    called |= {"a_camel": nouns[CAMEL].any, "blot_lords": nouns[BLOT_LORD].many}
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
