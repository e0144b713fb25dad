"""Scripted rounds that pin each rule and ruling."""

import pytest

from deckgen.games.danger_llamas.play import find_winners
from deckgen.games.game import IllegalMove
from tests.games.danger_llamas.scripts import letters, match_of, pieces, play, sizes

THREE, FOUR = ["Lppp"] * 3, ["Lppp"] * 4
STEVE_AND_LORD = {"safety-steve": {"protects_from": ("llama", "blot-lord")}, "blot-lord": {}}


def test_a_made_bid_scores_and_the_lead_passes_left_of_the_runner():
    match = match_of(THREE)
    run = play(match, ["p", 1], ["p", 2, (0, 0)], ["L"])
    assert (run.runner, match.table.points, sizes(match), match.leader) == (1, [0, 1, 0], [4, 4, 4], 2)
    assert find_winners(match, 1) == []
    play(match, ["p"], ["p", 2, (0, 0)], ["p", 1])
    assert find_winners(match, 1) == [1]


def test_a_llama_costs_the_runner_a_card():
    match = match_of(THREE)
    run = play(match, ["p", 2, (2, 0)], ["p"], ["L"])
    assert (run.succeeded, run.self_llama, sizes(match), len(match.discards)) == (False, False, [3, 4, 4], 1)


def test_a_pass_stands_and_an_outbid_player_may_come_back():
    match = match_of(FOUR)
    run = play(match, ["p", 1, 3, (1, 0), (2, 0)], ["p", None], ["p", 2, None], ["p", None])
    assert (run.runner, match.table.bid, match.turns) == (0, 3, 10)


def test_bidding_every_card_ends_the_auction():
    match = match_of(THREE)
    play(match, ["p", 3, (1, 0), (2, 0)], ["p"], ["p"])
    assert match.turns == 4


@pytest.mark.parametrize(("own_pile", "succeeds"), [("all", False), ("to-bid", True)])
def test_the_own_pile_is_turned_from_the_top_and_past_the_bid(own_pile, succeeds):
    run = play(match_of(THREE, own_pile=own_pile), ["L", "p", 1], ["p", "p"], ["p", "p"])
    assert (run.succeeded, run.self_llama, run.progress.count) == (succeeds, not succeeds, 1)


def test_any_card_of_another_pile_may_be_picked():
    assert play(match_of(THREE), ["p", "p", 3, (1, 0)], ["p", "L"], ["p", "p"]).succeeded


@pytest.mark.parametrize(
    "moves",
    [
        ["C"],
        ["p", 0],
        ["p", 4],
        ["p", None],
        ["L", "L"],
        ["p", 2, (0, 0)],
        ["p", 2, (1, 1)],
        ["p", 3, (1, 0), (1, 0)],
    ],
)
def test_an_illegal_move_raises(moves):
    with pytest.raises(IllegalMove):
        play(match_of(THREE), moves, ["p"], ["p"])


def test_a_raise_must_be_higher_and_an_empty_hand_must_open():
    with pytest.raises(IllegalMove):
        play(match_of(THREE), ["p", 2], ["p", 2], ["p"])
    with pytest.raises(IllegalMove):
        play(match_of(["p", "Lp", "Lp"]), ["p", "p"], ["p"], ["p"])


def test_the_last_player_with_cards_wins_and_the_lead_skips_those_who_are_out():
    match = match_of(["L", "", "L", "Lp"])
    play(match, ["L", 1], [], ["L"], ["p"])
    assert find_winners(match, 0) == []
    play(match, [], [], ["L", 1], ["p"])
    assert (match.table.playing, find_winners(match, 2)) == ([2, 3], [3])


def test_an_alpaca_is_a_llama_until_its_wrinkle_is_on():
    hands = ["Lppp", "Appp", "Lppp"]
    assert play(match_of(hands), ["p", 2, (1, 0)], ["A"], ["p"]).llama_owner == 1
    assert play(match_of(hands, ["alpaca"]), ["p", 2, (1, 0), (2, 0)], ["A"], ["p"]).succeeded


def test_special_cards_are_safe_until_their_wrinkles_are_on():
    match = match_of(["Sppp", "Bppp", "Cppp", "Lppp"])
    run = play(match, ["S", 4, (1, 0), (2, 0), (3, 0)], ["B"], ["C"], ["L"])
    assert (run.succeeded, run.progress.count, sizes(match)) == (False, 3, [3, 4, 4, 4])


