"""The name, art and colour that each card brings with it."""

from collections.abc import Mapping, Sequence

from deckgen.games.llama.rules import LLAMA, rank_of
from deckgen.model import Rules
from deckgen.theme import Theme
from deckgen.words import Words


def card_defaults(rules: Rules, words: Words, theme: Theme, cards: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    defaults = []
    for card in cards:
        rank = rank_of(card.get("kind", ""), card.get("value", ""))
        name = "llama" if rank == LLAMA else str(rank or "number")
        fields = {"name": words(f"names.{name}")} | theme.card(name) | ({"value": str(LLAMA)} if rank == LLAMA else {})
        defaults.append(fields | ({"own_picture": "yes"} if card.get("picture") else {}))
    return defaults
