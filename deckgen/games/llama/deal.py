"""What a L.L.A.M.A. deck holds, and dealing it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from deckgen.games.game import DealRow, DealTable
from deckgen.games.llama.rules import HAND_SIZE, PLAYERS, RANKS, rank_of
from deckgen.model import Deck
from deckgen.problems import plural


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
