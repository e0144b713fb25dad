"""Whole games: nothing is lost or leaked, and chance falls as it should."""

import copy
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deckgen.games.danger_llamas.bots import STYLES
from deckgen.games.danger_llamas.deal import deal_hands, deals, inventory_of
from deckgen.games.danger_llamas.play import find_winners, play_game, play_round, start_match
from deckgen.games.game import ROUND_CAP
from tests.games.danger_llamas.scripts import letters, match_of, play
from tests.games.decks import any_rules, danger_deck
from tests.games.random_bots import RandomDangerBot

PLENTY = {"llama": 16, "alpaca": 24, "camel": 24, "blot-lord": 24, "safety-steve": 24, "character": 36}


def all_cards(match):
    return Counter(
        card for cards in (*(seat.hand for seat in match.seats), match.unused, match.discards) for card in cards
    )


@settings(max_examples=250)
@given(any_rules(st.sampled_from([3, 4, 4, 6, 8])), st.integers(0, 999))
def test_cards_are_conserved_and_every_game_ends(chosen, seed):
    deck, random = danger_deck(chosen, PLENTY), Random(seed)
    for deal in (deal for deal in deals(deck) if not deal.shortages):
        bots = [random.choice([RandomDangerBot, *STYLES.values()])(random) for _ in range(deal.players)]
        match = start_match(deal.house, deal_hands(deal, inventory_of(deck), random), bots, random)
        outcome, before = play_game(copy.deepcopy(match)), all_cards(match)
        for _ in range(int(outcome.tallies["rounds"])):
            run = play_round(match)
            assert all_cards(match) == before
        assert find_winners(match, run.runner) == outcome.winners
        assert outcome.winners or outcome.tallies["rounds"] == ROUND_CAP


def test_a_game_that_nobody_can_finish_stops_at_the_cap():
    match = match_of(["p"] * 3, points_to_win=1000)
    outcome = play_game(replace(match, bots=[RandomDangerBot(Random(1))] * 3))
    assert (outcome.winners, outcome.tallies["rounds"]) == ([], ROUND_CAP)


def test_what_a_game_tallies():
    match = match_of(["L", "Lp", "Lp"], points_to_win=1)
    for bot, moves in zip(match.bots, (["L", 1], ["p", None, "p", 2, (2, 0)], ["p", None, "p"]), strict=True):
        bot.moves = moves
    assert play_game(match) == (
        [1],
        {"rounds": 2, "turns": 9, "successes": 1, "self_llamas": 1, "bids": 3, "knocked_out": 1},
    )


def test_a_bot_is_shown_nothing_that_depends_on_hidden_cards():
    def shown_to_first_player(hands, *others):
        match, seen = match_of(hands), []
        script = match.bots[0]
        for method in ("lay", "lay_or_open", "raise_or_pass", "pick"):
            answer = getattr(script, method)
            setattr(script, method, lambda seat, answer=answer: (seen.append(repr(seat)), answer(seat))[1])
        play(match, ["p", "p", 1, 3, (1, 0)], *others)
        return seen

    one = shown_to_first_player(["Lppp", "Lppp", "Lppp"], ["p", "p", 2], ["L", "p"])
    other = shown_to_first_player(["Lppp", "LLgg", "Aggg"], ["L", "g", 2], ["g", "A"])
    assert len(one) == 5
    assert one == other


@dataclass
class Blind(RandomDangerBot):
    """Lays one card at random; the leader then bids `bid`, unopposed."""

    bid: int

    def lay_or_open(self, seat):
        return self.bid

    def raise_or_pass(self, seat):
        return None


@pytest.mark.parametrize(
    ("hand", "wrinkles", "bid", "chance"),
    [
        ("Lppp", [], 1, 3 / 4),
        ("Lppp", [], 3, (3 / 4) ** 3),
        # Two safe cards; or a Steve, a blocked llama, and a safe third.
        ("LpS", ["safety-steve"], 2, (2 / 3) ** 2 + 1 / 3 * 1 / 3 * 2 / 3),
        # The first card that is not an alpaca, among three, is plain.
        ("LpA", ["alpaca"], 1, (1 - (1 / 3) ** 3) / 2),
    ],
)
def test_runs_succeed_as_often_as_worked_out(hand, wrinkles, bid, chance):
    random, start, made = Random(1), match_of([hand] * 3, wrinkles), 0
    for _ in range(4000):
        seats = [replace(seat, hand=list(seat.hand), pile=[]) for seat in start.seats]
        made += play_round(replace(start, seats=seats, bots=[Blind(random, bid)] * 3)).succeeded
    assert made / 4000 == pytest.approx(chance, abs=0.022)


def test_the_lost_card_is_picked_at_random():
    lost = Counter()
    for seed in range(1200):
        match = match_of(["Lppp"] * 3, seed=seed)
        play(match, ["L", 1], ["p"], ["p"])
        lost[letters(match.discards)] += 1
    assert lost["L"] / 1200 == pytest.approx(1 / 4, abs=0.035)
