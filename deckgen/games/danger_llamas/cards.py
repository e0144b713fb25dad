"""The name, art and text that each kind of card brings with it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from deckgen.games.danger_llamas.house_rules import house_rules
from deckgen.games.danger_llamas.kinds import CHARACTER, COLOURS, SPECIAL, colour_name, counts_as, own_kind
from deckgen.games.danger_llamas.naming import nouns, own_names
from deckgen.games.danger_llamas.reminders import character_action, reminders
from deckgen.model import Rules
from deckgen.theme import Theme
from deckgen.words import Words


def card_defaults(rules: Rules, words: Words, theme: Theme, cards: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    house = house_rules(rules)
    texts = reminders(house, words, nouns(own_names(cards, words), words))
    palette = tuple(dict.fromkeys(rules.groups.values())) or COLOURS
    symbols = _symbols(palette, theme)
    # Cards of the user's own take symbols from the other end, so that adding a group changes none.
    spare = [symbol for symbol in reversed(theme.card("symbols").values()) if symbol not in symbols.values()]
    used: Counter[str] = Counter()
    for card in cards:
        if card.get("kind") == CHARACTER:
            used[colour_name(card.get("colour", ""))] += _copies(card)

    defaults, own_kinds = [], dict[str, int]()
    for card in cards:
        kind = card.get("kind", "")
        if kind == CHARACTER:
            colour = colour_name(card.get("colour", ""))
            if not colour:
                colour = min(palette, key=used.__getitem__)
                used[colour] += _copies(card)
            fields = theme.card(kind) | (theme.card(colour) if colour in COLOURS else {})
            fields |= {"colour": colour} | ({"icon": symbols[colour]} if colour in symbols else {})
            defaults.append(fields | ({"action": action} if (action := character_action(house, words, colour)) else {}))
        elif kind == SPECIAL:
            number = own_kinds.setdefault(own_kind(card.get("name", "")), len(own_kinds))
            text = texts[f"{kind}.{counts_as(card.get('counts_as', ''))}"]
            defaults.append(theme.card(kind) | {"text": text} | ({"icon": spare[number]} if spare[number:] else {}))
        elif kind in texts:
            defaults.append({"name": words(f"names.{kind}"), **theme.card(kind), "text": texts[kind]})
        else:
            defaults.append({})
    return defaults


def _symbols(palette: Sequence[str], theme: Theme) -> dict[str, str]:
    """A different one for each colour that has none of its own: the one drawn for it, or else one that is left."""
    offered, others = theme.card("symbols"), [colour for colour in palette if colour not in COLOURS]
    left = (symbol for name, symbol in offered.items() if name not in others)
    unused = (theme.card(colour)["icon"] for colour in COLOURS if colour not in palette)
    spare = iter([*left, *unused])
    return {colour: offered.get(colour) or next(spare, theme.card(CHARACTER)["icon"]) for colour in others}


def _copies(card: Mapping[str, str]) -> int:
    count = card.get("count", "1")
    return int(count) if count.isdecimal() else 1