def test_running_out_of_cards_fails_and_the_card_is_discarded():
    match = match_of(["Lppp", "Appp", "Lppp"], ["alpaca", "steal"])
    run = play(match, ["p", 3, (1, 0), (2, 0)], ["A"], ["p"])
    assert (run.succeeded, run.self_llama, sizes(match), len(match.discards)) == (False, False, [3, 4, 4], 1)


@pytest.mark.parametrize(("last", "succeeds"), [("p", True), ("L", False)])
def test_on_a_bid_of_five_a_blocked_llama_stands_at_four(last, succeeds):
    match = match_of(["LpppS"] * 3, ["safety-steve"])
    picks = [(1, 0), (1, 1), (1, 2), (2, 0)]  # after the runner's plain, plain: Steve, plain, llama, and one more
    match.leader = 1
    run = play(match, ["p", "p", 5, *picks], ["S", "p", "L"], [last, "p", "p"])
    assert (run.succeeded, run.progress.count) == (succeeds, 4 + succeeds)


def test_a_steve_is_no_help_against_an_earlier_llama():
    assert play(match_of(["LpppS"] * 3, ["safety-steve"]), ["S", "L", 1], ["p", "p"], ["p", "p"]).self_llama


@pytest.mark.parametrize(("bid", "picks", "points", "left"), [(2, [(1, 0)], 1, 4), (3, [(1, 0), (2, 0)], 0, 3)])
def test_a_blot_lord_counts_and_costs_a_card_win_or_lose(bid, picks, points, left):
    match = match_of(["LpppB"] * 3, ["blot-lord"])
    play(match, ["p", bid, *picks], ["B"], ["L"])
    assert (match.table.points[0], sizes(match), len(match.discards)) == (points, [left, 5, 5], 5 - left)


def test_each_blot_lord_costs_a_card_and_none_is_stolen():
    match = match_of(["LpppB"] * 3, ["blot-lord", "steal"])
    play(match, ["B", 3, (1, 0), (2, 0)], ["B"], ["L"])
    assert (sizes(match), len(match.discards)) == ([2, 5, 6], 2)


@pytest.mark.parametrize(("threats", "succeeds"), [(("llama",), True), (("llama", "blot-lord"), False)])
def test_a_steve_is_spent_on_the_first_threat_he_can_block(threats, succeeds):
    match = match_of(["LpppSB"] * 4, STEVE_AND_LORD | {"safety-steve": {"protects_from": threats}})
    run = play(match, ["S", 3, (1, 0), (2, 0), (3, 0)][: 4 + succeeds], ["B"], ["L"], ["p"])
    assert (run.succeeded, run.progress.count, sizes(match)[0]) == (succeeds, 2 + succeeds, 5)


def test_the_winning_point_wins_even_if_a_blot_lord_takes_the_last_card():
    match = match_of(["B", "Lp", "Lp"], ["blot-lord"], points_to_win=1)
    play(match, ["B", 1], ["p"], ["p"])
    assert (sizes(match)[0], find_winners(match, 0)) == (0, [0])


def test_a_run_that_leaves_nobody_with_cards_is_won_by_its_runner():
    assert find_winners(match_of(["", "", ""]), 2) == [2]


@pytest.mark.parametrize(
    ("self_llama", "after"), [("discard", [1, 3, 5]), ("fewest-cards", [1, 4, 5]), ("fewest-points", [1, 3, 6])]
)
def test_where_a_self_llamas_card_goes(self_llama, after):
    match = match_of(["Lp", "Lpp", "Lpppp"], {"steal": {"self_llama": self_llama}})
    match.table.points[1] = 1
    play(match, ["L", 1], ["p"], ["p"])
    assert sizes(match) == after


def test_partners_turn_both_piles_pick_in_turns_and_share_the_win():
    match = match_of(FOUR, ["teams"], points_to_win=1)
    assert play(match, ["p", 4, (1, 0)], ["p"], ["p", (3, 0)], ["p"]).succeeded
    assert (match.table.points, find_winners(match, 0)) == ([1, 0], [0, 2])


@pytest.mark.parametrize(("penalty", "after"), [("runner", [3, 5, 4, 4]), ("both", [3, 6, 3, 4])])
def test_who_pays_for_a_teams_failure(penalty, after):
    match = match_of(FOUR, {"teams": {"penalty": penalty}, "steal": {}})
    play(match, ["p", 3, (1, 0)], ["L"], ["p"], ["p"])
    assert sizes(match) == after


def test_a_partners_llama_is_a_self_llama():
    match = match_of(FOUR, ["teams", "steal"])
    assert play(match, ["p", 1], ["p"], ["L"], ["p"]).self_llama
    assert sizes(match) == [3, 4, 4, 4]


