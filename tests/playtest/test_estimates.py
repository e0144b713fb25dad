from random import Random

import pytest

from deckgen.playtest.trials import Estimate, mean, share


def test_a_mean_has_students_interval():
    assert mean([1, 2, 3, 4, 5], [1] * 5) == pytest.approx((3, 1.037, 4.963), abs=0.001)
    assert mean([4, 6] * 5, [1] * 10).margin == pytest.approx(2.262 / 3, abs=0.001)
    assert mean([7], [1]) == (7, 0, float("inf"))


def test_a_share_has_wilsons_interval_even_when_nothing_happened():
    assert share([1] * 30 + [0] * 70, [1] * 100) == pytest.approx((0.3, 0.219, 0.396), abs=0.001)
    assert share([0] * 100, [1] * 100) == pytest.approx((0, 0, 0.037), abs=0.001)


def test_intervals_cover_the_truth_when_rounds_of_a_game_are_alike():
    random, covered = Random(1), 0
    for _ in range(400):
        rounds = [random.randint(2, 12) for _ in range(80)]
        chances = [random.choice([0.1, 0.7]) for _ in rounds]
        hits = [sum(random.random() < chance for _ in range(n)) for n, chance in zip(rounds, chances, strict=True)]
        _, low, high = share(hits, rounds)
        covered += low <= 0.4 <= high
    assert 0.92 <= covered / 400 <= 0.98


def test_overlapping_intervals_are_no_difference():
    assert not Estimate(5, 4, 6).differs_from(Estimate(7, 5.9, 8))
    assert Estimate(7, 6.1, 8).differs_from(Estimate(5, 4, 6))
