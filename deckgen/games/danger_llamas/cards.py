"""The name, art and text that each kind of card brings with it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from deckgen.games.danger_llamas.house_rules import house_rules
from deckgen.games.danger_llamas.kinds import ALPACA, BLOT_LORD, CAMEL, CHARACTER, COLOURS, LLAMA, STEVE, colour_name
from deckgen.games.danger_llamas.reminders import character_action, reminders
from deckgen.model import Rules

_NAMES_AND_COLOURS = {
    LLAMA: ("Danger Llama", "red"),
    ALPACA: ("Alpaca", "pink"),
    CAMEL: ("Camel", "sand"),
    BLOT_LORD: ("Blot Lord", "midnight"),
    STEVE: ("Safety Steve", "teal"),
}


def card_defaults(rules: Rules, cards: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    house = house_rules(rules)
    texts = reminders(house)
    used: Counter[str] = Counter()
    for card in cards:
        if card.get("kind") == CHARACTER:
            used[colour_name(card.get("colour", ""))] += _copies(card)

    defaults = []
    for card in cards:
        kind = card.get("kind", "")
        if kind == CHARACTER:
            colour = colour_name(card.get("colour", ""))
            if not colour:
                colour = min(COLOURS, key=used.__getitem__)
                used[colour] += _copies(card)
            defaults.append(_character(colour, character_action(house, colour)))
        else:
            defaults.append(_special(kind, texts[kind]) if kind in texts else {})
    return defaults


def _copies(card: Mapping[str, str]) -> int:
    count = card.get("count", "1")
    return int(count) if count.isdecimal() else 1


def _character(colour: str, action: str) -> dict[str, str]:
    fields = {"layout": "character", "colour": colour, "icon": f"icons/{colour if colour in COLOURS else 'flask'}.svg"}
    return fields | {"action": action} if action else fields


def _special(kind: str, text: str) -> dict[str, str]:
    name, colour = _NAMES_AND_COLOURS[kind]
    fields = {
        "layout": "special",
        "name": name,
        "picture": f"art/{kind}.svg",
        "icon": f"icons/{kind}.svg",
        "colour": colour,
        "pattern": "art/patterns/rays.svg",
        "text": text,
    }
    return fields | {"pattern": "art/patterns/hazard.svg", "hazard": "yes"} if kind == LLAMA else fields