def test_one_whose_partner_is_out_plays_on_alone():
    match = match_of(["Lp", "L", "", ""], ["teams"])
    match.leader = 1
    play(match, ["p"], ["L", 1], [], [])
    assert find_winners(match, 1) == [0, 2]


@pytest.mark.parametrize(("last", "after", "left"), [("p", [4, 2, 2], "pp"), ("L", [2, 3, 2], "Cpp")])
def test_camels_are_kept_only_after_a_success(last, after, left):
    match = match_of(["CCp", "Cpp", "Lp"], ["camel"], unused="g")
    play(match, ["p", 3, (1, 0), (2, 0)], ["C"], [last])
    assert (sizes(match), letters(match.seats[1].hand), len(match.unused)) == (after, left, 1)


def test_the_runners_own_camels_earn_one_reward():
    match = match_of(["CC", "pp", "gg"], ["camel"], unused="gg")
    play(match, ["C", "C", 2], ["p", "p"], ["g", "g"])
    assert letters(match.seats[0].hand) == "CCg"
    stealing = {"camel": {"reward": "steal"}}
    match = match_of(["CC", "pp", "gg"], stealing)
    match.bots[0].rob = lambda seat, rivals: 1
    play(match, ["C", 1], ["p"], ["g"])
    assert [letters(seat.hand) for seat in match.seats] == ["CCp", "p", "gg"]
    match.bots[0].rob, match.leader = lambda seat, rivals: 0, 0
    with pytest.raises(IllegalMove):
        play(match, ["C", 1], ["p"], ["g"])


@pytest.mark.parametrize(("triggers", "drawn"), [("others", 1), ("anyone", 2)])
@pytest.mark.parametrize("action", ["draw-unused", "draw-discard"])
def test_colours_draw_for_the_runner(action, triggers, drawn):
    match = match_of(["Lg"] * 3, {"personalities": {"colours": {"green": action}, "triggers": triggers}}, "ppp")
    match.discards += pieces("333")
    play(match, ["g", 2, (1, 0)], ["g"], ["g"])
    assert letters(match.seats[0].hand) == "".join(sorted("Lg" + drawn * ("p" if action == "draw-unused" else "3")))


def test_a_missed_turn_lasts_one_round():
    match = match_of(["Lpg"] * 3, {"personalities": {"colours": {"green": "miss-turn"}}}, points_to_win=9)
    play(match, ["p", 2, (1, 0)], ["g"], ["p"])
    play(match, [], ["p", 1], ["p"])
    assert match.table.playing == [1, 2]
    play(match, ["p"], ["p"], ["p", 1])
    assert match.table.playing == [2, 0, 1]


def test_assigned_players_sit_out_unless_too_few_would_be_left():
    wrinkles = {"personalities": {"assigned": "sit-out"}}
    match = match_of(["pp", "2p", "1p"], wrinkles)
    play(match, ["p", 2, (1, 0)], ["2"], ["1"])
    play(match, ["p"], ["p", 1], [])
    match = match_of(["pp", "2p", "1p"], wrinkles)
    play(match, ["p", 3, (1, 0), (2, 0)], ["2"], ["1"])
    play(match, ["p"], ["p", 1], ["p"])
    assert match.table.playing == [1, 2, 0]


@pytest.mark.parametrize(("last", "points", "after"), [("p", [0, 0, 1, 0], [2] * 4), ("L", [0] * 4, [2, 2, 1, 2])])
def test_whoever_takes_over_a_run_takes_its_point_or_penalty(last, points, after):
    match = match_of(["pp", "2p", "Lp", "Lp"], {"personalities": {"assigned": "finish-run"}})
    play(match, ["p", 3, (1, 0)], ["2"], ["L", (3, 0)], [last])
    assert (match.table.points, sizes(match), match.leader) == (points, after, 3)


@pytest.mark.parametrize("shuffle_llamas", ["no", "yes"])
def test_each_round_deals_again_only_what_was_dealt_blind(shuffle_llamas):
    wrinkles = {"camel": {}, "alpaca": {}, "special-cards": {"deal": "each-round", "shuffle_llamas": shuffle_llamas}}
    seen = set()
    for seed in range(30):
        match = match_of(["LpC", "gAA", "p"], wrinkles, seed=seed)
        play(match, ["p", 1], ["g"], ["p"])
        assert sizes(match) == [3, 3, 1]
        seen.add(letters(match.seats[0].hand))
    assert (seen == {"CLp", "ALp"}) == all("L" in hand for hand in seen) == (shuffle_llamas == "no")
