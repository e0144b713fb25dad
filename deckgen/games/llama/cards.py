"""The name, art and colour that each card brings with it."""

from collections.abc import Mapping, Sequence

from deckgen.games.llama.rules import LLAMA, rank_of
from deckgen.model import Rules

_NAMES_AND_COLOURS = {
    1: ("One", "yellow"),
    2: ("Two", "orange"),
    3: ("Three", "red"),
    4: ("Four", "teal"),
    5: ("Five", "green"),
    6: ("Six", "blue"),
}
_LLAMA = {
    "layout": "party-llama",
    "name": "Llama",
    "value": str(LLAMA),
    "picture": "art/numbers/llama.svg",
    "icon": "icons/party-llama.svg",
    "colour": "purple",
}


def card_defaults(rules: Rules, cards: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    return [_defaults(card) | ({"own_picture": "yes"} if card.get("picture") else {}) for card in cards]


def _defaults(card: Mapping[str, str]) -> dict[str, str]:
    rank = rank_of(card.get("kind", ""), card.get("value", ""))
    if rank == LLAMA:
        return _LLAMA
    if rank is None:  # the check reports it; meanwhile it must still be drawable
        return {"layout": "number", "name": "Number", "colour": "sand"}
    name, colour = _NAMES_AND_COLOURS[rank]
    fields = {"layout": "number", "name": name, "picture": f"art/numbers/{rank}.svg", "colour": colour}
    return fields | {"underline": "yes"} if rank == 6 else fields  # upside down, it would be a 9
