"""What the rulebook quotes and draws, worked out by the code that checks and plays the game."""

from typing import Any

from deckgen.games.figures import Ring
from deckgen.games.llama.deal import rank_counts, stock_left, token_counts
from deckgen.games.llama.rules import BLACK, FOLLOWS, HAND_SIZE, LLAMA, RANKS, STANDARD_TOKENS, WHITE, rank_of, score
from deckgen.model import Deck

_SCORED_HANDS = ((5, 5, 5, 2), (LLAMA, LLAMA), (1, 3, 3, 6, LLAMA))


def facts(deck: Deck) -> dict[str, Any]:
    counts, cards = rank_counts(deck), _rank_cards(deck)
    return {
        "hand_size": HAND_SIZE,
        "llama": LLAMA,
        "white": WHITE,
        "black": BLACK,
        "counts": counts,
        "card": {rank: cards.get(rank, "") for rank in RANKS},
        "follows": FOLLOWS,
        "usual_tokens": set(token_counts(deck)) == set(STANDARD_TOKENS),
        "stock": {players: stock_left(sum(counts.values()), players) for players in deck.rules.players},
        "scored": [{"hand": hand, "once": sorted(set(hand)), "score": score(hand)} for hand in _SCORED_HANDS],
    }


def cycle(deck: Deck) -> Ring:
    cards = _rank_cards(deck)
    return Ring([cards.get(rank, str(rank)) for rank in (LLAMA, *RANKS[:-1])])


def _rank_cards(deck: Deck) -> dict[int, str]:
    """The identity of a card of each rank."""
    cards = reversed([card for card in deck.cards if card.count and card.kind])
    return {rank: card.identity for card in cards if (rank := rank_of(card.kind, card.get("value")))}
