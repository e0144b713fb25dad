from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckgen.games.game import ROUND_CAP, IllegalMove
from deckgen.games.llama.play import STYLES, Round, new_score, play_game, play_round, tokens_suffice
from deckgen.games.llama.rules import LLAMA, RANKS, STANDARD_TOKENS, deal_hands, score
from tests.games.random_bots import RandomLlamaBot

PACK = list(RANKS) * 8


def play(hands, top, *moves, stock=(4, 4), leader=0):
    played = Round([list(hand) for hand in hands], [top], list(stock), leader)
    scripts = [list(own) for own in moves]
    play_round(played, [lambda view, script=script: script.pop(0) for script in scripts])
    assert not any(scripts)
    return played


def test_each_rank_scores_once():
    assert (score([5, 5, 5, 2]), score([LLAMA, LLAMA]), score(PACK)) == (7, 10, 31)


def test_going_out_returns_the_best_token():
    assert [new_score(points, []) for points in (0, 1, 9, 10, 23)] == [0, 0, 8, 0, 13]
    assert new_score(23, [5, 5, 5, 2]) == 30


def test_a_llama_follows_six_and_one_follows_a_llama_until_a_hand_is_empty():
    played = play([[6, 1], [LLAMA, 3]], 6, [6, 1], [LLAMA])
    assert (played.hands, played.discards, played.turns) == ([[], [3]], [6, 6, LLAMA, 1], 3)


def test_drawing_ends_the_turn_and_the_last_to_play_leads():
    played = play([[1], [3, 6], [1]], 3, ["draw", "quit"], [3, "quit"], ["quit"])
    assert (played.hands, played.leader) == ([[1, 4], [6], [1]], 1)


def test_the_leader_leads_again_when_nobody_played():
    assert play([[1], [1]], 3, ["quit"], ["quit"], leader=1).leader == 1


def test_the_last_player_in_may_play_on_but_not_draw():
    assert play([[1], [3, 4, 1]], 3, ["quit"], [3, 4, "quit"]).hands == [[1], [1]]
    with pytest.raises(IllegalMove):
        play([[1], [1]], 3, ["quit"], ["draw"])


@pytest.mark.parametrize("move", [2, 5, 4, "draw", "pass"])
def test_an_illegal_move_raises(move):
    with pytest.raises(IllegalMove):
        play([[2, 5], [1]], 3, [move], [], stock=())


def test_tokens_run_out():
    assert tokens_suffice([39] * 5, STANDARD_TOKENS)
    assert not tokens_suffice([39] * 6, STANDARD_TOKENS)  # 54 whites
    assert tokens_suffice([40] * 6, STANDARD_TOKENS)  # 20 blacks and 40 whites
    assert not tokens_suffice([50] * 6, STANDARD_TOKENS)


@given(st.integers(2, 6), st.integers(0, 999), st.sampled_from([RandomLlamaBot, *STYLES.values()]))
def test_a_round_loses_no_cards(players, seed, style):
    random = Random(seed)
    hands, first, stock = deal_hands(PACK, players, random)
    assert [len(hand) for hand in hands] == [6] * players
    play_round(played := Round(hands, [first], stock, 0), [style(random)] * players)
    assert Counter(card for cards in (*hands, played.discards, stock) for card in cards) == Counter(PACK)


def test_quitting_at_once_scores_what_chance_says():
    random = Random(1)
    outcomes = [play_game(PACK, STANDARD_TOKENS, 1, [lambda view: "quit"] * 4, random) for _ in range(1500)]
    holds_a_rank = 1 - 12_271_512 / 32_468_436  # 48 choose 6, over 56 choose 6
    mean = sum(outcome.tallies["scores"] for outcome in outcomes) / 6000
    assert mean == pytest.approx(31 * holds_a_rank, abs=0.2)
    assert {outcome.tallies["rounds"] for outcome in outcomes} == {1}
    assert any(len(outcome.winners) > 1 for outcome in outcomes)


def test_a_game_too_long_to_finish_stalls():
    outcome = play_game(PACK, STANDARD_TOKENS, 10_000, [lambda view: "quit"] * 2, Random(1))
    assert (outcome.winners, outcome.tallies["rounds"], outcome.tallies["tokens_ran_out"]) == ([], ROUND_CAP, True)
