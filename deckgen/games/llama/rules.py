"""The ranks, scoring and deal, and the card defaults and rulebook values that follow from them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from deckgen.base.problems import plural
from deckgen.games.game import DealRow, DealTable, Ring
from deckgen.model.cast import PERSON
from deckgen.model.deck import Deck, Rules
from deckgen.model.theme import Theme, Words

PLAYERS = range(2, 7)
HAND_SIZE = 6
LLAMA = 10  # a rank is named by the points it costs
RANKS = (1, 2, 3, 4, 5, 6, LLAMA)
FOLLOWS = dict(zip(RANKS, RANKS[1:] + RANKS[:1], strict=True))
COPIES = 8  # of each rank, in the standard deck
WHITE, BLACK = 1, 10
STANDARD_TOKENS = {WHITE: 50, BLACK: 20}

_NUMBERS = {str(rank): rank for rank in RANKS if rank != LLAMA}


def rank_of(kind: str, value: str) -> int | None:
    """None for a person, and for a number card whose value is not from 1 to 6."""
    if kind == PERSON:
        return None
    return LLAMA if kind == "llama" else _NUMBERS.get(value.strip())


def score(hand: Iterable[int]) -> int:
    """The penalty for the ranks left in a hand: each counts once."""
    return sum(set(hand))


def rank_counts(deck: Deck) -> dict[int, int]:
    counts = dict.fromkeys(RANKS, 0)
    for card in deck.cards:
        if card.kind and (rank := rank_of(card.kind, card.get("value"))):
            counts[rank] += card.count
    return counts


def token_counts(deck: Deck) -> dict[int, int]:
    """By value; 0 stands for any that is not a whole number."""
    counts: Counter[int] = Counter()
    for token in deck.tokens:
        value = token.values["value"].text.strip() if "value" in token.values else ""
        counts[int(value) if value.isdecimal() and len(value) < 10 else 0] += token.count
    return dict(+counts)


def stock_left(cards: int, players: int) -> int:
    """After the hands are dealt and one card is turned up. Negative when there are too few cards."""
    return cards - HAND_SIZE * players - 1


def deal_hands(cards: Sequence[int], players: int, random: Random) -> tuple[list[list[int]], int, list[int]]:
    """The hands, the first discard and the stock."""
    stock = stock_left(len(cards), players)
    if stock < 0:
        raise ValueError(f"{len(cards)} cards cannot be dealt to {players} players")
    pack = list(cards)
    random.shuffle(pack)
    return [pack[stock + 1 + seat :: players] for seat in range(players)], pack[stock], pack[:stock]


def most_players(counts: Mapping[int, int]) -> int | None:
    return max((players for players in PLAYERS if stock_left(sum(counts.values()), players) >= 0), default=None)


def deal_table(deck: Deck) -> DealTable:
    counts = rank_counts(deck)
    cycle = all(counts.values())
    rows = []
    for players in deck.rules.players:
        stock = stock_left(sum(counts.values()), players)
        if players not in PLAYERS:
            trouble = f"the game is for {PLAYERS[0]} to {PLAYERS[-1]}"
        elif stock < 0:
            trouble = f"{plural(-stock, 'card')} short"
        else:
            trouble = "" if cycle else "a rank is missing"
        box = trouble or f"1 card turned up, {stock} in the stock"
        rows.append(DealRow(players, f"{HAND_SIZE} cards", box, playable=not trouble))
    return DealTable(tuple(rows), most_players(counts) if cycle else None)


def card_defaults(rules: Rules, words: Words, theme: Theme, cards: Sequence[Mapping[str, str]]) -> list[dict[str, str]]:
    defaults = []
    for card in cards:
        rank = rank_of(card.get("kind", ""), card.get("value", ""))
        name = "llama" if rank == LLAMA else str(rank or "number")
        fields = {"name": words(f"names.{name}")} | theme.card(name) | ({"value": str(LLAMA)} if rank == LLAMA else {})
        fields |= {"own_picture": "yes"} if card.get("picture") else {}
        defaults.append({} if card.get("kind") == PERSON else fields)
    return defaults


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
