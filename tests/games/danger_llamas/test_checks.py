from dataclasses import replace

import pytest

from deckgen.games import GAMES
from deckgen.games.danger_llamas.deal import deals
from deckgen.games.danger_llamas.facts import side_games
from tests.games.decks import card, characters, codes, danger_deck, problems_of, read, rules, shipped

RANDOM = {"camel": {}, "safety-steve": {}, "special-cards": {"deal": "random"}}
RANDOM_REPLACING = RANDOM | {"special-cards": {"deal": "random", "slots": "replace"}}
BLIND_LORDS = {"blot-lord": {}, "special-cards": {"deal": "random"}}


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        (rules((3, 12)), {}),
        (rules(13), {"not-enough-llamas": "need 13, and the deck has 12"}),
        (
            rules(7, ["alpaca"]),
            {"not-enough-llamas": "need 7, and the deck has 6", "not-enough-special": "need 7, and the deck has 6"},
        ),
        (rules(6, hand_llamas=2, hand_others=4, points_to_win=4), {}),
        (rules(4, {"blot-lord": {}, "special-cards": {"slots": "replace"}}), {"small-hand": "hands of 4 cards"}),
        (rules(8, ["camel"]), {"not-enough-special": "need 8, and the deck has 6"}),
        (rules(8, RANDOM), {}),
        (rules(12, RANDOM), {"not-enough-plain": "need 36, and the deck has 30"}),
        (rules(12, RANDOM_REPLACING), {}),
        (rules(5, ["teams"]), {"teams-uneven": "5 players"}),
        (rules((3, 13), ["teams"]), {}),
        (rules((2, 5)), {"players-range": "2 players"}),
        (rules((3, 9), ["camel"]), {"not-enough-special": "7 to 9 players: 9 players need 9"}),
        (rules((4, 11), ["camel", "teams"]), {"not-enough-special": "8 or 10 players"}),
        (
            rules(4, {"camel": {}, "alpaca": {}, "special-cards": {"slots": "replace"}}, hand_others=1),
            {"too-many-replacements": "1 plain card to replace, too few for its 2 special cards"},
        ),
        (
            rules(3, BLIND_LORDS | {"special-cards": {"deal": "random", "per_player": 2}}),
            {"not-enough-special": "need 6, and the deck can deal 3", "blot-lords-left-out": "3 players"},
        ),
        (rules((4, 6), BLIND_LORDS), {"blot-lords-left-out": "4 or 5 players"}),
        (rules((4, 6), BLIND_LORDS | {"blot-lord": {"limit": "none"}}), {"too-many-blot-lords": "4 or 5 players"}),
        (rules(4, {"personalities": {"colours": {"gren": "miss-turn"}}}), {"unknown-colour": 'mean "green"'}),
        (rules(4, {"special-cards": {"shuffle_llamas": "yes"}}), {"shuffled-llamas": "only once"}),
        (rules(4, {"special-cards": {"shuffle_llamas": "yes", "deal": "each-round"}}), {}),
        (rules(10, RANDOM), {"no-bonus-cards": "10 players"}),
        (rules(10, RANDOM | {"camel": {"reward": "steal"}}), {}),
        (rules(4, points_to_win=4, hand_llamas=2), {"long-game": "4 points"}),
        (rules((4, 8), RANDOM), {"steve-cancels-llamas": "4 to 6 players"}),
        (rules(4, ["safety-steve"], hand_llamas=2), {}),
        (rules(4, {"safety-steve": {"protects_from": ("blot-lord",)}, "blot-lord": {}}), {}),
        (
            rules(
                4,
                {"camel": {}, "personalities": {"assigned": "sit-out"}, "special-cards": {"slots": "replace"}},
                hand_others=1,
            ),
            {"no-characters-dealt": "replace every character"},
        ),
    ],
)
def test_the_standard_deck(chosen, expected):
    found = {problem.code: problem.message for problem in problems_of(danger_deck(chosen))}
    assert found.keys() == expected.keys()
    assert all(expected[code] in message for code, message in found.items()), found


