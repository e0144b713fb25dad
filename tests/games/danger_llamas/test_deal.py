from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.games.danger_llamas.deal import deal_hands, deals, inventory_of
from tests.games.decks import any_counts, any_rules, codes, danger_deck, rules

SPECIALS = ("alpaca", "safety-steve", "blot-lord", "camel")


def option(chosen, wrinkle, name, default):
    return chosen.wrinkles[wrinkle].options[name] if wrinkle in chosen.wrinkles else default


def places_in_a_hand(chosen):
    """For each card of a hand, the kinds that may fill it: worked out from the rules, without the planner."""
    specials = [kind for kind in SPECIALS if kind in chosen.wrinkles]
    if option(chosen, "special-cards", "deal", "same") == "same":
        extra = [{kind} for kind in specials]
    else:
        extra = [set(specials)] * option(chosen, "special-cards", "per_player", 1) if specials else []
    plain = chosen.options["hand_others"] - (
        len(extra) if option(chosen, "special-cards", "slots", "add") == "replace" else 0
    )
    danger = {"llama", "alpaca"} - set(specials)
    return [danger] * chosen.options["hand_llamas"] + [
        {"character", *SPECIALS[1:]} - set(specials)
    ] * plain + extra, plain >= 0


def can_be_dealt_card_by_card(chosen, counts):
    players = chosen.players[0]
    places, fits = places_in_a_hand(chosen)
    pack = Counter(counts)
    if "blot-lord" in chosen.wrinkles and option(chosen, "blot-lord", "limit", "") == "players":
        pack["blot-lord"] = min(pack["blot-lord"], players)
    if "personalities" in chosen.wrinkles and option(chosen, "personalities", "assigned", "") != "none":
        fits = fits and pack["character"] >= players
    # No kind can fill two sorts of place, so taking any card that fits loses nothing.
    for kinds in places * players:
        pack[max(kinds, key=pack.__getitem__)] -= 1
    return fits and min(pack.values()) >= 0 and all(counts[kind] for kind in SPECIALS if kind in chosen.wrinkles)


@settings(max_examples=400)
@given(any_rules(st.sampled_from([4, 4, 6, 8, 12]) | st.integers(3, 13)), st.just({}) | any_counts, st.integers(0, 999))
def test_the_check_passes_exactly_when_real_cards_can_be_dealt(chosen, counts, seed):
    deck = danger_deck(chosen, counts)
    inventory, errors = inventory_of(deck), set(codes(deck, "error")) - {"unknown-colour"}
    if "teams-uneven" in errors:
        return
    (deal,) = deals(deck)
    assert can_be_dealt_card_by_card(chosen, inventory.counts) == (not errors)
    if errors:
        with pytest.raises(ValueError, match="cannot be dealt"):
            deal_hands(deal, inventory, Random(seed))
        return

    hands, unused, plays_as = deal_hands(deal, inventory, Random(seed))
    dealt = [card for hand in hands for card in hand]
    assert Counter(card.kind for card in dealt + unused) <= Counter(inventory.counts)
    assert Counter(card for card in dealt + unused if card.name) == Counter(inventory.characters)
    assert len(dealt) + deal.pool_left + sum(deal.box.values()) == deck.card_count
    places, _ = places_in_a_hand(chosen)
    assert [len(hand) for hand in hands] == [len(places)] * deal.players
    for cards, copies in [(dealt, deal.players)] if deal.house.shuffle_llamas else [(hand, 1) for hand in hands]:
        for kinds in places:
            assert sum(card.kind in kinds for card in cards) == places.count(kinds) * copies
    if deal.house.assigned and deal.plain:
        assert len(set(plays_as)) == deal.players
        assert set(plays_as) <= {card.name for card in dealt}


def test_shuffled_llamas_fall_as_chance_says():
    deck = danger_deck(rules(4, {"special-cards": {"shuffle_llamas": "yes"}}))
    (deal,), inventory, random = deals(deck), inventory_of(deck), Random(1)
    first_hands = [deal_hands(deal, inventory, random).hands[0] for _ in range(3000)]
    without = sum(all(card.kind != "llama" for card in hand) for hand in first_hands)
    assert without / 3000 == pytest.approx(495 / 1820, abs=0.025)  # 12 choose 4, over 16 choose 4
