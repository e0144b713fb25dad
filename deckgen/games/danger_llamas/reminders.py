"""The rules as the cards put them, worded for the chosen wrinkles."""

from deckgen.games.danger_llamas.house_rules import HouseRules
from deckgen.games.danger_llamas.kinds import ALPACA, BLOT_LORD, CAMEL, LLAMA, STEVE

_OFF_DUTY = {
    ALPACA: "**I count as a llama** {llama} in every way. Nobody can tell us apart anyway.",
    CAMEL: "**Safe.** I count toward your bid. Just passing through.",
    BLOT_LORD: "**Safe.** I count toward your bid. Even villains get a day off.",
    STEVE: "**Safe.** I count toward your bid. I have the paperwork to prove it.",
}
_STEVE = {
    (): "**Safe.** I count toward your bid. No Blot Lords about, so I am on my tea break.",
    (LLAMA,): "**Safe.** I count toward your bid, and block the next {llama} you turn. Just the one.",
    (BLOT_LORD,): "**Safe.** I count toward your bid, and block the next {blot-lord}. Llamas? Not my job.",
    (
        LLAMA,
        BLOT_LORD,
    ): "**Safe.** I count toward your bid, and block the next {llama} or {blot-lord} you turn. Just the one.",
}
_CAMEL = {
    "bonus": "**Safe.** Make your bid to keep me. Laid a camel yourself? Also take one unused card.",
    "steal": "**Safe.** Make your bid to keep me. Laid a camel yourself? Steal one rival card too.",
}
_COLOUR_ACTIONS = {
    "miss-turn": "runner misses next round",
    "draw-discard": "runner takes a discard",
    "draw-unused": "runner takes an unused card",
}
_ASSIGNMENTS = {  # in full, and short enough to follow a colour's action
    "finish-run": ("whoever plays as me takes over the run", "my player takes over"),
    "sit-out": ("whoever plays as me sits out next round", "my player sits one out"),
    "buy-drinks": ("whoever plays as me buys the drinks", "my player buys drinks"),
}


def reminders(house: HouseRules) -> dict[str, str]:
    """The card text of each kind but the characters."""
    in_play = {
        ALPACA: "**Not a llama.** No harm done, but I don't count toward your bid. Keep going.",
        CAMEL: _CAMEL.get(house.camel_reward, ""),
        BLOT_LORD: _blot_lord(house),
        STEVE: _STEVE[house.steve_blocks],
    }
    return {LLAMA: _llama(house)} | {
        kind: text if kind in house.specials else _OFF_DUTY[kind] for kind, text in in_play.items()
    }


def character_action(house: HouseRules, colour: str) -> str:
    """What turning a character of this colour does; empty when it does nothing."""
    effects = [_COLOUR_ACTIONS[house.colour_actions[colour]]] if colour in house.colour_actions else []
    if house.assigned:
        full, short = _ASSIGNMENTS[house.assigned]
        effects.append(short if effects else full)
    when = "When turned" if house.own_pile_triggers else "In another's pile"
    return f"{when}: {'; '.join(effects)}." if effects else ""


def _llama(house: HouseRules) -> str:
    blockable = LLAMA in house.steve_blocks
    ending = "Unless {safety-steve} blocks me, **your run fails**" if blockable else "**Your run fails**"
    loss = "both partners lose a card" if house.both_partners_pay else "you lose a random card"
    if house.steal:
        return f"{ending} and {loss}, to whichever rival laid me."
    return f"{ending} and {loss}. Also some dignity."


def _blot_lord(house: HouseRules) -> str:
    if BLOT_LORD in house.steve_blocks:
        return "I count toward your bid, but **cost you a card**, win or lose, unless {safety-steve} blocks me. Ha!"
    return "I count toward your bid, but **cost you a card**, win or lose. Mwahaha."
