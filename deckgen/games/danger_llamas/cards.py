"""The name, art and text that each kind of card brings with it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from deckgen.games.danger_llamas.house_rules import house_rules
from deckgen.games.danger_llamas.kinds import CHARACTER, COLOURS, colour_name
from deckgen.games.danger_llamas.reminders import character_action, reminders
from deckgen.model import Rules
from deckgen.theme import Theme
from deckgen.words import Words


def card_defaults(rules: Rules, words: Words, theme: Theme, cards: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    house = house_rules(rules)
    texts = reminders(house, words)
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
            fields = theme.card(kind) | (theme.card(colour) if colour in COLOURS else {})
            action = character_action(house, words, colour)
            defaults.append(fields | {"colour": colour} | ({"action": action} if action else {}))
        else:
            defaults.append(
                {"name": words(f"names.{kind}"), **theme.card(kind), "text": texts[kind]} if kind in texts else {}
            )
    return defaults


def _copies(card: Mapping[str, str]) -> int:
    count = card.get("count", "1")
    return int(count) if count.isdecimal() else 1