def test_the_worked_deals():
    (twelve,) = deals(danger_deck(rules(12)))
    assert (twelve.danger, twelve.alpacas_standing_in) == ({"llama": 6, "alpaca": 6}, 6)
    assert (sum(twelve.plain.values()), sum(twelve.box.values())) == (36, 6)
    (eight,) = deals(danger_deck(rules(8, RANDOM)))
    assert (eight.pool_size, eight.pool_left, eight.plain) == (12, 4, {"character": 24})
    assert (eight.unused, eight.box) == ({"blot-lord": 6}, {"alpaca": 4, "blot-lord": 6})


def test_a_hint_gives_the_smallest_fixes():
    problem = problems_of(danger_deck(rules(8, ["safety-steve", "camel"])))[0]
    assert problem.hint == (
        'add 2 Safety Steves, or play with at most 6, or add the wrinkle "special-cards: {deal: random}"'
    )


def test_a_blind_deal_needs_one_of_each_kind_in_play():
    deck = danger_deck(rules(4, RANDOM), {"camel": 0})
    assert codes(deck, "error") == ["not-enough-special"]
    assert "camel" in problems_of(deck)[0].message


def test_copies_of_a_character_are_one_personality():
    deck = danger_deck(rules(4, {"personalities": {"assigned": "sit-out"}}), {"character": 2})
    twins = [card("character", 5, name="Sam", colour="blue"), card("character", name=" sam", colour="blue")]
    found = {problem.code: problem.message for problem in problems_of(replace(deck, cards=(*deck.cards, *twins)))}
    assert "need 4, and the deck has 3" in found["not-enough-personalities"]
    assert "6 times" in found["duplicate-character"]


def test_the_colour_split_and_counts_are_compared_with_the_standard_deck():
    deck = danger_deck(rules(), {"character": 23})
    assert "23 characters (usually 24)" in problems_of(deck)[0].message
    for colour, expected in (("BLUE", []), ("green", ["nonstandard-deck"])):
        assert codes(replace(deck, cards=(*deck.cards, card("character", name="Al", colour=colour)))) == expected


def test_cards_are_not_counted_when_some_were_lost():
    assert codes(replace(danger_deck(rules(13)), is_complete=False)) == []


def test_problems_point_at_their_lines(tmp_path):
    path = tmp_path / "deck.yaml"
    lines = ["title: T", "game: danger-llamas", "players: 3-4", "points_to_win: 4", "wrinkles:", "  - steal"]
    lines += ["  - camel", "cards:", "  - {kind: llama, count: 3}", "  - {kind: character, name: Al, count: 13}"]
    path.write_text("\n".join(lines), encoding="utf-8")
    assert {problem.code: problem.line for problem in problems_of(read(path))} == {
        "not-enough-llamas": 3,
        "long-game": 4,
        "not-enough-special": 7,
        "nonstandard-deck": 8,
        "duplicate-character": 10,
    }


@pytest.mark.parametrize(("name", "most"), [("lab2024", 6), ("pub-night", 12), ("llama", 6)])
def test_the_shipped_decks_can_be_played(name, most):
    deck = shipped(name)
    table = GAMES[deck.game].deal_table(deck)
    assert codes(deck, "error", "warning") == []
    assert table.most_players == table.rows[-1].players == most
    assert all(row.playable for row in table.rows)


def test_the_deal_in_words():
    table = GAMES["danger-llamas"].deal_table(danger_deck(rules((8, 12), RANDOM | {"teams": {}})))
    assert [(row.players, row.box, row.playable) for row in table.rows] == [
        (8, "4 alpacas, 6 Blot Lords, 4 undealt special cards", True),
        (10, "2 alpacas, 2 undealt special cards", True),
        (12, "6 plain cards short", False),
    ]
    assert table.rows[0].hand == "1 llama, 3 characters, 1 random special card; 2 alpacas stand in as llamas"
    assert table.most_players == 10


def test_side_games_need_their_cards():
    def playable(deck):
        games = side_games(deck)
        return games["chase"], games["rummy"], games["snap"]

    deck = danger_deck(rules())
    assert playable(deck) == (True, True, True)
    assert playable(danger_deck(rules(), {"character": 23})) == (False, True, True)
    assert playable(danger_deck(rules(), {"camel": 0})) == (True, False, True)
    assert playable(replace(deck, cards=(card("llama", 3), *characters(4)))) == (False, False, False)
