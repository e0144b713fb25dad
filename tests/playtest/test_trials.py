from dataclasses import replace

import pytest

from deckgen.games import GAMES
from deckgen.games.game import Outcome
from deckgen.playtest.report import playtest_json, topics
from deckgen.playtest.trials import Estimate, RuleSet, playtest, rule_sets, summarise
from tests.games.decks import card, danger_deck, llama_deck, rules, shipped


def claims(test):
    return {subject: [point.claim for point in points] for subject, points in topics(test)}


def test_figures_split_shared_wins_and_leave_out_stalled_games():
    def outcome(winners, rounds, successes):
        tallies = dict.fromkeys(("turns", "self_llamas", "bids", "knocked_out"), 1)
        return Outcome(winners, tallies | {"rounds": rounds, "successes": successes})

    outcomes = [outcome([0, 2], 2, 2), outcome([1], 6, 2), outcome([], 200, 0)]
    result = summarise(outcomes, 4, RuleSet("", rules()), "", GAMES["danger-llamas"].simulator.measures)
    assert (result.games, result.stalled) == (3, 1)
    assert [seat.value for seat in result.win_share] == [0.25, 0.5, 0.25, 0]
    assert [result.figures[key].value for key in ("mean_rounds", "runs_succeeded", "knocked_out")] == [4, 0.5, 0.25]


def test_a_trial_repeats_whatever_else_is_in_the_run():
    deck = danger_deck(rules((3, 4), ["steal", "camel"]))
    alone = playtest(replace(deck, rules=replace(deck.rules, players=range(4, 5))), 20, seed=5).results
    among_others = playtest(deck, 20, seed=5, compare=True).results[-2:]
    assert [(one.figures, one.win_share) for one in alone] == [(one.figures, one.win_share) for one in among_others]
    assert playtest(deck, 20, seed=6).results[-1].figures != alone[-1].figures


def test_each_wrinkle_is_tried_alone_and_dealt_as_the_deck_deals_it():
    sets = rule_sets(shipped("pub-night").rules, GAMES["danger-llamas"].simulator, compare=True)
    assert [(label, list(chosen.wrinkles)) for label, chosen in sets[:-1]] == [
        ("base game", []),
        ("teams", ["teams"]),
        ("steal", ["steal"]),
        ("safety-steve", ["safety-steve", "special-cards"]),
        ("camel", ["camel", "special-cards"]),
    ]
    assert sets[-1] == ("all together", shipped("pub-night").rules)


def test_a_wrinkle_that_cannot_be_dealt_alone_is_reported():
    deck = shipped("pub-night")
    test = playtest(replace(deck, rules=replace(deck.rules, players=range(8, 9))), 2, 1, compare=True)
    assert test.undealt == {"safety-steve": [8], "camel": [8]}
    assert claims(test)["camel"] == ["not tried with 8 players"]
    assert claims(test)["teams"] == ["too few games to compare"]


def test_a_real_difference_is_found_and_a_change_of_seed_is_not():
    test = playtest(danger_deck(rules(4, ["teams"])), 150, 1, compare=True)
    assert "games take fewer rounds" in claims(test)["teams"]
    base, again = playtest(danger_deck(rules()), 150, 1), playtest(danger_deck(rules()), 150, 2).results
    relabelled = tuple(replace(result, rule_set=RuleSet("sham", rules(4))) for result in again)
    both = replace(base, results=base.results + relabelled, labels=("base game", "sham"))
    assert claims(both)["sham"] == ["no steady difference from the base game"]


def test_what_bots_cannot_play_is_named_and_gets_no_verdict():
    deck = danger_deck(rules(4, {"teams": {"confer": "yes"}, "personalities": {"assigned": "buy-drinks"}}))
    deck = replace(deck, cards=(*deck.cards, card("character", name="Al", colour="blue", power="Peek.")))
    found = claims(playtest(deck, 2, 1, compare=True))
    assert found["not simulated"] == ["partners conferring", "buying the drinks", "the written power of 1 card"]
    assert "personalities" not in found


def test_games_that_all_stall_have_no_figures():
    test = playtest(replace(llama_deck(), rules=rules(2, points_to_end=100_000)), 1, 1)
    result = playtest_json(test)["results"][0]
    assert (result["stalled"], result["mean_rounds"], result["win_share"]) == (1, None, [])
    assert claims(test)["base game"] == ["some games stall"]


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [({1: 5, 10: 2}, ["the tokens can run out"]), ({1: 50, 10: 20}, ["the tokens never ran out"])],
)
def test_whether_the_tokens_run_out(tokens, expected):
    assert claims(playtest(llama_deck(3, tokens=tokens), 5, 1))["base game"] == expected


def test_progress_counts_up_to_every_game():
    told = []
    playtest(danger_deck(rules(3)), 60, 1, progress=lambda *counts: told.append(counts))
    assert told == [(50, 120), (60, 120), (110, 120), (120, 120)]


def test_trials_that_disagree_make_one_finding():
    test = playtest(danger_deck(rules()), 30, 1)
    changed = [
        replace(
            result, rule_set=RuleSet("odd", rules()), figures=result.figures | {"mean_bid": Estimate(bid, bid, bid)}
        )
        for result, bid in zip(test.results, (1, 9), strict=True)
    ]
    both = replace(test, results=(*test.results, *changed), labels=("base game", "odd"))
    assert claims(both)["odd"] == ["the winning bid: up at some tables, down at others"]
