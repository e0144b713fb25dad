"""The deal in words, and the most players that a deck can seat."""

from collections.abc import Mapping
from dataclasses import replace

from deckgen import limits
from deckgen.games.danger_llamas.deal import (
    DANGER,
    PERSONALITIES,
    PLAIN,
    POOL,
    SLOTS,
    Deal,
    deals,
    plan_deal,
    table_sizes,
)
from deckgen.games.danger_llamas.house_rules import house_rules
from deckgen.games.danger_llamas.kinds import ALPACA, CHARACTER, LLAMA
from deckgen.games.danger_llamas.supply import Supply, supply_of
from deckgen.games.game import DealRow, DealTable
from deckgen.model import Deck, Rules
from deckgen.problems import listed, plural

_SHORTAGE_NOUNS = {
    PLAIN: "plain card",
    POOL: "special card",
    PERSONALITIES: "different character",
    SLOTS: "card to replace",
}


def shortage_noun(of: str, supply: Supply) -> str:
    return _SHORTAGE_NOUNS.get(of) or supply.noun(LLAMA if of == DANGER else of)


def deal_table(deck: Deck) -> DealTable:
    supply = supply_of(deck)
    return DealTable(tuple(_row(deal, supply) for deal in deals(deck)), most_players(supply, deck.rules))


def most_players(supply: Supply, rules: Rules) -> int | None:
    house, most = house_rules(rules), None
    for players in table_sizes(replace(rules, players=range(limits.PLAYERS + 1))):
        if plan_deal(supply, house, players).shortages:
            break
        most = players
    return most


def never_dealt(deck: Deck) -> str:
    """The cards that stay in the box at every table. Any character may be dealt, so those are not among them."""
    supply, planned, house = supply_of(deck), deals(deck), house_rules(deck.rules)
    if not planned or any(deal.shortages for deal in planned):
        return ""
    draws_unused = house.camel_reward == "bonus" or "draw-unused" in house.colour_actions.values()
    spare = {
        kind: min(0 if draws_unused and kind in deal.unused else deal.box.get(kind, 0) for deal in planned)
        for kind in supply.counts
        if kind != CHARACTER
    }
    return listed(
        f"the {supply.counted(count, kind)}"
        if count == supply.counts[kind]
        else f"{count} of the {supply.counted(supply.counts[kind], kind)}"
        for kind, count in spare.items()
        if count
    )


def hand_in_words(deal: Deal, supply: Supply) -> str:
    house = deal.house
    shuffled = [supply.counted(house.llamas, LLAMA)]
    if house.plain_each > 0:
        shuffled.append(plural(house.plain_each, "character" if set(deal.plain) == {CHARACTER} else "plain card"))
    if deal.from_pool:
        shuffled.append(plural(deal.from_pool, "random special card"))
    if house.shuffle_llamas:
        shuffled = [f"{house.hand_size - len(deal.one_each)} dealt blind (on average {listed(shuffled)})"]
    words = ", ".join([*shuffled, *(supply.counted(1, kind) for kind in deal.one_each)])
    if spares := deal.alpacas_standing_in:
        stand = f"stands in as {supply.any(LLAMA)}" if spares == 1 else f"stand in as {supply.noun(LLAMA)}s"
        words += f"; {supply.counted(spares, ALPACA)} {stand}"
    return words


def cards_in_words(counts: Mapping[str, int], supply: Supply) -> str:
    return listed(supply.counted(count, kind) for kind, count in counts.items())


def _row(deal: Deal, supply: Supply) -> DealRow:
    if deal.shortages:
        short = [
            "more special cards than places for them"
            if of == SLOTS
            else f"{plural(needed - held, shortage_noun(of, supply))} short"
            for of, needed, held in deal.shortages
        ]
        return DealRow(deal.players, hand_in_words(deal, supply), ", ".join(short), playable=False)
    box = [supply.counted(count, kind) for kind, count in deal.box.items()]
    if deal.pool_left:
        box.append(plural(deal.pool_left, "undealt special card"))
    return DealRow(deal.players, hand_in_words(deal, supply), ", ".join(box) or "nothing", playable=True)
