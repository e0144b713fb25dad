from dataclasses import replace

import pytest

from deckgen.games import GAMES
from deckgen.games.llama.rules import RANKS
from tests.games.decks import card, codes, llama_deck, problems_of


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, {}),
        ({"players": (1, 7)}, {"players-range": "1 or 7 players"}),
        ({"counts": {6: 0, 10: 0}}, {"missing-rank": "no sixes or llamas"}),
        (
            {"counts": dict.fromkeys(RANKS, 4)},
            {"not-enough-cards": "5 or 6 players: 6 players need 37, and the deck has 28"},
        ),
        ({"counts": dict.fromkeys(RANKS, 7)}, {"nonstandard-deck": "49 cards"}),
        ({"counts": {3: 7}}, {"uneven-ranks": "7 threes, and 8 of each other rank"}),
        ({"tokens": {1: 50, 20: 20}}, {"token-values": "worth 1 and 20"}),
        ({"tokens": {}}, {"token-values": "has none"}),
        ({"tokens": {1: 40, 10: 20}}, {"nonstandard-deck": "40 tokens worth 1"}),
    ],
)
def test_each_problem(settings, expected):
    found = {problem.code: problem.message for problem in problems_of(llama_deck(**settings))}
    assert found.keys() == expected.keys()
    assert all(expected[code] in message for code, message in found.items()), found


@pytest.mark.parametrize(
    "bad", [("number", {}), ("number", {"value": "7"}), ("number", {"value": "10"}), ("llama", {"value": "20"})]
)
def test_a_card_with_no_possible_rank_is_the_only_complaint(bad):
    deck = llama_deck(counts={1: 0})
    assert codes(replace(deck, cards=(*deck.cards, card(bad[0], 8, **bad[1])))) == ["bad-rank"]


def test_the_deal_needs_one_card_to_turn_up():
    table = GAMES["llama"].deal_table(llama_deck((3, 4), dict.fromkeys(RANKS, 3) | {1: 6}))
    assert [row.box for row in table.rows] == ["1 card turned up, 5 in the stock", "1 card short"]
    assert table.most_players == 3
